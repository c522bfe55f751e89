package formats_test

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/formats"
)

// asDOT returns what WriteDOT writes, and its notes on a line each.
func asDOT(t *testing.T, a automata.Automaton, o formats.DOTOptions) (text, notes string) {
	t.Helper()
	o.Note = func(note string) { notes += note + "\n" }
	var file strings.Builder
	if err := formats.WriteDOT(&file, a, o); err != nil {
		t.Fatal(err)
	}
	return file.String(), notes
}

func checkReadsAs(t *testing.T, text string, want automata.Automaton) {
	t.Helper()
	back, err := formats.Read(t.Context(), strings.NewReader(text), formats.ReadOptions{})
	if err != nil {
		t.Fatalf("%v in\n%.2000s", err, text)
	}
	if asJSON(back) != asJSON(want) {
		t.Fatalf("%.2000s\nreads back as\n%.2000s", text, asJSON(back))
	}
}

// oneState returns a machine that loops on each symbol, with the same output everywhere.
func oneState(kind automata.Kind, name, output string, symbols ...string) *automata.Machine {
	table := automata.Table{Alphabet: must(automata.NewAlphabet(symbols...)), States: 1, Names: []string{name}}
	var outputs []string
	for range symbols {
		table.Next = append(table.Next, 0)
		outputs = append(outputs, output)
	}
	switch kind {
	case automata.Moore:
		return must(automata.NewMoore(table, []string{output}))
	case automata.Mealy:
		return must(automata.NewMealy(table, outputs))
	}
	return must(automata.NewDFA(table, []bool{false}))
}

func TestLabelsSuitTheDialect(t *testing.T) {
	const (
		aalpy    = formats.AALpy
		learnLib = formats.LearnLib
	)
	dfa := func(name string, symbols ...string) *automata.Machine {
		return oneState(automata.DFA, name, "", symbols...)
	}
	moore := func(name, output string) *automata.Machine { return oneState(automata.Moore, name, output, "a") }
	mealy := func(input, output string) *automata.Machine { return oneState(automata.Mealy, "q", output, input) }
	for _, c := range []struct {
		dialect     formats.Dialect
		machine     *automata.Machine
		label, note string
	}{
		{"", moore("q", "door open"), `"q|door open", shape=Mrecord]`, ""},
		{aalpy, moore("q", "<x|y>"), `"q|<x|y>", shape=box`, ""},
		{aalpy, moore("p|q", "x"), `"p&#124;q|x"`, `state name "p|q"`},
		{aalpy, moore("q", " x"), `"q|&#32;x"`, `output " x"`},
		{aalpy, moore("q", "a->b"), `"q|a-&#62;b"`, `output "a->b"`},
		{aalpy, moore("{q", "x}"), `"&#123;q|x}"`, `state name "{q"`},
		{aalpy, mealy("a b", "text/html"), `"a b/text/html"]`, ""},
		{aalpy, mealy("a", ""), `"a/"`, ""},
		{aalpy, mealy("a", "{x}"), `"a/{x}"]`, ""},
		{aalpy, mealy("GET /", "x"), `"GET &#47;/x"`, `AALpy will read the symbol "GET /" as "GET &#47;"`},
		{aalpy, mealy("a", `"x"`), `"a/&#34;x&#34;"`, "output"},
		{aalpy, dfa("q", "a->b", "本"), `"a->b"]`, ""},
		{aalpy, dfa("q", `a\b`), `"a\\b"`, "symbol"},
		{aalpy, dfa("q", ""), `"&#8203;"`, `symbol ""`},
		{aalpy, dfa("q", "{a}"), `"&#123;a}"`, `symbol "{a}"`},
		{aalpy, dfa("q", "00", "01", "10"), `"01"]`, `symbol "00" as "0", and change 1 more`},
		{aalpy, dfa("q", "1", "01"), `"&#48;1"`, `symbol "01"`},
		{aalpy, dfa("q", "²"), `"&#178;"`, `symbol "²"`},
		{aalpy, dfa("doublecircle", "a"), `"&#100;oublecircle", shape=circle, nerode_name="%64oublecircle"]`, "state"},
		{aalpy, dfa("a__start0", "a"), `"a&#95;_start0"`, "state name"},
		{learnLib, moore("q", "door open"), `"q / door open", shape=Mrecord]`, ""},
		{learnLib, moore("q", "x|y"), `"q / x|y", shape=box`, ""},
		{learnLib, moore("q", ""), `"q /  "`, ""},
		{learnLib, moore("q", "x/y"), `"q / x&#47;y"`, `LearnLib will read the output "x/y" as "x&#47;y"`},
		{learnLib, mealy("a", "x"), `"a/x"]`, ""},
		{learnLib, mealy("a", ""), `"a/ "`, ""},
		{learnLib, mealy(`"a"`, `x\`), `"\"a\"/x\\ "`, ""},
		{learnLib, mealy("a ", "x"), `"a&#32;/x"`, `symbol "a "`},
		{learnLib, dfa("q", "a/b", "a\nb", "é", "ε"), `"a/b"]`, ""},
		{learnLib, dfa("q", `\`), `"&#92;&#92;"`, "symbol"},
		{learnLib, dfa("q", "本"), `"&#26412;"`, `symbol "本"`},
		{learnLib, dfa("q", "👨"), `"&#85;+01F468"`, "symbol"},
	} {
		text, notes := asDOT(t, c.machine, formats.DOTOptions{Dialect: c.dialect})
		if !strings.Contains(text, "[label="+c.label) {
			t.Errorf("%s: no label %s in\n%s", c.dialect, c.label, text)
		}
		if !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") {
			t.Errorf("%s, %s: the notes are %q, want %q", c.dialect, c.label, notes, c.note)
		}
		checkReadsAs(t, text, c.machine)
	}
}

// withoutStrings puts an underscore for each quoted string. Like LearnLib, it ends a string at the
// first quote that follows no backslash. A string that never ends leaves its opening quote.
func withoutStrings(text string) string {
	var outside strings.Builder
	isInString := false
	for piece := range strings.SplitAfterSeq(text, `"`) {
		before, endsInQuote := strings.CutSuffix(piece, `"`)
		switch {
		case !isInString:
			outside.WriteString(before)
			isInString = endsInQuote
		case !endsInQuote:
			outside.WriteString(`"`)
		case !strings.HasSuffix(before, `\`):
			outside.WriteString("_")
			isInString = false
		}
	}
	return outside.String()
}

func TestEveryDialectReadsBackAndKeepsToLearnLibsGrammar(t *testing.T) {
	forbidden := regexp.MustCompile(`=\s*[0-9]|[+"\\]`)
	for _, dialect := range []formats.Dialect{formats.AALpy, formats.LearnLib} {
		for _, a := range awkward(60) {
			text, _ := asDOT(t, a, formats.DOTOptions{Dialect: dialect, Highlight: automata.Word{0, 1}})
			checkReadsAs(t, text, a)
			if a.Kind() == automata.Multiplicity || a.Kind() == automata.Semiautomaton {
				continue
			}
			if found := forbidden.FindString(withoutStrings(text)); found != "" {
				t.Fatalf("%s: %q is outside quotes in\n%.2000s", dialect, found, text)
			}
		}
	}
}

func TestDistinctSymbolsGetDistinctLabels(t *testing.T) {
	long := strings.Repeat("y", 3000)
	symbols := []string{
		"", " ", "a", "a ", "{a}", "\x01", "␁", "&#9217;", "\n", `\n`, "/", "&#47;", `\`, `\\`,
		"👨", "U+01F468", long, long + "y",
	}
	label := regexp.MustCompile(`q -> q \[label=("(?s:\\.|[^"\\])*")`)
	for _, dialect := range []formats.Dialect{formats.AALpy, formats.LearnLib} {
		text, _ := asDOT(t, oneState(automata.Mealy, "q", "x", symbols...), formats.DOTOptions{Dialect: dialect})
		labels := map[string]bool{}
		for _, match := range label.FindAllStringSubmatch(text, -1) {
			labels[match[1]] = true
		}
		if len(labels) != len(symbols) {
			t.Errorf("%s: %d symbols have %d labels", dialect, len(symbols), len(labels))
		}
	}
}

func TestWhatAPeerCannotHoldIsNoted(t *testing.T) {
	table := automata.Table{Alphabet: automata.Letters(2), States: 1, Next: []int{0, automata.None}}
	_, notes := asDOT(t, must(automata.NewDFA(table, []bool{true})), formats.DOTOptions{})
	if !strings.Contains(notes, `leave out the symbol "b"`) {
		t.Errorf("a symbol without transitions gives the notes %q", notes)
	}
	semiautomaton := must(automata.NewSemiautomaton(table))
	if _, notes := asDOT(t, semiautomaton, formats.DOTOptions{}); notes != "" {
		t.Errorf("with no dialect chosen, the notes are %q", notes)
	}
	_, notes = asDOT(t, semiautomaton, formats.DOTOptions{Dialect: formats.LearnLib})
	if !strings.Contains(notes, "no automata of the kind semiautomaton") {
		t.Errorf("with a dialect chosen, the notes are %q", notes)
	}
	if formats.WriteDOT(new(strings.Builder), semiautomaton, formats.DOTOptions{Dialect: "jflap"}) == nil {
		t.Error("an unknown dialect was written")
	}
}

func TestLongWeightsReadBack(t *testing.T) {
	q := field.Q()
	vector := q.Vector(must(q.Parse(strings.Repeat("7", 20_000))))
	a := must(automata.NewWeighted(automata.Weights{
		Field: q, Alphabet: automata.Letters(1), Dimension: 1,
		Initial: vector, Final: vector, Matrices: [][]field.Vector{{vector}},
	}))
	text, _ := asDOT(t, a, formats.DOTOptions{})
	checkReadsAs(t, text, a)
}

// The first release wrote bare numbers, backslashes in records, and + between strings.
func TestReleasedDOTOpens(t *testing.T) {
	const released = `digraph automaton {
  edge [fontname=Helvetica, fontsize=12];
  nerode_kind="moore";
  nerode_alphabet="a%2Fb " + "c";
  s0 [label="p/q|door\ \{open\}", shape=Mrecord];
  s0 -> s0 [label="a/b"];
  s0 -> s0 [label="c"];
  __start0 [label="", shape=none, width=0, height=0];
  __start0 -> s0;
}`
	checkReadsAs(t, released, oneState(automata.Moore, "p/q", "door {open}", "a/b", "c"))
}

func ExampleDialect() {
	table := automata.Table{Alphabet: automata.Letters(1), States: 1, Names: []string{"idle"}, Next: []int{0}}
	m, err := automata.NewMoore(table, []string{"on/off"})
	if err != nil {
		log.Fatal(err)
	}
	options := formats.DOTOptions{Dialect: formats.LearnLib, Note: func(note string) { fmt.Println(note) }}
	if err := formats.WriteDOT(os.Stdout, m, options); err != nil {
		log.Fatal(err)
	}
	// Output:
	// digraph automaton {
	//   rankdir=LR;
	//   fontname=Helvetica;
	//   node [fontname=Helvetica];
	//   edge [fontname=Helvetica, fontsize="12"];
	//   nerode_kind="moore";
	//   nerode_alphabet="a";
	//   idle [label="idle / on&#47;off", shape=Mrecord, nerode_name="idle", nerode_output="on%2Foff"];
	//   idle -> idle [label="a"];
	//   __start0 [label="", shape=none, width="0", height="0"];
	//   __start0 -> idle;
	// }
	// LearnLib will read the output "on/off" as "on&#47;off"; Nerode reads the file exactly
}
