package distribution_test

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A shape is a class of probabilistic automata.
type shape uint8

const (
	deterministic shape = iota
	hiddenMarkov        // the next state does not depend on the symbol
	general
)

// A problem is made as those of the PAutomaC competition were: each state has a few of the
// symbols and a few successors, with random probabilities.
type problem struct {
	target *automata.Real
	train  learners.Sample
	// test has distinct words.
	test []automata.Word
}

const testWords = 1000

// sparseDistribution spreads a probability of 1 over about this share of the entries.
func sparseDistribution(rng *rand.Rand, entries int, share float64) []float64 {
	p := make([]float64, entries)
	p[rng.IntN(entries)] = rng.ExpFloat64()
	for i := range p {
		if rng.Float64() < share {
			p[i] = rng.ExpFloat64()
		}
	}
	floats.Scale(1/floats.Sum(p), p)
	return p
}

func newTarget(rng *rand.Rand, s shape, states, symbols int) *automata.Real {
	symbolShare, moveShare := 0.2+0.5*rng.Float64(), 0.15*rng.Float64()
	if s == deterministic {
		moveShare = 0
	}
	w := automata.RealWeights{Alphabet: automata.Letters(symbols), Initial: sparseDistribution(rng, states, moveShare), Final: make([]float64, states)}
	for range symbols {
		w.Matrices = append(w.Matrices, mat.NewDense(states, states, nil))
	}
	for q := range states {
		w.Final[q] = 0.01 + 0.4*math.Pow(rng.Float64(), 3)
		targets := sparseDistribution(rng, states, moveShare)
		for symbol, p := range sparseDistribution(rng, symbols, symbolShare) {
			if s != hiddenMarkov {
				targets = sparseDistribution(rng, states, moveShare)
			}
			floats.ScaleTo(w.Matrices[symbol].RawRowView(q), p*(1-w.Final[q]), targets)
		}
	}
	return must(automata.NewReal(w))
}

func newProblem(rng *rand.Rand, target *automata.Real, words int) problem {
	p := problem{target: target, train: learners.Sample{Kind: automata.Multiplicity, Alphabet: target.Alphabet()}}
	draw := drawer(rng, target)
	for range words {
		p.train.Words = append(p.train.Words, draw())
	}
	isTested := map[string]bool{}
	for len(p.test) < testWords {
		if w := draw(); !isTested[fmt.Sprint(w)] {
			isTested[fmt.Sprint(w)] = true
			p.test = append(p.test, w)
		}
	}
	return p
}

// excess is the competition's measure: the percent by which a model's perplexity passes the
// target's, when both are scaled to add up to 1 on the test words.
func excess(truth, model []float64) float64 {
	const least = 1e-12 // stands in for a weight that is not positive
	for i, p := range model {
		if p <= 0 {
			model[i] = least
		}
	}
	floats.Scale(1/floats.Sum(truth), truth)
	floats.Scale(1/floats.Sum(model), model)
	return 100 * math.Expm1(stat.KullbackLeibler(truth, model))
}

func weights(a automata.Automaton, words []automata.Word) (all []float64) {
	for _, w := range words {
		weight, _ := must(a.Value(w)).Real()
		all = append(all, weight)
	}
	return all
}

func (p problem) excess(model automata.Automaton) float64 {
	return excess(weights(p.target, p.test), weights(model, p.test))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func drawer(rng *rand.Rand, target *automata.Real) func() automata.Word {
	return func() automata.Word { return must(target.Draw(rng)) }
}
