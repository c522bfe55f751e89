package walk

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// maxMixingTime is where the search gives up, so that its strides fit 32 bits.
const maxMixingTime = 1 << 30

// sampledStarts is about the square root of [MaxDense], so that about as many other
// starts are left to follow afterwards.
const sampledStarts = 32

var errUnmixed = errors.New("the walk has not mixed after 2^30 steps")

// MixingTime returns the first t at which the total-variation distance is at most
// epsilon. It fails on a periodic walk, and past 2^30 steps.
func (c *Chain) MixingTime(ctx context.Context, epsilon float64) (int, error) {
	if period := (Component{graph: c.graph}).Period(); period > 1 && c.pause == 0 {
		return 0, fmt.Errorf("a walk of period %d never mixes", period)
	}
	search := &mixingSearch{Chain: c, epsilon: epsilon}
	if c.isSymmetric() {
		return search.firstMixed(ctx, c.starts(1), 0)
	}
	// A few starts are far cheaper to follow than all, and few others outlast them.
	t, err := search.firstMixed(ctx, c.starts(min(c.size, sampledStarts)), 0)
	if err != nil || c.size <= sampledStarts {
		return t, err
	}
	all, err := search.after(ctx, t)
	if err != nil {
		return 0, err
	}
	return search.firstMixed(ctx, all, t)
}

// starts returns the distributions at time 0 from this many states, evenly spaced.
func (c *Chain) starts(count int) *mat.Dense {
	rows := mat.NewDense(count, c.size, nil)
	for i := range count {
		rows.Set(i, i*c.size/count, 1)
	}
	return rows
}

// A mixingSearch follows distributions, which are the rows of a matrix. The
// distance from φ never rises, so it drops each row once that has mixed.
type mixingSearch struct {
	*Chain
	epsilon   float64
	doublings []*mat.Dense // P, P², P⁴ and so on, as far as needed
	nonZeros  int          // in the last of them
}

// firstMixed returns the first time at which all the rows, which are distributions
// at time t, have mixed. It takes single steps, then strides that double until one
// is too long, and then strides that halve.
func (s *mixingSearch) firstMixed(ctx context.Context, rows *mat.Dense, t int) (int, error) {
	rows = s.unmixed(rows)
	for steps := s.singleSteps(); steps > 0 && rows != nil && ctx.Err() == nil; steps-- {
		rows = s.unmixed(s.stepRows(rows))
		t++
	}
	if rows == nil {
		return t, nil
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	// stride moves on by 2^k steps, unless all rows would then have mixed.
	stride := func(k int) bool {
		var later mat.Dense
		later.Mul(rows, s.doubling(k))
		left := s.unmixed(&later)
		if left != nil {
			rows = left
			t += 1 << k
		}
		return left != nil
	}
	k := 0
	for taken := 1; ctx.Err() == nil && stride(k); taken++ {
		if t >= maxMixingTime {
			return 0, errUnmixed
		}
		if taken*rows.RawMatrix().Rows >= s.squaringCost(k) {
			k++
			taken = 0
		}
	}
	for k--; k >= 0 && ctx.Err() == nil; k-- {
		stride(k)
	}
	if t >= maxMixingTime {
		return 0, errUnmixed
	}
	return t + 1, ctx.Err()
}

// after returns the distributions from all starts after t steps.
func (s *mixingSearch) after(ctx context.Context, t int) (*mat.Dense, error) {
	if t <= s.singleSteps() {
		return s.power(ctx, t)
	}
	power := s.identity()
	for k := 0; t>>k > 0 && ctx.Err() == nil; k++ { // the sparse factors come first
		doubling := s.doubling(k)
		if t>>k&1 == 1 {
			var product mat.Dense
			product.Mul(power, doubling)
			power = &product
		}
	}
	return power, ctx.Err()
}

// squaringCost returns how many rows can take a stride of 2^k in the time needed
// to find the next doubling. A product skips the zeros of its left factor.
func (s *mixingSearch) squaringCost(k int) int {
	if k+1 < len(s.doublings) {
		return 0
	}
	return s.nonZeros / s.size
}

// doubling returns P to the power 2^k.
func (s *mixingSearch) doubling(k int) *mat.Dense {
	for len(s.doublings) <= k {
		var next *mat.Dense
		if len(s.doublings) == 0 {
			next = s.stepRows(s.identity())
		} else {
			next = square(s.doublings[len(s.doublings)-1])
		}
		s.doublings = append(s.doublings, next)
		s.nonZeros = floats.Count(func(p float64) bool { return p != 0 }, next.RawMatrix().Data)
	}
	return s.doublings[k]
}

// stepRows returns rows·P.
func (c *Chain) stepRows(rows *mat.Dense) *mat.Dense {
	count, _ := rows.Dims()
	next := mat.NewDense(count, c.size, nil)
	for i := range count {
		from := rows.RawRowView(i)
		to := next.RawRowView(i)
		for u, mass := range from {
			to[u] += mass * c.pause
			share := mass * (1 - c.pause) / float64(c.degree)
			for _, v := range c.successors(u) {
				to[v] += share
			}
		}
	}
	return next
}

// unmixed returns the rows that are further than epsilon from φ, or nil if none
// is. It overwrites its argument.
func (s *mixingSearch) unmixed(rows *mat.Dense) *mat.Dense {
	kept := 0
	for i := range rows.RawMatrix().Rows {
		row := rows.RawRowView(i)
		if mixed := floats.Distance(row, s.phi, 1)/2 <= s.epsilon; !mixed {
			rows.SetRow(kept, row)
			kept++
		}
	}
	if kept == 0 {
		return nil
	}
	return mat.NewDense(kept, s.size, rows.RawMatrix().Data[:kept*s.size])
}

// isSymmetric reports whether the strongly connected graph looks the same from
// every vertex, as a counter does. It is enough that it does from the successors
// of one.
func (g graph) isSymmetric() bool {
	for _, v := range slices.Compact(slices.Sorted(slices.Values(g.successors(0)))) {
		if !g.hasAutomorphismTo(v) {
			return false
		}
	}
	return true
}

// hasAutomorphismTo reports whether a map that keeps each edge's symbol takes
// vertex 0 to v. In a strongly connected graph such a map is a permutation.
func (g graph) hasAutomorphismTo(v int32) bool {
	const unmapped = -1
	image := slices.Repeat([]int32{unmapped}, g.size)
	image[0] = v
	queue := []int32{0}
	for i := 0; i < len(queue); i++ {
		targets := g.successors(int(image[queue[i]]))
		for symbol, to := range g.successors(int(queue[i])) {
			if image[to] == unmapped {
				image[to] = targets[symbol]
				queue = append(queue, to)
			} else if image[to] != targets[symbol] {
				return false
			}
		}
	}
	return true
}
