package automata

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata/field"
)

// SpanningWords returns the first words, by length and then alphabet, that take
// the initial vector to independent vectors. The set is prefix-closed.
func (a *Weighted) SpanningWords(ctx context.Context) (words []Word, err error) {
	span := field.NewSpan(a.w.Field)
	visit := func(word func() Word, v field.Vector) (keep, more bool) {
		keep = span.Add(v)
		if keep {
			words = append(words, word())
		}
		return keep, len(words) < a.Size()
	}
	err = explore(ctx, a.w.Alphabet.Len(), a.w.Initial, a.step, visit)
	return words, err
}

// spanningVectors offers isNew the initial vector, and then the successors of each
// vector that it accepts. It returns those accepted.
func (a *Weighted) spanningVectors(ctx context.Context, isNew func(field.Vector) bool) ([]field.Vector, error) {
	var vectors []field.Vector
	visit := func(_ func() Word, v field.Vector) (keep, more bool) {
		keep = isNew(v)
		if keep {
			vectors = append(vectors, v)
		}
		return keep, true
	}
	err := explore(ctx, a.w.Alphabet.Len(), a.w.Initial, a.step, visit)
	return vectors, err
}

// coordinates returns the vectors of the spanning words. In their terms it writes
// the initial vector, and then the successor of each of them by each symbol.
func (a *Weighted) coordinates(ctx context.Context) (states, rows []field.Vector, err error) {
	if a.w.Field == field.Q() {
		sketch := field.NewSketch()
		states, err = a.spanningVectors(ctx, sketch.Add)
		if err != nil {
			return nil, nil, err
		}
		if rows := sketch.Solve(ctx); rows != nil {
			return states, rows, nil
		}
	}
	basis := field.NewBasis(a.w.Field, a.Size())
	states, err = a.spanningVectors(ctx, func(v field.Vector) bool {
		row, added := basis.Express(v)
		rows = append(rows, row)
		return added
	})
	return states, rows, err
}

// reachable returns the automaton whose states are the vectors of the spanning
// words.
func (a *Weighted) reachable(ctx context.Context) (*Weighted, error) {
	states, rows, err := a.coordinates(ctx)
	if err != nil {
		return nil, err
	}
	final := make([]field.Element, len(states))
	for i, v := range states {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		final[i] = a.weigh(v)
	}
	symbols := a.w.Alphabet.Len()
	matrices := make([][]field.Vector, symbols)
	for i, row := range rows[1:] {
		matrices[i%symbols] = append(matrices[i%symbols], row)
	}
	return &Weighted{Weights{
		Field: a.w.Field, Alphabet: a.w.Alphabet, Dimension: len(states),
		Initial: rows[0], Matrices: matrices, Final: a.w.Field.Vector(final...),
	}}, nil
}

// modulo returns an automaton over Q as one over a finite field, or nil if a
// denominator is zero there.
func (a *Weighted) modulo(f field.Field) *Weighted {
	defined := true
	reduce := func(v field.Vector) field.Vector {
		reduced, ok := f.Reduce(v)
		defined = defined && ok
		return reduced
	}
	w := a.Weights()
	w.Field = f
	w.Initial = reduce(w.Initial)
	w.Final = reduce(w.Final)
	for _, rows := range w.Matrices {
		for i, row := range rows {
			rows[i] = reduce(row)
		}
	}
	if !defined {
		return nil
	}
	return &Weighted{w}
}

// isSurelyObservable reports true only if suffixes tell all vectors apart. Over Q it
// looks modulo a prime, where numbers cannot grow and a rank can only be lower.
func (a *Weighted) isSurelyObservable(ctx context.Context) (bool, error) {
	if a.w.Field == field.Q() {
		a = a.modulo(field.Largest())
	}
	if a == nil {
		return false, nil
	}
	suffixes, err := a.Reverse().SpanningWords(ctx)
	return len(suffixes) == a.Size(), err
}

// minimize is Schützenberger's reduction: first drop what no suffix can see, and
// then what no prefix can reach.
func (a *Weighted) minimize(ctx context.Context) (*Weighted, error) {
	observable, err := a.isSurelyObservable(ctx)
	if err != nil {
		return nil, err
	}
	if observable {
		return a.reachable(ctx)
	}
	seen, err := a.reachableInReverse(ctx)
	if err != nil {
		return nil, err
	}
	return seen.reachableInReverse(ctx)
}

func (a *Weighted) reachableInReverse(ctx context.Context) (*Weighted, error) {
	reversed, err := a.reverse(ctx)
	if err != nil {
		return nil, err
	}
	return reversed.reachable(ctx)
}

// distinguish is Tzeng's test. If the automata agree on words whose pairs of
// vectors span those of all words, they agree on all words.
func (a *Weighted) distinguish(ctx context.Context, b *Weighted) (witness Word, differ bool, err error) {
	f := a.w.Field
	if f != b.w.Field {
		return nil, false, fmt.Errorf("cannot compare automata over different fields: %s and %s", f, b.w.Field)
	}
	type pair struct{ a, b field.Vector }
	step := func(p pair, symbol int) pair { return pair{a.step(p.a, symbol), b.step(p.b, symbol)} }
	span := field.NewSpan(f)
	visit := func(word func() Word, p pair) (keep, more bool) {
		differ = !a.weigh(p.a).Equal(b.weigh(p.b))
		if differ {
			witness = word()
			return false, false
		}
		return span.Add(f.Append(p.b, b.Size(), p.a)), true
	}
	err = explore(ctx, a.w.Alphabet.Len(), pair{a.w.Initial, b.w.Initial}, step, visit)
	return witness, differ && err == nil, err
}
