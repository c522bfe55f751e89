package automata

import (
	"context"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata/field"
)

// explore visits the empty word, and then, shortest first, the extensions by one
// symbol of each word that visit keeps. It carries a state along each word, and
// ends early if visit says so.
func explore[S any](ctx context.Context, symbols int, start S, step func(S, int) S, visit func(w func() Word, state S) (keep, more bool)) error {
	var (
		kept   []S
		routes []statePair
	)
	try := func(parent, symbol int, state S) bool {
		routes = append(routes, statePair{parent: int32(parent), symbol: int32(symbol)})
		keep, more := visit(func() Word { return wordOf(routes, len(kept)) }, state)
		if keep {
			kept = append(kept, state)
		}
		routes = routes[:len(kept)]
		return more && ctx.Err() == nil
	}
	more := try(None, None, start)
	for i := 0; more && i < len(kept); i++ {
		for symbol := 0; more && symbol < symbols; symbol++ {
			more = try(i, symbol, step(kept[i], symbol))
		}
	}
	return ctx.Err()
}

// SpanningWords returns the first words, by length and then alphabet, that take
// the initial vector to independent vectors. The set is prefix-closed.
func (a *Weighted) SpanningWords(ctx context.Context) (words []Word, err error) {
	span := field.NewSpan(a.w.Field)
	err = explore(ctx, a.w.Alphabet.Len(), a.w.Initial, a.step, func(w func() Word, v field.Vector) (keep, more bool) {
		keep = span.Add(v)
		if keep {
			words = append(words, w())
		}
		return keep, len(words) < a.Size()
	})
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
	seen, err := a.Reverse().reachable(ctx)
	if err != nil {
		return nil, err
	}
	return seen.Reverse().reachable(ctx)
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
	err = explore(ctx, a.w.Alphabet.Len(), pair{a.w.Initial, b.w.Initial}, step, func(w func() Word, p pair) (keep, more bool) {
		differ = !a.weigh(p.a).Equal(b.weigh(p.b))
		if differ {
			witness = w()
			return false, false
		}
		return span.Add(f.AddScaled(p.b, f.Int(1), f.Shift(p.a, b.Size()))), true
	})
	return witness, differ && err == nil, err
}

// DFA returns the minimal DFA of an automaton whose weights are all 0 or 1. It
// fails if that has more than maxStates states: it can have 2^dimension.
func (a *Weighted) DFA(ctx context.Context, maxStates int) (*Machine, error) {
	a, err := a.minimize(ctx) // after which distinct vectors have distinct futures
	if err != nil {
		return nil, err
	}
	var (
		next      []int
		accepting []bool
		refusal   error
	)
	number := map[string]int{}
	err = explore(ctx, a.w.Alphabet.Len(), a.w.Initial, a.step, func(w func() Word, v field.Vector) (keep, more bool) {
		key := v.Key()
		q, known := number[key]
		if !known {
			weight := a.weigh(v)
			q, accepting = len(accepting), append(accepting, !weight.IsZero())
			number[key] = q
			if accepting[q] && !weight.Equal(a.w.Field.Int(1)) {
				refusal = fmt.Errorf("the automaton is not a language: the word %s has weight %s", a.w.Alphabet.Format(w()), weight)
			} else if q >= maxStates {
				refusal = fmt.Errorf("the minimal DFA passes the limit of %d states", maxStates)
			}
		}
		next = append(next, q)
		return !known, refusal == nil
	})
	if err != nil {
		return nil, err
	}
	if refusal != nil {
		return nil, refusal
	}
	return NewDFA(Table{Alphabet: a.w.Alphabet, States: len(accepting), Next: slices.Delete(next, 0, 1)}, accepting)
}
