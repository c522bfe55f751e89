package samples

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/learners/statistical"
)

// A count is the number of pairs with one suffix and this state.
type count struct {
	state int32
	pairs float64
}

// An equation holds the counts under a suffix y, as shares, and under yσ.
type equation struct{ before, after []count }

const (
	guessRounds = 24
	guessLevels = 2 // lengths of y that are used; shorter ones add little
)

// guess takes for each transition the largest entry of the stochastic matrix M_σ
// under which the counts of yσ are most likely, given those of y.
func (f *fit) guess(ctx context.Context) error {
	depth, cells := 0, f.s
	for depth < statistical.Depth(f.n, max(f.s, 2))+2 && cells*f.s*f.s <= len(f.samples)/2 || depth == 0 {
		depth, cells = depth+1, cells*f.s
	}
	equations := make([][]equation, f.s)
	longer := f.counts(depth + 1)
	for length := depth; length > depth-guessLevels; length-- {
		shorter := f.counts(length)
		for y, counts := range shorter {
			before, total := slices.Clone(counts), 0.0
			for _, c := range before {
				total += c.pairs
			}
			for i := range before {
				before[i].pairs /= total
			}
			for a := range f.s {
				equations[a] = append(equations[a], equation{before, longer[y*f.s+a]})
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

// counts tallies the samples by their last symbols, read as a number in base s.
func (f *fit) counts(length int) [][]count {
	cells := 1
	for range length {
		cells *= f.s
	}
	rows := make([][]count, cells)
	for _, w := range f.samples { // in order of state
		if len(w.end) < length {
			continue
		}
		y := 0
		for _, a := range slices.Backward(w.end[:length]) {
			y = y*f.s + int(a)
		}
		if row := rows[y]; len(row) == 0 || row[len(row)-1].state != w.state {
			rows[y] = append(row, count{state: w.state})
		}
		rows[y][len(rows[y])-1].pairs += f.weight[w.state]
	}
	return rows
}

// maximise runs expectation-maximisation: it shares each pair under yσ among the
// states under y that could have led to it, and makes each row of M those shares.
func (f *fit) maximise(ctx context.Context, equations []equation) []float64 {
	n := f.n
	m, gain := slices.Repeat([]float64{1 / float64(n)}, n*n), make([]float64, n*n)
	var ratios []float64
	for round := 0; round < guessRounds && ctx.Err() == nil; round++ {
		clear(gain)
		for _, e := range equations {
			ratios = ratios[:0]
			for _, to := range e.after {
				ratios = append(ratios, f.phi[to.state]/100) // for states that y's sample missed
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
			floats.AddConst(1e-30, row)
			floats.Scale(1/floats.Sum(row), row)
		}
	}
	return m
}
