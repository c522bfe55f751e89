package pfa

import (
	"context"
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/corpus"
)

// LogLikelihood returns the mean natural logarithm of a word's probability. It cannot be
// stopped, since it is for the few words that are held out.
func (t *Table) LogLikelihood(c *corpus.Corpus) float64 {
	// Paths below this share change no digit that is reported.
	const negligible = 1e-9
	return t.inParts(context.Background(), c, negligible, nil) / float64(c.Size())
}

// Expect returns how often the words can be expected to use each weight: the E-step of Baum and
// Welch. It follows only the states that have at least this share of a prefix's probability.
func (t *Table) Expect(ctx context.Context, c *corpus.Corpus, negligible float64) *Table {
	var counts [parts]*Table
	for i := range counts {
		counts[i] = New(t.States, t.Symbols)
	}
	t.inParts(ctx, c, negligible, counts[:])
	for _, part := range counts[1:] {
		counts[0].Blend(1, 1, part)
	}
	return counts[0]
}

// parts is how many passes run at once. It is fixed, so that the sums, and so the result, are
// the same on any number of cores.
const parts = 4

// inParts returns the log-likelihood of the words. If there are counts, it adds to them.
func (t *Table) inParts(ctx context.Context, c *corpus.Corpus, negligible float64, counts []*Table) float64 {
	var (
		sums    [parts]float64
		passing sync.WaitGroup
	)
	for i := range parts {
		p := &pass{Table: t, negligible: negligible, dense: make([]float64, t.States)}
		if counts != nil {
			p.counts = counts[i]
		}
		from, to := i*len(c.Words)/parts, (i+1)*len(c.Words)/parts
		passing.Go(func() { sums[i] = p.run(ctx, &corpus.Corpus{Words: c.Words[from:to], Counts: c.Counts[from:to]}) })
	}
	passing.Wait()
	return floats.Sum(sums[:])
}

// A pass is the forward-backward algorithm on the prefix tree of a corpus, which it walks depth
// first. So a prefix that many words share is run once each way.
type pass struct {
	*Table
	counts     *Table
	negligible float64
	// prefixes has an entry for each prefix of the current word, and beliefs has theirs in a row.
	prefixes []prefix
	beliefs  []belief
	dense    []float64 // reused
}

type prefix struct {
	symbol int
	// first is the index of its first belief.
	first int
	// scale is the probability of its last symbol, and logWeight that of all its symbols.
	scale, logWeight float64
}

// A belief is a state in which a prefix may end.
type belief struct {
	state int
	// forward is the state's probability. Times backward, it is how many of the words passed so
	// far can be expected to have been in it.
	forward, backward float64
}

// pollInterval is how many words pass between looks at a context.
const pollInterval = 256

func (p *pass) run(ctx context.Context, c *corpus.Corpus) (logLikelihood float64) {
	copy(p.dense, p.Initial)
	p.push(automata.None, 0)
	for i, w := range c.Words {
		if i%pollInterval == 0 && ctx.Err() != nil {
			break
		}
		shared := c.SharedPrefix(i)
		for len(p.prefixes) > shared+1 {
			p.retreat()
		}
		for _, symbol := range w[shared:] {
			p.advance(symbol)
		}
		logLikelihood += p.stop(float64(c.Counts[i]))
	}
	for len(p.prefixes) > 1 {
		p.retreat()
	}
	for _, b := range p.beliefs {
		if p.counts != nil {
			p.counts.Initial[b.state] += b.forward * b.backward
		}
	}
	return logLikelihood
}

// push adds the prefix whose forward vector is in p.dense.
func (p *pass) push(symbol int, logWeightBefore float64) {
	scale := floats.Sum(p.dense)
	p.prefixes = append(p.prefixes, prefix{symbol, len(p.beliefs), scale, logWeightBefore + math.Log(scale)})
	least, inverse := p.negligible*scale, 1/scale
	for q, weight := range p.dense {
		// The last state of a smoothed table is always followed, since it can always go on.
		if weight > least || q == len(p.dense)-1 {
			p.beliefs = append(p.beliefs, belief{state: q, forward: weight * inverse})
		}
	}
}

func (p *pass) advance(symbol int) {
	last := p.prefixes[len(p.prefixes)-1]
	clear(p.dense)
	for _, b := range p.beliefs[last.first:] {
		floats.AddScaled(p.dense, b.forward, p.Row(b.state, symbol))
	}
	p.push(symbol, last.logWeight)
}

// stop ends so many words at the current prefix, and returns their log-likelihood.
func (p *pass) stop(words float64) float64 {
	last := p.prefixes[len(p.prefixes)-1]
	beliefs := p.beliefs[last.first:]
	probability := 0.0
	for _, b := range beliefs {
		probability += b.forward * p.Final[b.state]
	}
	for i, b := range beliefs {
		if p.counts != nil {
			backward := words * p.Final[b.state] / probability
			beliefs[i].backward += backward
			p.counts.Final[b.state] += b.forward * backward
		}
	}
	return words * (last.logWeight + math.Log(probability))
}

// retreat drops the current prefix, whose words have all been passed, and counts its last symbol.
func (p *pass) retreat() {
	last, parent := p.prefixes[len(p.prefixes)-1], p.prefixes[len(p.prefixes)-2]
	before, after := p.beliefs[parent.first:last.first], p.beliefs[last.first:]
	p.prefixes = p.prefixes[:len(p.prefixes)-1]
	p.beliefs = p.beliefs[:last.first]
	if p.counts == nil {
		return
	}
	inverse := 1 / last.scale
	for i := range before {
		from := &before[i]
		moves, counts := p.Row(from.state, last.symbol), p.counts.Row(from.state, last.symbol)
		forward, backward := from.forward*inverse, 0.0
		for j := range after {
			to := &after[j]
			flow := moves[to.state] * to.backward
			backward += flow
			counts[to.state] += forward * flow
		}
		from.backward += backward * inverse
	}
}
