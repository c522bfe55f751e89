package gen

import (
	"math/bits"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/model"
)

// A Size bounds generated automata. MinStates and MinSymbols may be left zero.
type Size struct {
	// MinStates and MaxStates bound the number of states, or the dimension.
	MinStates, MaxStates   int
	MinSymbols, MaxSymbols int
}

// A source makes uniform choices, which rapid's integers are not: they favour small
// values. It flips rapid's coins, so that every choice shrinks to zero.
type source struct {
	t    *rapid.T
	coin *rapid.Generator[bool]
	// bulk, if not nil, takes the place of the coins.
	bulk *rand.Rand
}

func newSource(t *rapid.T) source { return source{t: t, coin: rapid.Bool()} }

// custom returns the generator of a function that draws from a source.
func custom[V any](draw func(source) V) *rapid.Generator[V] {
	return rapid.Custom(func(t *rapid.T) V {
		s := newSource(t)
		s.bits(1) // rapid refuses a generator that draws nothing, as one with no choice would
		return draw(s)
	})
}

func (s source) bits(count int) (number uint64) {
	for range count {
		number <<= 1
		if s.coin.Draw(s.t, "bit") {
			number |= 1
		}
	}
	return number
}

// below returns a number from 0 to n − 1.
func (s source) below(n int) int { return int(s.below64(uint64(n))) }

func (s source) below64(n uint64) uint64 {
	if s.bulk != nil {
		return s.bulk.Uint64N(n)
	}
	for {
		if number := s.bits(bits.Len64(n - 1)); number < n {
			return number
		}
	}
}

// between returns a number from low to high.
func (s source) between(low, high int) int {
	if high < low {
		s.t.Fatalf("gen: no number is at least %d and at most %d", low, high)
	}
	return low + s.below(high-low+1)
}

// oneIn is true once in n times, and shrinks to false.
func (s source) oneIn(n int) bool { return s.below(n) == n-1 }

// pick returns one of the options, and shrinks to the first.
func pick[T any](s source, options ...T) T { return options[s.below(len(options))] }

// permutation shrinks to the identity.
func (s source) permutation(n int) []int {
	order := model.UpTo(n)
	for i := range order {
		j := i + s.below(n-i)
		order[i], order[j] = order[j], order[i]
	}
	return order
}

// seedBits keeps a seed whole in any JSON reader.
const seedBits = 53

// maxDrawnEntries is the largest table whose entries are drawn from rapid. It cannot
// shrink a larger one in any useful time.
const maxDrawnEntries = 128

// forTable returns the source for the entries of a table of this size.
func (s source) forTable(entries int) source {
	if entries > maxDrawnEntries && s.bulk == nil {
		s.bulk = rand.New(rand.NewPCG(s.bits(seedBits), 1))
	}
	return s
}

// blank returns a model with at least one state, whose size is drawn.
func (s source) blank(kind automata.Kind, size Size) model.Model {
	symbols := s.symbols(size)
	return model.Blank(kind, s.between(max(size.MinStates, 1), size.MaxStates), symbols)
}

// symbols draws the size of the alphabet.
func (s source) symbols(size Size) int {
	least := max(size.MinSymbols, 1)
	if size.MaxSymbols < least || size.MaxStates < size.MinStates {
		s.t.Fatalf("gen: the size %+v needs a MaxStates and a MaxSymbols that allow an automaton", size)
	}
	return s.between(least, size.MaxSymbols)
}

// build ends a generator, which cannot return an error, on arguments that allow no
// automaton.
func build[A automata.Automaton](t *rapid.T, m model.Model) A {
	built, err := m.Build()
	a, ok := built.(A)
	switch {
	case err != nil:
		t.Fatalf("gen: %v", err)
	case !ok:
		t.Fatalf("gen: an automaton of the kind %s is no %T", m.Kind, a)
	}
	return a
}

// Seeds generates uniform numbers of this many bits.
func Seeds(bits int) *rapid.Generator[uint64] {
	return rapid.Custom(func(t *rapid.T) uint64 { return newSource(t).bits(bits) })
}

// Among generates each of the options equally often, which rapid.SampledFrom does not.
// It shrinks to the first.
func Among[T any](options ...T) *rapid.Generator[T] {
	return custom(func(s source) T { return pick(s, options...) })
}
