package samples_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/samples"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// build makes a target that starts in state 0.
func build(n, s int, next func(q, a int) int) *automata.Machine {
	table := automata.Table{Alphabet: automata.Letters(s), States: n}
	for i := range n * s {
		table.Next = append(table.Next, next(i/s, i%s))
	}
	return must(automata.NewDFA(table, make([]bool, n)))
}

func randomDFA(rng *rand.Rand, n, s int) *automata.Machine {
	return build(n, s, func(_, _ int) int { return rng.IntN(n) })
}

// periodic has layers of the given width in a ring.
func periodic(rng *rand.Rand, period, width, s int) *automata.Machine {
	return build(period*width, s, func(q, _ int) int { return (q/width+1)%period*width + rng.IntN(width) })
}

// counter counts the a's modulo n, and starts again on any other symbol.
func counter(n, s int) *automata.Machine {
	return build(n, s, func(q, a int) int {
		if a == 0 {
			return (q + 1) % n
		}
		return 0
	})
}

// lock reaches a sink on one code, and starts again on a wrong symbol.
func lock(rng *rand.Rand, n, s int) *automata.Machine {
	code := randomWord(rng, n, s)
	return build(n, s, func(q, a int) int {
		if q == n-1 {
			return q
		}
		if a == code[q] {
			return q + 1
		}
		return 0
	})
}

// fork leads from a new start, on each symbol, to the start of one part. The parts have one size.
func fork(parts ...*automata.Machine) *automata.Machine {
	size := parts[0].Size()
	return build(1+len(parts)*size, parts[0].Alphabet().Len(), func(q, a int) int {
		if q == 0 {
			return 1 + a%len(parts)*size
		}
		part := (q - 1) / size
		return 1 + part*size + parts[part].Next((q-1)%size, a)
	})
}

// skew runs base beside a counter, to which each transition of base adds its step.
func skew(base *automata.Machine, modulus int, step func(q, a int) int) *automata.Machine {
	s := base.Alphabet().Len()
	steps := make([]int, base.Size()*s)
	for i := range steps {
		steps[i] = step(i/s, i%s)
	}
	return build(base.Size()*modulus, s, func(q, a int) int {
		return base.Next(q/modulus, a)*modulus + (q+steps[q/modulus*s+a])%modulus
	})
}

// A shape makes targets of one kind over s symbols.
type shape struct {
	name string
	make func(rng *rand.Rand, s int) *automata.Machine
}

var shapes = []shape{
	{"random", func(rng *rand.Rand, s int) *automata.Machine { return randomDFA(rng, 1+rng.IntN(40), s) }},
	{"periodic", func(rng *rand.Rand, s int) *automata.Machine {
		return periodic(rng, 2+rng.IntN(11), 1+rng.IntN(4), s)
	}},
	{"periodic, entered at any phase", func(rng *rand.Rand, s int) *automata.Machine {
		ring := periodic(rng, 2+rng.IntN(5), 1+rng.IntN(4), s)
		return build(1+ring.Size(), s, func(q, a int) int {
			if q == 0 {
				return rng.IntN(1 + ring.Size())
			}
			return 1 + ring.Next(q-1, a)
		})
	}},
	{"two components", func(rng *rand.Rand, s int) *automata.Machine {
		n := 1 + rng.IntN(8)
		return fork(randomDFA(rng, n, s), randomDFA(rng, n, s))
	}},
	{"two equal components", func(rng *rand.Rand, s int) *automata.Machine {
		part := periodic(rng, 1+rng.IntN(3), 1+rng.IntN(5), s)
		return fork(part, part)
	}},
	{"two periods", func(rng *rand.Rand, s int) *automata.Machine {
		return fork(periodic(rng, 2, 3, s), periodic(rng, 3, 2, s))
	}},
	{"lock", func(rng *rand.Rand, s int) *automata.Machine { return lock(rng, 2+rng.IntN(9), s) }},
	{"counter", func(rng *rand.Rand, s int) *automata.Machine { return counter(2+rng.IntN(10), s) }},
	{"up and down", func(rng *rand.Rand, s int) *automata.Machine {
		n := 2 + rng.IntN(10)
		return build(n, s, func(q, a int) int { return min(max(q+[]int{1, -1, 0}[a], 0), n-1) })
	}},
	{"permutation", func(rng *rand.Rand, s int) *automata.Machine {
		n := 2 + rng.IntN(6)
		images := [][]int{rng.Perm(n), rng.Perm(n), rng.Perm(n)}
		return build(n, s, func(q, a int) int { return images[a][q] })
	}},
	{"hidden counter", func(rng *rand.Rand, s int) *automata.Machine {
		return skew(randomDFA(rng, 1+rng.IntN(8), s), 2+rng.IntN(2), func(_, _ int) int { return rng.IntN(2) })
	}},
	{"rarely flipped", func(rng *rand.Rand, s int) *automata.Machine {
		n := 2 + rng.IntN(8)
		return skew(counter(n, s), 2, func(q, _ int) int { return q / (n - 1) })
	}},
	{"sticky", func(rng *rand.Rand, s int) *automata.Machine {
		n := 3 + rng.IntN(12)
		return build(n, s, func(q, _ int) int {
			if q == n-1 || rng.IntN(2) == 0 {
				return q
			}
			return rng.IntN(n)
		})
	}},
}

func randomWord(rng *rand.Rand, length, s int) automata.Word {
	w := make(automata.Word, length)
	randomise(rng, w, s)
	return w
}

func randomise(rng *rand.Rand, w automata.Word, s int) {
	for i := range w {
		w[i] = rng.IntN(s)
	}
}

// A plan says which pairs to draw. Their lengths are consecutive, from the shortest.
type plan struct {
	pairs, shortest, lengths int
	spoil                    func(automata.Word) // changes a word before it is run
	mislabel                 func(q int) int
}

func (p plan) String() string {
	return fmt.Sprintf("%d pairs of %d lengths from %d", p.pairs, p.lengths, p.shortest)
}

func (p plan) learn(tb testing.TB, rng *rand.Rand, target *automata.Machine) (*samples.Result, error) {
	set := samples.NewSet(1)
	names := target.Alphabet().Names()
	buffer := make(automata.Word, p.shortest+p.lengths)
	spelt := make([]string, len(buffer))
	for range p.pairs {
		w := buffer[:p.shortest+rng.IntN(p.lengths)]
		randomise(rng, w, len(names))
		if p.spoil != nil {
			p.spoil(w)
		}
		q := target.Reach(target.Start(), w)
		if p.mislabel != nil {
			q = p.mislabel(q)
		}
		for i, a := range w {
			spelt[i] = names[a]
		}
		if err := set.Add(spelt[:len(w)], target.Name(q)); err != nil {
			return nil, err
		}
	}
	return set.Learn(tb.Context())
}

// compare lists the transitions of m that are wrong, and counts those that are missing.
func compare(target, m *automata.Machine) (wrong []string, missing int) {
	for q := range m.Size() {
		for a, name := range m.Alphabet().Names() {
			symbol, _ := target.Alphabet().Symbol(name)
			want := target.Name(target.Next(must(strconv.Atoi(m.Name(q))), symbol))
			if to := m.Next(q, a); to == automata.None {
				missing++
			} else if m.Name(to) != want {
				wrong = append(wrong, fmt.Sprintf("%s on %s leads to %s, not %s", m.Name(q), name, want, m.Name(to)))
			}
		}
	}
	return wrong, missing
}

func randomTrial(tb testing.TB, n, s, pairs, seed int) (wrong []string, missing int) {
	rng := rand.New(rand.NewPCG(uint64(seed), uint64(n)))
	target := must(automata.RandomMachine(rng, automata.DFA, automata.Letters(s), n, 0))
	return compare(target, must(plan{pairs: pairs, shortest: 40, lengths: 8}.learn(tb, rng, target)).Machine)
}
