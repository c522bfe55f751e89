package formats_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

var documents = []string{
	`"kind": "dfa", "alphabet": ["a"], "states": ["p", "q"],
		"start": 0, "transitions": [[1], [null]], "accepting": [1]`,
	`"kind": "moore", "alphabet": ["a", "b"], "start": 0, "transitions": [[0, 0]], "outputs": ["x"]`,
	`"kind": "mealy", "alphabet": ["a", "b"], "start": 0, "transitions": [[0, null]], "outputs": [["x", null]]`,
	`"kind": "mealy", "alphabet": [], "start": 0, "transitions": [[]], "outputs": [[]]`,
	`"kind": "semiautomaton", "alphabet": ["a"], "transitions": [[0]]`,
	`"kind": "multiplicity", "alphabet": ["a"], "field": "Q",
		"initial": [1], "matrices": {"a": [["1/2"]]}, "final": [1]`,
	`"kind": "multiplicity", "alphabet": ["a"], "field": "R",
		"initial": [1], "matrices": {"a": [[0.5]]}, "final": ["1/3"]`,
	`"kind": "multiplicity", "alphabet": ["a"], "field": "GF(3)", "initial": [], "matrices": {"a": []}, "final": []`,
}

var (
	strayKeys   = strings.Fields("states start transitions accepting outputs field initial matrices final Kind note")
	strayValues = strings.Fields(`null true 0 1 1.0 10e-1 -0 -1 0.5 1.00000000000000000001 "" "a" "1" []
		[0] [null] [[]] {} ["a","a"] "dfa" "DFA" "Moore" "MEALY" "SemiAutomaton" "Multiplicity"
		"q" "gf(5)" "\u0020Q" "GF(+5)" "NERODE/1"`)
	// These are the faults that the schema's description leaves to the reader.
	beyondSchema = regexp.MustCompile(`entries, but needs|out of range|is not in the alphabet|` +
		`but the transition exists|is not a number|outputs: want (a list of )?\d|` +
		`need as many names|matrices\["a"\]: want a list`)
)

// mutations returns each value that differs from a JSON value in one place.
func mutations(value any, isTop bool) (all []any) {
	for _, stray := range strayValues {
		all = append(all, json.RawMessage(stray))
	}
	switch value := value.(type) {
	case []any:
		for i := range value {
			for _, changed := range mutations(value[i], false) {
				all = append(all, slices.Replace(slices.Clone(value), i, i+1, changed))
			}
		}
	case map[string]any:
		keys := slices.Sorted(maps.Keys(value))
		if isTop {
			keys = append(keys, strayKeys...)
		}
		for _, key := range keys {
			without := maps.Clone(value)
			delete(without, key)
			all = append(all, without)
			for _, changed := range mutations(value[key], false) {
				with := maps.Clone(value)
				with[key] = changed
				all = append(all, with)
			}
		}
	}
	return all
}

func TestSchemaAndReaderAgree(t *testing.T) {
	schema := must(jsonschema.NewCompiler().Compile("../docs/nerode-1.schema.json"))
	for _, document := range documents {
		original := must(jsonschema.UnmarshalJSON(strings.NewReader(`{"format": "nerode/1", ` + document + `}`)))
		if err := schema.Validate(original); err != nil {
			t.Fatal(err)
		}
		for _, changed := range mutations(original, true) {
			text := string(must(json.Marshal(changed)))
			invalid := schema.Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(text))))
			_, refused := formats.Read(t.Context(), strings.NewReader(text), formats.ReadOptions{})
			if invalid != nil && refused == nil {
				t.Errorf("only the reader takes %s", text)
			}
			if invalid == nil && refused != nil && !beyondSchema.MatchString(refused.Error()) {
				t.Errorf("only the schema takes %s: %v", text, refused)
			}
		}
	}
}

func TestJSONAsOtherProgramsWriteIt(t *testing.T) {
	const source = `{"format": "nerode/1", "kind": "DFA", "alphabet": ["a"], "states": null, "outputs": null,
		"start": 1.0, "transitions": [[1e0], [0.0]], "accepting": [10e-1]}`
	a := must(formats.Read(t.Context(), strings.NewReader(source), formats.ReadOptions{}))
	if got, want := summary(a), "dfa >1 (1); 0 a 1; 1 a 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCaseIsReadAsItsTarget(t *testing.T) {
	const (
		target = `{"format": "nerode/1", "kind": "dfa", "alphabet": ["a"],
			"start": 0, "transitions": [[0]], "accepting": [0]}`
		format = `"format": "nerode-case/1"`
	)
	for _, c := range [][2]string{
		{`{` + format + `, "seed": 1, "target": ` + target + `, "teacher": {"style": "long"}}`, "dfa >0 (0); 0 a 0"},
		{`{"cause": "x", "target": ` + target + `, ` + format + `}`, "dfa >0 (0); 0 a 0"},
		{`{` + format + `}`, `the case has no "target"`},
		{`{` + format + `, "target": {"strat": 0}}`, `at "/target/strat": unknown key`},
		{`{` + format + `, "target": {"format": "nerode/1"}}`, `target: the key "kind" is missing`},
		{`{` + format + `, "target": {`, "not valid JSON"},
		{`{"target": ` + target + `, "format": "nerode-case/2"}`, `unknown version "nerode-case/2"`},
	} {
		a, err := formats.Read(t.Context(), strings.NewReader(c[0]), formats.ReadOptions{})
		if err == nil && summary(a) != c[1] || err != nil && !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, %v; want %s", c[0], a, err, c[1])
		}
	}
}

func TestALMAIsNotTakenForAnotherFormat(t *testing.T) {
	alphabets := []string{"a b", "graph b", "strict digraph", "digraph {", "{ }", "[ ]", "# graph", "<a> b"}
	for _, comment := range []string{"", "// a graph\n", "// strict\r\n\n// digraph {\n", "// graph\r"} {
		for _, symbols := range alphabets {
			source := comment + symbols + "\n1\n1\n0\n1\n" + comment
			a, err := formats.Read(t.Context(), strings.NewReader(source), formats.ReadOptions{})
			if err != nil || a.Kind() != automata.Multiplicity || strings.Join(a.Alphabet().Names(), " ") != symbols {
				t.Errorf("%q: got %v, %v", source, a, err)
			}
		}
	}
	for _, c := range [][2]string{
		{"// a graph\na\n1\n1\nx\n", `"x" is neither 0 nor 1`},
		{"digraph {\n1\n1 -> 1 [label=a]\n1 -> ->\n}\n// 1", "not valid DOT"},
	} {
		_, err := formats.Read(t.Context(), strings.NewReader(c[0]), formats.ReadOptions{})
		if err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%q: got %v, want %s", c[0], err, c[1])
		}
	}
}
