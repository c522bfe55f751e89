package statistical

import (
	"slices"

	"github.com/nerode/nerode/automata"
)

// The choice of suffixes decides how much the sieve proves, and how soon, but never whether
// it is right.
const (
	// roundSize is the most suffixes in a round, whose estimates are all held at once.
	roundSize = 48
	// maxSuffixesPerState lets a round still serve three states.
	maxSuffixesPerState = roundSize / 3
	// A random suffix of length ℓ leaves about 2n/ℓ states, each of weight ℓ/2n. So a short one
	// shows more states, as long as they stay well above the noise. The usual length is
	// baseLength + lengthPerNoise·nτ, at which they weigh over 15τ.
	baseLength     = 12
	lengthPerNoise = 30
)

// firstSuffixes returns the empty suffix and random ones.
func (v *sieve) firstSuffixes() []automata.Word {
	suffixes := []automata.Word{{}}
	for len(suffixes) < roundSize {
		suffixes = append(suffixes, v.pad(nil, v.usualLength()))
	}
	return suffixes
}

// nextSuffixes returns suffixes under which unresolved states are heavy, or none if there is no
// such state. Each idle round doubles the suffixes for a state, and half of them then have any length.
func (v *sieve) nextSuffixes(idleRounds int) (suffixes []automata.Word) {
	var unresolved []int
	for q := range v.states {
		if v.isUnresolved(q) {
			unresolved = append(unresolved, q)
		}
	}
	v.rng.Shuffle(len(unresolved), func(i, j int) { unresolved[i], unresolved[j] = unresolved[j], unresolved[i] })
	perState := min(1<<idleRounds, maxSuffixesPerState)
	for i := range min(roundSize, perState*len(unresolved)) {
		length := v.usualLength()
		if idleRounds > 0 && i%2 == 1 {
			length = v.rng.IntN(v.longest + 1)
		}
		suffixes = append(suffixes, v.leadingTo(unresolved[i/perState], length))
	}
	return suffixes
}

// usualLength draws the usual length, or one that is up to a quarter shorter.
func (v *sieve) usualLength() int {
	usual := int(min(float64(v.longest), baseLength+lengthPerNoise*float64(v.n)*v.Tolerance))
	return usual - v.rng.IntN(usual/4+1)
}

// leadingTo returns a suffix under which q is likely to be heavy. It walks back from q along
// proved transitions, since each step of such a path gathers the weight of the states that merge
// into it. Where the path runs out, it goes on with half or more of that state's best suffix.
func (v *sieve) leadingTo(q, length int) automata.Word {
	var path automata.Word
	for len(path) < length && len(v.states[q].incoming) > 0 {
		incoming := v.states[q].incoming
		transition := incoming[v.rng.IntN(len(incoming))]
		q = transition / v.s
		path = append(path, transition%v.s)
	}
	slices.Reverse(path)
	best := v.states[q].bestSuffix
	dropped := v.rng.IntN(len(best)/2 + 1)
	kept := min(length-len(path), len(best)-dropped)
	return v.pad(slices.Concat(best[len(best)-kept:], path), length)
}

// pad puts random symbols before w, up to this length.
func (v *sieve) pad(w automata.Word, length int) automata.Word {
	padded := make(automata.Word, max(length-len(w), 0), max(length, len(w)))
	for i := range padded {
		padded[i] = v.rng.IntN(v.s)
	}
	return append(padded, w...)
}
