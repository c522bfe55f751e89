package passive

import (
	"iter"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/characteristic"
	"github.com/nerode/nerode/props/internal/model"
	"github.com/nerode/nerode/props/internal/smaller"
)

func (c Case) withWords(words []automata.Word) Case {
	c.Words = words
	return c
}

// fewerWords drops runs of words.
func fewerWords(c Case) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		for kept := range smaller.Cuts(len(c.Words)) {
			if !yield(c.withWords(model.Select(c.Words, kept))) {
				return
			}
		}
	}
}

// maxShortened is the most words whose symbols are cut. With more, that would spend all the
// shrinker's calls before it had tried a smaller target.
const maxShortened = 16

// cuts yields the index of each word, with the places that are left of it by each cut.
func cuts(words []automata.Word) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		if len(words) > maxShortened {
			return
		}
		for i, w := range words {
			for kept := range smaller.Cuts(len(w)) {
				if !yield(i, kept) {
					return
				}
			}
		}
	}
}

// shorterWords cuts a run of symbols out of one word.
func shorterWords(c Case) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		for i, kept := range cuts(c.Words) {
			words := slices.Clone(c.Words)
			words[i] = model.Select(words[i], kept)
			if !yield(c.withWords(words)) {
				return
			}
		}
	}
}

// shorterBranches cuts a run of symbols out of the prefix tree, and so out of all the words
// that pass through it.
func shorterBranches(c Case) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		for i, kept := range cuts(c.Words) {
			from := 0
			for from < len(kept) && kept[from] == from {
				from++
			}
			to := from + len(c.Words[i]) - len(kept)
			words := slices.Clone(c.Words)
			for j, w := range words {
				if len(w) >= to && slices.Equal(w[:to], c.Words[i][:to]) {
					words[j] = slices.Concat(w[:from], w[to:])
				}
			}
			if !yield(c.withWords(words)) {
				return
			}
		}
	}
}

func sortedWords(c Case) iter.Seq[Case] {
	return slices.Values([]Case{c.withWords(slices.SortedFunc(slices.Values(c.Words), characteristic.Compare))})
}

// refilled returns the case with a sample that stays characteristic when the target is
// edited, if it is so now. The old words would seldom be.
func refilled(c Case, r Run) []Case {
	if !r.Characteristic() {
		return nil
	}
	c.refills = true
	return []Case{c}
}
