package hankel

import (
	"context"
	"errors"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

// Textbook is the paper's Learn-Hankel, as a [learners.Learner]. It solves afresh
// in every round, so a target of rank r over s symbols takes O(s·r⁴) operations.
// [learners.WatchBasis] shows its rounds.
func Textbook(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
	problem := teacher.Problem()
	if err := checkKind(problem); err != nil {
		return nil, err
	}
	if problem.Real {
		return nil, errors.New("the textbook learner tests weights for equality, so it needs an exact field, not R")
	}
	// H starts empty, and its hypothesis is then the zero function: that is EQ(0).
	H := &submatrix{Problem: problem, teacher: learners.NewCache(teacher)}
	var last automata.Automaton
	for {
		h, err := H.hypothesis(ctx)
		if err != nil {
			return last, err
		}
		last = h
		learners.ShowBasis(ctx, learners.Basis{Rows: H.X, Columns: H.Y})
		z, err := H.teacher.Equivalence(ctx, h)
		if z == nil || err != nil {
			return h, err
		}
		if len(H.X) == 0 {
			err = H.initialize(ctx, z)
		} else {
			err = H.extend(ctx, h.Weights(), z.Word)
		}
		if err != nil {
			return h, err
		}
	}
}

// A submatrix is the paper's H: the part of the Hankel matrix of the target f in
// rows X and columns Y. It is square and of full rank. Its entries are membership
// queries, which the teacher's cache remembers.
type submatrix struct {
	learners.Problem
	teacher *learners.Cache
	X, Y    []automata.Word // both start with ε
}

// rows returns the paper's H_w = (f(w·y₁), …, f(w·yᵣ)) for each word w.
func (s *submatrix) rows(ctx context.Context, words ...automata.Word) ([]field.Vector, error) {
	values, err := s.teacher.Membership(ctx, learners.Grid(words, s.Y))
	if err != nil {
		return nil, err
	}
	rows := make([]field.Vector, len(words))
	entries := make([]field.Element, len(s.Y))
	for i := range rows {
		for j := range entries {
			entries[j] = values[i*len(s.Y)+j].Weight()
		}
		rows[i] = s.Field.Vector(entries...)
	}
	return rows, nil
}

// initialize builds H from the counterexample z to the zero function. The paper's
// rows and columns ε and z have full rank if f(ε) = 0. Otherwise they may not, but
// ε alone has.
func (s *submatrix) initialize(ctx context.Context, z *learners.Counterexample) error {
	empty, err := learners.Ask(ctx, s.teacher, automata.Word{})
	if err != nil {
		return err
	}
	if z.Value.Weight().IsZero() {
		return errFalse(s.Alphabet, z.Word)
	}
	s.X = []automata.Word{{}}
	if empty.Weight().IsZero() {
		s.X = append(s.X, slices.Clone(z.Word))
	}
	s.Y = slices.Clone(s.X)
	return nil
}

// hypothesis is the paper's Hankel-Hypothesis. For each row xᵢ and symbol b it solves
//
//	H_{xᵢ·b} = Σⱼ a(i, j, b)·H_{xⱼ}
//
// and a(i, j, b) is the weight of b from state i to state j.
func (s *submatrix) hypothesis(ctx context.Context) (*automata.Weighted, error) {
	H, err := s.rows(ctx, s.X...)
	if err != nil {
		return nil, err
	}
	solver := field.NewBasis(s.Field, len(s.Y))
	final := make([]field.Element, len(H))
	for j, row := range H {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		solver.Express(row)  // each is independent, and so joins the solver's basis
		final[j] = row.At(0) // h(w) is the entry of H_w in column ε
	}
	a := make([][]field.Vector, s.Alphabet.Len())
	for _, x := range s.X {
		successors := make([]automata.Word, len(a))
		for b := range a {
			successors[b] = slices.Concat(x, automata.Word{b})
		}
		rows, err := s.rows(ctx, successors...)
		if err != nil {
			return nil, err
		}
		for b, row := range rows {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			coefficients, _ := solver.Express(row)
			a[b] = append(a[b], coefficients)
		}
	}
	h := automata.Weights{
		Field: s.Field, Alphabet: s.Alphabet, Dimension: len(s.X),
		Matrices: a, Final: s.Field.Vector(final...),
	}
	if len(s.X) > 0 {
		h.Initial = s.Field.Unit(0) // since x₁ = ε
	}
	return automata.NewWeighted(h)
}

// extend splits the counterexample z as w·b·v, where w·b is the first prefix whose
// row the hypothesis h mispredicts, in some column y. The row w and the column b·y
// then raise the rank of H by one.
func (s *submatrix) extend(ctx context.Context, h automata.Weights, z automata.Word) error {
	H, err := s.rows(ctx, s.X...)
	if err != nil {
		return err
	}
	a := h.Initial // the coefficients of the prefix read so far
	for k, b := range z {
		a = s.Field.Combine(a, h.Matrices[b])
		predicted := s.Field.Combine(a, H)
		actual, err := s.rows(ctx, z[:k+1])
		if err != nil {
			return err
		}
		for j, y := range s.Y {
			if !actual[0].At(j).Equal(predicted.At(j)) {
				s.X = append(s.X, slices.Clone(z[:k]))
				s.Y = append(s.Y, slices.Concat(automata.Word{b}, y))
				return nil
			}
		}
	}
	return errFalse(s.Alphabet, z)
}

// MaxTextbookQueries bounds the membership queries of [Textbook] on a target of
// rank r over s symbols, when no counterexample is longer than m:
//
//	(s + 1)r² + m·r(r − 1)/2
//
// H and the rows xa are the first term. Each round at rank k asks at most m rows
// of k columns.
func MaxTextbookQueries(rank, symbols, longest int) int {
	return (symbols+1)*rank*rank + longest*rank*(rank-1)/2
}
