package samples

import "slices"

const (
	// maxWholeSymbols bounds the short words that are kept whole, and again the long ones,
	// which would otherwise crowd them out. A word counts for one more than its length.
	maxWholeSymbols = 1 << 20
	// A word of up to shortWord symbols may well be another's prefix, which proves something.
	shortWord = 20
)

// wholeWords keeps the first distinct words of a [Set] in full, for merging.
type wholeWords struct {
	pairs       []pair
	index       map[uint64]int // of each pair, by the hash of its word
	short, long int            // the symbols kept of such words
	dropped     bool           // some word found no room
}

type pair struct {
	word  []uint16
	state int
}

// add keeps a copy of a word that is new, and returns the state that the word had first.
func (ws *wholeWords) add(word []uint16, hash uint64, state int) int {
	if i, met := ws.index[hash]; met && slices.Equal(ws.pairs[i].word, word) {
		return ws.pairs[i].state
	}
	used := &ws.long
	if len(word) <= shortWord {
		used = &ws.short
	}
	if *used+len(word) >= maxWholeSymbols {
		ws.dropped = true
		return state
	}
	*used += len(word) + 1
	ws.index[hash] = len(ws.pairs)
	ws.pairs = append(ws.pairs, pair{slices.Clone(word), state})
	return state
}

// upTo returns the pairs whose words have at most this many symbols.
func (ws *wholeWords) upTo(length int) []pair {
	return slices.DeleteFunc(slices.Clone(ws.pairs), func(p pair) bool { return len(p.word) > length })
}
