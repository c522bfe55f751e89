package props_test

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A treeNode is a node of a prefix tree. In a Mealy machine's, it has an output for each
// child. Otherwise it may have one of its own, under the key ownOutput.
type treeNode struct {
	prefix   automata.Word
	children map[int]*treeNode
	outputs  map[int]string
	number   int // in the order in which the sample makes the nodes
}

const ownOutput = -1

func newTreeNode(prefix automata.Word) *treeNode {
	return &treeNode{prefix: prefix, children: map[int]*treeNode{}, outputs: map[int]string{}}
}

func shorterFirst(a, b *treeNode) int {
	return cmp.Or(cmp.Compare(len(a.prefix), len(b.prefix)), slices.Compare(a.prefix, b.prefix))
}

// prefixTree returns the nodes by their numbers.
func prefixTree(s learners.Sample) []*treeNode {
	nodes := []*treeNode{newTreeNode(nil)}
	for i, w := range s.Words {
		n := nodes[0]
		for j, symbol := range w {
			if n.children[symbol] == nil {
				n.children[symbol] = newTreeNode(w[:j+1])
				n.children[symbol].number = len(nodes)
				nodes = append(nodes, n.children[symbol])
			}
			if s.Kind == automata.Mealy {
				n.outputs[symbol] = s.Values[i].Outputs()[j]
			}
			n = n.children[symbol]
		}
		switch s.Kind {
		case automata.DFA:
			n.outputs[ownOutput] = strconv.FormatBool(s.Values[i].Accepted())
		case automata.Moore:
			n.outputs[ownOutput] = s.Values[i].Output()
		}
	}
	return nodes
}

// machineOf returns the machine with these states, of which the first is the start. A
// transition to any other node is missing.
func machineOf(s learners.Sample, states []*treeNode) (*automata.Machine, error) {
	table := automata.Table{Alphabet: s.Alphabet, States: len(states)}
	var (
		accepting       []bool
		labels, outputs []string
	)
	for _, n := range states {
		accepting = append(accepting, n.outputs[ownOutput] == "true")
		labels = append(labels, n.outputs[ownOutput])
		for symbol := range s.Alphabet.Len() {
			table.Next = append(table.Next, slices.Index(states, n.children[symbol]))
			outputs = append(outputs, n.outputs[symbol])
		}
	}
	switch s.Kind {
	case automata.DFA:
		return automata.NewDFA(table, accepting)
	case automata.Moore:
		return automata.NewMoore(table, labels)
	}
	return automata.NewMealy(table, outputs)
}

// A partition of a prefix tree's nodes maps each to the first of its block.
type partition map[*treeNode]*treeNode

// join returns the partition in which two blocks are one, and so are all that must then be
// for the quotient to be deterministic.
func (p partition) join(nodes []*treeNode, a, b *treeNode) partition {
	type edge struct {
		from   *treeNode
		symbol int
	}
	p = maps.Clone(p)
	for a != nil {
		first, second := p[a], p[b]
		if shorterFirst(second, first) < 0 {
			first, second = second, first
		}
		for n, block := range p {
			if block == second {
				p[n] = first
			}
		}
		a = nil
		targets := map[edge]*treeNode{}
		for _, n := range nodes {
			for symbol, child := range n.children {
				if other := targets[edge{p[n], symbol}]; other != nil && p[other] != p[child] {
					a, b = other, child
				}
				targets[edge{p[n], symbol}] = child
			}
		}
	}
	return p
}

func (p partition) quotient(s learners.Sample, nodes []*treeNode) *automata.Machine {
	var states []*treeNode
	blocks := map[*treeNode]*treeNode{}
	for _, n := range nodes {
		if p[n] == n {
			blocks[n] = newTreeNode(n.prefix)
			states = append(states, blocks[n])
		}
	}
	for _, n := range nodes {
		maps.Copy(blocks[p[n]].outputs, n.outputs)
		for symbol, child := range n.children {
			blocks[p[n]].children[symbol] = blocks[p[child]]
		}
	}
	return must(machineOf(s, states))
}

// textbookRPNI tries each node of the prefix tree in each earlier block, and keeps the first
// quotient that gives every word of the sample its value. Oncina and García's tree has only
// the accepted words.
func textbookRPNI(s learners.Sample, onlyAccepted bool) *automata.Machine {
	inTree := learners.Sample{Kind: s.Kind}
	for i, w := range s.Words {
		if !onlyAccepted || s.Values[i].Accepted() {
			inTree.Words = append(inTree.Words, w)
			inTree.Values = append(inTree.Values, s.Values[i])
		}
	}
	nodes := slices.SortedFunc(slices.Values(prefixTree(inTree)), shorterFirst)
	p := partition{}
	for _, n := range nodes {
		p[n] = n
	}
	for i, n := range nodes {
		for _, earlier := range nodes[:i] {
			if p[n] != n || p[earlier] != earlier {
				continue
			}
			if joined := p.join(nodes, earlier, n); agrees(joined.quotient(s, nodes), s) {
				p = joined
			}
		}
	}
	return p.quotient(s, nodes)
}

func agrees(m *automata.Machine, s learners.Sample) bool {
	return slices.EqualFunc(s.Words, s.Values, func(w automata.Word, v automata.Value) bool {
		return must(m.Value(w)).Equal(v)
	})
}

// A folding is RPNI as libraries write it: it folds blue nodes into red ones, in place.
type folding struct {
	fault fault
	red   []*treeNode
	undo  []func()
}

// A blueEdge leads from a red node to one that is not.
type blueEdge struct {
	from   *treeNode
	symbol int
}

func (e blueEdge) node() *treeNode { return e.from.children[e.symbol] }

func redBlue(f fault) learners.PassiveLearner {
	return func(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
		l := &folding{fault: f, red: prefixTree(misread(f, s))[:1]}
		for blue := l.blue(l.red); len(blue) > 0 && ctx.Err() == nil; {
			if f == "blue nodes follow the sample" {
				slices.SortFunc(blue, func(a, b blueEdge) int { return cmp.Compare(a.node().number, b.node().number) })
			}
			merged := l.merge(blue[0])
			if !merged {
				l.red = append(l.red, blue[0].node())
			}
			switch {
			case f != "blue set is stale":
				blue = l.blue(l.red)
			case merged: // the fold may have given red nodes new children
				blue = blue[1:]
			default:
				blue = append(blue[1:], l.blue(l.red[len(l.red)-1:])...)
			}
		}
		if f == "duplicates decide the unknown" {
			l.guessCommonest(s.Values)
		}
		return machineOf(s, l.red)
	}
}

// misread spoils the sample for the faults that lie in reading it.
func misread(f fault, s learners.Sample) learners.Sample {
	read := learners.Sample{Kind: s.Kind}
	for i, w := range s.Words {
		switch {
		case f == "empty word is skipped" && len(w) == 0:
			continue
		case f == "a depth fits in a byte" && len(w) > 255:
			w = w[:uint8(len(w))]
		}
		read.Words = append(read.Words, w)
		read.Values = append(read.Values, s.Values[i])
	}
	if f == "sample is assumed to have a word" {
		_ = s.Words[0]
	}
	if f == "sample is assumed to have an accepted word" && len(s.Words) > 0 {
		_ = s.Words[slices.IndexFunc(s.Values, automata.Value.Accepted)]
	}
	return read
}

// guessCommonest gives the verdict of most words to each state that has none.
func (l *folding) guessCommonest(values []automata.Value) {
	rejected := slices.DeleteFunc(slices.Clone(values), automata.Value.Accepted)
	commonest := strconv.FormatBool(2*len(rejected) < len(values))
	for _, n := range l.red {
		n.outputs[ownOutput] = cmp.Or(n.outputs[ownOutput], commonest)
	}
}

func (l *folding) blue(parents []*treeNode) (edges []blueEdge) {
	for _, n := range parents {
		for symbol, child := range n.children {
			if !slices.Contains(l.red, child) {
				edges = append(edges, blueEdge{n, symbol})
			}
		}
	}
	slices.SortFunc(edges, func(a, b blueEdge) int { return shorterFirst(a.node(), b.node()) })
	if l.fault == "deepest blue node goes first" {
		slices.Reverse(edges)
	}
	return edges
}

// merge folds a blue node into the first red one that takes it.
func (l *folding) merge(e blueEdge) bool {
	blue := e.node()
	for _, red := range l.red {
		l.undo = nil
		e.from.children[e.symbol] = red
		if l.fault == "fold comes before the redirection" {
			e.from.children[e.symbol] = blue
		}
		if l.fold(red, blue, 0) {
			e.from.children[e.symbol] = red
			return true
		}
		for _, undo := range slices.Backward(l.undo) {
			undo()
		}
	}
	e.from.children[e.symbol] = blue
	return false
}

func (l *folding) fold(red, blue *treeNode, depth int) bool {
	for key, output := range blue.outputs {
		old, known := red.outputs[key]
		switch {
		case !known && l.fault == "fold forgets labels":
		case !known:
			red.outputs[key] = output
			l.undo = append(l.undo, func() { delete(red.outputs, key) })
		case old == output:
		case l.fault == "fold overwrites labels" && depth > 1,
			l.fault == "first output is not compared" && red == l.red[0] && depth > 0:
			red.outputs[key] = output
			l.undo = append(l.undo, func() { red.outputs[key] = old })
		default:
			return false
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(blue.children)) {
		if next := red.children[symbol]; next == nil {
			red.children[symbol] = blue.children[symbol]
			l.undo = append(l.undo, func() { delete(red.children, symbol) })
		} else if !l.fold(next, blue.children[symbol], depth+1) {
			return false
		}
	}
	return true
}
