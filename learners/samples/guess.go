package samples

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"
)

// A count is the number of pairs with one suffix and this state.
type count struct {
	state int32
	pairs float64
}

// An equation holds the counts under a suffix y, as shares, and under yσ.
type equation struct{ before, after []count }

const (
	guessRounds = 24 // of expectation-maximisation; the repair mends what they leave wrong
	extraDepth  = 2  // symbols beyond log_s n in the first view, so that a suffix leaves few states
	guessLevels = 2  // lengths of y that are used; shorter ones add little
	depthStep   = 3  // a small step would only find the same guess again
	maxDeeper   = 3  // views with longer suffixes, each of which costs a repair
)

const (
	// The words under a suffix may miss the source of a state. So each state is granted its
	// usual weight over unseenOdds, whatever they show.
	unseenOdds = 100
	// minEntry keeps a row of M that no word supports from summing to zero.
	minEntry = 1e-30
)

// A view says by how many of their first and last symbols the words are counted.
type view struct{ head, depth int }

// views returns the views to try. The first suits a random DFA, whose states are all near
// each other. Longer suffixes show the far states of a counter or a lock, and the first
// symbols keep closed components apart.
func (f *fit) views() []view {
	deepest := f.maxDepth()
	usual := min(logStates(f.n, f.s)+extraDepth, deepest)
	views := []view{{depth: usual}}
	if f.s == 1 {
		return views
	}
	for depth := usual + depthStep; depth < deepest+depthStep && len(views) <= maxDeeper; depth += depthStep {
		views = append(views, view{depth: min(depth, deepest)})
	}
	for _, head := range []int{1, 1 + depthStep} {
		if head <= deepest {
			views = append(views, view{head: head, depth: min(usual, deepest+1-head)})
		}
	}
	return views
}

// maxDepth is the longest y for which the words are enough to have two for each phase and suffix yσ.
func (f *fit) maxDepth() int {
	depth := 1
	cells := f.phases * f.s * f.s // the counts of yσ at that depth
	for depth < window-1 && cells*f.s <= len(f.samples)/2 {
		depth++
		cells *= f.s
	}
	return depth
}

// guess takes for each transition the largest entry of the stochastic matrix M_σ
// under which the counts of yσ are most likely, given those of y one phase earlier.
func (f *fit) guess(ctx context.Context, v view) error {
	equations := make([][]equation, f.s)
	longer := f.counts(v.head, v.depth+1)
	for length := v.depth; length > v.depth-guessLevels; length-- {
		shorter := f.counts(v.head, length)
		for phase, rows := range shorter {
			for y, counts := range rows {
				before := shares(counts)
				for a := range f.s {
					equations[a] = append(equations[a], equation{before, longer[(phase+1)%f.phases][y*f.s+a]})
				}
			}
		}
		longer = shorter
	}
	f.next = make([]int32, f.n*f.s)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for a := range f.s {
		group.Go(func() error {
			m := f.maximise(ctx, equations[a])
			for q := range f.n {
				f.next[q*f.s+a] = int32(floats.MaxIdx(m[q*f.n:][:f.n]))
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// counts tallies the samples by phase, and by their first and last symbols, which are read
// together as one number in base s.
func (f *fit) counts(head, length int) [][][]count {
	cells := 1
	for range head + length {
		cells *= f.s
	}
	tallies := slices.Collect(slices.Chunk(make([][]count, f.phases*cells), cells))
	for _, w := range f.samples { // in order of state
		if len(w.end) < length || len(w.head) < head {
			continue
		}
		y := 0
		for _, a := range w.head[:head] {
			y = y*f.s + int(a)
		}
		for _, a := range slices.Backward(w.end[:length]) {
			y = y*f.s + int(a)
		}
		rows := tallies[w.length%f.phases]
		if row := rows[y]; len(row) == 0 || row[len(row)-1].state != w.state {
			rows[y] = append(row, count{state: w.state})
		}
		rows[y][len(rows[y])-1].pairs += w.weight
	}
	return tallies
}

// shares returns the counts divided by their sum.
func shares(counts []count) []count {
	total := 0.0
	for _, c := range counts {
		total += c.pairs
	}
	scaled := slices.Clone(counts)
	for i := range scaled {
		scaled[i].pairs /= total
	}
	return scaled
}

// maximise runs expectation-maximisation: it shares each pair under yσ among the
// states under y that could have led to it, and makes each row of M those shares.
func (f *fit) maximise(ctx context.Context, equations []equation) []float64 {
	n := f.n
	m := slices.Repeat([]float64{1 / float64(n)}, n*n)
	gain := make([]float64, n*n)
	var ratios []float64
	for round := 0; round < guessRounds && ctx.Err() == nil; round++ {
		clear(gain)
		for _, e := range equations {
			ratios = ratios[:0]
			for _, to := range e.after {
				ratios = append(ratios, f.phi[to.state]/unseenOdds)
			}
			for _, from := range e.before {
				row := m[int(from.state)*n:][:n]
				for i, to := range e.after {
					ratios[i] += from.pairs * row[to.state]
				}
			}
			for i, to := range e.after {
				ratios[i] = to.pairs / ratios[i]
			}
			for _, from := range e.before {
				row := gain[int(from.state)*n:][:n]
				for i, to := range e.after {
					row[to.state] += from.pairs * ratios[i]
				}
			}
		}
		floats.Mul(m, gain)
		for row := range slices.Chunk(m, n) {
			floats.AddConst(minEntry, row)
			floats.Scale(1/floats.Sum(row), row)
		}
	}
	return m
}
