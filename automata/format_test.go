package automata_test

import (
	"fmt"
	"log"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

func ExampleMachine_String() {
	table := automata.Table{
		Alphabet: automata.Letters(2),
		States:   2,
		Names:    []string{"p", "q"},
		Start:    1,
		Next:     []int{1, 0, 0, automata.None},
	}
	show := func(m *automata.Machine, err error) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(m)
	}
	show(automata.NewDFA(table, []bool{true, false}))
	show(automata.NewMoore(table, []string{"off", "on"}))
	show(automata.NewMealy(table, []string{"x", "y", "z", ""}))
	show(automata.NewSemiautomaton(table))
	// Output:
	// dfa{alphabet [a b], start q, accepting [p], states [p: a→q b→p; q: a→p b→∅]}
	// moore{alphabet [a b], start q, states [p/off: a→q b→p; q/on: a→p b→∅]}
	// mealy{alphabet [a b], start q, states [p: a/x→q b/y→p; q: a/z→p b→∅]}
	// semiautomaton{alphabet [a b], states [p: a→q b→p; q: a→p b→∅]}
}

func ExampleWeighted_String() {
	q := field.Q()
	binary, err := automata.NewWeighted(automata.Weights{
		Field: q, Alphabet: automata.Letters(2), Dimension: 2,
		Initial:  q.Ints(1, 0),
		Matrices: [][]field.Vector{{q.Ints(1, 0), q.Ints(0, 2)}, {q.Ints(1, 1), q.Ints(0, 2)}},
		Final:    q.Ints(0, 1),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(binary)
	// Output:
	// multiplicity{field Q, alphabet [a b], initial [1 0], final [0 1], weights [a: [1 0; 0 2], b: [1 1; 0 2]]}
}

func ExampleAlphabet_String() {
	alphabet, err := automata.NewAlphabet("coin", "two words", "", "ε", "a/b", "\n", "é")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%#v\n", alphabet)
	// Output: [coin "two words" "" "ε" "a/b" "\n" é]
}

func TestEdgeCasesPrintAlikeUnderBothVerbs(t *testing.T) {
	loop := automata.Table{
		Alphabet: must(automata.NewAlphabet("a→b")),
		States:   1,
		Names:    []string{"∅"},
		Next:     []int{0},
	}
	named := automata.Weights{Field: field.GF2(), Dimension: 1, Names: []string{"p;q"}}
	for want, a := range map[string]automata.Automaton{
		`mealy{alphabet ["a→b"], start "∅", states ["∅": "a→b"/""→"∅"]}`: must(
			automata.NewMealy(loop, []string{""})),
		`moore{alphabet [], start 0, states [0/"x y"]}`: must(
			automata.NewMoore(automata.Table{States: 1}, []string{"x y"})),
		`semiautomaton{alphabet [], states []}`: must(
			automata.NewSemiautomaton(automata.Table{})),
		`multiplicity{field Q, alphabet [a], initial [], final [], weights [a: []]}`: must(
			automata.NewWeighted(automata.Weights{Alphabet: automata.Letters(1)})),
		`multiplicity{field GF(2), alphabet [], states ["p;q"], initial [0], final [0], weights []}`: must(
			automata.NewWeighted(named)),
	} {
		for _, verb := range []string{"%v", "%#v"} {
			if got := fmt.Sprintf(verb, a); got != want {
				t.Errorf("%s gives %s, want %s", verb, got, want)
			}
		}
	}
}

func TestNilAutomataPrint(t *testing.T) {
	var m *automata.Machine
	var w *automata.Weighted
	for _, got := range []string{m.String(), m.GoString(), w.String(), w.GoString()} {
		if got != "<nil>" {
			t.Errorf("got %q", got)
		}
	}
}

func TestPrintingAccountsForEveryState(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	note := regexp.MustCompile(`; …\((\d+) more states\)\]\}$`)
	for states, wantCut := range map[int]bool{100: false, 5000: true} {
		text := must(automata.RandomMachine(rng, automata.DFA, automata.Letters(2), states, 0)).String()
		left := 0
		if match := note.FindStringSubmatch(text); match != nil {
			left = must(strconv.Atoi(match[1]))
		}
		shown := strings.Count(text, "a→")
		if shown+left != states || (left > 0) != wantCut {
			t.Errorf("of %d states, %d are shown and %d are said to be left out", states, shown, left)
		}
	}
}

func TestLargeAutomataAreCutWithANote(t *testing.T) {
	const maxBytes = 16 << 10
	rng := rand.New(rand.NewPCG(1, 1))
	q := field.Q()
	huge := must(q.Rat(new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(99), nil))))
	for note, a := range map[string]fmt.Stringer{
		" more transitions)":      must(automata.RandomMachine(rng, automata.Mealy, automata.Letters(9000), 3, 2)),
		" more rows)":             must(automata.RandomWeighted(rng, q, automata.Letters(3), 200)),
		"é…(920 more characters)": must(automata.NewAlphabet(strings.Repeat("é", 1000))),
		"é…(1 more character)":    must(automata.NewAlphabet(strings.Repeat("é", 81))),
		"0…(20 more characters)":  must(automata.NewWeighted(automata.Weights{Dimension: 1, Final: q.Vector(huge)})),
	} {
		if text := a.String(); len(text) > maxBytes || !strings.Contains(text, note) {
			t.Errorf("want a short text with %q, got %d bytes: %.300s", note, len(text), text)
		}
	}
}
