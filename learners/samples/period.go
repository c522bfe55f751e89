package samples

import (
	"fmt"
	"slices"
)

const (
	// maxPeriod is the longest period that is looked for. The search takes its square in steps.
	maxPeriod = 4096
	// A remainder of the length counts if it has this part of its even share of the words,
	// so that a few stray words do not vouch for all the others.
	minRemainderShare = 0.1
	// minPeriodWords is how many words a state needs to show a period. That many lengths
	// agree on a remainder by chance less than once in 10⁹.
	minPeriodWords = 32
)

// periodsRuledOut returns the largest k such that, for each period up to k, the lengths
// have every remainder. It takes the number of words of each length.
func periodsRuledOut(lengths map[int]int) int {
	for period := 2; period <= maxPeriod; period++ {
		words := make([]int, period)
		total := 0
		for length, count := range lengths {
			words[length%period] += count
			total += count
		}
		if float64(slices.Min(words)) <= minRemainderShare*float64(total)/float64(period) {
			return period - 1
		}
	}
	return maxPeriod
}

// periodDoubt says why lengths that rule out no period leave a result in doubt.
func periodDoubt(lengths map[int]int) string {
	cause := "nearly all the lengths of the words are even, or nearly all are odd"
	if len(lengths) == 1 {
		for length := range lengths {
			cause = fmt.Sprintf("all the words have one length, %d", length)
		}
	}
	return cause + ", so they cannot show a period, and if the target has one any transition may be wrong: " +
		"give words of several consecutive lengths"
}

// A spacing describes the lengths of the words of one state: each differs from the first by a
// multiple of the step, which is 0 if they are all equal.
type spacing struct{ words, first, step int }

func (r *spacing) add(length int) {
	if r.words == 0 {
		r.first = length
	}
	r.words++
	r.step = gcd(r.step, max(length-r.first, r.first-length))
}

// meets reports whether two states may be reached in the same phase.
func (r spacing) meets(other spacing, phases int) bool {
	return (r.first-other.first)%gcd(phases, gcd(r.step, other.step)) == 0
}

// findPhases returns the least common multiple of the periods that the states show, as far
// as the lengths have every phase of it.
func (f *fit) findPhases() int {
	limit := periodsRuledOut(f.lengths)
	phases := 1
	for _, r := range f.spacings {
		if r.words < minPeriodWords || r.step == 0 {
			continue
		}
		if multiple := phases / gcd(phases, r.step) * r.step; multiple <= limit {
			phases = multiple
		}
	}
	return phases
}

// hasLongPeriod reports whether some state comes at one length only, and no period that the
// lengths span explains that.
func (f *fit) hasLongPeriod() bool {
	return f.phases == 1 && slices.ContainsFunc(f.spacings, func(r spacing) bool {
		return r.words >= minPeriodWords && r.step == 0
	})
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
