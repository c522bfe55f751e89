package formats_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// summary writes a machine as its kind, its start, its marked states and its edges.
func summary(a automata.Automaton) string {
	m := a.(*automata.Machine)
	text := fmt.Sprintf("%s >%s", m.Kind(), m.Name(m.Start()))
	for q := range m.Size() {
		if m.Accepts(q) || m.StateOutput(q) != "" {
			text += fmt.Sprintf(" (%s%s)", m.Name(q), m.StateOutput(q))
		}
	}
	for q := range m.Size() {
		for symbol, name := range m.Alphabet().Names() {
			if to := m.Next(q, symbol); to != automata.None {
				label := strings.TrimSuffix(name+"→"+m.EdgeOutput(q, symbol), "→")
				text += fmt.Sprintf("; %s %s %s", m.Name(q), label, m.Name(to))
			}
		}
	}
	return text
}

var readings = [][2]string{
	{
		`digraph { node [shape=doublecircle]; a, b; node [shape=circle]; s [shape=point]; s -> a;
		{rank=same; a; c}  a -> "b" [label="x, y"; color=red]  b -> c [label=x,] }`,
		"dfa >a (a) (b); a x b; a y b; b x c",
	},
	{
		`digraph { idle; busy [color="red"]
		busy -> idle [label=<<table><tr><td>PUT(k,v)</td><td>/</td><td>OK&amp;DONE</td></tr></table>>]
		idle -> busy [label="GET / err / closed"] }`,
		"mealy >busy; idle GET→err / closed busy; busy PUT(k,v)→OK&DONE idle",
	},
	{`DiGraph G { a:n -> b:p:s -> a [label="x" + "y"] {} } // the end`, "dfa >a; a xy b; b xy a"},
	{
		"# 1\n/* } */ digraph { edge [label=x] {a b} -> c; subgraph s { edge [label=y] c -> a } c -> c }",
		"dfa >b; a x c; b x c; c x c; c y a",
	},
	{
		`digraph { subgraph s { node [shape=doublecircle] a } b subgraph s { c } a -> b -> c [label=1] }`,
		"dfa >a (a) (c); a 1 b; b 1 c",
	},
	{`digraph { a -> a [label=0] a -> a [label=1] }`, "dfa >a; a 0 a; a 1 a"},
	{`strict digraph { a -> a [label=x] a -> a [label=y] }`, "dfa >a; a y a"},
	{`digraph { a -> b [label=x, dir=back] a -> b [style=invis] }`, "dfa >b; b x a"},
	{`digraph { node [shape=plaintext] a -> b [label="é\n日本"] b [peripheries=2] }`, "dfa >a (b); a é b; a 日本 b"},
	{
		`digraph { a -> a [label="(, ), f(1,2)"] a -> b [label=","] a -> b [label="/"] }`,
		"dfa >a; a ( a; a ) a; a f(1,2) a; a , b; a / b",
	},
	{
		`digraph { a -> b [label="x/0, y/1"] b -> a [label="x, y/0, 1"] }`,
		"mealy >a; a x→0 b; a y→1 b; b x→0, 1 a; b y→0, 1 a",
	},
	{`digraph { a -> b [label="GET /a / 200"] b -> a [label="GET /a / "] }`, "mealy >a; a GET /a→200 b; b GET /a a"},
	{`digraph { a; b [peripheries=2] a -> b [label=<x | y<br/>日 / 本>] }`, "mealy >b; a x→日 / 本 b; a y→日 / 本 b"},
	{
		`digraph { a [shape=record, label="{<p> a | x\|y}"] b [label="b / 1"] a -> b [label="&amp;"] }`,
		"moore >a (ax|y) (b1); a & b",
	},
}

func TestDOTConventions(t *testing.T) {
	o := formats.ReadOptions{Accepting: []string{formats.NoStates}}
	for _, c := range readings {
		fromWindows := "\ufeff" + strings.ReplaceAll(c[0], "\n", "\r\n")
		inUTF16 := must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(c[0]))
		for _, variant := range []string{c[0], fromWindows, inUTF16} {
			a, err := formats.Read(t.Context(), strings.NewReader(variant), o)
			if err != nil {
				t.Fatalf("%s: %v", c[0], err)
			}
			if summary(a) != c[1] {
				t.Fatalf("%s\n got %s\nwant %s", c[0], summary(a), c[1])
			}
		}
	}
}

func TestOptionsSettleAmbiguity(t *testing.T) {
	for _, c := range []struct {
		source, flag string
		options      formats.ReadOptions
		want         string
	}{
		{
			`digraph { a [label=on] a -> a [label=x] }`,
			"--kind",
			formats.ReadOptions{Kind: automata.Moore},
			"moore >a (aon); a x a",
		},
		{
			`digraph { a -> a [label="x/y"] a -> a [label=z] }`,
			"--kind",
			formats.ReadOptions{Kind: automata.DFA},
			"dfa >a; a x/y a; a z a",
		},
		{
			`digraph { a, b [color=red] c a -> b [label="x/y"] }`,
			"--start",
			formats.ReadOptions{Start: "b"},
			"mealy >b; a x→y b",
		},
		{
			`digraph { a -> a [label="0,0"] a -> b [label="0,1"] }`,
			"--separator",
			formats.ReadOptions{Separator: formats.NoSeparator},
			"dfa >a; a 0,0 a; a 0,1 b",
		},
		{
			`digraph { a -> a [label=",;x,"] }`,
			"--separator",
			formats.ReadOptions{Separator: ";"},
			"dfa >a; a , a; a x, a",
		},
		{
			`digraph { a -> b [label=ε] b -> b [label=x] b [peripheries=2] }`,
			"--determinize",
			formats.ReadOptions{Determinize: true},
			"dfa >0 (0) (1); 0 x 1; 1 x 1",
		},
	} {
		_, err := formats.Read(t.Context(), strings.NewReader(c.source), formats.ReadOptions{})
		if err == nil || !strings.Contains(err.Error(), c.flag) {
			t.Errorf("%s: got the error %v, want one that names %s", c.source, err, c.flag)
		}
		c.options.Accepting = []string{formats.NoStates}
		if got := summary(must(formats.Read(t.Context(), strings.NewReader(c.source), c.options))); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.source, got, c.want)
		}
	}
}

const (
	dfaHead      = `{"format": "nerode/1", "kind": "dfa", "alphabet": ["a"], `
	weightedHead = `{"format": "nerode/1", "kind": "multiplicity", "alphabet": ["a"], "initial": [1], "final": [1], `
)

var refusals = [][2]string{
	{" \n", "empty"},
	{"digraph { \xe9 }", "column 11: this is not UTF-8"},
	{"hello", "unknown format"},
	{"digraph {\n a -> b [label=x]", "line 2, column 18: the file ends"},
	{"digraph {\n a -> -> b }", "line 2, column 7: not valid DOT"},
	{`digraph { a -> b [label="x] }`, "never closed"},
	{`digraph { a -> b [label=1e-3] }`, "neither a number nor a name"},
	{`digraph { a -> b [label=x,y] }`, "needs one value"},
	{`digraph { a } digraph { b }`, "one automaton"},
	{`graph { a -- b }`, "undirected"},
	{`digraph { }`, "no states"},
	{`digraph { a -> b [label=x] b -> a }`, "has no label"},
	{`digraph { a -> a [label="0.5"] a -> b [label="0.5"] }`, "Markov chain"},
	{`digraph { a -> a [label="x:0.3"] a -> b [label="x:0.3"] }`, "MDP"},
	{`digraph { a -> a [label="x, Z → AZ"] }`, "pushdown"},
	{`digraph { a -> a [label="0-999"] }`, "range"},
	{"digraph " + strings.Repeat("{", 200), "limit of 100 levels"},
	{`digraph { nerode_kind=picture }`, "tidy picture"},
	{`{"format": "nerode/2", "shape": 1}`, "unknown version"},
	{dfaHead + `"strat": 0}`, `column 58: at "/strat": unknown key`},
	{dfaHead + `"start": 0, "transitions": [[0]]`, "not valid JSON"},
	{dfaHead + `"start": 0, "transitions": [[0]]}`, `"accepting" is missing`},
	{dfaHead + `"start": 0, "transitions": [[1]], "accepting": []}`, "transitions[0][0]: 1 is out of range"},
	{dfaHead + `"start": 0, "transitions": [[-1]], "accepting": []}`, `"/transitions/0/0"`},
	{dfaHead + `"start": 0, "transitions": [[0]], "accepting": [null]}`, "accepting[0]"},
	{dfaHead + `"start": 0, "transitions": [[0]], "accepting": [], "final": []}`, `no key "final"`},
	{weightedHead + `"field": "GF(6)", "matrices": {"a": [[1]]}}`, "must be prime"},
	{weightedHead + `"field": "Q", "matrices": {"a": [["1/0"]]}}`, `matrices["a"][0][0]: "1/0" has a zero denominator`},
	{weightedHead + `"field": "Q", "matrices": {"a": [[1e99999999]]}}`, "exponent"},
	{weightedHead + `"field": "Q", "matrices": {"a": [[1, 2]]}}`, "has 2 entries"},
	{weightedHead + `"field": "Q", "matrices": {"b": [[1]]}}`, `"b" is not in the alphabet`},
	{"a\n1\n1\n2\n", `line 4: "2" is neither`},
	{"a\n2\n1 0\n", "need 3 rows"},
	{"a\n999999999\n", "limit"},
}

func TestBadInputNamesPlaceAndCause(t *testing.T) {
	for _, c := range refusals {
		_, err := formats.Read(t.Context(), strings.NewReader(c[0]), formats.ReadOptions{})
		if err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.80s\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}
