package props

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata"
)

// A shape fills in the transitions or the weights of a blank model.
type shape struct {
	name string
	fill func(*rand.Rand, model)
}

func pick[T any](rng *rand.Rand, options ...T) T { return options[rng.IntN(len(options))] }

// wire sets every transition.
func (m model) wire(target func(q, symbol int) int) {
	for q, state := range m.states {
		for symbol := range state.next {
			state.next[symbol] = target(q, symbol)
		}
	}
}

func uniformShape(rng *rand.Rand, m model) {
	m.wire(func(int, int) int { return rng.IntN(len(m.states)) })
}

// machineShapes are the kinds of graph on which learners are known to differ.
func machineShapes() []shape {
	return []shape{
		{"uniform", uniformShape},
		{"uniform", uniformShape},
		{"sink", func(rng *rand.Rand, m model) {
			n := len(m.states)
			m.wire(func(q, _ int) int {
				if q == n-1 || rng.IntN(3) == 0 {
					return n - 1
				}
				return pick(rng, rng.IntN(n), q+1)
			})
		}},
		{"lock", func(rng *rand.Rand, m model) { // one word leads on; a slip resets, stays or traps
			n, slip, keys := len(m.states), rng.IntN(3), pick(rng, 1, len(m.symbols))
			key := 0
			m.wire(func(q, symbol int) int {
				if symbol == 0 {
					key = len(m.symbols) - 1 - rng.IntN(keys)
				}
				if symbol == key {
					return min(q+1, n-1)
				}
				return [...]int{0, q, n - 1}[slip]
			})
		}},
		{"counter", func(rng *rand.Rand, m model) {
			n, tail := len(m.states), pick(rng, 0, rng.IntN(len(m.states)))
			strides := rng.Perm(max(len(m.symbols), 3))
			m.wire(func(q, symbol int) int {
				if q += (strides[symbol] - strides[0] + len(strides) + 1) % len(strides); q >= n {
					q = tail + (q-tail)%(n-tail)
				}
				return q
			})
		}},
		{"permutation", func(rng *rand.Rand, m model) {
			for symbol := range m.symbols {
				for q, to := range rng.Perm(len(m.states)) {
					m.states[q].next[symbol] = to
				}
			}
		}},
		{"periodic", func(rng *rand.Rand, m model) {
			n := len(m.states)
			period := min(n, 2+rng.IntN(3))
			m.wire(func(q, _ int) int {
				phase := (q + 1) % period
				return phase + period*rng.IntN((n-phase+period-1)/period)
			})
		}},
		{"components", func(rng *rand.Rand, m model) { // the first part leads into closed ones
			n := len(m.states)
			part := 1 + n/(3+rng.IntN(2))
			m.wire(func(q, _ int) int {
				if first := q / part * part; first > 0 {
					return first + rng.IntN(min(part, n-first))
				}
				return rng.IntN(n)
			})
		}},
		{"acyclic", func(rng *rand.Rand, m model) {
			m.wire(func(q, _ int) int { return min(q+1+rng.IntN(3), len(m.states)-1) })
		}},
		{"register", func(_ *rand.Rand, m model) { // remembers the last symbols
			m.wire(func(q, symbol int) int { return (q*len(m.symbols) + symbol) % len(m.states) })
		}},
		{"self-loops", func(rng *rand.Rand, m model) { // as in a protocol
			n := len(m.states)
			m.wire(func(q, symbol int) int {
				if symbol == q%len(m.symbols) {
					return (q + 1) % n
				}
				return pick(rng, q, q, q, rng.IntN(q+1))
			})
		}},
	}
}

// paint gives a machine its verdicts or outputs: all alike, one that stands out,
// a few, an even mix, or many different ones.
func paint(rng *rand.Rand, m model) {
	labels, kinds := m.labels(), 2
	if len(labels) == 0 {
		return
	}
	if m.kind != automata.DFA {
		kinds = pick(rng, 2, 2, 3, 5, len(labels)+1)
	}
	usual, style := rng.IntN(2), rng.IntN(16)
	for _, label := range labels {
		if *label = strconv.Itoa(usual); style >= 9 || style >= 6 && rng.IntN(6) == 0 {
			*label = strconv.Itoa(rng.IntN(kinds))
		}
	}
	if style > 0 { // often far from the start
		*labels[pick(rng, rng.IntN(len(labels)), len(labels)-1, max(0, len(labels)-1-len(labels)/len(m.states)))] = strconv.Itoa(1 - usual)
	}
}

// withTwins returns a machine with more states and the same values: copies that
// take over some of the transitions into their originals.
func withTwins(rng *rand.Rand, m model, twins int) model {
	n, kept := len(m.states), upTo(len(m.states))
	for range twins {
		kept = append(kept, rng.IntN(n))
	}
	m = m.withStates(kept, nil)
	for twin := n; twin < len(kept); twin++ {
		for _, to := range m.targets() {
			if *to == kept[twin] && rng.IntN(2) == 0 {
				*to = twin
			}
		}
	}
	return m
}

// imitation returns a machine of another size and build, each state of which takes
// its labels from where its first word leads in m. The two agree on short words,
// and their product is far larger than either.
func imitation(rng *rand.Rand, m model) model {
	other := blankModel(m.kind, 1+rng.IntN(2*len(m.states)+2), len(m.symbols))
	pick(rng, machineShapes()...).fill(rng, other)
	mirrors := map[int]int{0: m.start}
	for _, q := range other.reachable() {
		original := m.states[mirrors[q]]
		other.states[q].label, other.states[q].outputs = original.label, slices.Clone(original.outputs)
		for symbol, to := range other.states[q].next {
			if _, met := mirrors[to]; !met {
				mirrors[to] = max(original.next[symbol], 0)
			}
		}
	}
	return other
}

// mutate changes one transition, label or weight, most often a late one.
func mutate(rng *rand.Rand, m model) {
	place := func(n int) int { return max(rng.IntN(n), rng.IntN(n)) }
	labels, targets, weights := m.labels(), m.targets(), m.weights()
	switch {
	case len(weights) > 0:
		weight := weights[place(len(weights))]
		*weight = m.field.Add(*weight, m.field.Int(1))
	case len(labels) > 0 && rng.IntN(2) == 0:
		if label := labels[place(len(labels))]; *label == "0" {
			*label = "1"
		} else {
			*label = "0"
		}
	case len(targets) > 0:
		*targets[place(len(targets))] = rng.IntN(len(m.states))
	}
}

// awkwardNames are texts that break careless joining, splitting, quoting and
// conversion.
func awkwardNames() []string {
	return []string{
		"a", "aa", "a a", "a,a", "A", "0", "1", "01", "10", "-1", "1.0", "true", "None", "null", "ε", "é", "日本", "🙂", " ", ",", "/", "a/b", "|", ":",
		`"`, `\`, `\n`, "\n", "<b>", "&amp;", "{x}", "->", "node", "label", "__start0", "%41", "'", "#", "$(x)", "SYN(V,V,0)", "\t", " a", "a-z", "\x01",
	}
}

// drawNames returns a function that gives distinct names, awkward as far as they go.
// Half of the time they are the few that run into each other when joined.
func drawNames(rng *rand.Rand, extra ...string) func(int) string {
	names := append(awkwardNames(), extra...)
	shuffled := names[:pick(rng, 3, len(names))]
	rng.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	return func(i int) string {
		if i < len(names) {
			return names[i]
		}
		return "x" + strconv.Itoa(i)
	}
}
