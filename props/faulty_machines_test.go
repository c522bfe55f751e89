package props_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/internal/model"
)

// A fault is one deliberate mistake in an otherwise plain and correct algorithm.
type fault string

// A plainTable is L* as textbooks give it, one word at a time. With suffixes set it
// analyses counterexamples as Rivest and Schapire do, and otherwise as Angluin does.
type plainTable struct {
	fault
	suffixes bool
	ctx      context.Context
	teacher  learners.Teacher
	learners.Problem
	rows, columns []automata.Word
	access        []automata.Word
	stateOf       map[string]int // by row
	known         map[string]automata.Value
	last          automata.Value
	lookups       int // since the last question
	err           error
}

func plainLearner(f fault, suffixes bool) learners.Learner {
	return func(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
		t := &plainTable{
			fault: f, suffixes: suffixes, ctx: ctx, teacher: teacher, Problem: teacher.Problem(),
			rows: []automata.Word{{}}, columns: []automata.Word{{}}, known: map[string]automata.Value{},
		}
		for a := 0; a < t.Alphabet.Len() && t.Kind == automata.Mealy; a++ {
			t.columns = append(t.columns, automata.Word{a})
		}
		return t.learn()
	}
}

func (f fault) wordKey(w automata.Word) string {
	key := make([]rune, len(w))
	for i, symbol := range w {
		key[i] = rune(symbol)
		if f == "a symbol fits in a byte" {
			key[i] = rune(byte(symbol))
		}
	}
	return string(key)
}

// maxLookups is more than a right table needs between two questions. A faulty one that gets there is
// in a loop, and from then on hangs by waiting, which lets a test's clock move.
const maxLookups = 500_000

func (t *plainTable) value(parts ...automata.Word) automata.Value {
	w := slices.Concat(parts...)
	key := t.wordKey(w)
	switch t.fault {
	case "cache joins names":
		key = strings.Join(t.Alphabet.Spell(w), "")
	case "cache shares long words":
		key = key[max(0, len(key)-16):]
	case "empty word is stale":
		if len(w) == 0 && len(t.known) > 0 {
			return t.last
		}
	}
	v, known := t.known[key]
	t.lookups++
	if t.lookups > maxLookups {
		<-t.ctx.Done()
	}
	if t.ctx.Err() != nil {
		panic("stopped") // so that a loop without questions does not outlive its case
	}
	if !known && t.err == nil {
		v, t.err = learners.Ask(t.ctx, t.teacher, w)
		t.known[key] = v
		t.lookups = 0
	}
	t.last = v
	return v
}

// cell is what the suffix adds to the value of the prefix.
func (t *plainTable) cell(prefix, suffix automata.Word) string {
	v := t.value(prefix, suffix)
	if t.Kind == automata.DFA {
		return v.String()
	}
	outputs := v.Outputs()
	if t.Kind == automata.Mealy {
		outputs = outputs[max(0, len(outputs)-len(suffix)):]
	}
	if t.fault == "outputs are joined" {
		return strings.Join(outputs, "")
	}
	return strings.Join(outputs, "\xff") + "\xfe"
}

func (t *plainTable) row(prefix automata.Word) string {
	var row strings.Builder
	for i, suffix := range t.columns {
		if t.fault != "a row has 32 bits" || i < 32 {
			row.WriteString(t.cell(prefix, suffix))
		}
	}
	return row.String()
}

// hypothesis makes the table closed and consistent. It takes the rows below checked for consistent.
func (t *plainTable) hypothesis(checked int) automata.Automaton {
	t.access = nil
	t.stateOf = map[string]int{}
	for _, w := range t.rows {
		t.addState(w)
	}
	next := map[string][]string{} // the successors of the first word with each row
	for i := 0; i < len(t.rows) && t.err == nil; i++ {
		w := t.rows[i]
		own := t.row(w)
		successors := t.close(w)
		if next[own] == nil {
			next[own] = successors
			continue
		}
		symbol := firstDifference(next[own], successors)
		if symbol >= 0 && i >= checked && t.separate(w, t.access[t.stateOf[own]], symbol) {
			if t.fault == "refinement stops early" {
				checked = len(t.rows)
			}
			return t.hypothesis(checked)
		}
	}
	return t.machine()
}

// addState returns the row of a word, and gives that a state if it has none.
func (t *plainTable) addState(w automata.Word) (row string, isNew bool) {
	row = t.row(w)
	if _, known := t.stateOf[row]; known {
		return row, false
	}
	t.stateOf[row] = len(t.access)
	t.access = append(t.access, w)
	return row, true
}

// close returns the rows of a word's successors, and adds those that are new to the table.
func (t *plainTable) close(w automata.Word) []string {
	symbols := model.UpTo(t.Alphabet.Len())
	if t.fault == "symbols in hash order" {
		rand.Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
	}
	successors := make([]string, len(symbols))
	for _, symbol := range symbols {
		longer := append(slices.Clip(w), symbol)
		row, isNew := t.addState(longer)
		successors[symbol] = row
		if isNew {
			t.rows = append(t.rows, longer)
		}
	}
	return successors
}

// separate adds a column that begins with the symbol and tells two words apart, if there is one.
func (t *plainTable) separate(u, v automata.Word, symbol int) bool {
	for _, column := range t.columns {
		suffix := append(automata.Word{symbol}, column...)
		if t.cell(u, suffix) != t.cell(v, suffix) {
			t.columns = append(t.columns, suffix)
			return true
		}
	}
	return false
}

func (t *plainTable) machine() automata.Automaton {
	m := model.Model{Kind: t.Kind, Symbols: t.Alphabet.Names()}
	for _, w := range t.access {
		s := model.State{Label: t.value(w).Output()}
		if t.value(w).Accepted() {
			s.Label = model.Accept
		}
		for symbol := range t.Alphabet.Len() {
			longer := append(slices.Clip(w), symbol)
			s.Next = append(s.Next, t.stateOf[t.row(longer)])
			s.Outputs = append(s.Outputs, t.value(longer).Output())
		}
		m.States = append(m.States, s)
	}
	h, _ := m.Build()
	return h
}

func firstDifference(a, b []string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return i
		}
	}
	return -1
}

func (t *plainTable) learn() (automata.Automaton, error) {
	h := t.hypothesis(0)
	for round := 1; t.err == nil; round++ {
		c, err := t.teacher.Equivalence(t.ctx, h)
		if t.fault == "first hypothesis is assumed wrong" && round == 1 {
			_ = c.Word[0]
		}
		if c == nil || t.fault == "gives up after ten rounds" && round == 10 {
			return h, err
		}
		w := c.Word
		if t.fault == "a length fits in a byte" {
			w = w[:uint8(len(w))]
		}
		if t.fault == "only 64 symbols are read" {
			w = w[:min(len(w), 64)]
		}
		if t.suffixes {
			h = t.analyse(h.(*automata.Machine), w)
			continue
		}
		checked := 0
		if t.fault == "refinement stops early" {
			checked = len(t.rows)
		}
		for k := range w {
			if !slices.ContainsFunc(t.rows, func(row automata.Word) bool { return slices.Equal(row, w[:k+1]) }) {
				t.rows = append(t.rows, w[:k+1])
			}
		}
		h = t.hypothesis(checked)
	}
	return nil, t.err
}

// analyse adds one suffix of the counterexample for as long as it is one.
func (t *plainTable) analyse(h *automata.Machine, whole automata.Word) *automata.Machine {
	w := whole
	for turn := 0; t.err == nil; turn++ {
		want, got := t.value(whole), h.ValueFrom(0, whole)
		if want.Equal(got) && (turn > 0 || t.fault != "") && t.fault != "search runs on no counterexample" {
			break
		}
		if t.Kind == automata.Mealy && (turn == 0 || t.fault != "counterexample is cut once") {
			w = whole[:firstDifference(want.Outputs(), got.Outputs())+1]
		}
		t.columns = append(t.columns, t.separatingSuffix(h, w))
		if t.fault != "" { // so that the suite sees a loop as questions
			_, t.err = learners.Ask(t.ctx, t.teacher, w)
			t.columns = slices.CompactFunc(t.columns, slices.Equal)
		}
		next, ok := t.hypothesis(0).(*automata.Machine)
		if !ok {
			break
		}
		h = next
	}
	return h
}

// separatingSuffix is Rivest and Schapire's binary search.
func (t *plainTable) separatingSuffix(h *automata.Machine, w automata.Word) automata.Word {
	last := func(k int) string {
		v := t.value(t.access[h.Reach(0, w[:k])], w[k:])
		return fmt.Sprint(v.Accepted(), v.Output())
	}
	low, high := 0, len(w)
	switch {
	case t.fault == "search starts one late":
		low = min(2, high-1)
	case t.fault == "search ends one early":
		high = max(high-2, 1)
	case t.Kind == automata.Mealy:
		high--
	}
	for high-low > 1 {
		middle := (low + high) / 2
		if last(middle) == last(0) {
			low = middle
		} else {
			high = middle
		}
	}
	return w[max(high, 0):]
}
