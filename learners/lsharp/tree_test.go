package lsharp

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// A naiveTree maps words, with a byte for each symbol, to their labels.
type naiveTree map[string]deterministic.Label

func text(w automata.Word) string {
	var b strings.Builder
	for _, symbol := range w {
		b.WriteByte(byte(symbol))
	}
	return b.String()
}

// shortestWitness returns the length of a shortest witness that is not empty, or 0 if there is none.
func (n naiveTree) shortestWitness(u, v string) (length int) {
	for w, label := range n {
		suffix, below := strings.CutPrefix(w, u)
		other, known := n[v+suffix]
		if below && suffix != "" && known && other != label && (length == 0 || len(suffix) < length) {
			length = len(suffix)
		}
	}
	return length
}

// mooreObserver returns an observer for a Moore machine, whose labels the test records itself.
func mooreObserver(t *testing.T, symbols int) *observer {
	names := make([]string, symbols)
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	alphabet, err := automata.NewAlphabet(names...)
	if err != nil {
		t.Fatal(err)
	}
	loops := automata.Table{Alphabet: alphabet, States: 1, Next: make([]int, symbols)}
	target, err := automata.NewMoore(loops, names[:1])
	if err != nil {
		t.Fatal(err)
	}
	teacher, err := learners.Simulate(target, learners.Examples{})
	if err != nil {
		t.Fatal(err)
	}
	session, err := deterministic.Open(teacher)
	if err != nil {
		t.Fatal(err)
	}
	return &observer{tree: newTree(symbols), session: session}
}

func TestTreeAgreesWithAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var pairsApart, pairsTogether, sharedTails int
	for range 200 {
		symbols := []int{1, 2, 3, 200}[rng.IntN(4)]
		randomWord := func(length int) automata.Word {
			w := make(automata.Word, length)
			for i := range w {
				w[i] = rng.IntN(symbols)
			}
			return w
		}
		o := mooreObserver(t, symbols)
		naive := naiveTree{}
		prefixes := []automata.Word{nil, randomWord(1), randomWord(1), randomWord(2), randomWord(3), randomWord(20)}
		// Parts of one long word make tails that are shared, and that later words end in or leave.
		long := randomWord(3 * minSharedTail)
		for range 40 {
			part := long[rng.IntN(3) : len(long)-minSharedTail*rng.IntN(4)*9/10]
			w := slices.Concat(prefixes[rng.IntN(len(prefixes))], part, randomWord(rng.IntN(2)))
			value := automata.MooreValue(strconv.FormatBool(rng.IntN(6) == 0))
			label := o.session.Label(&value)
			_, err := o.record(root, w, &value)
			old, known := naive[text(w)]
			if contradicts := known && old != label; contradicts != errors.Is(err, learners.ErrTeacher) {
				t.Fatalf("recording %v, which contradicts the tree: %t, gave the error %v", w, contradicts, err)
			}
			if !known {
				naive[text(w)] = label
			}
		}
		sharedTails += len(o.tails)
		checkLabels(t, o.tree, naive)
		for _, u := range prefixes {
			for _, v := range prefixes {
				if checkApart(t, o.tree, naive, u, v) {
					pairsApart++
				} else {
					pairsTogether++
				}
			}
		}
	}
	if pairsApart == 0 || pairsTogether == 0 || sharedTails == 0 {
		t.Errorf("the cases had %d pairs apart, %d together and %d shared tails",
			pairsApart, pairsTogether, sharedTails)
	}
}

// On one symbol the tree is a chain of runs, which here grows between comparisons.
func TestRunsAgreeWithAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	o := mooreObserver(t, 1)
	naive := naiveTree{}
	byRuns := 0
	for length := 1; length <= 150; length++ {
		w := make(automata.Word, length)
		value := automata.MooreValue(strconv.FormatBool(length%40 == 0))
		if _, err := o.record(root, w, &value); err != nil {
			t.Fatal(err)
		}
		naive[text(w)] = o.session.Label(&value)
		for range 20 {
			i, j := 1+rng.IntN(length), 1+rng.IntN(length)
			apart := checkApart(t, o.tree, naive, w[:i], w[:j])
			if o.apartByRuns(node(i), node(j)) { // In a chain, a node's number is its depth.
				byRuns++
				if !apart {
					t.Fatalf("in a chain of %d, runs tell %d from %d, and no word does", length, i, j)
				}
			}
		}
	}
	if byRuns == 0 {
		t.Error("runs told no words apart")
	}
}

// checkLabels checks the label of every prefix of every word.
func checkLabels(t *testing.T, tree *tree, naive naiveTree) {
	for key := range naive {
		var w automata.Word
		for _, symbol := range []byte(key) {
			w = append(w, int(symbol))
			want, known := naive[key[:len(w)]]
			if !known {
				want = deterministic.Unknown
			}
			if got := tree.lookup(root, w); got != want {
				t.Fatalf("the label of %v is %d, want %d", w, got, want)
			}
		}
	}
}

// checkApart checks the three ways of comparing two words, and reports whether they are apart.
func checkApart(t *testing.T, tree *tree, naive naiveTree, u, v automata.Word) bool {
	a, b := root, root
	for _, symbol := range u {
		a = tree.extend(a, symbol)
	}
	for _, symbol := range v {
		b = tree.extend(b, symbol)
	}
	length := naive.shortestWitness(text(u), text(v))
	apart := length > 0
	witness := tree.witness(a, b)
	if tree.apartBelow(a, b) != apart || len(witness) != length || tree.apartOn(a, b, witness) != apart {
		t.Fatalf("%v and %v have a shortest witness of length %d, but the tree gives %t and %v",
			u, v, length, tree.apartBelow(a, b), witness)
	}
	return apart
}
