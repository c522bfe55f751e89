package samples

import (
	"cmp"
	"slices"
	"strings"
)

// names numbers texts in the order that they are met.
type names struct {
	list  []string
	index map[string]int
	short [256]int // of a one-byte name, plus one
}

func (n *names) number(name string) int {
	if len(name) == 1 && n.short[name[0]] > 0 { // Most symbols are one byte, and this saves hashing them.
		return n.short[name[0]] - 1
	}
	i, known := n.index[name]
	if !known {
		i = len(n.list)
		n.list = append(n.list, strings.Clone(name))
		n.index[n.list[i]] = i
		if len(name) == 1 {
			n.short[name[0]] = i + 1
		}
	}
	return i
}

// order sorts the names so that q9 comes before q10, and gives the place of each number.
func (n *names) order() (rank []int, sorted []string) {
	sorted = slices.SortedFunc(slices.Values(n.list), func(a, b string) int {
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	})
	rank = make([]int, len(sorted))
	for i, name := range sorted {
		rank[n.index[name]] = i
	}
	return rank, sorted
}
