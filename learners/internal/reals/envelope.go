package reals

import "math"

// An Envelope holds, for each length of word, the largest weight that has been noted. It gives
// the scale of a function whose automaton is not known.
type Envelope []float64

// Note adds the weight of a word, and reports whether it is the largest of its length.
func (e *Envelope) Note(length int, weight float64) (isLargest bool) {
	if missing := length + 1 - len(*e); missing > 0 {
		*e = append(*e, make([]float64, missing)...)
	}
	isLargest = math.Abs(weight) > (*e)[length]
	if isLargest {
		(*e)[length] = math.Abs(weight)
	}
	return isLargest
}

// unseenGrowth is how much a function may grow at a length at which nothing but zero was noted,
// without making noise of all before.
const unseenGrowth = 1000

// Onset returns the length at which the function begins, and its largest weight there. Beside
// that, all shorter words are within the tolerance of zero: they have shown only noise.
func (e Envelope) Onset(tolerance float64) (length int, weight float64) {
	shorter := 0.0
	for n, largest := range e {
		if shorter < tolerance*largest || shorter == 0 {
			length, weight = n, largest
		}
		shorter = max(shorter, largest)
		if largest == 0 {
			shorter *= unseenGrowth
		}
	}
	return length, weight
}

// Scale returns the largest weight up to a length, or that of the onset if it is greater.
func (e Envelope) Scale(length int, tolerance float64) float64 {
	_, onset := e.Onset(tolerance)
	return max(onset, Largest(e[:min(length+1, len(e))]))
}
