package deterministic

import (
	"math/bits"

	"github.com/nerode/nerode/automata"
)

// A Jump is a place where a word takes a transition that the hypothesis has
// only inferred. Suffix is the rest of the word.
type Jump struct {
	Transition int
	Suffix     automata.Word
}

// Jumps lists the jumps of w that could be to blame if h mislabels it. The last
// transition is not one of them, since its label has been observed.
func (h *Hypothesis) Jumps(w automata.Word) []Jump {
	var jumps []Jump
	q := 0
	for i := 0; i < len(w)-1; i++ {
		transition := q*h.Symbols + w[i]
		q = h.Next[transition]
		if !h.Certain(transition) {
			jumps = append(jumps, Jump{transition, w[i+1:]})
		}
	}
	return jumps
}

// Blame is Rivest and Schapire's analysis of a word that the hypothesis
// mislabels. Among the word's jumps, of which there must be one, it finds one
// whose suffix tells the transition from its supposed target.
//
// Right reports whether the target's access word, followed by the suffix, has
// the label predicted for the whole word. That is so for the last jump, and not
// so before the first. Blame gallops from the end, so that even a long word is
// likely to give a short suffix.
func Blame(jumps []Jump, right func(Jump) (bool, error)) (Jump, error) {
	wrong, good := -1, len(jumps)-1
	for stride := 1; good-wrong > 1; stride = min(2*stride, len(jumps)) {
		probe := max(good-stride, (wrong+good)/2)
		switch ok, err := right(jumps[probe]); {
		case err != nil:
			return Jump{}, err
		case ok:
			good = probe
		default:
			wrong = probe
		}
	}
	return jumps[good], nil
}

// MaxProbes bounds how often [Blame] calls right for a word of this length, by
// 2⌈log₂ length⌉.
func MaxProbes(length int) int { return 2 * bits.Len(uint(max(length, 1)-1)) }
