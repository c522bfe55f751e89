package merging

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/corpus"
	"github.com/nerode/nerode/learners/internal/pfa"
)

// Alergia is a [learners.PassiveLearner] of distributions, after Carrasco and Oncina. It returns
// an [automata.Real] that is probabilistic, and gives every word some probability. But for its
// state "unseen" that is deterministic, and so it converges only on a target that is.
func Alergia(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
	c, err := corpus.FromSample(s)
	if err != nil {
		return nil, err
	}
	fit, err := FitAlergia(ctx, c.Split(0))
	if err != nil {
		return nil, err
	}
	return fit.Automaton, nil
}

// FitAlergia is [Alergia] on a split, whose held-out words choose the level of its test.
func FitAlergia(ctx context.Context, split corpus.Split) (*corpus.Fit, error) {
	// Each merge takes many tests, so only levels this small let the right ones through.
	levels := [...]float64{1e-3, 1e-4, 1e-6}
	fit, bestLevel := &corpus.Fit{LogLikelihood: math.Inf(-1)}, levels[0]
	for _, level := range levels {
		table, err := mergeByFrequency(ctx, split.Training, level)
		if err != nil {
			return nil, err
		}
		if likelihood := table.LogLikelihood(split.HeldOut); likelihood > fit.LogLikelihood {
			fit.LogLikelihood = likelihood
			bestLevel = level
		}
	}
	table, err := mergeByFrequency(ctx, split.All, bestLevel)
	if err != nil {
		return nil, err
	}
	fit.Automaton, err = table.Real(split.All.Alphabet)
	return fit, err
}

// A frequencyAutomaton has no labels. The end of a word is an edge on a symbol of its own,
// after those of the alphabet, and the weights count a word as often as it occurs.
type frequencyAutomaton struct {
	*automaton
	end int32
	// bound is the divergence at which two frequencies differ: the logarithm of 2/α.
	bound float64
	// A test follows the edges of at most lightWords words only to lightDepth.
	lightWords int32
	lightDepth int
}

func newFrequencyAutomaton(c *corpus.Corpus, level float64) *frequencyAutomaton {
	end := c.Alphabet.Len()
	nodes := []node{{symbol: math.MaxInt32, label: unknown}}
	add := func(parent int32, symbol int) int32 {
		number := int32(len(nodes))
		nodes = append(nodes, node{symbol: int32(symbol), target: number, sibling: parent, label: unknown})
		return number
	}
	// A list of edges must end with the end, so a word is added after those that it begins.
	prefixes, counts := []int32{root}, []int{0}
	closeBeyond := func(length int) {
		for len(prefixes) > length {
			last := len(prefixes) - 1
			if counts[last] > 0 {
				leaf := add(prefixes[last], end)
				nodes[leaf].weight = int32(counts[last])
			}
			prefixes = prefixes[:last]
			counts = counts[:last]
		}
	}
	for i, w := range c.Words {
		shared := c.SharedPrefix(i)
		closeBeyond(shared + 1)
		for _, symbol := range w[shared:] {
			prefixes = append(prefixes, add(prefixes[len(prefixes)-1], symbol))
			counts = append(counts, 0)
		}
		counts[len(w)] = c.Counts[i]
	}
	closeBeyond(0)
	link(nodes)
	return &frequencyAutomaton{
		automaton:  newAutomaton(&sample{alphabet: c.Alphabet}, nodes),
		end:        int32(end),
		bound:      math.Log(2 / level),
		lightWords: int32(max(minLightWords, lightShare*float64(c.Size()))),
		lightDepth: maxLightDepth,
	}
}

// mergeByFrequency leads the heaviest blue edge to the red state under which its words are
// likeliest, among those that pass the test.
func mergeByFrequency(ctx context.Context, c *corpus.Corpus, level float64) (*pfa.Table, error) {
	a := newFrequencyAutomaton(c, level)
	maxStates := pfa.MaxStates(c.Alphabet.Len())
	for ctx.Err() == nil {
		blue := int32(noEdge)
		for e := range a.blues {
			if a.nodes[e].symbol != a.end && (blue == noEdge || a.nodes[e].weight > a.nodes[blue].weight) {
				blue = e
			}
		}
		if blue == noEdge {
			return a.counts().Smoothed(), nil
		}
		if len(a.reds) == maxStates { // every red state then passes, so each gets a shorter look
			a.bound = math.Inf(1)
			a.lightDepth = 1
		}
		best, bestLikelihood := choice{blue: blue, red: none}, math.Inf(-1)
		for _, red := range a.reds {
			if likelihood := a.likelihood(red, blue, 0); likelihood > bestLikelihood {
				best.red = red
				bestLikelihood = likelihood
			}
		}
		a.apply(best)
		a.commit()
	}
	return nil, ctx.Err()
}

// visits returns how many words go on from a state, or end there.
func (a *frequencyAutomaton) visits(q int32) (words float64) {
	for e := range a.edges(q) {
		words += float64(a.nodes[e].weight)
	}
	return words
}

// Past a few symbols, a small share of the words says little of the state that it came from.
// Following only the larger shares keeps a test's time the same for any size of sample.
const (
	maxLightDepth = 3
	minLightWords = 8
	lightShare    = 1.0 / 2500
)

// likelihood returns the log-likelihood ratio, for the words below a state of the tree, of
// another state's frequencies against uniform ones. It is −∞ if some frequency fails the test.
func (a *frequencyAutomaton) likelihood(q, below int32, depth int) (ratio float64) {
	visits, visitsBelow := a.visits(q), float64(a.nodes[below].weight)
	choices := float64(a.end + 1)
	for e, f := range a.pairs(q, below) {
		count, countBelow := a.weightOf(e), a.weightOf(f)
		if a.differ(count, visits, countBelow, visitsBelow) {
			return math.Inf(-1)
		}
		if countBelow > 0 {
			ratio += countBelow * math.Log((choices*count+1)/(visits+1))
		}
	}
	for e, f := range a.pairs(q, below) {
		isWorthALook := depth < a.lightDepth || a.nodes[f].weight > a.lightWords
		if e != noEdge && f != noEdge && a.nodes[f].symbol != a.end && isWorthALook && !math.IsInf(ratio, -1) {
			ratio += a.likelihood(a.nodes[e].target, f, depth+1)
		}
	}
	return ratio
}

func (a *frequencyAutomaton) weightOf(e int32) float64 {
	if e == noEdge {
		return 0
	}
	return float64(a.nodes[e].weight)
}

// pairs yields the edges of two states on each symbol that either has. One may be noEdge.
func (a *automaton) pairs(q, r int32) iter.Seq2[int32, int32] {
	return func(yield func(e, f int32) bool) {
		for e, f := a.nodes[q].first, a.nodes[r].first; e != noEdge || f != noEdge; {
			symbol := min(a.nodes[e].symbol, a.nodes[f].symbol)
			ofQ, ofR := int32(noEdge), int32(noEdge)
			if a.nodes[e].symbol == symbol {
				ofQ = e
				e = a.nodes[e].sibling
			}
			if a.nodes[f].symbol == symbol {
				ofR = f
				f = a.nodes[f].sibling
			}
			if !yield(ofQ, ofR) {
				return
			}
		}
	}
}

// differ tests whether k of n and l of m have one probability, by Hoeffding's bound in its
// sharp form, with the divergence. The usual square root is blind to rare symbols.
func (a *frequencyAutomaton) differ(k, n, l, m float64) bool {
	p := (k + l) / (n + m)
	excess := k - n*p
	if excess*excess*(1/n+1/m) <= a.bound*p*(1-p) { // χ² is above the divergence, and takes no logarithm
		return false
	}
	term := func(seen, expected float64) float64 {
		if seen == 0 {
			return 0
		}
		return seen * math.Log(seen/expected)
	}
	return term(k, n*p)+term(n-k, n*(1-p))+term(l, m*p)+term(m-l, m*(1-p)) > a.bound
}

// counts returns the weights of the red states' edges.
func (a *frequencyAutomaton) counts() *pfa.Table {
	table := pfa.New(len(a.reds), int(a.end))
	table.Initial[0] = float64(a.nodes[root].weight)
	for i, q := range a.reds {
		for e := range a.edges(q) {
			if edge := a.nodes[e]; edge.symbol == a.end {
				table.Final[i] = float64(edge.weight)
			} else {
				table.Row(i, int(edge.symbol))[slices.Index(a.reds, edge.target)] = float64(edge.weight)
			}
		}
	}
	return table
}
