// Package walk studies the random walk on a machine: each step reads a uniform
// symbol. It is section 3 of Angluin and Chen's paper.
//
// A [Component] and the functions that find it take linear memory. A [Chain] is
// dense, and limited to [MaxDense] states.
package walk

import (
	"context"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A Component is a closed strongly connected component: a walk that enters it
// stays, and visits all of it again and again.
type Component struct {
	// States lists the machine's states, in order. The results of methods are
	// indexed like it.
	States []int
	graph
}

// A graph gives each of its vertices the same number of successors.
type graph struct {
	size, degree int
	next         []int32
}

func (g graph) successors(v int) []int32 { return g.next[v*g.degree:][:g.degree] }

// Components returns the closed components of a complete machine.
func Components(m *automata.Machine) ([]Component, error) {
	if !m.IsComplete() || m.Alphabet().Len() == 0 {
		const format = "a random walk needs at least one symbol and no missing transition, and the machine has %d of %d"
		return nil, fmt.Errorf(format, m.Transitions(), m.Size()*m.Alphabet().Len())
	}
	var components []Component
	index := make([]int32, m.Size())
	s := m.Alphabet().Len()
	for _, states := range m.ClosedComponents() {
		for v, q := range states {
			index[q] = int32(v)
		}
		next := make([]int32, 0, len(states)*s)
		for _, q := range states {
			for symbol := range s {
				next = append(next, index[m.Next(q, symbol)])
			}
		}
		components = append(components, Component{states, graph{len(states), s, next}})
	}
	return components, nil
}

// Largest returns the first of the components with the most states. There must be one.
func Largest(components []Component) Component {
	return slices.MaxFunc(components, func(a, b Component) int { return len(a.States) - len(b.States) })
}

// distances fills in how far each vertex is from the source, and returns the
// vertices in that order.
func (g graph) distances(source int, distance, queue []int32) []int32 {
	for v := range distance {
		distance[v] = -1
	}
	distance[source] = 0
	queue = append(queue[:0], int32(source))
	for i := 0; i < len(queue); i++ {
		for _, to := range g.successors(int(queue[i])) {
			if distance[to] < 0 {
				distance[to] = distance[queue[i]] + 1
				queue = append(queue, to)
			}
		}
	}
	return queue
}

// Period returns the greatest common divisor of the lengths of all cycles.
func (c Component) Period() int {
	distance := make([]int32, c.size)
	period := int32(0)
	c.distances(0, distance, nil)
	for v := range c.size {
		for _, to := range c.successors(v) {
			period = gcd(period, distance[v]+1-distance[to])
		}
	}
	return int(period)
}

func gcd(a, b int32) int32 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Diameter returns the length of the longest shortest path, in quadratic time.
func (c Component) Diameter(ctx context.Context) (int, error) {
	distance := make([]int32, c.size)
	diameter := 0
	var queue []int32
	for source := 0; source < c.size && ctx.Err() == nil; source++ {
		queue = c.distances(source, distance, queue)
		diameter = max(diameter, int(distance[queue[len(queue)-1]]))
	}
	return diameter, ctx.Err()
}

// Stationary returns the one distribution φ that a step leaves unchanged. It
// fails with [ErrSlow] on a large component that mixes slowly.
func (c Component) Stationary(ctx context.Context) ([]float64, error) { return c.stationary(ctx) }

// Limit returns the share of its time that a walk from start spends in each state
// of a complete machine, in the long run. It is a mixture of the stationary
// distributions of the components that the walk can enter.
func Limit(ctx context.Context, m *automata.Machine, start int) ([]float64, error) {
	components, err := Components(m)
	if err != nil {
		return nil, err
	}
	chances, err := Absorption(ctx, m, components, start)
	if err != nil {
		return nil, err
	}
	limit := make([]float64, m.Size())
	for i, c := range components {
		if chances[i] == 0 {
			continue
		}
		phi, err := c.Stationary(ctx)
		if err != nil {
			return nil, err
		}
		for v, q := range c.States {
			limit[q] = chances[i] * phi[v]
		}
	}
	return limit, nil
}

// Absorption returns the chance that a walk from start enters each of the
// machine's components. They are in proportion to the stationary weights of a walk
// that sees each component as one state, and goes back from there to the start.
func Absorption(ctx context.Context, m *automata.Machine, components []Component, start int) ([]float64, error) {
	if start < 0 || start >= m.Size() {
		return nil, fmt.Errorf("start state %d is not one of the %d states", start, m.Size())
	}
	if len(components) == 1 {
		return []float64{1}, nil
	}
	g, vertex := restartingWalk(m, components, start)
	phi, err := g.stationary(ctx)
	if err != nil {
		return nil, err
	}
	chances := make([]float64, len(components))
	for i, c := range components {
		if v, reached := vertex[c.States[0]]; reached {
			chances[i] = phi[v]
		}
	}
	normalise(chances)
	return chances, nil
}

// restartingWalk returns the graph in which each component is one vertex, whose edges lead back
// to the start. It gives the vertex of each state reached, where its first stands for a component.
func restartingWalk(m *automata.Machine, components []Component, start int) (g graph, vertex map[int]int32) {
	leader := slices.Repeat([]int{automata.None}, m.Size())
	for _, c := range components {
		for _, q := range c.States {
			leader[q] = c.States[0]
		}
	}
	vertex = map[int]int32{}
	var met []int
	visit := func(q int) int32 {
		if leader[q] != automata.None {
			q = leader[q]
		}
		if _, known := vertex[q]; !known {
			vertex[q] = int32(len(met))
			met = append(met, q)
		}
		return vertex[q]
	}
	g.degree = m.Alphabet().Len()
	visit(start)
	for ; g.size < len(met); g.size++ {
		for symbol := range g.degree {
			to := start
			if q := met[g.size]; leader[q] == automata.None {
				to = m.Next(q, symbol)
			}
			g.next = append(g.next, visit(to))
		}
	}
	return g, vertex
}

// After returns the distribution over a complete machine's states after a uniform
// word of this length from start.
func After(ctx context.Context, m *automata.Machine, start, length int) ([]float64, error) {
	if !m.IsComplete() || start < 0 || start >= m.Size() {
		return nil, fmt.Errorf("a random walk needs a complete machine, and a start among its %d states", m.Size())
	}
	s := m.Alphabet().Len()
	p := make([]float64, m.Size())
	next := make([]float64, m.Size())
	p[start] = 1
	for t := 0; t < length && ctx.Err() == nil; t++ {
		clear(next)
		for q, mass := range p {
			for symbol := range s {
				next[m.Next(q, symbol)] += mass / float64(s)
			}
		}
		p, next = next, p
	}
	return p, ctx.Err()
}
