package conformance

import (
	"iter"
	"math"

	"github.com/nerode/nerode/automata"
)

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
	sinkInterest = 0.1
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

// interestClasses is the number of passes that sort the words of a layer, which may be too
// many to hold. A class is e times as interesting as the next.
const interestClasses = 8

// likeliestFirst yields the words of one depth, and first those whose transitions past P are
// the likeliest to lead into a hidden state.
func (c *cover) likeliestFirst(m *automata.Machine, depth int) iter.Seq[automata.Word] {
	interest := interests(m)
	classOf := func(w automata.Word) int {
		access, middle := w[:len(w)-depth], w[len(w)-depth:]
		q := m.Reach(m.Start(), access)
		weight := 1.0
		for _, symbol := range middle {
			weight *= interest[q*m.Alphabet().Len()+symbol]
			q = m.Next(q, symbol)
		}
		return int(min(-math.Log(weight), interestClasses-1))
	}
	return func(yield func(automata.Word) bool) {
		for class := range interestClasses {
			for w := range c.words(depth) {
				if classOf(w) == class && !yield(w) {
					return
				}
			}
		}
	}
}
