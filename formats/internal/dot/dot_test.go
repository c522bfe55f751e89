package dot_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/formats/internal/dot"
)

// picture lists the nodes and edges of a graph with their texts. A line or a field ends with ¦.
func picture(t *testing.T, source string) string {
	t.Helper()
	g, err := dot.Parse(source, "label", "shape")
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	var items []string
	for _, n := range g.Nodes {
		if label, set := n.Lookup("label"); set {
			items = append(items, item(n.ID, lines(label.Shown(n.ID, n.Get("shape") == "record"))))
		} else {
			items = append(items, n.ID)
		}
	}
	for _, e := range g.Edges {
		label, _ := e.Lookup("label")
		items = append(items, item(g.Nodes[e.From].ID+">"+g.Nodes[e.To].ID, lines(label.Shown("", false))))
	}
	slices.Sort(items)
	return strings.Join(items, " ")
}

func lines(shown string) []string {
	return strings.Split(strings.ReplaceAll(shown, dot.Divider, "\n"), "\n")
}

func item(name string, lines []string) string {
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	text := strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "¦")
	if text == name {
		return name
	}
	return name + "(" + text + ")"
}

// drawn returns what Graphviz draws for each source, in the form of picture.
func drawn(t *testing.T, sources []string) (pictures []string) {
	t.Helper()
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	cmd := exec.CommandContext(t.Context(), "dot", "-Tjson")
	cmd.Stdin = strings.NewReader(strings.Join(sources, "\n"))
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	type object struct {
		Name, Pos  string
		Tail, Head int
		Label      []struct{ Text string } `json:"_ldraw_"`
	}
	texts := func(o object) (lines []string) {
		for _, operation := range o.Label {
			lines = append(lines, operation.Text)
		}
		return lines
	}
	decoder := json.NewDecoder(bytes.NewReader(out))
	for range sources {
		var g struct{ Objects, Edges []object }
		if err := decoder.Decode(&g); err != nil {
			t.Fatal(err)
		}
		var items []string
		for _, o := range g.Objects {
			if o.Pos != "" { // a subgraph has none
				items = append(items, item(o.Name, texts(o)))
			}
		}
		for _, e := range g.Edges {
			items = append(items, item(g.Objects[e.Tail].Name+">"+g.Objects[e.Head].Name, texts(e)))
		}
		slices.Sort(items)
		pictures = append(pictures, strings.Join(items, " "))
	}
	return pictures
}

var meanings = [][2]string{
	{`digraph G { a -> b [label="\T \H \E \G \N \\T"] }`, `a a>b(a b a->b G N \T) b`},
	{`digraph G { a [label="\T\H\E \G \N"] }`, `a(TH G a)`},
	{`digraph { edge [label="to \H"] a -> b -> c }`, `a a>b(to b) b b>c(to c) c`},
	{`digraph G { a [label=<\N \G \T \n \\N>] a -> a [label=<\E \N>] }`, `a(a G \T \n \N) a>a(a->a \N)`},
	{`digraph { "x<b>&amp;" [label=<\N>] }`, `x<b>&amp;(x<b>&)`},
	{`digraph { "x\ny" [label="\N"] }`, `x\ny(x¦y)`},
	{`digraph { "c|d" [shape=record, label="\N|e"] }`, `c|d(c|d¦e)`},
	{`digraph { a [Label=x] a -> a [label=y, LABEL=z] }`, `a a>a(y)`},
	{
		`digraph { a [label="&notit; &not; &AMP; &apos; &NotEqual; &amp;lt;"] }`,
		`a(&notit; ¬ &AMP; &apos; &NotEqual; &lt;)`,
	},
	{`digraph { a [label="&#65;&#x42;&#150;&#92;nx\&amp;"] }`, "a(AB\u0096¦x&)"},
	{"digraph { a [label=<&apos;&epsilon;\n\t&amp;lt;<![CDATA[<r>]]>>] }", `a('ε&lt;<r>)`},
	{`digraph { a [shape=record, label="<p-1> x | {<p 2>y|<q\>>z&#124;}"] }`, `a(x¦y¦z|)`},
	{`digraph { a [shape=record, label=<{<b>x</b>|y}>] }`, `a(x¦y)`},
	{`strict digraph { a -> b [key=1, label=x] a -> b [key=2, label=y] }`, `a a>b(x) b`},
	{`strict digraph { a -> b [label=x] a -> b [key=2, label=y] }`, `a a>b(x) b`},
	{`strict digraph { a -> b [key=1, label=x] a -> b [label=y] }`, `a a>b(y) b`},
	{`digraph { a -> b [key="", label=x] a -> b [key="", label=y] }`, `a a>b(y) b`},
	{`digraph { edge [key=1] a -> b [label=x] a -> b [label=y] }`, `a a>b(x) a>b(y) b`},
	{`digraph { subgraph s {a} -> subgraph s {b} }`, `a a>a() a>b() b b>a() b>b()`},
	{`digraph { subgraph s {a} subgraph t { c -> subgraph s {b} } }`, `a b c c>b()`},
}

func TestMeanings(t *testing.T) {
	for _, c := range meanings {
		if got := picture(t, c[0]); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestAgreesWithGraphviz(t *testing.T) {
	var sources []string
	for _, c := range meanings {
		sources = append(sources, c[0])
	}
	g := generator{rand.New(rand.NewPCG(1, 1))}
	for range 300 {
		sources = append(sources, g.graph())
	}
	for i, want := range drawn(t, sources) {
		if got := picture(t, sources[i]); got != want {
			t.Errorf("%s\n got %s\nwant %s", sources[i], got, want)
		}
	}
}

type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) graph() string {
	strict := g.pick("", "", "strict ")
	// Within a subgraph, Graphviz lets a new key break a graph's strictness.
	return strict + "digraph G {" + g.statements(2, true, strict == "") + "}"
}

func (g generator) label() string {
	if g.IntN(4) == 0 {
		return "<x" + g.pick(`\N`, `\T`, `\E`, `\G`, `\\`, `\n`, "&lt;", "&#65;") + ">"
	}
	pieces := []string{"y", `\N`, `\T`, `\H`, `\E`, `\G`, `\\`, `\l`, `\"`, "&amp;", "&", "not;", "it;", "|"}
	return `"x` + g.pick(pieces...) + g.pick(pieces...) + `"`
}

func (g generator) statements(depth int, keys, innerKeys bool) (text string) {
	endpoint := func() string {
		if depth == 0 || g.IntN(4) > 0 {
			return g.pick("a", "b", "c", `"a"`, "d:n")
		}
		return g.pick("", "subgraph s", "subgraph t") + "{" + g.statements(depth-1, innerKeys, innerKeys) + "}"
	}
	for range 1 + g.IntN(2+depth) {
		attributes := g.pick("label=", "label=", "label=", "Label=") + g.label()
		switch g.IntN(6) {
		case 0:
			text += fmt.Sprintf("%s [%s];", g.pick("node", "edge"), attributes)
		case 1:
			text += fmt.Sprintf("%s [%s];", g.pick("a", "b", "c, d"), attributes)
		case 2:
			text += fmt.Sprintf("%s -> %s -> %s;", endpoint(), endpoint(), endpoint())
		default:
			if keys {
				attributes += g.pick("", " key=1", " key=2")
			}
			text += fmt.Sprintf("%s -> %s [%s];", endpoint(), endpoint(), attributes)
		}
	}
	return text
}

func TestNamesInLabelsHaveALimit(t *testing.T) {
	source := fmt.Sprintf(`digraph { %s [label="%s"] }`, strings.Repeat("a", 1<<15), strings.Repeat(`\N`, 1<<14))
	if _, err := dot.Parse(source, "label"); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got the error %v, want one that names the limit", err)
	}
}
