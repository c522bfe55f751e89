package merging_test

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/merging"
)

// An abbadingo is a problem by the recipe of the Abbadingo One competition.
type abbadingo struct {
	target      *automata.Machine
	train, test learners.Sample
}

// A problem is solved if at most 1% of 1,800 other words are wrong.
const (
	testWords = 1800
	maxWrong  = 18
)

func newAbbadingo(states, words int, seed uint64) abbadingo {
	rng := rand.New(rand.NewPCG(seed, uint64(states)))
	logStates := bits.Len(uint(states)) - 1
	var p abbadingo
	for p.target == nil || depth(p.target) != 2*logStates-2 {
		drawn := must(automata.RandomMachine(rng, automata.DFA, automata.Letters(2), 5*states/4, 0))
		p.target = must(automata.Minimize(context.Background(), drawn)).(*automata.Machine)
	}
	// A number stands for the word of its binary digits after the first.
	isDrawn := map[int]bool{}
	draw := func(count int) learners.Sample {
		s := learners.Sample{Kind: automata.DFA, Alphabet: p.target.Alphabet()}
		for len(s.Words) < count {
			number := 1 + rng.IntN(1<<(2*logStates+4)-1)
			if isDrawn[number] {
				continue
			}
			isDrawn[number] = true
			w := automata.Word{}
			for ; number > 1; number /= 2 {
				w = append(w, number%2)
			}
			s.Words = append(s.Words, w)
			s.Values = append(s.Values, must(p.target.Value(w)))
		}
		return s
	}
	p.test = draw(testWords)
	p.train = draw(words)
	return p
}

// depth returns the longest distance from the start to a state.
func depth(m *automata.Machine) (longest int) {
	distance := map[int]int{m.Start(): 0}
	for queue := []int{m.Start()}; len(queue) > 0; queue = queue[1:] {
		longest = distance[queue[0]]
		for symbol := range m.Alphabet().Len() {
			to := m.Next(queue[0], symbol)
			if _, isReached := distance[to]; !isReached {
				distance[to] = longest + 1
				queue = append(queue, to)
			}
		}
	}
	return longest
}

func countWrong(a automata.Automaton, s learners.Sample) (wrong int) {
	for i, w := range s.Words {
		if !must(a.Value(w)).Equal(s.Values[i]) {
			wrong++
		}
	}
	return wrong
}

func treeOf(s learners.Sample) *merging.Tree {
	tree := must(merging.NewTree(s.Kind))
	tree.Declare(s.Alphabet.Names()...)
	for i, w := range s.Words {
		if err := tree.Add(s.Alphabet.Spell(w), s.Values[i], i+1); err != nil {
			panic(err)
		}
	}
	return tree
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
