// Package numbering gives numbers to symbols and outputs as they stream past, and keys to words.
package numbering

import (
	"slices"
	"strings"
)

// Names gives names numbers, in the order in which they come. The zero value has none.
type Names struct {
	List    []string
	numbers map[string]int32
}

// Number returns a name's number. It keeps a copy of a new name, and not the text around it.
func (n *Names) Number(name string) int32 {
	number, known := n.numbers[name]
	if known {
		return number
	}
	if n.numbers == nil {
		n.numbers = map[string]int32{}
	}
	number = int32(len(n.List))
	n.List = append(n.List, strings.Clone(name))
	n.numbers[n.List[number]] = number
	return number
}

// Ranks returns each number's place when all but the first few names are sorted, and the
// names in that order.
func (n *Names) Ranks(fixed int) (ranks []int32, sorted []string) {
	sorted = slices.Clone(n.List)
	slices.Sort(sorted[fixed:])
	ranks = make([]int32, len(sorted))
	for rank, name := range sorted {
		ranks[n.numbers[name]] = int32(rank)
	}
	return ranks, sorted
}
