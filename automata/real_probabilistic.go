package automata

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
)

const (
	// sumTolerance is how far a sum of probabilities may lie from 1. It is far above the rounding
	// of a float64 sum, and too small to show in any sample.
	sumTolerance = 1e-9
	// maxDrawnLength ends the draw from an automaton that hardly ever stops, at 128 MB.
	maxDrawnLength = 1 << 24
)

// Probabilistic returns nil if a is a probabilistic automaton, and otherwise the reason why not.
// Such a one has no negative weight. Its initial weights sum to 1, and so do each state's final
// weight and transitions, within 1e-9. It stops with probability 1: every state that can be
// reached leads to one with a final weight. Its weights of words are then a distribution.
func (a *Real) Probabilistic() error {
	_, err := a.process()
	return err
}

// Draw returns a word with the probability that a gives it. It fails if a is not
// [Real.Probabilistic], or if the word passes 2^24 symbols.
func (a *Real) Draw(rng *rand.Rand) (Word, error) {
	p, err := a.process()
	if err != nil {
		return nil, err
	}
	word := Word{}
	q := p.start.draw(rng).to
	for len(word) <= maxDrawnLength {
		next := p.states[q].draw(rng)
		if next.to == None {
			return word, nil
		}
		word = append(word, next.symbol)
		q = next.to
	}
	return nil, fmt.Errorf("a word passed the limit of %d symbols: the automaton hardly ever stops", maxDrawnLength)
}

// MeanLength returns the expected length of a word. It fails if a is not [Real.Probabilistic].
func (a *Real) MeanLength() (float64, error) {
	if err := a.Probabilistic(); err != nil {
		return 0, err
	}
	// The expected lengths from each state solve (I − M) x = M 1, where M sums the matrices.
	w := a.trim().w
	n := len(w.Initial)
	system := mat.NewDense(n, n, nil)
	continuing := mat.NewVecDense(n, nil)
	for _, m := range w.Matrices {
		system.Sub(system, m)
	}
	for q := range n {
		continuing.SetVec(q, -mat.Sum(system.RowView(q)))
		system.Set(q, q, 1+system.At(q, q))
	}
	var lengths mat.VecDense
	if err := lengths.SolveVec(system, continuing); err != nil {
		return 0, errors.New("the automaton stops too seldom for a float64 to hold the difference")
	}
	return mat.Dot(mat.NewVecDense(n, w.Initial), &lengths), nil
}

// A process is a probabilistic automaton made ready for drawing.
type process struct {
	start  choice
	states []choice
}

// A move writes a symbol and enters a state, or stops if to is None.
type move struct{ symbol, to int }

// A choice is a distribution over moves.
type choice struct {
	moves      []move
	cumulative []float64
	total      float64
}

func (c *choice) add(symbol int, weights []float64) {
	for to, weight := range weights {
		c.addMove(move{symbol, to}, weight)
	}
}

func (c *choice) addMove(m move, weight float64) {
	if weight > 0 {
		c.total += weight
		c.moves = append(c.moves, m)
		c.cumulative = append(c.cumulative, c.total)
	}
}

func (c *choice) draw(rng *rand.Rand) move {
	i, _ := slices.BinarySearch(c.cumulative, rng.Float64()*c.total)
	return c.moves[i]
}

func (c *choice) sumsToOne() bool { return math.Abs(c.total-1) <= sumTolerance }

func (a *Real) process() (*process, error) {
	a.drawing.once.Do(func() { a.drawing.process, a.drawing.err = a.newProcess() })
	return a.drawing.process, a.drawing.err
}

func (a *Real) newProcess() (*process, error) {
	if err := a.checkSigns(); err != nil {
		return nil, err
	}
	p := &process{states: make([]choice, a.Size())}
	p.start.add(None, a.w.Initial)
	if !p.start.sumsToOne() {
		return nil, fmt.Errorf("the initial weights sum to %.12g, not 1", p.start.total)
	}
	for q := range p.states {
		c := &p.states[q]
		c.addMove(move{None, None}, a.w.Final[q])
		for symbol, m := range a.w.Matrices {
			c.add(symbol, m.RawRowView(q))
		}
		if !c.sumsToOne() {
			return nil, fmt.Errorf("the final weight and the transitions of state %s sum to %.12g, not 1",
				formatName(a.Name(q)), c.total)
		}
	}
	reached, stops := a.w.connected()
	for q := range reached {
		if reached[q] && !stops[q] {
			return nil, fmt.Errorf("it never stops once it is in state %s", formatName(a.Name(q)))
		}
	}
	return p, nil
}

func (a *Real) checkSigns() error {
	for q := range a.Size() {
		least := min(a.w.Initial[q], a.w.Final[q])
		for _, m := range a.w.Matrices {
			least = min(least, slices.Min(m.RawRowView(q)))
		}
		if least < 0 {
			return fmt.Errorf("state %s has the negative weight %.6g", formatName(a.Name(q)), least)
		}
	}
	return nil
}
