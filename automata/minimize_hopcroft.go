package automata

import "context"

// equivalenceClasses numbers the states of a complete machine so that two have
// the same number exactly if no word tells them apart. It is Hopcroft's
// algorithm, and takes O(s·n·log n) time.
func (m *Machine) equivalenceClasses(ctx context.Context) ([]int32, error) {
	p := newPartition(m.states)
	m.splitByLabels(p)
	sources := groupBy(m.states*m.symbols, m.states, m.symbols, func(q, symbol int) int {
		return int(m.next[q*m.symbols+symbol])*m.symbols + symbol
	})
	// A split gives the new number to the smaller half. So taking blocks in the
	// order of their numbers takes both halves of a block that was still waiting,
	// and only the smaller of one that was not. Block 0 is what the others leave.
	var splitter []int32
	for b := 1; b < len(p.blocks) && len(p.blocks) < m.states; b++ {
		if b%pollInterval == 1 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		splitter = append(splitter[:0], p.members(b)...) // a copy, since b may split itself
		for symbol := range m.symbols {
			for _, q := range splitter {
				p.mark(sources.group(int(q)*m.symbols + symbol))
			}
			p.split()
		}
	}
	return p.blockOf, ctx.Err()
}

// splitByLabels separates states that differ in an output of their own.
func (m *Machine) splitByLabels(p *partition) {
	width := m.labelsPerState()
	const verdicts = 2                         // the labels of a DFA, which has no outputs
	kinds := max(verdicts, len(m.outputs)) + 1 // None counts as one
	byLabel := groupBy(kinds, len(m.labels), 1, func(i, _ int) int { return int(m.labels[i]) + 1 })
	columns := make([][]int32, width)
	var used []int
	for label := range kinds {
		for _, i := range byLabel.group(label) {
			q, j := i/int32(width), int(i)%width
			if len(columns[j]) == 0 {
				used = append(used, j)
			}
			columns[j] = append(columns[j], q)
		}
		for _, j := range used {
			p.mark(columns[j])
			p.split()
			columns[j] = columns[j][:0]
		}
		used = used[:0]
	}
}

// groups holds lists of numbers end to end.
type groups struct{ starts, items []int32 }

// groupBy puts each row into the groups key(row, 0) to key(row, columns-1), by
// counting sort.
func groupBy(keys, rows, columns int, key func(row, column int) int) groups {
	g := groups{make([]int32, keys+1), make([]int32, rows*columns)}
	for row := range rows {
		for column := range columns {
			g.starts[key(row, column)]++
		}
	}
	for k := range keys {
		g.starts[k+1] += g.starts[k]
	}
	for row := range rows {
		for column := range columns {
			k := key(row, column)
			g.starts[k]--
			g.items[g.starts[k]] = int32(row)
		}
	}
	return g
}

func (g groups) group(key int) []int32 { return g.items[g.starts[key]:g.starts[key+1]] }

// A partition divides states into blocks, and splits them in time proportional
// to the number of states marked.
type partition struct {
	order    []int32 // the states, block by block
	position []int32 // of each state in order
	blockOf  []int32
	blocks   []block
	touched  []int32 // the blocks that have a marked state
}

// A block is order[start:end], of which order[start:unmarked] is marked.
type block struct{ start, unmarked, end int32 }

func newPartition(n int) *partition {
	p := &partition{
		order:    make([]int32, n),
		position: make([]int32, n),
		blockOf:  make([]int32, n),
		blocks:   make([]block, 1, n),
	}
	for q := range int32(n) {
		p.order[q] = q
		p.position[q] = q
	}
	p.blocks[0].end = int32(n)
	return p
}

func (p *partition) members(b int) []int32 { return p.order[p.blocks[b].start:p.blocks[b].end] }

// mark marks states, none of which may be marked already.
func (p *partition) mark(states []int32) {
	for _, q := range states {
		b := &p.blocks[p.blockOf[q]]
		if b.end-b.start == 1 {
			continue
		}
		if b.unmarked == b.start {
			p.touched = append(p.touched, p.blockOf[q])
		}
		from := p.position[q]
		displaced := p.order[b.unmarked]
		p.order[from] = displaced
		p.position[displaced] = from
		p.order[b.unmarked] = q
		p.position[q] = b.unmarked
		b.unmarked++
	}
}

// split separates marked from unmarked states, and clears the marks. Of the two
// halves of a block, the smaller gets a new number.
func (p *partition) split() {
	for _, number := range p.touched {
		b := p.blocks[number]
		smaller := block{b.start, b.start, b.unmarked}
		larger := block{b.unmarked, b.unmarked, b.end}
		if b.unmarked-b.start > b.end-b.unmarked {
			smaller, larger = larger, smaller
		}
		p.blocks[number] = larger
		if smaller.start == smaller.end {
			continue
		}
		for _, q := range p.order[smaller.start:smaller.end] {
			p.blockOf[q] = int32(len(p.blocks))
		}
		p.blocks = append(p.blocks, smaller)
	}
	p.touched = p.touched[:0]
}
