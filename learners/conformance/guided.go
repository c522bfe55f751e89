package conformance

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A history holds the guided tests and the counterexamples of earlier hypotheses.
type history struct{ tests, counterexamples []automata.Word }

// A guide makes tests that take a machine through combinations of transitions that no test
// has tried. Uniform symbols mostly run into a sink, or repeat what is known.
type guide struct {
	*cover
	machine *automata.Machine
	rng     *rand.Rand
	past    *history
	// interest weighs each transition, by state × symbols + symbol.
	interest []float64
	// starts has the access words of the states that are not sinks.
	starts []automata.Word
	tried  novelty
}

func newGuide(c *cover, m *automata.Machine, rng *rand.Rand, past *history) *guide {
	g := &guide{cover: c, machine: m, rng: rng, past: past, interest: interests(m), tried: newNovelty(m)}
	for _, w := range c.access {
		if len(w) == 0 || !isSink(m, m.Reach(m.Start(), w)) {
			g.starts = append(g.starts, w)
		}
	}
	for _, w := range past.tests {
		g.note(w)
	}
	return g
}

func isSink(m *automata.Machine, q int) bool {
	for symbol := range m.Alphabet().Len() {
		if m.Next(q, symbol) != q {
			return false
		}
	}
	return true
}

// A hidden state is seldom behind a self-loop, and hardly ever behind a sink.
const (
	loopInterest = 0.2
	sinkInterest = 0.05
)

// interests favours the transitions that do something of their own.
func interests(m *automata.Machine) (weights []float64) {
	type effect struct {
		next   int
		output string
	}
	effectOf := func(q, symbol int) effect {
		if m.Kind() != automata.Mealy {
			return effect{next: m.Next(q, symbol)}
		}
		return effect{m.Next(q, symbol), m.EdgeOutput(q, symbol)}
	}
	for q := range m.Size() {
		alike := map[effect]float64{}
		for symbol := range m.Alphabet().Len() {
			alike[effectOf(q, symbol)]++
		}
		for symbol := range m.Alphabet().Len() {
			e := effectOf(q, symbol)
			weight := 1 / alike[e]
			switch {
			case isSink(m, e.next):
				weight *= sinkInterest
			case e.next == q:
				weight *= loopInterest
			}
			weights = append(weights, weight)
		}
	}
	return weights
}

// Blind tests get a third of the symbols, for the targets on which the guesses are wrong.
const (
	blindShare  = 1.0 / 3
	blindLength = 3
)

// tests yields n tests.
func (g *guide) tests(n int) iter.Seq[automata.Word] {
	var blind, all float64
	return repeat(n, func() (w automata.Word) {
		if blind < blindShare*all {
			w = g.identified(slices.Concat(pick(g.rng, g.starts), randomWord(g.rng, g.machine.Alphabet(), blindLength)))
			blind += float64(1 + len(w))
		} else {
			w = g.bestWalk()
		}
		all += float64(1 + len(w))
		g.note(w)
		g.past.tests = append(g.past.tests, w)
		return w
	})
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
	candidates = 3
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
	if len(g.past.counterexamples) == 0 || g.rng.IntN(spliceInterval) != 0 {
		return nil
	}
	old := pick(g.rng, g.past.counterexamples)
	return old[g.rng.IntN(len(old)+1):]
}

// walk draws each symbol by its gain, and returns its best prefix.
func (g *guide) walk() (best automata.Word, bestRate float64) {
	w := slices.Clone(pick(g.rng, g.starts))
	transitions, q := g.path(w)
	spliced := g.splice()
	symbols := g.machine.Alphabet().Len()
	gains := make([]float64, symbols)
	gained := 0.0
	for step := range walkLength {
		for symbol := range gains {
			t := q*symbols + symbol
			gains[symbol] = g.interest[t] * g.tried.gain(transitions, t, g.interest)
		}
		symbol := drawByWeight(g.rng, gains)
		if 0 < step && step <= len(spliced) {
			symbol = spliced[step-1]
		}
		gained += gains[symbol]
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
