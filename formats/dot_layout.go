package formats

import (
	"fmt"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A layout is a way for Graphviz to place the states.
type layout int

const (
	// layered is dot's: layers from left to right, with edges that curve around states
	// and labels. It reads best, but 600 edges can take it minutes.
	layered layout = iota
	// springs is sfdp's, with straight edges. It takes seconds over thousands of them.
	springs
)

// springAttributes asks for the spring layout. That places states with no regard for the
// edges' labels, so each state gets a margin whose area grows with its share of them.
func springAttributes(states int, charactersPerState float64) string {
	const (
		// These were found by looking at random machines and at models of protocols.
		leastMargin        = 6 // points
		pointsPerCharacter = 6 // the side of a square
		// maxInterlocked bounds the states whose unconnected parts are packed tightly, and
		// not in a grid. That takes ten seconds for twice as many.
		maxInterlocked = 1000
	)
	margin := leastMargin + pointsPerCharacter*math.Sqrt(charactersPerState)
	packing := "node"
	if states > maxInterlocked {
		packing = "array"
	}
	return fmt.Sprintf(`  layout=sfdp; overlap=prism; overlap_scaling="-6"; sep="+%.0f"; packmode=%q;
  outputorder=edgesfirst;
  node [style=filled, fillcolor=white];
  edge [color="#8c959f"];
`, margin, packing)
}

// The most that the layered layout is given. Near these it takes a second or two.
const (
	// maxDetours bounds the layers that edges pass through without ending there, in all.
	// At each, dot adds nodes to order and place. A random DFA of 100 states has some
	// 2,700, and so has a lock of 75 states, whose wrong symbols lead back to the start.
	maxDetours = 1600
	// maxCycles bounds the edges beyond those of a tree, which may cross one another.
	maxCycles = 250
	// maxStrip bounds the layers, and the states in one layer. Past it a chain or a tree
	// is a strip over 12,000 pixels long.
	maxStrip = 128
	// maxQuestionMarks bounds those in one layer. Unresolved transitions leave many parts
	// unconnected, which dot stacks in a column and sfdp packs side by side.
	maxQuestionMarks = 12
)

// chooseLayout takes the targets of each state's edges, and returns the layered layout
// if that is quick. The choice depends on nothing else, so a picture is the same each time.
func chooseLayout(successors [][]int) layout {
	layers := assignLayers(successors)
	widths := make([]int, len(layers))
	questionMarks := make([]int, len(layers))
	detours := 0
	cycles := 0
	for from, targets := range successors {
		layer := layers[from]
		widths[layer]++
		if slices.Contains(targets, automata.None) {
			questionMarks[layer]++
		}
		if layer >= maxStrip || widths[layer] > maxStrip || questionMarks[layer] > maxQuestionMarks {
			return springs
		}
		if layer > 0 {
			cycles-- // one edge to it is the tree's
		}
		for _, to := range targets {
			if to != automata.None && to != from {
				detours += max(layers[to]-layer, layer-layers[to]) - 1
				cycles++
			}
		}
	}
	if detours > maxDetours || cycles > maxCycles {
		return springs
	}
	return layered
}

// assignLayers estimates each state's layer as dot begins: it reverses the edges that
// close a cycle in a depth-first search, and takes the longest path to the state.
func assignLayers(successors [][]int) []int {
	layers := make([]int, len(successors))
	order := finishingOrder(successors)
	done := make([]bool, len(successors))
	for _, q := range slices.Backward(order) {
		done[q] = true
		for _, to := range successors[q] {
			// A reversed edge needs no care, since the search's own path runs beside it.
			if to != automata.None && !done[to] {
				layers[to] = max(layers[to], layers[q]+1)
			}
		}
	}
	return layers
}

// finishingOrder lists the states in the order that a depth-first search leaves them.
func finishingOrder(successors [][]int) []int {
	var order, path []int
	seen := make([]bool, len(successors))
	followed := make([]int, len(successors)) // how many of a state's edges
	for root := range successors {
		if !seen[root] {
			seen[root] = true
			path = append(path, root)
		}
		for len(path) > 0 {
			q := path[len(path)-1]
			if followed[q] == len(successors[q]) {
				order = append(order, q)
				path = path[:len(path)-1]
				continue
			}
			to := successors[q][followed[q]]
			followed[q]++
			if to != automata.None && !seen[to] {
				seen[to] = true
				path = append(path, to)
			}
		}
	}
	return order
}
