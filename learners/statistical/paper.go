package statistical

import (
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
)

// PaperTolerance returns the τ of the paper's experiments on n states and s
// symbols: log log ns / (ns · log ns · log₂ s), where log is taken to be natural.
// Where that is not positive, n and s count as at least 2.
func PaperTolerance(n, s int) float64 {
	s = max(s, 2)
	if n*s < 3 { // log log ns is positive only above e
		n = 2
	}
	ns := float64(n * s)
	return math.Log(math.Log(ns)) / (ns * math.Log(ns) * math.Log2(float64(s)))
}

// Depth returns the paper's longest suffix, ⌈log_s n⌉. It is at least 1, and n
// with a single symbol.
func Depth(n, s int) int {
	if s < 2 {
		return max(n, 1)
	}
	depth := 1
	for words := s; words < n; words *= s {
		depth++
	}
	return depth
}

// Suffixes lists the words up to [Depth], so that word i followed by symbol a is
// word i·s + a + 1.
func Suffixes(n, s int) []automata.Word {
	suffixes := []automata.Word{{}}
	depth := Depth(n, s)
	for i := 0; i < len(suffixes) && len(suffixes[i]) < depth; i++ {
		for symbol := range s {
			suffixes = append(suffixes, append(slices.Clip(suffixes[i]), symbol))
		}
	}
	return suffixes
}

// countSuffixes returns the number of [Suffixes], as a float because it can overflow an int.
func countSuffixes(n, s int) float64 {
	count := 1.0
	for range Depth(n, s) {
		count = count*float64(s) + 1
	}
	return count
}

// extended returns yσ for each suffix y.
func extended(suffixes []automata.Word, symbol int) []automata.Word {
	longer := make([]automata.Word, len(suffixes))
	for i, y := range suffixes {
		longer[i] = append(slices.Clip(y), symbol)
	}
	return longer
}
