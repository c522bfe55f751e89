package spectral

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/corpus"
)

// A text is the words of a corpus in a row, with a boundary before, between and after them.
// A position is the gap before a symbol or a boundary, by that one's index.
type text struct {
	symbols []int32
	// weights has, for each position, how often its word occurs.
	weights []float32
	// boundary is the symbol after those of the alphabet.
	boundary int32
}

func newText(c *corpus.Corpus) *text {
	boundary := int32(c.Alphabet.Len())
	t := &text{symbols: []int32{boundary}, weights: []float32{0}, boundary: boundary}
	for i, w := range c.Words {
		for _, symbol := range w {
			t.symbols = append(t.symbols, int32(symbol))
		}
		t.symbols = append(t.symbols, boundary)
		for range len(w) + 1 {
			t.weights = append(t.weights, float32(c.Counts[i]))
		}
	}
	return t
}

// A side says which way a context reaches from its position.
type side int32

const (
	before side = -1
	after  side = 1
)

// contexts are the most frequent strings on one side of a position, which may reach up to the
// boundary. They form a tree: the first is empty, and each other is an earlier one with one
// more symbol at its far end.
type contexts struct {
	parents []int
	counts  []float64
	// longest has the longest context at each position.
	longest []int16
	// boundary is the context of the boundary alone.
	boundary int
}

// maxContexts on each side are enough for a hundred states. More add noise, and time.
const maxContexts = 600

// A candidate may become a context.
type candidate struct {
	parent, length int
	positions      []int32
	count          float64
	isAtBoundary   bool
}

func (t *text) contexts(s side) *contexts {
	c := &contexts{longest: make([]int16, len(t.symbols))}
	empty := candidate{parent: automata.None}
	for position := int32(1); int(position) < len(t.symbols); position++ {
		empty.positions = append(empty.positions, position)
		empty.count += float64(t.weights[position])
	}
	// The boundary alone gives the initial or the final vector, so it is taken however rare.
	priority := func(x candidate) float64 {
		if x.isAtBoundary && x.length == 1 {
			return math.Inf(1)
		}
		return x.count
	}
	byPriority := func(x, y candidate) int { return cmp.Compare(priority(x), priority(y)) }
	for open := []candidate{empty}; len(open) > 0 && len(c.parents) < maxContexts; {
		taken, number := open[len(open)-1], len(c.parents)
		open = open[:len(open)-1]
		c.parents = append(c.parents, taken.parent)
		c.counts = append(c.counts, taken.count)
		for _, position := range taken.positions {
			c.longest[position] = int16(number)
		}
		if taken.isAtBoundary && taken.length == 1 {
			c.boundary = number
		}
		if taken.isAtBoundary {
			continue
		}
		for _, longer := range t.extensions(taken, number, s) {
			place, _ := slices.BinarySearchFunc(open, longer, byPriority)
			open = slices.Insert(open, place, longer)
		}
		open = open[max(0, len(open)-maxContexts):]
	}
	return c
}

// extensions divides a context's positions by the symbol beyond it.
func (t *text) extensions(of candidate, number int, s side) []candidate {
	offset := int32(of.length)
	if s == before {
		offset = -1 - offset
	}
	longer := make([]candidate, t.boundary+1)
	for _, position := range of.positions {
		x := &longer[t.symbols[position+offset]]
		x.positions = append(x.positions, position)
		x.count += float64(t.weights[position])
	}
	for symbol := range longer {
		longer[symbol].parent = number
		longer[symbol].length = of.length + 1
	}
	longer[t.boundary].isAtBoundary = true
	return slices.DeleteFunc(longer, func(x candidate) bool { return x.positions == nil })
}

// noiseFloor keeps the rarest contexts from being scaled up with their noise.
const noiseFloor = 5

// scale evens out the noise of the counts, which is Poisson's.
func (c *contexts) scale(context int) float64 { return 1 / math.Sqrt(c.counts[context]+noiseFloor) }

// gather adds each context's row of a matrix to its parent's. Counts by the longest context
// then become counts by all.
func (c *contexts) gather(m *mat.Dense) {
	for i := len(c.parents) - 1; i > 0; i-- {
		floats.Add(m.RawRowView(c.parents[i]), m.RawRowView(i))
	}
	for i := range c.parents {
		floats.Scale(c.scale(i), m.RawRowView(i))
	}
}

// spread is the transpose of gather. It returns for each context the sum of the scaled rows of
// all contexts at a position where that one is the longest.
func (c *contexts) spread(m *mat.Dense) *mat.Dense {
	sums := mat.DenseCopyOf(m)
	for i, parent := range c.parents {
		floats.Scale(c.scale(i), sums.RawRowView(i))
		if i > 0 {
			floats.Add(sums.RawRowView(i), sums.RawRowView(parent))
		}
	}
	return sums
}
