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
	freeCyclic    = 25_000 // old questions that come round in a fixed order
)

// suspectShare is the part of its bound past which a subject is likely to loop. The bound
// is a hundred times what a plain, wasteful learner does.
const suspectShare = 0.05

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
	novel    int // different questions, and equivalence queries
	digest   uint64
	// window is a hash of the last 64 repeats, and mark an earlier window. If the two
	// have met, the repeats are cyclic.
	window, mark uint64
	cyclic       bool
}

// maxRepeats is how many old questions in a row a right subject may ask. One without
// a cache may compare all the words that it knows in pairs, and do so several times.
// Random tests of a target with few words repeat them too, but in no fixed order.
func (w work) maxRepeats() float64 {
	const passes = 10
	inPairs := passes * float64(w.distinct) * float64(w.distinct)
	if w.cyclic {
		return freeCyclic + inPairs
	}
	return freeQuestions + inPairs
}

// noteRepeat also looks for a cycle, by Brent's method: it marks the latest questions at
// each power of two, and sees whether they come again.
func (w *work) noteRepeat(hash uint64) {
	const windowLength = 64
	w.repeats++
	w.window = w.window<<1 ^ hash
	switch {
	case w.repeats < windowLength:
		w.cyclic = false
	case w.repeats&(w.repeats-1) == 0:
		w.mark = w.window
	case w.window == w.mark:
		w.cyclic = true
	}
}

const raiseWork = " (if it really needs so much, raise --work, or Options.Work in Go)"

// Count (for use in Answer) notes a question by its hash and length. It ends a case in
// which the subject goes round in circles, or passes its bound.
func (g *Guard) Count(hash uint64, length int) (isNew bool, err error) {
	g.digest = Mix(g.digest, hash)
	g.record.Questions++
	g.record.Symbols += length
	if _, known := g.asked[hash]; known {
		g.noteRepeat(hash)
		if float64(g.repeats) > g.allowance*g.maxRepeats() {
			const format = "it goes round in circles: it asked the same %d questions %d times, and nothing new"
			return false, g.Breach(Terminates, fmt.Errorf(format+raiseWork, g.distinct, g.repeats))
		}
		return false, nil
	}
	if len(g.asked) < maxRemembered {
		g.asked[hash] = struct{}{}
	}
	g.distinct++
	g.symbols += length
	g.repeats = 0
	g.novel++
	if g.distinct%boundInterval != 0 {
		return true, nil
	}
	if err := g.excess(1); err != nil {
		return true, g.Breach(Terminates, err)
	}
	return true, nil
}

// excess returns an error if the subject has done more than this share of the work that
// it may.
func (g *Guard) excess(share float64) error {
	scale := share * g.allowance
	distinct, symbols := float64(g.distinct), float64(g.symbols)
	if g.Bound == nil || distinct < scale*freeQuestions && symbols < scale*freeSymbols {
		return nil
	}
	bound := g.Bound()
	switch {
	case distinct > scale*(freeQuestions+bound.Questions):
		const format = "it never stops asking: %d different words are far more than a target of this size needs"
		return fmt.Errorf(format+raiseWork, g.distinct)
	case symbols > scale*(freeSymbols+distinct*bound.MeanLength):
		const format = "its words grow ever longer: %d symbols in %d words are far more than the target needs"
		return fmt.Errorf(format+raiseWork, g.symbols, g.distinct)
	}
	return nil
}

// CountRound (for use in Answer) notes an equivalence query by its counterexample.
func (g *Guard) CountRound(counterexample []int) {
	g.digest = Hash(g.digest, counterexample)
	g.record.Rounds++
	g.record.Longest = max(g.record.Longest, len(counterexample))
	g.repeats = 0
	g.novel++
}

// Repeats returns an error unless g's run ended as the first did, and asked the same
// questions in the same order.
func (g *Guard) Repeats(first *Guard) error {
	switch {
	case g.cause != nil:
		return fmt.Errorf("a second run of the same case went wrong: %w", g.cause)
	case g.status != first.status || g.digest != first.digest:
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
