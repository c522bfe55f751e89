package automata

import "slices"

// ClosedComponents returns the sets of states that reach one another and nothing
// else. Each is sorted, and they are in order of their first states. It is
// Tarjan's algorithm without recursion, in linear time and memory.
func (m *Machine) ClosedComponents() (components [][]int) {
	const done = 1<<31 - 1
	type frame struct {
		state, symbol, low int32
		leaks              bool // an edge leaves its component from it or below
	}
	order := make([]int32, m.states) // of discovery, from 1; or done
	var (
		open  []int
		path  []frame
		count int32
	)
	enter := func(q int32) {
		count++
		order[q], open, path = count, append(open, int(q)), append(path, frame{state: q, low: count})
	}
	for root := range int32(m.states) {
		if order[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if int(top.symbol) < m.symbols {
				to := m.next[int(top.state)*m.symbols+int(top.symbol)]
				switch top.symbol++; {
				case to == None:
				case order[to] == 0:
					enter(to)
				default:
					top.low, top.leaks = min(top.low, order[to]), top.leaks || order[to] == done
				}
				continue
			}
			left := *top
			if path = path[:len(path)-1]; left.low == order[left.state] {
				first := len(open) - 1
				for ; open[first] != int(left.state); first-- {
					order[open[first]] = done
				}
				if order[left.state] = done; !left.leaks {
					components = append(components, slices.Sorted(slices.Values(open[first:])))
				}
				open, left.leaks = open[:first], true
			}
			if len(path) > 0 {
				parent := &path[len(path)-1]
				parent.low, parent.leaks = min(parent.low, left.low), parent.leaks || left.leaks
			}
		}
	}
	slices.SortFunc(components, func(a, b []int) int { return a[0] - b[0] })
	return components
}

// Transitions returns the number of transitions that are not missing.
func (m *Machine) Transitions() (count int) {
	for _, to := range m.next {
		if to != None {
			count++
		}
	}
	return count
}
