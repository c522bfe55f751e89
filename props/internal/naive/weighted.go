package naive

import (
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/model"
)

// A row is a vector, an entry at a time.
type row = []field.Element

// after returns the initial vector times the matrices of a word.
func after(m model.Model, w automata.Word) row {
	v := make(row, len(m.States))
	for i, state := range m.States {
		v[i] = state.Initial
	}
	for _, symbol := range w {
		next := make(row, len(v))
		for i, state := range m.States {
			for j, weight := range state.Rows[symbol] {
				next[j] = m.Field.Add(next[j], m.Field.Mul(v[i], weight))
			}
		}
		v = next
	}
	return v
}

func weight(m model.Model, w automata.Word) (sum field.Element) {
	for i, entry := range after(m, w) {
		sum = m.Field.Add(sum, m.Field.Mul(entry, m.States[i].Final))
	}
	return sum
}

// independent keeps rows in echelon form.
type independent struct {
	field field.Field
	rows  []row
}

// add reports whether r is independent of the rows so far. It changes r.
func (s *independent) add(r row) bool {
	isPivot := func(e field.Element) bool { return !e.IsZero() }
	for _, earlier := range s.rows {
		pivot := slices.IndexFunc(earlier, isPivot)
		inverse, _ := s.field.Inv(earlier[pivot]) // it is not zero
		factor := s.field.Mul(r[pivot], inverse)
		for j := range r {
			r[j] = s.field.Sub(r[j], s.field.Mul(factor, earlier[j]))
		}
	}
	if !slices.ContainsFunc(r, isPivot) {
		return false
	}
	s.rows = append(s.rows, r)
	return true
}

// spanning lists, shortest first, words whose vectors span those of all words. A word
// whose vector depends on earlier ones need not be extended.
func spanning(f field.Field, symbols int, vector func(automata.Word) row) (words []automata.Word) {
	span := independent{field: f}
	for queue := []automata.Word{{}}; len(queue) > 0; queue = queue[1:] {
		w := queue[0]
		if !span.add(vector(w)) {
			continue
		}
		words = append(words, w)
		for symbol := range symbols {
			queue = append(queue, append(slices.Clip(w), symbol))
		}
	}
	return words
}

// weightedWitness runs the two automata side by side. They are equal if they agree on
// words that span all their joint vectors.
func weightedWitness(a, b model.Model) (automata.Word, bool) {
	joint := func(w automata.Word) row { return slices.Concat(after(a, w), after(b, w)) }
	for _, w := range spanning(a.Field, len(a.Symbols), joint) {
		if !weight(a, w).Equal(weight(b, w)) {
			return w, true
		}
	}
	return nil, false
}

// hankelRank is the number of suffixes whose columns span the Hankel matrix, on the
// rows of prefixes that span all others.
func hankelRank(m model.Model) int {
	prefixes := spanning(m.Field, len(m.Symbols), func(w automata.Word) row { return after(m, w) })
	column := func(mirror automata.Word) (weights row) {
		suffix := slices.Clone(mirror) // a suffix grows at its front
		slices.Reverse(suffix)
		for _, prefix := range prefixes {
			weights = append(weights, weight(m, slices.Concat(prefix, suffix)))
		}
		return weights
	}
	return len(spanning(m.Field, len(m.Symbols), column))
}
