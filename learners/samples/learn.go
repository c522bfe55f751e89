package samples

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/statistical"
)

// A Result is what a [Set] carries about its machine.
type Result struct {
	// Machine is a semiautomaton on the states that the pairs name. A transition
	// that is unresolved is missing.
	Machine *automata.Machine
	// Support[q][a] is the number of words checked that no other path explains. After
	// merging, it is the number of distinct words that end with the transition.
	Support [][]int
	// Checked is the number of words against which the result was checked, and
	// Unexplained the number of those that it cannot lead to their states.
	Checked, Unexplained int
	// PeriodsRuledOut is the largest k such that the lengths of the words would show any
	// period up to k. Words of k consecutive lengths give k. At 1 there is a doubt, unless
	// the pairs prove every transition.
	PeriodsRuledOut int
	// MergedBecause says why the pairs were learned by merging states. It is empty if enough
	// words were long, and they were uniform.
	MergedBecause string
	// Doubts says in sentences what is unresolved or uncertain, and why.
	Doubts []string
}

// A sample is what is used of a word, and its state.
type sample struct {
	head   []uint16 // its first symbols, none of which is in end
	end    []uint16 // last symbol first
	length int
	state  int32
	weight float64 // how many pairs it stands for
}

// A fit is a guess at the machine, and the data.
type fit struct {
	n, s     int
	samples  []sample
	lengths  map[int]int // how many samples have each length
	spacings []spacing   // by state
	phases   int         // a word's phase is its length modulo this
	pairs    float64     // how many pairs the samples stand for
	phi      []float64   // each state's share of those
	weight   []float64   // how many pairs were added for each sample of a state
	next     []int32
}

// A naming gives the states and symbols of a [Set] their places in the result.
type naming struct {
	table         automata.Table // without transitions
	state, symbol []int          // by their numbers in the set
}

// minLongShare of the pairs must be long enough, or they are learned by merging.
const minLongShare = 0.25

// minLength is the length from which a word counts as long. On a random DFA a walk takes about
// log_s n symbols to mix, and as many to synchronise. The margin is for small machines.
func minLength(n, s int) int {
	const margin = 6
	return 2*logStates(n, s) + margin
}

// logStates is ⌈log_s n⌉, where one symbol counts as two.
func logStates(n, s int) int { return statistical.Depth(n, max(s, 2)) }

// Learn finds the most likely machine. It fails, and names the cause, if the pairs
// contradict each other.
func (s *Set) Learn(ctx context.Context) (*Result, error) {
	if s.pairs == 0 {
		return nil, errors.New("there are no pairs")
	}
	if err := s.checkRepeats(); err != nil {
		return nil, err
	}
	names, err := s.naming()
	if err != nil {
		return nil, err
	}
	n := names.table.States
	shortest := minLength(n, len(names.symbol))
	f := s.longWords(names, shortest)
	if long := f.pairs / float64(s.pairs); long < minLongShare {
		return s.merge(ctx, names, nil, fmt.Sprintf("the words are too short: a walk on these states needs "+
			"%d symbols to forget its start, and %.0f%% of the words have fewer", shortest, 100-100*long))
	}
	if err := s.strayRow(); err != nil {
		return nil, err
	}
	if cause := s.bias(); cause != "" {
		return s.merge(ctx, names, f, cause)
	}
	short, err := newClosure(names, s.whole.upTo(shortWord))
	if err != nil {
		return nil, err
	}
	f.phases = f.findPhases()
	f.weigh()
	c, err := f.search(ctx)
	if err != nil {
		return nil, err
	}
	return f.judge(names.table, c, short.proved())
}

func (s *Set) naming() (naming, error) {
	var (
		names   naming
		symbols []string
		err     error
	)
	names.state, names.table.Names = s.states.order()
	names.table.States = len(names.state)
	names.symbol, symbols = s.symbols.order()
	names.table.Alphabet, err = automata.NewAlphabet(symbols...)
	return names, err
}

// endLength is how many of a word's last symbols are used. Its first two fifths are left for the
// walk to leave its transient states.
func endLength(length int) int { return min(window, length*3/5) }

// longWords takes the words of at least the given length.
func (s *Set) longWords(names naming, shortest int) *fit {
	n := names.table.States
	ends := make([][window]uint16, s.keptWords())
	f := &fit{
		samples:  make([]sample, 0, len(ends)),
		n:        n,
		s:        len(names.symbol),
		lengths:  map[int]int{},
		spacings: make([]spacing, n),
		weight:   make([]float64, n),
	}
	for q, name := range names.table.Names {
		g := s.groups[s.states.index[name]]
		f.weight[q] = float64(g.count) / float64(len(g.words))
		for i := range g.words {
			w := &g.words[i]
			if w.length < shortest {
				continue
			}
			end := ends[len(f.samples)][:endLength(w.length)]
			for k := range end {
				end[k] = uint16(names.symbol[w.end[k]])
			}
			head := w.head[:min(headSymbols, w.length-len(end))]
			f.samples = append(f.samples, sample{head, end, w.length, int32(q), f.weight[q]})
			f.lengths[w.length]++
			f.spacings[q].add(w.length)
			f.pairs += f.weight[q]
		}
	}
	return f
}

// weigh finds φ. It first gives all phases the same weight, as they have in the long run.
func (f *fit) weigh() {
	pairs := make([]float64, f.phases)
	for _, w := range f.samples {
		pairs[w.length%f.phases] += w.weight
	}
	f.phi = make([]float64, f.n)
	for i := range f.samples {
		w := &f.samples[i]
		w.weight *= f.pairs / float64(f.phases) / pairs[w.length%f.phases]
		f.phi[w.state] += w.weight / f.pairs
	}
}

// search guesses from one view of the words after another, and keeps the guess that resolves
// the most once it is repaired. It stops when only more pairs could do better.
func (f *fit) search(ctx context.Context) (*check, error) {
	var best *check
	for _, v := range f.views() {
		if err := f.guess(ctx, v); err != nil {
			return nil, err
		}
		c, err := f.repair(ctx, best)
		if err != nil {
			return nil, err
		}
		if c == best {
			continue
		}
		f.next = c.next
		c.verdicts = f.verdicts(c)
		if best == nil || c.isBetterThan(best) {
			best = c
		}
		onlyLacksPairs := best.count(resolved)+best.count(tooFew) == len(best.verdicts)
		if onlyLacksPairs && f.unresolvedShare(best) <= strayShare {
			break
		}
	}
	return best, nil
}

// isBetterThan reports whether c resolves more transitions, or as many and explains more words.
func (c *check) isBetterThan(other *check) bool {
	return cmp.Or(c.count(resolved)-other.count(resolved), len(other.unexplained)-len(c.unexplained)) > 0
}

// unresolvedShare is the share of the pairs that end with an unresolved transition.
func (f *fit) unresolvedShare(c *check) (share float64) {
	for i, v := range c.verdicts {
		if v != resolved {
			share += f.phi[i/f.s] / float64(f.s)
		}
	}
	return share
}
