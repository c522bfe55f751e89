package formats

import (
	"context"
	"encoding/binary"
	"fmt"
	"regexp/syntax"
	"slices"

	"github.com/nerode/nerode/automata"
)

// edgeOfText is what package syntax takes for the character before a text, and after it.
const edgeOfText = -1

// A position is a state of a pattern's DFA. Anchors and word boundaries depend on the
// characters on both sides, so empty moves are followed only once the next is known.
type position struct {
	threads []uint32 // the instructions that follow those which took the last character
	last    rune     // that character, or one that anchors cannot tell from it
}

// A matcher runs a pattern's program on sets of threads, and counts its steps.
type matcher struct {
	*syntax.Prog
	steps   int
	visited []int // for each instruction, the number of the last closure that had it
	round   int
	stack   []uint32
	waiting []*syntax.Inst
}

// regexDFA returns the minimal DFA of a pattern. It works on one symbol of each group that
// the pattern cannot tell apart, so that a large alphabet costs little.
func regexDFA(ctx context.Context, tree *syntax.Regexp, alphabet automata.Alphabet) (*automata.Machine, error) {
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	m := &matcher{Prog: program, visited: make([]int, len(program.Inst))}
	representatives, groupOf, err := m.groups(ctx, alphabet)
	if err != nil {
		return nil, err
	}
	subsets, err := m.subsets(ctx, representatives)
	if err != nil {
		return nil, err
	}
	minimal, err := automata.Minimize(ctx, subsets)
	if err != nil {
		return nil, err
	}
	grouped := minimal.(*automata.Machine)
	if err := checkTable(grouped.Size(), alphabet.Len()); err != nil {
		return nil, err
	}
	t := automata.Table{Alphabet: alphabet, States: grouped.Size(), Start: grouped.Start()}
	accepting := make([]bool, t.States)
	for q := range t.States {
		accepting[q] = grouped.Accepts(q)
		for _, group := range groupOf {
			t.Next = append(t.Next, grouped.Next(q, group))
		}
	}
	return automata.NewDFA(t, accepting)
}

func (m *matcher) checkLimit(ctx context.Context) error {
	if m.steps > maxRegexSteps {
		return fmt.Errorf("the pattern's DFA passes the limit of %d steps to build", maxRegexSteps)
	}
	return ctx.Err()
}

// groups returns the name of the first symbol of each group, and the group of each symbol.
func (m *matcher) groups(ctx context.Context, alphabet automata.Alphabet) ([]string, []int, error) {
	var (
		representatives []string
		groupOf         []int
		key             []byte
	)
	numbers := map[string]int{}
	for _, name := range alphabet.Names() {
		key = key[:0]
		for _, r := range name {
			key = append(key, byte(anchorClass(r)))
			for i := range m.Inst {
				if takes(&m.Inst[i], r) {
					key = binary.AppendUvarint(key, uint64(i)+1)
				}
			}
			key = append(key, 0)
			m.steps += len(m.Inst)
			if err := m.checkLimit(ctx); err != nil {
				return nil, nil, err
			}
		}
		group, known := numbers[string(key)]
		if !known {
			group = len(representatives)
			numbers[string(key)] = group
			representatives = append(representatives, name)
		}
		groupOf = append(groupOf, group)
	}
	return representatives, groupOf, nil
}

// subsets is the subset construction over the symbols with these names.
func (m *matcher) subsets(ctx context.Context, names []string) (*automata.Machine, error) {
	alphabet, err := automata.NewAlphabet(names...)
	if err != nil {
		return nil, err
	}
	var (
		positions []position
		key       []byte
		next      []int
		accepting []bool
	)
	numbers := map[string]int{}
	number := func(p position) int {
		key = append(key[:0], byte(p.last))
		for _, thread := range p.threads {
			key = binary.AppendUvarint(key, uint64(thread))
		}
		q, known := numbers[string(key)]
		if !known {
			q = len(positions)
			numbers[string(key)] = q
			positions = append(positions, p)
		}
		return q
	}
	number(position{[]uint32{uint32(m.Start)}, edgeOfText})
	for q := 0; q < len(positions); q++ {
		if len(positions) > maxRegexStates {
			return nil, fmt.Errorf("the pattern's DFA passes the limit of %d states", maxRegexStates)
		}
		accepting = append(accepting, m.accepts(positions[q]))
		for _, name := range names {
			p := positions[q]
			for _, r := range name {
				p = m.step(p, r)
				if err := m.checkLimit(ctx); err != nil {
					return nil, err
				}
			}
			next = append(next, number(p))
		}
	}
	return automata.NewDFA(automata.Table{Alphabet: alphabet, States: len(positions), Next: next}, accepting)
}

func (m *matcher) accepts(p position) bool {
	return slices.ContainsFunc(m.closure(p, edgeOfText), func(i *syntax.Inst) bool { return i.Op == syntax.InstMatch })
}

func (m *matcher) step(p position, r rune) position {
	const overhead = 8 // what a transition costs beside its closure, in visits of an instruction
	m.steps += overhead
	var threads []uint32
	for _, inst := range m.closure(p, r) {
		if takes(inst, r) {
			threads = append(threads, inst.Out)
		}
	}
	slices.Sort(threads)
	return position{slices.Compact(threads), anchorClass(r)}
}

// closure follows the empty moves that are open before a character. It returns the
// instructions at which they end, which stay valid until its next call.
func (m *matcher) closure(p position, next rune) []*syntax.Inst {
	m.round++
	m.waiting = m.waiting[:0]
	m.stack = append(m.stack[:0], p.threads...)
	for len(m.stack) > 0 {
		m.steps++
		i := m.stack[len(m.stack)-1]
		m.stack = m.stack[:len(m.stack)-1]
		if m.visited[i] == m.round {
			continue
		}
		m.visited[i] = m.round
		switch inst := &m.Inst[i]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			m.stack = append(m.stack, inst.Arg, inst.Out)
		case syntax.InstNop, syntax.InstCapture:
			m.stack = append(m.stack, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^syntax.EmptyOpContext(p.last, next) == 0 {
				m.stack = append(m.stack, inst.Out)
			}
		default:
			m.waiting = append(m.waiting, inst)
		}
	}
	return m.waiting
}

func takes(inst *syntax.Inst, r rune) bool {
	switch inst.Op {
	case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
		return inst.MatchRune(r)
	}
	return false
}

// anchorClass returns one character for all those that anchors and word boundaries treat alike.
func anchorClass(r rune) rune {
	switch {
	case r == '\n':
		return '\n'
	case syntax.IsWordChar(r):
		return 'a'
	}
	return ' '
}
