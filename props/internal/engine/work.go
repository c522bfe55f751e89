package engine

import (
	"errors"
	"fmt"
)

// A Bound is the most work that a right subject may need on a case. A subject that
// passes it would never end, whatever the speed of the machine.
type Bound struct {
	// Questions bounds the number of different questions.
	Questions float64
	// MeanLength bounds their mean number of symbols.
	MeanLength float64
}

// Work that is free on any case, since a learner may run a fixed number of random
// tests however small its target is.
const (
	freeQuestions = 250_000
	freeSymbols   = 2_000_000
)

// maxRemembered keeps the hashes of one case within about 100 MB. Later questions all
// count as new.
const maxRemembered = 1 << 22

// boundInterval is how many new questions pass between two looks at the bound.
const boundInterval = 64

// work counts what a subject has asked.
type work struct {
	distinct int // the different questions
	symbols  int // in those
	repeats  int // questions in a row that were not new
	news     int // different questions, and equivalence queries
	digest   uint64
}

// maxRepeats is how many old questions in a row a right subject may ask. One without
// a cache may compare all the words that it knows in pairs, and do so several times.
func maxRepeats(distinct int) float64 {
	const free, passes = 25_000, 10
	return free + passes*float64(distinct)*float64(distinct)
}

// Count, for use in Answer, notes a question by its hash and length. It ends a case in
// which the subject goes round in circles, or passes its bound.
func (g *Guard) Count(hash uint64, length int) (isNew bool, err error) {
	g.digest = Mix(g.digest, hash)
	if _, known := g.asked[hash]; known {
		g.repeats++
		if float64(g.repeats) > maxRepeats(g.distinct) {
			const format = "it goes round in circles: it asked the same %d questions %d times, and nothing new"
			return false, g.Breach(Terminates, fmt.Errorf(format, g.distinct, g.repeats))
		}
		return false, nil
	}
	if len(g.asked) < maxRemembered {
		g.asked[hash] = struct{}{}
	}
	g.distinct++
	g.symbols += length
	g.repeats = 0
	g.news++
	if g.distinct%boundInterval != 0 || g.Bound == nil {
		return true, nil
	}
	return true, g.checkBound()
}

func (g *Guard) checkBound() error {
	if g.distinct < freeQuestions && g.symbols < freeSymbols {
		return nil
	}
	bound := g.Bound()
	distinct := float64(g.distinct)
	switch {
	case distinct > freeQuestions+bound.Questions:
		const format = "it never stops asking: %d different words are far more than a target of this size needs"
		return g.Breach(Terminates, fmt.Errorf(format, g.distinct))
	case float64(g.symbols) > freeSymbols+distinct*bound.MeanLength:
		const format = "its words grow ever longer: %d symbols in %d words are far more than a target of this size needs"
		return g.Breach(Terminates, fmt.Errorf(format, g.symbols, g.distinct))
	}
	return nil
}

// CountRound, for use in Answer, notes an equivalence query by its counterexample.
func (g *Guard) CountRound(counterexample []int) {
	g.digest = Hash(g.digest, counterexample)
	g.record.Longest = max(g.record.Longest, len(counterexample))
	g.repeats = 0
	g.news++
}

// Repeats returns an error unless g's run ended as the first did, and asked the same
// questions in the same order.
func (g *Guard) Repeats(first *Guard) error {
	switch {
	case g.cause != nil:
		return fmt.Errorf("a second run of the same case went wrong: %w", g.cause)
	case g.how != first.how || g.digest != first.digest:
		return errors.New("a second run of the same case asked other questions, or in another order")
	}
	return nil
}

// Hash continues a hash with the symbols of a word.
func Hash(hash uint64, word []int) uint64 {
	for _, symbol := range word {
		hash = Mix(hash, uint64(symbol))
	}
	return hash
}

// Mix continues a hash with one number, by multiplying and folding.
func Mix(hash, value uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	hash = (hash ^ hash>>29 + value + 1) * golden
	return hash ^ hash>>32
}
