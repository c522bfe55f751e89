package spectral

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/learners/corpus"
)

// A filter follows a word through the automaton of one rank. Its state is scaled to predict
// what comes after the symbols so far.
type filter struct {
	*factored
	size int
	// goingOn has a row for each symbol, and a last one for the end. It gives that one's probability.
	goingOn       *mat.Dense
	state, next   []float64
	probabilities []float64
}

func (f *factored) filter(rank int) *filter {
	goingOn := mat.NewDense(len(f.matrices)+1, rank, nil)
	for symbol, m := range f.matrices {
		for i := range rank {
			goingOn.Set(symbol, i, floats.Dot(m.RawRowView(i)[:rank], f.total[:rank]))
		}
	}
	goingOn.SetRow(len(f.matrices), f.final[:rank])
	return &filter{
		factored: f, size: rank, goingOn: goingOn,
		state: make([]float64, rank), next: make([]float64, rank), probabilities: make([]float64, len(f.matrices)+1),
	}
}

func (f *filter) reset() { copy(f.state, f.initial) }

// leastProbability stands in for a prediction that noise has made tiny or negative.
const leastProbability = 1e-4

// step reads a symbol. If the state gave that no probability, it starts again from the mean
// state, which is the row of the empty context.
func (f *filter) step(symbol int) {
	if floats.Dot(f.state, f.goingOn.RawRowView(symbol)) < leastProbability {
		copy(f.state, f.mean)
	}
	m := f.matrices[symbol].Slice(0, f.size, 0, f.size).(*mat.Dense).RawMatrix()
	blas64.Gemv(blas.Trans, 1, m, vector(f.state), 0, vector(f.next))
	f.state, f.next = f.next, f.state
	if total := floats.Dot(f.state, f.total[:f.size]); total > 0 {
		floats.Scale(1/total, f.state)
	} else {
		copy(f.state, f.mean)
	}
}

func vector(entries []float64) blas64.Vector {
	return blas64.Vector{N: len(entries), Data: entries, Inc: 1}
}

// predict returns the probability of a symbol, or of the end, once the predictions have been
// made a distribution.
func (f *filter) predict(symbol int) float64 {
	blas64.Gemv(blas.NoTrans, 1, f.goingOn.RawMatrix(), vector(f.state), 0, vector(f.probabilities))
	for i, p := range f.probabilities {
		f.probabilities[i] = max(p, leastProbability)
	}
	return f.probabilities[symbol] / floats.Sum(f.probabilities)
}

// logLikelihood returns the mean for a word.
func (f *filter) logLikelihood(c *corpus.Corpus) float64 {
	sum := 0.0
	for i, w := range c.Words {
		f.reset()
		for _, symbol := range w {
			sum += float64(c.Counts[i]) * math.Log(f.predict(symbol))
			f.step(symbol)
		}
		sum += float64(c.Counts[i]) * math.Log(f.predict(len(f.matrices)))
	}
	return sum / float64(c.Size())
}
