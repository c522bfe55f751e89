package samples

import (
	"context"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/merging"
)

const (
	// minWitnesses distinct words must end with a transition that the pairs do not prove.
	minWitnesses = 8
	// Evidence-driven merging gets the shortest words, up to maxMergedSymbols in all, since
	// its time on a sparse sample grows as their square. The others test its result.
	maxMergedSymbols = 1 << 17
)

// merge learns the pairs as a Moore sample. The merges that the names force prove some
// transitions, and the rest are taken from a guess, as far as words witness them. Long holds
// the long words, or is nil if they are too few.
func (s *Set) merge(ctx context.Context, names naming, long *fit, cause string) (*Result, error) {
	c, err := newClosure(names, s.whole.pairs)
	if err != nil {
		return nil, err
	}
	table := names.table
	symbols := table.Alphabet.Len()
	table.Next = c.proved()
	support := c.endings(s.whole.pairs)
	r := &Result{Checked: len(s.whole.pairs), PeriodsRuledOut: periodsRuledOut(s.lengths), MergedBecause: cause}
	if countMissing(table.Next) > 0 {
		guess, err := s.guessMachine(ctx, names, long)
		if err != nil {
			return nil, err
		}
		if guess != nil {
			s.adoptWitnessed(guess, names, table.Next, support)
		}
		if r.PeriodsRuledOut == 1 {
			r.Doubts = append(r.Doubts, periodDoubt(s.lengths))
		}
	}
	if missing := countMissing(table.Next); missing > 0 {
		r.Doubts = append(r.Doubts, fmt.Sprintf("%s; merging states finds too few words that witness %d transitions: "+
			"short words of every length, or long uniform ones, may settle them", cause, missing))
	}
	if s.whole.dropped && len(r.Doubts) > 0 {
		r.Doubts = append(r.Doubts, fmt.Sprintf("only %d distinct words were used, as the rest pass the limit of "+
			"%d symbols in all", r.Checked, maxWholeSymbols))
	}
	for q := range table.States {
		r.Support = append(r.Support, support[q*symbols:(q+1)*symbols])
	}
	r.Machine, err = automata.NewSemiautomaton(table)
	return r, err
}

func countMissing(next []int) (missing int) {
	for _, to := range next {
		if to == automata.None {
			missing++
		}
	}
	return missing
}

// guessMachine returns a small machine that agrees with the pairs, or nil. Its symbols are numbered
// as in the set. Suffixes come first, since long words have few prefixes in common, and so give
// merging little evidence.
func (s *Set) guessMachine(ctx context.Context, names naming, long *fit) (*automata.Machine, error) {
	if long != nil {
		m, err := s.guessFromSuffixes(ctx, names, long)
		if err != nil || m != nil {
			return m, err
		}
	}
	merged, err := s.mergeByEvidence(ctx)
	if err != nil || len(merged.Doubts) > 0 {
		return nil, err
	}
	return merged.Machine, nil
}

// guessFromSuffixes guesses and repairs as for uniform words. The counts of biased words cannot
// judge the result, so it returns it only if, from some state, each whole word leads to its state.
func (s *Set) guessFromSuffixes(ctx context.Context, names naming, f *fit) (*automata.Machine, error) {
	f.phases = f.findPhases()
	f.weigh()
	for _, v := range f.views() {
		if err := f.guess(ctx, v); err != nil {
			return nil, err
		}
		c, err := f.repair(ctx, nil)
		if err != nil {
			return nil, err
		}
		table := automata.Table{States: f.n}
		for row := range slices.Chunk(c.next, f.s) {
			for _, a := range names.symbol {
				table.Next = append(table.Next, int(row[a]))
			}
		}
		table.Start = s.findStart(names, table.Next)
		if table.Start == automata.None {
			continue
		}
		table.Alphabet, err = automata.NewAlphabet(s.symbols.list...)
		if err != nil {
			return nil, err
		}
		return automata.NewMoore(table, names.table.Names)
	}
	return nil, nil
}

// findStart returns a state from which these transitions lead each whole word to its state, or None.
func (s *Set) findStart(names naming, next []int) int {
	for start := range names.table.States {
		goesAstray := func(p pair) bool {
			q := start
			for _, a := range p.word {
				q = next[q*len(names.symbol)+int(a)]
			}
			return q != names.state[p.state]
		}
		if !slices.ContainsFunc(s.whole.pairs, goesAstray) {
			return start
		}
	}
	return automata.None
}

// mergeByEvidence returns a Moore machine whose outputs are the names of the states. Its
// symbols are numbered as in the set.
func (s *Set) mergeByEvidence(ctx context.Context) (*merging.Result, error) {
	tree, err := merging.NewTree(automata.Moore)
	if err != nil {
		return nil, err
	}
	tree.Declare(s.symbols.list...)
	pairs := slices.Clone(s.whole.pairs)
	slices.SortStableFunc(pairs, func(p, q pair) int { return len(p.word) - len(q.word) })
	var symbols []string
	room := maxMergedSymbols
	for i, p := range pairs {
		room -= len(p.word)
		if room < 0 {
			break
		}
		symbols = symbols[:0]
		for _, a := range p.word {
			symbols = append(symbols, s.symbols.list[a])
		}
		if err := tree.Add(symbols, automata.MooreValue(s.states.list[p.state]), i+1); err != nil {
			return nil, err
		}
	}
	return tree.Learn(ctx, merging.Options{})
}

// adoptWitnessed fills in the missing transitions of m that have enough witnesses. It takes
// none unless the states of m and the names of the pairs match one to one.
//
// A witness ends with the transition, and without its last symbol has a length at which the
// pairs show the source. At another length the target may be in a state that no pair names.
// If the lengths rule out no period there are no such words, and any ending counts.
func (s *Set) adoptWitnessed(m *automata.Machine, names naming, next, support []int) {
	type stateAtLength struct{ state, length int }
	type ending struct {
		source stateAtLength
		symbol uint16
	}
	seen := map[stateAtLength]bool{}
	endings := map[ending]int{}
	named := slices.Repeat([]int{automata.None}, m.Size())
	holder := slices.Repeat([]int{automata.None}, names.table.States)
	for _, p := range s.whole.pairs {
		source := automata.None
		q := m.Start()
		for _, a := range p.word {
			if q != automata.None {
				source = q
				q = m.Next(q, int(a))
			}
		}
		if q == automata.None {
			continue
		}
		if last := len(p.word) - 1; last >= 0 {
			endings[ending{stateAtLength{source, last}, p.word[last]}]++
		}
		state := names.state[p.state]
		if holder[state] != automata.None && holder[state] != q || named[q] != automata.None && named[q] != state {
			return
		}
		holder[state] = q
		named[q] = state
		seen[stateAtLength{q, len(p.word)}] = true
	}
	anyLength := periodsRuledOut(s.lengths) == 1
	witnesses := make([]int, len(next))
	targets := make([]int, len(next))
	for e, words := range endings {
		q := e.source.state
		if seen[e.source] || anyLength && named[q] != automata.None {
			transition := named[q]*len(names.symbol) + names.symbol[e.symbol]
			witnesses[transition] += words
			targets[transition] = named[m.Next(q, int(e.symbol))]
		}
	}
	for i, words := range witnesses {
		support[i] = max(support[i], words)
		if next[i] == automata.None && words >= minWitnesses {
			next[i] = targets[i]
		}
	}
}
