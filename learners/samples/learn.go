package samples

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/statistical"
)

// A Result is what a [Set] carries about its machine.
type Result struct {
	// Machine is a semiautomaton on the states that the pairs name. A transition
	// that is unresolved is missing.
	Machine *automata.Machine
	// Support[q][a] is the number of words checked that no other path explains.
	Support [][]int
	// Checked is the number of words against which the result was checked, and
	// Unexplained the number of those that it cannot lead to their states.
	Checked, Unexplained int
	// Doubts says in sentences what is unresolved, and why.
	Doubts []string
}

// A sample is the end of a word, last symbol first, and its state.
type sample struct {
	end   []uint16
	state int32
}

// A fit is a guess at the machine, and the data.
type fit struct {
	n, s    int
	samples []sample
	phi     []float64 // each state's share of the pairs
	weight  []float64 // how many pairs each sample of a state stands for
	next    []int32
}

// Learn finds the most likely machine. It fails, and names the cause, if the words
// are too short, plainly not uniform, or contradict each other.
func (s *Set) Learn(ctx context.Context) (*Result, error) {
	if s.pairs == 0 {
		return nil, errors.New("there are no pairs")
	}
	f, table, err := s.prepare()
	if err != nil {
		return nil, err
	}
	if err := f.guess(ctx); err != nil {
		return nil, err
	}
	check, err := f.repair(ctx)
	if err != nil {
		return nil, err
	}
	return f.judge(table, check)
}

// prepare sorts the names, and keeps of each word the end that comes after the
// walk has had time to leave its transient states.
func (s *Set) prepare() (*fit, automata.Table, error) {
	stateOrder, stateNames := s.states.order()
	symbolOrder, symbolNames := s.symbols.order()
	f := &fit{n: len(stateNames), s: len(symbolNames)}
	alphabet, err := automata.NewAlphabet(symbolNames...)
	table := automata.Table{Alphabet: alphabet, States: f.n, Names: stateNames}
	if err = errors.Join(err, s.checkRepeats()); err != nil {
		return nil, table, err
	}
	rank := make([]uint16, f.s)
	for i, a := range symbolOrder {
		rank[a] = uint16(i)
	}
	shortest, usable := 2*statistical.Depth(f.n, max(f.s, 2))+6, 0.0
	for q, number := range stateOrder {
		g, before := s.groups[number], len(f.samples)
		for _, w := range g.words {
			if w.length >= shortest {
				end := make([]uint16, min(window, w.length*3/5))
				for i := range end {
					end[i] = rank[w.end[i]]
				}
				f.samples = append(f.samples, sample{end, int32(q)})
			}
		}
		weight := float64(g.count) / float64(len(g.words))
		f.weight, f.phi = append(f.weight, weight), append(f.phi, weight*float64(len(f.samples)-before))
		usable += f.phi[q]
	}
	if usable < float64(s.pairs)/4 {
		return nil, table, fmt.Errorf("the words are too short: %d states need at least %d symbols for the walk to forget its start, and %.0f%% of the words have fewer",
			f.n, shortest, 100-100*usable/float64(s.pairs))
	}
	for q := range f.phi {
		f.phi[q] /= usable
	}
	return f, table, s.checkUniform()
}

const (
	// minEvidence, in nats, is added to the logarithm of the number of transitions
	// that could have been chosen.
	minEvidence = 10
	// strayShare of the words may be unexplained for no reason, as they were still
	// in a transient state when their end began.
	strayShare = 0.001
	// Past hopelessShare of unexplained words, nothing in the guess is trusted.
	hopelessShare = 0.05
)

// judge keeps the transitions that the words carry.
func (f *fit) judge(table automata.Table, c *check) (*Result, error) {
	r := &Result{Checked: len(f.samples), Unexplained: len(c.unexplained)}
	share := c.unexplainedWeight / c.totalWeight
	anchored := f.anchored(c)
	hidden := f.unsynchronised(table)
	needed := math.Log(float64(f.n*f.n*f.s)) + minEvidence
	var missing, rotating int
	excused := strayShare
	for q := range f.n {
		r.Support = append(r.Support, make([]int, f.s))
		for a := range f.s {
			t, to := c.transitions[q*f.s+a], int(f.next[q*f.s+a])
			r.Support[q][a] = t.dependents
			carried := t.evidence >= needed && len(t.alternatives) == 1 && t.rival < float64(t.dependents)/5 &&
				40*t.endings >= t.dependents && anchored[q] && anchored[to] ||
				f.n == 1 && t.dependents >= minEvidence
			if hidden[q] {
				rotating++
			}
			if !carried || hidden[q] || share > hopelessShare {
				to, missing, excused = automata.None, missing+1, excused+2*window*f.phi[q]/float64(f.s)
			}
			table.Next = append(table.Next, to)
		}
	}
	switch {
	case share > hopelessShare:
		r.Doubts = append(r.Doubts, fmt.Sprintf("the best machine found leaves %.0f%% of the words unexplained: the pairs are too few for %d states, or they contradict each other", 100*share, f.n))
	case share > excused && r.Unexplained > 2:
		return nil, fmt.Errorf("the pairs contradict each other: %d of the %d words checked do not fit the machine that the others agree on", r.Unexplained, r.Checked)
	case rotating > 0:
		r.Doubts = append(r.Doubts, fmt.Sprintf("%d transitions are among states that no word merges, as in a permutation automaton, so the ends of words cannot tell them", rotating))
	case missing > 0:
		r.Doubts = append(r.Doubts, fmt.Sprintf("too few words depend on %d transitions: more pairs may settle them", missing))
	}
	var err error
	r.Machine, err = automata.NewSemiautomaton(table)
	return r, err
}

// anchored marks the states that the guess uses under their own names: the words
// that end in them are explained, and come as often as the guess predicts.
func (f *fit) anchored(c *check) []bool {
	inflow, anchored := make([]float64, f.n), make([]bool, f.n)
	for i, to := range f.next {
		inflow[to] += f.phi[i/f.s] / float64(f.s)
	}
	for q, phi := range f.phi {
		predicted, observed := inflow[q]*c.totalWeight, phi*c.totalWeight
		anchored[q] = c.passed[q] >= 2 && !c.confused(q) && math.Abs(predicted-observed) <= 4*math.Sqrt(predicted+observed)+observed/20
	}
	return anchored
}

// unsynchronised marks the closed components of the guess in which a long random
// word leaves several states apart. Such a component may differ from the truth by
// a permutation that no end of a word reveals.
func (f *fit) unsynchronised(table automata.Table) []bool {
	hidden := make([]bool, f.n)
	for _, to := range f.next {
		table.Next = append(table.Next, int(to))
	}
	m, err := automata.NewSemiautomaton(table)
	if err != nil {
		return hidden // the names are at fault, which judge reports
	}
	rng := rand.New(rand.NewPCG(0, 0))
	for _, component := range m.ClosedComponents() {
		image := slices.Clone(component)
		for step := 0; step < 1000+50*f.n && len(image) > 1; step++ {
			a := rng.IntN(f.s)
			for i, q := range image {
				image[i] = m.Next(q, a)
			}
			if step%16 == 0 {
				slices.Sort(image)
				image = slices.Compact(image)
			}
		}
		for _, q := range component {
			hidden[q] = len(image) > 1
		}
	}
	return hidden
}
