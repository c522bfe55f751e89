package em

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/corpus"
	"github.com/nerode/nerode/learners/internal/pfa"
	"github.com/nerode/nerode/learners/spectral"
)

const (
	// More states than the rank give the climb more ways up, and noise hides some of the rank.
	// The states that the climb doesn't need die out.
	statesPerRank = 1.3
	spareStates   = 20
	// Fewer words than this for each spare state could not show it.
	wordsPerSpareState = 200
	// A cluster is no state, so this much of each count is added again over all targets.
	blur = 0.5
	// So many symbols are enough to find the clusters, and to count the moves between them.
	clusteredSymbols = 10_000
	countedSymbols   = 60_000
	clusteringRounds = 10
)

// start returns first counts: those of the moves between clusters of the spectral states. That
// leaves about half the error of a random start.
func start(rng *rand.Rand, e *spectral.Estimate, c *corpus.Corpus) *pfa.Table {
	statesOf := e.States()
	directions := func(words []automata.Word) *mat.Dense {
		var entries []float64
		for _, w := range words {
			for state := range statesOf(w) {
				entries = append(entries, state...)
				normalize(entries[len(entries)-len(state):])
			}
		}
		return mat.NewDense(len(entries)/e.Rank, e.Rank, entries)
	}
	spare := min(spareStates, 1+c.Size()/wordsPerSpareState)
	size := min(int(statesPerRank*float64(e.Rank))+spare, pfa.MaxStates(c.Alphabet.Len()))
	centres := kMeans(rng, directions(drawWords(rng, c, clusteredSymbols)), size)

	words := drawWords(rng, c, countedSymbols)
	clusters := nearest(directions(words), centres)
	counts := pfa.New(size, c.Alphabet.Len())
	for _, w := range words {
		counts.Initial[clusters[0]]++
		for i, symbol := range w {
			counts.Row(clusters[i], symbol)[clusters[i+1]]++
		}
		counts.Final[clusters[len(w)]]++
		clusters = clusters[len(w)+1:]
	}
	for q := range size {
		for symbol := range counts.Symbols {
			row := counts.Row(q, symbol)
			floats.AddConst(blur*floats.Sum(row)/float64(size), row)
		}
	}
	return counts
}

// drawWords returns random words of a corpus, until they have so many symbols, or are as many as
// it has. A word that is longer than that is cut.
func drawWords(rng *rand.Rand, c *corpus.Corpus, symbols int) (words []automata.Word) {
	ends := make([]int, len(c.Counts))
	size := 0
	for i, count := range c.Counts {
		size += count
		ends[i] = size
	}
	for symbols > 0 && len(words) < size {
		i, _ := slices.BinarySearch(ends, 1+rng.IntN(size))
		w := c.Words[i]
		words = append(words, w[:min(len(w), symbols)])
		symbols -= 1 + len(w)
	}
	return words
}

// kMeans returns centres for points on the unit sphere. It seeds them as Arthur and
// Vassilvitskii do, each far from those before.
func kMeans(rng *rand.Rand, points *mat.Dense, count int) *mat.Dense {
	size, dimension := points.Dims()
	centres := mat.NewDense(count, dimension, nil)
	distances := slices.Repeat([]float64{2}, size)
	sums := make([]float64, size)
	for centre := range count {
		floats.CumSum(sums, distances)
		chosen, _ := slices.BinarySearch(sums, rng.Float64()*sums[size-1])
		centres.SetRow(centre, points.RawRowView(chosen))
		for i := range distances {
			distances[i] = min(distances[i], max(0, 1-floats.Dot(points.RawRowView(i), centres.RawRowView(centre))))
		}
	}
	for range clusteringRounds {
		// A centre counts as one of its own points, so that it stays if it has no others.
		for i, centre := range nearest(points, centres) {
			floats.Add(centres.RawRowView(centre), points.RawRowView(i))
		}
		for centre := range count {
			normalize(centres.RawRowView(centre))
		}
	}
	return centres
}

// normalize scales a vector to the length 1, unless it is zero.
func normalize(v []float64) { floats.Scale(1/max(floats.Norm(v, 2), math.SmallestNonzeroFloat32), v) }

func nearest(points, centres *mat.Dense) []int {
	var cosines mat.Dense
	cosines.Mul(points, centres.T())
	size, _ := points.Dims()
	chosen := make([]int, size)
	for i := range chosen {
		chosen[i] = floats.MaxIdx(cosines.RawRowView(i))
	}
	return chosen
}
