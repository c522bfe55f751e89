package formats_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/formats"
)

// tooLong passes every limit on a name: the 16 KB that Graphviz takes at a stretch, and the 65,535
// points that it allows between two nodes. Once encoded, it takes several continued lines.
var tooLong = strings.Repeat(`é\`, 5500)

// awkward returns automata of every kind, for each of so many seeds. Their names come from any
// characters, and from those that DOT treats specially.
func awkward(seeds int) (all []automata.Automaton) {
	name := rapid.OneOf(
		rapid.String(),
		rapid.StringOfN(rapid.RuneFrom([]rune("\\\"&;<>{}|/:,\n\r nN#%a1-")), 0, 5, -1),
		rapid.SampledFrom([]string{"&amp;", "node", "__start0", `\u0041`, tooLong}),
	)
	const size = 3 // states, symbols and outputs
	names := rapid.SliceOfNDistinct(name, size, size, rapid.ID)
	for i := range seeds {
		rng := rand.New(rand.NewPCG(uint64(i), 0))
		alphabet := must(automata.NewAlphabet(names.Example(3 * i)...))
		table := automata.Table{Alphabet: alphabet, States: size, Names: names.Example(3*i + 1), Start: i % size}
		outputs := names.Example(3*i + 2)
		for range size * size {
			table.Next = append(table.Next, rng.IntN(size+1)-1)
		}
		w := must(automata.RandomWeighted(rng, field.Q(), alphabet, size)).Weights()
		w.Names = table.Names
		weighted := must(automata.NewWeighted(w))
		all = append(all,
			must(automata.NewDFA(table, []bool{true, false, i%2 == 0})),
			must(automata.NewMoore(table, outputs)),
			must(automata.NewMealy(table, slices.Repeat(outputs, size))),
			must(automata.NewSemiautomaton(table)),
			weighted,
			must(weighted.Real()),
		)
	}
	return all
}

func TestAwkwardNamesRoundTripAndFitTheSchema(t *testing.T) {
	schema := must(jsonschema.NewCompiler().Compile("../docs/nerode-1.schema.json"))
	validate := func(text string) error {
		return schema.Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(text))))
	}
	for _, a := range awkward(60) {
		checkRoundTrips(t, a)
		text := asJSON(a)
		if err := validate(text); err != nil {
			t.Fatal(err)
		}
		if validate(strings.Replace(text, `"kind"`, `"extra": 1, "kind"`, 1)) == nil {
			t.Fatal("the schema allows an unknown key")
		}
	}
}

func TestGraphvizAcceptsAllThatIsWritten(t *testing.T) {
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	var graphs, complaints bytes.Buffer
	options := []formats.DOTOptions{{}, {Dialect: formats.LearnLib}, {Tidy: true, Highlight: automata.Word{0, 1}}}
	for _, a := range awkward(40) {
		for _, o := range options {
			if err := formats.WriteDOT(&graphs, a, o); err != nil {
				t.Fatal(err)
			}
		}
	}
	dot := exec.CommandContext(t.Context(), "dot", "-Tsvg")
	dot.Stdin = &graphs
	dot.Stderr = &complaints
	if err := dot.Run(); err != nil || strings.Contains(complaints.String(), "Error") {
		t.Errorf("%v: %.2000s", err, &complaints)
	}
}

func TestALMAKeepsTheFunction(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 0))
		a := must(automata.RandomWeighted(rng, field.GF2(), automata.Letters(2), int(seed%5)))
		var file bytes.Buffer
		if err := formats.WriteALMA(t.Context(), &file, a); err != nil {
			t.Fatal(err)
		}
		back := must(formats.Read(t.Context(), &file, formats.ReadOptions{}))
		if w, differ, err := automata.Distinguish(t.Context(), a, back); differ || err != nil {
			t.Errorf("seed %d: differs on %v: %v", seed, w, err)
		}
	}
}

// A file of many chunks keeps its defaults, and its errors keep their places.
func TestLongFile(t *testing.T) {
	source := "digraph { edge [label=x] 3000 [peripheries=2]\n"
	for q := range 3000 {
		source += fmt.Sprintf("%d -> %d\n", q, q+1)
	}
	m := must(formats.Read(t.Context(), strings.NewReader(source+"}"), formats.ReadOptions{})).(*automata.Machine)
	_, err := formats.Read(t.Context(), strings.NewReader(source+"= }"), formats.ReadOptions{})
	if m.Transitions() != 3000 || err == nil || !strings.HasPrefix(err.Error(), "line 3002,") {
		t.Errorf("got %d transitions, and the error %v", m.Transitions(), err)
	}
}

func BenchmarkFormats(b *testing.B) {
	writers := map[string]func(io.Writer, automata.Automaton) error{
		"json": formats.WriteJSON,
		"dot": func(out io.Writer, a automata.Automaton) error {
			return formats.WriteDOT(out, a, formats.DOTOptions{})
		},
	}
	for _, n := range []int{100, 100_000, 500_000} {
		a := must(automata.RandomMachine(rand.New(rand.NewPCG(1, 1)), automata.DFA, automata.Letters(2), n, 0))
		for _, name := range []string{"json", "dot"} {
			var file bytes.Buffer
			b.Run(fmt.Sprintf("write/%s/n=%d", name, n), func(b *testing.B) {
				for b.Loop() {
					file.Reset()
					_ = writers[name](&file, a)
				}
			})
			b.Run(fmt.Sprintf("read/%s/n=%d", name, n), func(b *testing.B) {
				file.Reset()
				_ = writers[name](&file, a)
				for b.Loop() {
					must(formats.Read(b.Context(), bytes.NewReader(file.Bytes()), formats.ReadOptions{}))
				}
			})
		}
	}
}

func ExampleRead() {
	source := `digraph { start [shape=point]; odd [shape=doublecircle]
		start -> even; even -> odd -> even [label=a] }`
	a, err := formats.Read(context.Background(), strings.NewReader(source), formats.ReadOptions{})
	if err == nil {
		err = formats.WriteJSON(os.Stdout, a)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "format": "nerode/1",
	//   "kind": "dfa",
	//   "alphabet": ["a"],
	//   "states": ["odd", "even"],
	//   "start": 1,
	//   "transitions": [
	//     [1],
	//     [0]
	//   ],
	//   "accepting": [0]
	// }
}
