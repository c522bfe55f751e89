// Package characteristic builds and recognises the samples from which RPNI identifies a target.
//
// The access word of a state is the first word that reaches it: shorter words come first,
// and then the order of the alphabet decides. The kernel is the empty word, and each access
// word followed by each symbol. A sample is characteristic if
//
//  1. each kernel word begins a word of the sample;
//  2. in a DFA, each kernel word that begins an accepted word begins one in the sample;
//  3. in a DFA or a Moore machine, each state is where a word of the sample ends;
//  4. if an access word and a kernel word reach different states, then the sample shows
//     different outputs after them, on one suffix.
//
// More words cannot spoil any of these. The second is for an RPNI that, as Oncina and García's
// does, builds its prefix tree from the accepted words alone.
//
// Every machine here must be minimal and complete, and numbered as automata.Minimize does.
package characteristic

import (
	"cmp"
	"slices"

	"github.com/nerode/nerode/automata"
)

// Compare puts shorter words first, and those of one length in the order of the alphabet.
func Compare(a, b automata.Word) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), slices.Compare(a, b))
}

// Sorted returns the different words of a list, in the order of [Compare].
func Sorted(words []automata.Word) []automata.Word {
	return slices.CompactFunc(slices.SortedFunc(slices.Values(words), Compare), slices.Equal)
}

// Words returns the words of a characteristic sample, sorted.
func Words(m *automata.Machine) []automata.Word {
	suffixes := separators(m)
	endings := acceptedEndings(m)
	var words []automata.Word
	for _, w := range kernel(m) {
		q := m.Reach(m.Start(), w)
		words = append(words, w, slices.Concat(w, endings[q]))
		for _, suffix := range suffixes[q] {
			words = append(words, slices.Concat(w, suffix))
		}
	}
	return Sorted(words)
}

// Access returns the access word of each state of any machine, or nil if it has none.
func Access(m *automata.Machine) []automata.Word {
	access := make([]automata.Word, m.Size())
	access[m.Start()] = automata.Word{}
	for queue := []int{m.Start()}; len(queue) > 0; queue = queue[1:] {
		for symbol := range m.Alphabet().Len() {
			next := m.Next(queue[0], symbol)
			if next != automata.None && access[next] == nil {
				access[next] = slices.Concat(access[queue[0]], automata.Word{symbol})
				queue = append(queue, next)
			}
		}
	}
	return access
}

func kernel(m *automata.Machine) []automata.Word {
	words := []automata.Word{{}}
	for _, w := range Access(m) {
		for symbol := range m.Alphabet().Len() {
			words = append(words, slices.Concat(w, automata.Word{symbol}))
		}
	}
	return words
}

// statesDiffer reports whether the empty word tells two states apart.
func statesDiffer(m *automata.Machine, p, q int) bool {
	if m.Kind() == automata.Moore {
		return m.StateOutput(p) != m.StateOutput(q)
	}
	return m.Accepts(p) != m.Accepts(q)
}

// edgesDiffer reports whether two states of a Mealy machine have different outputs on a symbol.
func edgesDiffer(m *automata.Machine, p, q, symbol int) bool {
	return m.Kind() == automata.Mealy && m.EdgeOutput(p, symbol) != m.EdgeOutput(q, symbol)
}

// separators returns suffixes for each state, such that any two states share a shortest one
// that tells them apart.
func separators(m *automata.Machine) [][]automata.Word {
	// The states p and q make the pair p·n + q.
	n := m.Size()
	differ := func(pair int) bool { return statesDiffer(m, pair/n, pair%n) }
	follow := func(pair, symbol int) (int, bool) {
		p, q := pair/n, pair%n
		return m.Next(p, symbol)*n + m.Next(q, symbol), edgesDiffer(m, p, q, symbol)
	}
	between := fillTable(n*n, m.Alphabet().Len(), differ, follow)
	var suffixes [][]automata.Word
	for row := range slices.Chunk(between, m.Size()) {
		suffixes = append(suffixes, Sorted(slices.DeleteFunc(row, func(w automata.Word) bool { return w == nil })))
	}
	return suffixes
}

// acceptedEndings returns a shortest accepted word from each state, or nil if there is none.
func acceptedEndings(m *automata.Machine) []automata.Word {
	return fillTable(m.Size(), m.Alphabet().Len(), m.Accepts, func(q, symbol int) (int, bool) {
		return m.Next(q, symbol), false
	})
}

// fillTable returns, for each node of a graph, the first word that leads from it to a goal,
// or nil if none does. A goal is a node or an edge.
func fillTable(
	nodes, symbols int,
	isGoal func(node int) bool,
	follow func(node, symbol int) (next int, isGoal bool),
) []automata.Word {
	words := make([]automata.Word, nodes)
	for node := range words {
		if isGoal(node) {
			words[node] = automata.Word{}
		}
	}
	grew := true
	for length := 1; grew; length++ {
		grew = false
		for node := range words {
			for symbol := 0; symbol < symbols && words[node] == nil; symbol++ {
				next, isGoal := follow(node, symbol)
				switch {
				case isGoal:
					words[node] = automata.Word{symbol}
					grew = true
				case words[next] != nil && len(words[next]) < length:
					words[node] = slices.Concat(automata.Word{symbol}, words[next])
					grew = true
				}
			}
		}
	}
	return words
}
