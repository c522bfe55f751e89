package conformance

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/trie"
)

// A guide makes tests that take a machine through combinations of transitions that no test
// has tried. Uniform symbols mostly run into a sink, or repeat what is known.
type guide struct {
	*cover
	machine *automata.Machine
	rng     *rand.Rand
	// counterexamples are those of earlier hypotheses.
	counterexamples []automata.Word
	// interest weighs each transition, by state × symbols + symbol.
	interest []float64
	// starts has the access words of the states that are not sinks.
	starts []automata.Word
	tried  novelty
	// left counts the tests still to be made, and credit the symbols that they may have now.
	left   int
	credit float64
}

func newGuide(c *cover, m *automata.Machine, rng *rand.Rand, counterexamples []automata.Word, left int) *guide {
	g := &guide{
		left:            left,
		cover:           c,
		machine:         m,
		rng:             rng,
		counterexamples: counterexamples,
		interest:        interests(m),
		tried:           newNovelty(m),
	}
	for _, w := range c.access {
		if len(w) == 0 || !isSink(m, m.Reach(m.Start(), w)) {
			g.starts = append(g.starts, w)
		}
	}
	return g
}

// maxNoted bounds the time that a hypothesis takes to start on. Older words matter less.
const maxNoted = 200_000

// noteTree notes the latest words that have been run, given each node's last transition.
func (g *guide) noteTree(seen *observations, transitions []int32) {
	var before []int
	for node := max(1, len(transitions)-maxNoted); node < len(transitions); node++ {
		before = before[:0]
		for above := seen.Nodes[node].Parent; above != trie.Root && len(before) < maxDistance; {
			before = append(before, int(transitions[above]))
			above = seen.Nodes[above].Parent
		}
		slices.Reverse(before)
		g.tried.note(before, int(transitions[node]))
	}
}

// guidedRatio is what guided tests may cost for each symbol of the suite's. Each kind finds
// some differences many times sooner than the other, so neither may wait for the other's end.
const guidedRatio = 1.25

// among yields the tests of a suite, with guided ones between them while those last.
func (g *guide) among(suite iter.Seq[automata.Word]) iter.Seq[automata.Word] {
	return func(yield func(automata.Word) bool) {
		for w := range suite {
			g.credit += guidedRatio * float64(1+len(w))
			for g.left > 0 && g.credit > 0 {
				guided := g.bestWalk()
				g.note(guided)
				g.left--
				g.credit -= float64(1 + len(guided))
				if !yield(guided) {
					return
				}
			}
			if g.left > 0 {
				g.note(w)
			}
			if !yield(w) {
				return
			}
		}
	}
}

func (g *guide) identified(w automata.Word) automata.Word {
	return append(w, pick(g.rng, g.identifier(w))...)
}

// path returns the transitions that a word takes, and the state that it reaches.
func (g *guide) path(w automata.Word) (transitions []int, q int) {
	q = g.machine.Start()
	for _, symbol := range w {
		transitions = append(transitions, q*g.machine.Alphabet().Len()+symbol)
		q = g.machine.Next(q, symbol)
	}
	return transitions, q
}

func (g *guide) note(w automata.Word) {
	transitions, _ := g.path(w)
	for i, t := range transitions {
		g.tried.note(transitions[:i], t)
	}
}

// More or longer candidates take more time, and save no symbols.
const (
	candidates = 5
	walkLength = 16
)

// bestWalk returns the prefix, of a few walks, that gains the most for its cost.
func (g *guide) bestWalk() (best automata.Word) {
	bestRate := math.Inf(-1)
	for range candidates {
		if w, rate := g.walk(); rate > bestRate {
			best = w
			bestRate = rate
		}
	}
	if g.machine.Kind() == automata.Mealy && g.rng.IntN(2) == 0 { // its outputs show on the way
		return best
	}
	return g.identified(best)
}

// One walk in so many goes on as an old counterexample ended. On large protocols, what showed
// one hidden state often shows another.
const spliceInterval = 3

// splice returns the symbols that a walk must take after its first, which are mostly none.
func (g *guide) splice() automata.Word {
	if len(g.counterexamples) == 0 || g.rng.IntN(spliceInterval) != 0 {
		return nil
	}
	old := pick(g.rng, g.counterexamples)
	return old[g.rng.IntN(len(old)+1):]
}

// maxWeighed is how many symbols a step of a walk chooses among, so that the time to make a test
// does not grow with the alphabet. The largest protocol that was measured has 75.
const maxWeighed = 80

// walk draws each symbol by its gain, and returns its best prefix.
func (g *guide) walk() (best automata.Word, bestRate float64) {
	w := slices.Clone(pick(g.rng, g.starts))
	transitions, q := g.path(w)
	spliced := g.splice()
	symbols := g.machine.Alphabet().Len()
	gain := func(symbol int) float64 {
		t := q*symbols + symbol
		return g.interest[t] * g.tried.gain(transitions, t, g.interest)
	}
	gains := make([]float64, min(symbols, maxWeighed))
	gained := 0.0
	for step := range walkLength {
		first := 0 // of the symbols that are weighed, which wrap around the alphabet's end
		if symbols > maxWeighed {
			first = g.rng.IntN(symbols)
		}
		for i := range gains {
			gains[i] = gain((first + i) % symbols)
		}
		symbol := (first + drawByWeight(g.rng, gains)) % symbols
		if 0 < step && step <= len(spliced) {
			symbol = spliced[step-1]
		}
		gained += gain(symbol)
		w = append(w, symbol)
		transitions = append(transitions, q*symbols+symbol)
		q = g.machine.Next(q, symbol)
		if rate := gained / float64(1+len(w)); rate >= bestRate || step <= len(spliced) {
			best = slices.Clip(w)
			bestRate = rate
		}
	}
	return best, bestRate
}

func drawByWeight(rng *rand.Rand, weights []float64) int {
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	left := rng.Float64() * total
	for i, weight := range weights {
		left -= weight
		if left < 0 {
			return i
		}
	}
	return rng.IntN(len(weights))
}
