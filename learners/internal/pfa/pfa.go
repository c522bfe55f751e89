// Package pfa holds probabilistic automata while they are being estimated.
package pfa

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
)

// A Table has a number for each weight of a probabilistic automaton: its probability, or how
// often it is used.
type Table struct {
	States, Symbols int
	Initial, Final  []float64
	// Moves holds a matrix for each symbol, row by row.
	Moves []float64
}

// maxMoves keeps a table within 16 MB, and its file within reason.
const maxMoves = 1 << 21

// MaxStates returns the most states that a table over so many symbols should have.
func MaxStates(symbols int) int { return max(1, int(math.Sqrt(maxMoves/float64(max(symbols, 1))))) }

// New returns a table of zeros.
func New(states, symbols int) *Table {
	return &Table{
		States:  states,
		Symbols: symbols,
		Initial: make([]float64, states),
		Final:   make([]float64, states),
		Moves:   make([]float64, symbols*states*states),
	}
}

// Row returns the moves from a state on a symbol, by their targets.
func (t *Table) Row(q, symbol int) []float64 {
	return t.Moves[(symbol*t.States+q)*t.States:][:t.States]
}

func (t *Table) parts() [3][]float64 { return [...][]float64{t.Initial, t.Final, t.Moves} }

// Blend sets t to own × t + share × other.
func (t *Table) Blend(own, share float64, other *Table) {
	for i, part := range t.parts() {
		floats.Scale(own, part)
		floats.AddScaled(part, share, other.parts()[i])
	}
}

// Map returns the table of f's results on t's numbers.
func (t *Table) Map(f func(float64) float64) *Table {
	mapped := New(t.States, t.Symbols)
	for i, part := range mapped.parts() {
		for j, x := range t.parts()[i] {
			part[j] = f(x)
		}
	}
	return mapped
}

// visits returns the sum of a state's moves and its final weight.
func (t *Table) visits(q int) float64 {
	sum := t.Final[q]
	for symbol := range t.Symbols {
		sum += floats.Sum(t.Row(q, symbol))
	}
	return sum
}

// Normalize turns counts into probabilities. Every state must have some.
func (t *Table) Normalize() {
	floats.Scale(1/floats.Sum(t.Initial), t.Initial)
	for q := range t.States {
		scale := 1 / t.visits(q)
		t.Final[q] *= scale
		for symbol := range t.Symbols {
			floats.Scale(scale, t.Row(q, symbol))
		}
	}
}

// unseenCount is how often each state is taken to have done what it was never seen to do.
const unseenCount = 0.1

// Smoothed returns the probabilities for these counts, under which every word is possible. It
// drops the states that have no counts, and adds a last one, which does what all the others
// do together. Every state can stop, and can go there on any symbol.
func (t *Table) Smoothed() *Table {
	var kept []int
	for q := range t.States {
		if t.visits(q) > 0 {
			kept = append(kept, q)
		}
	}
	fallback := len(kept)
	s := New(fallback+1, t.Symbols)
	for i, q := range kept {
		s.Initial[i] = t.Initial[q]
		s.Final[i] = t.Final[q]
		s.Final[fallback] += t.Final[q]
		for symbol := range t.Symbols {
			from, to := t.Row(q, symbol), s.Row(i, symbol)
			for j, r := range kept {
				to[j] = from[r]
			}
			floats.Add(s.Row(fallback, symbol), to)
		}
	}
	s.Initial[fallback] = unseenCount
	share := unseenCount / float64(t.Symbols+1)
	for q := range s.States {
		s.Final[q] += share
		for symbol := range t.Symbols {
			s.Row(q, symbol)[fallback] += share
		}
	}
	s.Normalize()
	return s
}

// Real returns the automaton of a table that is [Table.Smoothed].
func (t *Table) Real(alphabet automata.Alphabet) (*automata.Real, error) {
	w := automata.RealWeights{Alphabet: alphabet, Initial: t.Initial, Final: t.Final}
	for q := range t.States - 1 {
		w.Names = append(w.Names, "q"+strconv.Itoa(q))
	}
	w.Names = append(w.Names, "unseen")
	size := t.States * t.States
	for symbol := range t.Symbols {
		w.Matrices = append(w.Matrices, mat.NewDense(t.States, t.States, t.Moves[symbol*size:][:size]))
	}
	return automata.NewReal(w)
}
