package formats_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

const drawings = "../testdata/drawings"

func TestSavedDrawingsAreReadRightOrRefused(t *testing.T) {
	refusals := map[string]string{
		"bit-tracks":             "bit tracks",
		"guard-as-symbol":        "guard",
		"nothing-accepts":        "--accepting",
		"nothing-accepts-either": "--accepting",
		"nul-range-message":      "range",
		"omega-as-dfa":           "infinite words",
	}
	for _, path := range must(filepath.Glob(drawings + "/*.*")) {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		o := formats.ReadOptions{Determinize: strings.Contains(name, "epsilon")}
		a, err := formats.ReadFile(t.Context(), path, o)
		if cause, isRefused := refusals[name]; isRefused || err != nil {
			if !isRefused || err == nil || !strings.Contains(strings.TrimPrefix(err.Error(), path), cause) {
				t.Errorf("%s: got the error %v", name, err)
			}
			continue
		}
		rightPath := filepath.Join(drawings, "right", name+".json")
		right := must(formats.ReadFile(t.Context(), rightPath, formats.ReadOptions{}))
		a, right, err = automata.Align(a, right)
		if err != nil {
			t.Fatal(err)
		}
		if w, differ, err := automata.Distinguish(t.Context(), a, right); differ || err != nil {
			t.Errorf("%s is misread on %s (%v)", name, a.Alphabet().Format(w), err)
		}
	}
}

// outcome returns a machine's summary, or the error in reading it.
func outcome(t *testing.T, source string, o formats.ReadOptions) string {
	a, err := formats.Read(t.Context(), strings.NewReader(source), o)
	if err != nil {
		return "error: " + err.Error()
	}
	return summary(a)
}

// checkOutcome wants a whole summary, or an error with the text after "!" in it.
func checkOutcome(t *testing.T, source string, o formats.ReadOptions, want string) {
	t.Helper()
	got := outcome(t, source, o)
	cause, isError := strings.CutPrefix(want, "!")
	if isError && !(strings.HasPrefix(got, "error") && strings.Contains(got, cause)) || !isError && got != want {
		t.Errorf("%s\n got %s\nwant %s", source, got, want)
	}
}

// drawingWithLabel takes a label for the edge from p to q. Beside it are loops on a and b at q.
const drawingWithLabel = `digraph { in [shape=point] in -> p
	q -> q [label="a, b"]  p -> q [label="%s"]  q [peripheries=2] }`

func TestWhatALabelStandsFor(t *testing.T) {
	for label, want := range map[string]string{
		"a | b": "a b", "go | stop": "go stop", "x|y": "x y", "a b": "a b", "a;b": "a b", "a+b": "a b", "a or b": "a b",
		"go|stop": "!--separator", "x y": "!--separator", "{x, y}": "!set", "ab": "!several symbols",
		"a-c": "a b c", "a..c": "a b c", "'a'-'c'": "a b c", "a – c": "a b c", "[a-c_]": "a b c _",
		"x-yX-Y0-1": "x y X Y 0 1",
		"8-11":      "8 9 10 11", "-1..1": "-1 0 1", "08-10": "08 09 10", "+-/": "+ , - . /", "0-1 | x": "0 1 x",
		"[ab]": "a b", "[eE]": "e E", "[+-]": "+ -",
		"0-999": "!range", "1-a": "!range", "a, ..., z": "!range", "0-99999999999999999999": "!range",
		"[^a]": "b", "Σ": "a b", "Σ - {a}": "b", `Σ \\ {b}`: "a", "else": "a b", "any": "a b",
		"[^ab]": "!never names", "*": "!wildcard", "default": "!wildcard", "!a": "!negated", "not b": "!negated",
		"a & !b": "!Boolean", "a && b": "!Boolean", "go [n > 0]": "!guard", `go\n[ready]`: "!guard", "n <= 3": "!guard",
		"a*": "!regular expression", "(a|b)+": "!regular expression",
		"EPS": "!ε-edge", "&epsilon;": "!ε-edge", `$\\varepsilon$`: "!ε-edge", "τ": "!--epsilon",
		"a, b,": "a b", "a|b|": "a b", `a, \nb`: "a b", "a，b": "a b", "a  b": "a b", "a OR b": "a b", "a ∪ b": "a b",
		"{a, b}": "a b", "[a, b]": "a b", "'a', 'b'": "a b", "',', ';'": "',' ';'", "+, -, /": "+ - /", "[*/]": "* /",
		"(a, b)": "!set", "a, b, or c": "!in words", "f(x)|b": "!--separator", "0123456789": "!several symbols",
		"x to z": "x y z", "1..=3": "1 2 3", "{x-z}": "x y z", "x-y|0-1": "x y 0 1", "[x-y, 0-1]": "x y 0 1",
		"10-11 13-14": "10 11 13 14", "'x'-'y', '_'": "x y _",
		"[tab, space]": "!set", "[x-y][0-1]": "!range", "0x30-0x39": "!range",
		"a-z except q": "!range", "0, 1, ...9": "!range", "x-z*": "!range",
		"^x-z": "!negated", "¬{a}": "!negated", "not(a)": "!negated", "* - a": "!range",
		"any except a": "b", "Σ - [a]": "b", "Σ - a, x": "b", "Σ - {a-b}": "!never names", "Σ - the rest": "!unclear",
		"<any>": "a b", "any other char": "a b", ".": "!wildcard", "true": "!wildcard", "sonst": "!wildcard",
		"go[ready]": "!guard", "go if ready": "!guard", `go\n{n++}`: "!guard", "len(x) > 3": "!guard",
		"a and b": "!Boolean",
		"__eps__": "!ε-edge", "'ε'": "!ε-edge", "ep": "!--epsilon", "epislon": "!--epsilon", "ε-move": "!--epsilon",
		"x=1": "!guard", "n = max": "!guard", "!ready": "!negated", "not ready": "!negated", "[!ready]": "!guard",
		"a-bx": "!range", "xa-c": "!range", "0-3xyz": "!range", "a:c": "!--kind mealy", "a:eps": "!--kind mealy",
		"|a|b|": "a b", "|go|stop|": "!--separator", "|a|b": "!bars", "|a|": "!bars",
		"x[0]=1": "!guard", "len(s)=0": "!guard", "x=y+1": "!guard", "a<x<b": "!guard", "x∈[0,5]": "!guard",
		"ab*": "!regular expression", "a*b": "!regular expression", "a->x": "!input/output", "a→0": "!input/output",
		// Names that only look like a convention.
		"buf[1]": "buf[1]", "C++": "C++", "A-B-C": "A-B-C", "pizza-zone": "pizza-zone", "1234": "1234", "'-'": "'-'",
		"go-to": "go-to", "f(x=1)": "f(x=1)", "ns:open": "ns:open", "||": "||", "=": "=",
		"e-mail": "e-mail", "log-in": "log-in", "2024-01": "2024-01", "SYN+ACK": "SYN+ACK",
		"press start": "press start",
		"f(x, y)":     "f(x, y)", "[0, 1]": "[0, 1]", "non-stop": "non-stop", "e": "e", "-": "-", "X": "X",
		"<tag>": "<tag>",
	} {
		source := fmt.Sprintf(drawingWithLabel, label)
		a, err := formats.Read(t.Context(), strings.NewReader(source), formats.ReadOptions{})
		if err != nil {
			if cause, isError := strings.CutPrefix(want, "!"); !isError || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, want %s", label, err, want)
			}
			continue
		}
		var symbols []string
		for symbol, name := range a.Alphabet().Names() {
			if m := a.(*automata.Machine); m.Next(m.Start(), symbol) != automata.None {
				symbols = append(symbols, name)
			}
		}
		if got := strings.Join(symbols, " "); got != want {
			t.Errorf("%s: got %s, want %s", label, got, want)
		}
	}
}

func TestStartsAndAcceptingStates(t *testing.T) {
	const ring = "node [shape=doublecircle] "
	for source, want := range map[string]string{
		ring + `a; node [shape=circle] b -> a [label=x] a -> b [label=y]`: "!--start",
		ring + `a; node [shape=circle] a -> b [label=x] b -> a [label=y]`: "!--start",
		`b; a [peripheries=2] a -> b [label=x] b -> a [label=y]`:          "!--start",
		`c [peripheries=2] a -> c [label=x] b -> c [label=x]`:             "!no state reaches all",
		`legend [shape=note] a -> b [label=x] b [peripheries=2]`:          "dfa >a (b); a x b",
		`q1 -> q0 [label=x] q0 -> q1 [label=x] q1 [peripheries=2]`:        "!--start",
		`a -> b [label=x] a [peripheries=2] b [color=red]`:                "!--start",
		`a -> b [label=x] b -> a [label=x] b [peripheries=2, style=bold]`: "!--start",
		`b; a -> b [label="x/0"] b -> b [label="x/1"]`:                    "mealy >a; b x→1 b; a x→0 b",
		`a -> b [label=x] b -> out; out [shape=none, label=""]`:           "dfa >a (b); a x b",
		`a -> b [xlabel=x] b [peripheries=2]`:                             "dfa >a (b); a x b",
		`node [shape=plain] a -> b -> c [label=x] c [shape=doublecircle]`: "dfa >a (c); a x b; b x c",
		`a [label="0 / x|y"] b [label="1 / z|y"] a -> b [label=x]`:        "moore >a (ax|y) (bz|y); a x b",
		`a [label="0 / x|y"] b [label="1 / z"] a -> b [label=x]`:          "moore >a (ax|y) (bz); a x b",
		`a -> a [label=other] a -> a [label=x] a [final=true]`:            "dfa >a (a); a other a; a x a",
		`a -> b [label="0 1\n1 X"] b [peripheries=2]`:                     "!bit tracks",
		`a -> b [label="1-0/1"] b -> a [label="--1/0"]`:                   "!bit tracks",
		`a -> b [label="SYN|ACK/x"] a -> a [label="SYN/y"]`:               "mealy >a; a SYN|ACK→x b; a SYN→y a",
		`a -> b [label="x/0"] a -> a [label="else/1"]
			b -> a [label="x, y / 0"]`: "mealy >a; a x→0 b; a y→1 a; b x→0 a; b y→0 a",
	} {
		checkOutcome(t, "digraph {"+source+"}", formats.ReadOptions{}, want)
	}
}

// Each source is added to the cycle a, b, c.
func TestMarksAroundACycle(t *testing.T) {
	const (
		cycle   = "a -> b -> c -> a [label=x] "
		moves   = "; a x b; b x c; c x a"
		ringed  = "c [peripheries=2] "
		pointed = "in [shape=point] in -> a "
	)
	for source, want := range map[string]string{
		ringed:                             "dfa >a (c)" + moves,
		"a [peripheries=2]":                "!--accepting",
		pointed + "a [peripheries=2]":      "dfa >a (a)" + moves,
		"a [accepting=true]":               "dfa >a (a)" + moves,
		ringed + "b [initial=true]":        "dfa >b (c)" + moves,
		ringed + "b [initial=false]":       "dfa >a (c)" + moves,
		ringed + "b [root=true]":           "dfa >b (c)" + moves,
		ringed + "root=b":                  "dfa >b (c)" + moves,
		pointed + ringed + "b [root=true]": "dfa >a (c)" + moves,
		ringed + `b [label=start]`:         "!named as a start",
		ringed + `b [label="→ b"]`:         "!named as a start",
		ringed + `b [label=q0]`:            "!named as a start",
		ringed + `b [style=filled]`:        "!unlike the rest",
		ringed + `s [label="", style=filled, fillcolor=black] s -> b [label=init]`: "dfa >b (c)" + moves,
		pointed + `out [label="", width=0] c -> out`:                               "dfa >a (c)" + moves,
		pointed + ringed + `why [shape=plaintext] b -> why`:                        "dfa >a (c)" + moves,
		pointed + ringed + `why [shape=note] why -> b [style=dotted, dir=none]`:    "dfa >a (c)" + moves,
		pointed + ringed + `a [label="1|2"] b [label="2|3"] c [label="1|3"]`:       "!--kind dfa or moore",
		pointed + ringed + `label="parity max odd 3"`:                              "!infinite words",
	} {
		checkOutcome(t, "digraph {"+cycle+source+"}", formats.ReadOptions{}, want)
	}
}

func TestRareSpellingsOfEpsilonAreDoubtedInAnNFA(t *testing.T) {
	for _, label := range []string{"Ø", "^", "-1", "()", "vide", "e"} {
		source := fmt.Sprintf(`digraph { a -> {b c} [label="%s"] b -> c [label=d] c [peripheries=2] }`, label)
		checkOutcome(t, source, formats.ReadOptions{Determinize: true}, "!--epsilon")
		named := formats.ReadOptions{Determinize: true, Epsilon: label}
		checkOutcome(t, source, named, "dfa >0 (0) (1); 0 d 1; 1 d 2; 2 d 2")
	}
}

func TestLearnedModelsKeepOddNames(t *testing.T) {
	names := []string{"SYN|ACK", "x|y", "!a", "tau", "else", "go [ok]", "{a}", "'a'", "*", "1-3", "all but a"}
	for _, name := range names {
		const format = `digraph { __start0 -> p  p [peripheries=2]  p -> p [label="%s"]  p -> p [label=a] }`
		checkOutcome(t, fmt.Sprintf(format, name), formats.ReadOptions{}, "dfa >p (p); p "+name+" p; p a p")
	}
}

// Each pair of labels is on every state of a drawing that no learning tool made.
func TestACompleteDrawingMayHaveGuards(t *testing.T) {
	const format = `digraph { in [shape=point] in -> p  p [peripheries=2]  p -> p [label="%s"]  p -> p [label="%s"] }`
	for _, c := range []struct{ first, second, want string }{
		{"n > 0", "n <= 0", "!guard"},
		{"x=0", "x=1", "!guard"},
		{"[ready]", "[busy]", "!guard"},
		{"a & b", "a & !b", "!Boolean"},
		{"0X", "1X", "!bit tracks"},
		{"0-/a", "1-/b", "!bit tracks"},
		{"n > 0 / a", "n <= 0 / b", "!guard"},
		{"ready/a", "!ready/b", "!negated"},
		{"1", "X", "dfa >p (p); p 1 p; p X p"},
		{"!send", "?ack", "dfa >p (p); p !send p; p ?ack p"},
	} {
		checkOutcome(t, fmt.Sprintf(format, c.first, c.second), formats.ReadOptions{}, c.want)
	}
}

func TestTheGraphsNameIsEvidence(t *testing.T) {
	const format = `digraph %s { in [shape=point] in -> p  q [peripheries=2]  p -> q [label="%s"] }`
	for _, c := range []struct {
		name, label string
		options     formats.ReadOptions
		want        string
	}{
		{name: "buchi", label: "a", want: "!--kind dfa"},
		{name: "my_NBA", label: "a", want: "!infinite words"},
		{name: "buchi", label: "a", options: formats.ReadOptions{Kind: automata.DFA}, want: "dfa >p (q); p a q"},
		{name: "rabin_karp", label: "a", want: "dfa >p (q); p a q"},
		{name: "MONA_DFA", label: `0\n1`, want: "!--separator none"},
		{name: "MONA_DFA", label: "a", want: "!guards"},
		{name: "MONA_DFA", label: "1", want: "dfa >p (q); p 1 q"},
		{
			name:    "MONA_DFA",
			label:   `0\n1`,
			options: formats.ReadOptions{Separator: "none"},
			want:    "dfa >p (q); p 0\n1 q",
		},
		{name: "NFA", label: "e", want: "!--epsilon"},
		{name: "NFA", label: "e", options: formats.ReadOptions{Epsilon: "none"}, want: "dfa >p (q); p e q"},
	} {
		checkOutcome(t, fmt.Sprintf(format, c.name, c.label), c.options, c.want)
	}
}

func TestLongLabels(t *testing.T) {
	const format = `digraph { a -> b [label="%s"] b [peripheries=2] }`
	word := strings.Repeat("xy", 50_000)
	checkOutcome(t, fmt.Sprintf(format, word), formats.ReadOptions{}, "dfa >a (b); a "+word+" b")
	list := fmt.Sprintf(format, strings.Repeat("x | ", 25_000)+"y")
	checkOutcome(t, list, formats.ReadOptions{}, "!--separator")
	checkOutcome(t, list, formats.ReadOptions{Separator: "|"}, "dfa >a (b); a x b; a y b")
}

func TestTheFlagThatARefusalNamesSettlesIt(t *testing.T) {
	for _, c := range []struct {
		source, flag  string
		before, after formats.ReadOptions
		want          string
	}{
		{
			source: `a -> b [label=x]`,
			flag:   "--accepting",
			after:  formats.ReadOptions{Accepting: []string{"b"}},
			want:   "dfa >a (b); a x b",
		},
		{
			source: `a -> b [label=x]`,
			flag:   "--accepting",
			after:  formats.ReadOptions{Accepting: []string{"ALL"}},
			want:   "dfa >a (a) (b); a x b",
		},
		{
			source: `a -> b [label=x]`,
			flag:   "--accepting",
			after:  formats.ReadOptions{Accepting: []string{"none"}},
			want:   "dfa >a; a x b",
		},
		{
			source: `a -> b [label=x]`,
			flag:   "--accepting",
			after:  formats.ReadOptions{Accepting: []string{"c"}},
			want:   "!not the node id",
		},
		{
			source: `a [label=on] a -> a [label=x]`,
			flag:   "--accepting",
			after:  formats.ReadOptions{Accepting: []string{"a"}},
			want:   "dfa >a (a); a x a",
		},
		{
			source: `a -> b [label=x] a -> a [label="*"] b -> b [label=y] b [peripheries=2]`, flag: "--wildcard",
			after: formats.ReadOptions{Wildcard: "*"}, want: "dfa >a (b); a x b; a y a; b y b",
		},
		{
			source: `a -> b [label="go [n > 0], 0-2"] b [peripheries=2]`, flag: "--literal",
			after: formats.ReadOptions{Literal: true}, want: "dfa >a (b); a go [n > 0] b; a 0-2 b",
		},
		{
			source: `a -> b [label="go|stop"] b [peripheries=2]`, flag: "--separator",
			after: formats.ReadOptions{Separator: "|"}, want: "dfa >a (b); a go b; a stop b",
		},
		{
			source: `a -> b [label=e] b -> b [label=x] b [peripheries=2]`, flag: "--epsilon",
			before: formats.ReadOptions{Determinize: true},
			after:  formats.ReadOptions{Determinize: true, Epsilon: "e"}, want: "dfa >0 (0) (1); 0 x 1; 1 x 1",
		},
		{
			source: `a [peripheries=2] a -> b [label=x]`, flag: "--start",
			after: formats.ReadOptions{Start: "a"}, want: "dfa >a (a); a x b",
		},
		{
			source: `a [peripheries=2] a -> b [label=x]`, flag: "--accepting",
			after: formats.ReadOptions{Accepting: []string{"b"}}, want: "dfa >a (b); a x b",
		},
		{
			source: `a -> b [label="coin:tea"] b -> a [label="x:0, y:1"]`, flag: "--kind mealy",
			after: formats.ReadOptions{Kind: automata.Mealy}, want: "mealy >a; a coin→tea b; b x→0 a; b y→1 a",
		},
		{
			source: `a -> b [label="|go|stop|"] b [peripheries=2]`, flag: "--separator",
			after: formats.ReadOptions{Separator: "|"}, want: "dfa >a (b); a go b; a stop b",
		},
		{
			source: `a -> b [label="x=1, !ready, a-bx, a:c"] b [peripheries=2]`, flag: "--literal",
			after: formats.ReadOptions{Literal: true}, want: "dfa >a (b); a x=1 b; a !ready b; a a-bx b; a a:c b",
		},
		{
			source: `a -> b [label=tau] b [peripheries=2]`, flag: "--epsilon none",
			after: formats.ReadOptions{Epsilon: formats.NoEpsilon}, want: "dfa >a (b); a tau b",
		},
	} {
		checkOutcome(t, "digraph {"+c.source+"}", c.before, "!"+c.flag)
		checkOutcome(t, "digraph {"+c.source+"}", c.after, c.want)
	}
}

func jflap(kind, transitions string) string {
	return `<?xml version="1.0" encoding="ISO-8859-1"?><structure>&#13;<type>` + kind + `</type><automaton>
		<state id="7" name="p"><initial/><output>x</output></state>
		<state id="3" name="q"><final/><output>y</output></state>` + transitions + `</automaton></structure>`
}

func fromPToQ(read, more string) string {
	return "<transition><from>7</from><to>3</to><read>" + read + "</read>" + more + "</transition>"
}

func TestJFLAP(t *testing.T) {
	for _, c := range []struct {
		source  string
		options formats.ReadOptions
		want    string
	}{
		{source: jflap("fa", fromPToQ("&lt;", "")+fromPToQ("[0-1]", "")), want: "dfa >p (q); p < q; p 0 q; p 1 q"},
		{source: jflap("moore", fromPToQ("a", "<transout>y</transout>")), want: "moore >p (px) (qy); p a q"},
		{source: jflap("mealy", fromPToQ("a", "<transout>01</transout>")), want: "mealy >p; p a→01 q"},
		{
			source: `<structure><type>fa</type><state id="0"><initial/><final/></state></structure>`,
			want:   "dfa >q0 (q0)",
		},
		{source: jflap("fa", fromPToQ("", "")), want: "!--determinize"},
		{source: jflap("fa", fromPToQ("ab", "")), want: "!line 3"},
		{jflap("fa", fromPToQ("ab", "")), formats.ReadOptions{Literal: true}, "dfa >p (q); p ab q"},
		{
			jflap("fa", fromPToQ("aa", "")),
			formats.ReadOptions{Determinize: true},
			"dfa >p (q); p a p (step 2); p (step 2) a q",
		},
		{source: jflap("fa", fromPToQ("a,b", "")), want: "!--separator"},
		{jflap("fa", fromPToQ("a, b", "")), formats.ReadOptions{Separator: ","}, "dfa >p (q); p a q; p b q"},
		{jflap("fa", fromPToQ("a+b", "")), formats.ReadOptions{Determinize: true}, "!--separator"},
		{source: jflap("fa", fromPToQ("λ", "")), want: "!--epsilon"},
		{source: jflap("moore", fromPToQ("a", "<transout>z</transout>")), want: "!the state itself has"},
		{source: jflap("fa", "<transition><from>7</from><to>9</to></transition>"), want: "!two states"},
		{source: jflap("fa", `<state id="3"/>`), want: "!id of its own"},
		{source: jflap("pda", ""), want: "!pushdown"},
		{source: `<structure><type>fa</type></structure>`, want: "!--start"},
		{source: `<svg></svg>`, want: "!not a valid JFLAP file"},
	} {
		checkOutcome(t, c.source, c.options, c.want)
	}
}
