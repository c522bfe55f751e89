package samples

import (
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
)

// Two states are twins if no word merges them, as for the two parities of the number of a's.
// The end of a word then fits both, and a guess that swaps their transitions explains as many
// words as the truth. Only the rest of the word can tell twins apart: its length, if they are
// phases of a period, or its beginning, if they are in different closed components.

const (
	// A state is twinned if its twins have this share of its region's words. Lighter ones
	// are rare states whose own transitions are unresolved.
	twinShare = 0.05
	// A region with this share of the words has no twin elsewhere.
	dominantShare = 0.8
	// Words can leave a region unnoticed if this share of them end outside it.
	leakyShare = 0.01
)

// regions divides the states into the sets that the carried transitions connect.
type regions struct {
	of      []int32   // each state's region, which is numbered by one of its states
	share   []float64 // each region's share of the pairs
	twinned []bool    // the states that may be mistaken for others
}

// leaky reports whether many words end outside the region of q.
func (r *regions) leaky(q int) bool { return r.share[r.of[q]] < 1-leakyShare }

func (f *fit) regions(carried []int32) *regions {
	r := &regions{of: connect(carried, f.s), share: make([]float64, f.n), twinned: make([]bool, f.n)}
	for q, region := range r.of {
		r.share[region] += f.phi[q]
	}
	merges := mergeable(carried, f.s)
	distinct := f.distinct(r)
	for q, region := range r.of {
		twins := 0.0
		for p := range f.n {
			if r.of[p] == region && !merges[q*f.n+p] && f.spacings[p].meets(f.spacings[q], f.phases) {
				twins += f.phi[p]
			}
		}
		r.twinned[q] = !distinct[region] || twins*float64(f.phases) > twinShare*r.share[region]
	}
	return r
}

// connect numbers each state by one state of its weakly connected component.
func connect(next []int32, s int) []int32 {
	parent := make([]int32, len(next)/s)
	for q := range parent {
		parent[q] = int32(q)
	}
	root := func(q int32) int32 {
		for parent[q] != q {
			parent[q] = parent[parent[q]]
			q = parent[q]
		}
		return q
	}
	for i, to := range next {
		if to != automata.None {
			parent[root(int32(i/s))] = root(to)
		}
	}
	for q := range parent {
		parent[q] = root(int32(q))
	}
	return parent
}

// mergeable marks, at p·n + q, whether some word leads p and q to one state. It searches
// backwards from the pairs of equal states.
func mergeable(next []int32, s int) []bool {
	n := len(next) / s
	sources := invert(next, s)
	merges := make([]bool, n*n)
	var stack [][2]int32
	mark := func(p, q int32) {
		if !merges[int(p)*n+int(q)] {
			merges[int(p)*n+int(q)] = true
			merges[int(q)*n+int(p)] = true
			stack = append(stack, [2]int32{p, q})
		}
	}
	for q := range int32(n) {
		mark(q, q)
	}
	for len(stack) > 0 {
		pair := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for a := range s {
			for _, p := range sources[int(pair[0])*s+a] {
				for _, q := range sources[int(pair[1])*s+a] {
					mark(p, q)
				}
			}
		}
	}
	return merges
}

// distinct marks the regions that have no twin elsewhere. One that all words with some
// beginning reach is closed, so its words are set aside, and the rest are judged without them.
func (f *fit) distinct(r *regions) []bool {
	distinct := make([]bool, f.n)
	if most := slices.Max(r.share); most >= 1-leakyShare {
		distinct[slices.Index(r.share, most)] = true
		return distinct
	}
	words := slices.Clone(f.samples)
	slices.SortFunc(words, func(v, w sample) int { return slices.Compare(v.head, w.head) })
	for len(words) > 0 {
		kept := make([]float64, f.n)
		pairs := make([]float64, f.n)
		allPairs := 0.0
		for _, w := range words {
			kept[r.of[w.state]]++
			pairs[r.of[w.state]] += w.weight
			allPairs += w.weight
		}
		runs := make([]int, f.n)
		r.longestRuns(words, 0, runs)
		total := float64(len(words))
		closed := make([]bool, f.n)
		for region, run := range runs {
			surprise := float64(run) * math.Log(total/max(kept[region], 1))
			closed[region] = surprise >= math.Log(total)+minEvidence
			if closed[region] || pairs[region] >= dominantShare*allPairs {
				distinct[region] = true
			}
		}
		words = slices.DeleteFunc(words, func(w sample) bool { return closed[r.of[w.state]] })
		if len(words) == int(total) {
			break
		}
	}
	return distinct
}

// longestRuns finds, for each region, the most words that share a beginning which leads
// nowhere else. The words are sorted by their heads, and agree on the first depth symbols.
func (r *regions) longestRuns(words []sample, depth int, runs []int) {
	region := r.of[words[0].state]
	if !slices.ContainsFunc(words, func(w sample) bool { return r.of[w.state] != region }) {
		runs[region] = max(runs[region], len(words))
		return
	}
	for len(words) > 0 && len(words[0].head) == depth {
		words = words[1:]
	}
	for len(words) > 0 {
		end := 1
		for end < len(words) && words[end].head[depth] == words[0].head[depth] {
			end++
		}
		r.longestRuns(words[:end], depth+1, runs)
		words = words[end:]
	}
}
