package formats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// maxSeed is the most bytes in a seed. A fuzzer's few changes are lost in a longer one.
const maxSeed = 4000

// filesAt returns the contents of the files that match a pattern under testdata.
func filesAt(f *testing.F, pattern string) (contents []string) {
	for _, path := range must(filepath.Glob("../testdata/" + pattern)) {
		contents = append(contents, string(must(os.ReadFile(path))))
	}
	if contents == nil {
		f.Fatalf("no file matches %s", pattern)
	}
	return contents
}

// sourcesWith returns the sources of the tests of reading that have a text in them.
func sourcesWith(text string) (sources []string) {
	for _, c := range slices.Concat(readings, refusals) {
		if strings.Contains(strings.ToLower(c[0]), text) {
			sources = append(sources, c[0])
		}
	}
	return sources
}

// checkReading requires that whatever is read can be written, and reads back the same.
func checkReading(t *testing.T, source string, o formats.ReadOptions) {
	a, err := formats.Read(t.Context(), strings.NewReader(source), o)
	if err == nil {
		checkRoundTrips(t, a)
	}
}

func fuzzRead(f *testing.F, seeds ...[]string) {
	for _, seed := range slices.Concat(seeds...) {
		if len(seed) <= maxSeed {
			f.Add(seed)
		}
	}
	f.Fuzz(func(t *testing.T, source string) { checkReading(t, source, formats.ReadOptions{}) })
}

// optionSets has each option of reading, alone or with those that it is used with.
var optionSets = []formats.ReadOptions{
	{},
	{Determinize: true},
	{Determinize: true, Epsilon: "e"},
	{Literal: true},
	{Separator: "|"},
	{Separator: formats.NoSeparator},
	{Wildcard: "*"},
	{Start: "q"},
	{Accepting: []string{formats.AllStates}},
	{Kind: automata.DFA},
	{Kind: automata.Moore},
	{Kind: automata.Mealy},
	{Kind: automata.Semiautomaton},
}

// fuzzReadWithOptions tries each seed without options, and with one set of them in turn.
func fuzzReadWithOptions(f *testing.F, seeds ...[]string) {
	for i, seed := range slices.Concat(seeds...) {
		f.Add(seed, uint8(0))
		f.Add(seed, uint8(1+i%(len(optionSets)-1)))
	}
	f.Fuzz(func(t *testing.T, source string, choice uint8) {
		checkReading(t, source, optionSets[int(choice)%len(optionSets)])
	})
}

// FuzzDOT starts from DOT's syntax, and from the files that Nerode writes.
func FuzzDOT(f *testing.F) {
	var written []string
	for _, a := range awkward(1) {
		var dot strings.Builder
		if err := formats.WriteDOT(&dot, a, formats.DOTOptions{}); err != nil {
			f.Fatal(err)
		}
		written = append(written, dot.String())
	}
	fuzzRead(f, sourcesWith("graph"), written, filesAt(f, "released/automata/*.dot"))
}

// FuzzDrawings starts from the conventions of people and of other tools.
func FuzzDrawings(f *testing.F) {
	var labelled []string
	for _, label := range []string{
		"a | b", "|a|b|", "a b", "{a, b}", "[a-c_]", "'a'-'c'", "08..10", "a-bx", "[^a]", "Σ - {a}", "else", "*",
		"ε", "e", "!ready", "go [n > 0]", "x=1", "a:c", "x/0, y/1", `0 1\n1 X`,
	} {
		labelled = append(labelled, fmt.Sprintf(drawingWithLabel, label))
	}
	fuzzReadWithOptions(f, filesAt(f, "drawings/*.dot"), labelled)
}

func FuzzJFLAP(f *testing.F) {
	fuzzReadWithOptions(f, []string{
		jflap("fa", fromPToQ("ab", "")),
		jflap("fa", fromPToQ("e", "")+fromPToQ("", "")),
		jflap("fa", fromPToQ("λ", "")),
		jflap("fa", fromPToQ("a|b", "")),
		jflap("moore", fromPToQ("a", "<transout>y</transout>")),
		jflap("mealy", fromPToQ("[a-c]", "<transout>0</transout>")),
		`<structure><type>fa</type><state id="0"><initial/><final/></state></structure>`,
	}, filesAt(f, "drawings/*.jff"))
}

func FuzzJSON(f *testing.F) {
	var written []string
	for _, document := range documents {
		written = append(written, `{"format": "nerode/1", `+document+`}`)
	}
	fuzzRead(f, sourcesWith(`"format"`), written, filesAt(f, "released/automata/*.json"))
}

// FuzzCaseTarget reads saved cases as every command does, for their targets.
func FuzzCaseTarget(f *testing.F) { fuzzRead(f, filesAt(f, "released/cases/*.json")) }

func FuzzALMA(f *testing.F) {
	fuzzRead(f, filesAt(f, "released/automata/*.txt"), []string{
		"a b\n1\n1\n0\n1\n",
		"// parity\r\na\r\n2\r\n1 0\r\n\r\n0 1\r\n1 0\r\n// end",
		"digraph {\r1\r1\r0\r1\r",
		"a\n1\n1\n2\n",
		"a\n2\n1 0\n",
		"a\n999999999\n",
	})
}

// FuzzQueryLog requires that a log which is read gives no empty result, and an output for each
// symbol of a Mealy machine's words.
func FuzzQueryLog(f *testing.F) {
	for _, log := range filesAt(f, "released/logs/*.jsonl") {
		f.Add(log[:min(len(log), maxSeed)]) // a log may be cut off in mid-line
	}
	f.Fuzz(checkExamples)
}

func checkExamples(t *testing.T, source string) {
	r, err := formats.NewSampleReader(strings.NewReader(source), formats.SampleOptions{})
	if err != nil {
		return
	}
	examples := 0
	err = r.Each(t.Context(), func(e *formats.Example) error {
		examples++
		if r.Kind() == automata.Mealy && len(e.Outputs) != len(e.Word) {
			t.Errorf("line %d: the word %q has the outputs %q", e.Line, e.Word, e.Outputs)
		}
		return nil
	})
	if err == nil && examples == 0 {
		t.Error("got neither an example nor an error")
	}
}
