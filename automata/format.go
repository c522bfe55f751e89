package automata

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// These limits keep the text of any automaton within about a screen, since a
// property test may log one for every draw. Whatever they cut is counted in a note.
const (
	// maxListBytes is the length at which a list takes no further item. It shows a
	// DFA of a hundred states and two symbols in full.
	maxListBytes = 2500
	// maxTokenRunes is the length at which a name or a weight is cut. It is a line of
	// a terminal, and more than the longest weight in GF(p).
	maxTokenRunes = 80
)

const (
	nilText = "<nil>"
	// noState stands for the target of a missing transition.
	noState = "∅"
	// punctuation holds the characters that give the text its structure. A name that
	// has one is quoted.
	punctuation = "{}[],;:/→…" + noState
)

// String lists the symbols, such as [a b "two words"]. A very long list is cut,
// with a note of how much is left out.
func (a Alphabet) String() string {
	return "[" + formatList(a.Len(), " ", "symbol", a.formatSymbol) + "]"
}

// GoString returns the same text as String, so that %#v is readable too.
func (a Alphabet) GoString() string { return a.String() }

func (a Alphabet) formatSymbol(symbol int) string { return formatName(a.Name(symbol)) }

// String writes m on one line, for people. A transition is symbol→state, with ∅ for
// a missing one, and an output follows its state or its symbol after a slash. A very
// large machine is cut, with a note of how much is left out.
func (m *Machine) String() string {
	if m == nil {
		return nilText
	}
	parts := []string{"alphabet " + m.alphabet.String()}
	if m.kind != Semiautomaton {
		parts = append(parts, "start "+m.formatState(m.start))
	}
	if m.kind == DFA {
		parts = append(parts, "accepting ["+m.formatAccepting()+"]")
	}
	parts = append(parts, "states ["+formatList(m.states, "; ", "state", m.formatRow)+"]")
	return formatAutomaton(m.kind, parts)
}

// GoString returns the same text as String, so that %#v is readable too.
func (m *Machine) GoString() string { return m.String() }

func (m *Machine) formatState(q int) string { return formatName(m.Name(q)) }

func (m *Machine) formatAccepting() string {
	var accepting []int
	for q := range m.states {
		if m.Accepts(q) {
			accepting = append(accepting, q)
		}
	}
	return formatList(len(accepting), " ", "state", func(i int) string {
		return m.formatState(accepting[i])
	})
}

// formatRow writes a state with its transitions.
func (m *Machine) formatRow(q int) string {
	state := m.formatState(q)
	if m.kind == Moore {
		state += "/" + formatName(m.StateOutput(q))
	}
	if m.symbols == 0 {
		return state
	}
	return state + ": " + formatList(m.symbols, " ", "transition", func(symbol int) string {
		return m.formatTransition(q, symbol)
	})
}

func (m *Machine) formatTransition(q, symbol int) string {
	label := m.alphabet.formatSymbol(symbol)
	to := m.Next(q, symbol)
	if to == None {
		return label + "→" + noState
	}
	if m.kind == Mealy {
		label += "/" + formatName(m.EdgeOutput(q, symbol))
	}
	return label + "→" + m.formatState(to)
}

// String writes a on one line, for people. A semicolon separates the rows of a
// matrix. A very large automaton is cut, with a note of how much is left out.
func (a *Weighted) String() string {
	if a == nil {
		return nilText
	}
	return weightsText{
		field: a.w.Field.String(), alphabet: a.w.Alphabet, names: a.w.Names, dimension: a.Size(),
		initial: func(i int) string { return a.w.Initial.At(i).String() },
		final:   func(i int) string { return a.w.Final.At(i).String() },
		matrix:  func(symbol, i, j int) string { return a.w.Matrices[symbol][i].At(j).String() },
	}.String()
}

// GoString returns the same text as String, so that %#v is readable too.
func (a *Weighted) GoString() string { return a.String() }

// String writes a as [Weighted.String] does, with the digits that identify each float64.
func (a *Real) String() string {
	if a == nil {
		return nilText
	}
	return weightsText{
		field: RealField, alphabet: a.w.Alphabet, names: a.w.Names, dimension: a.Size(),
		initial: func(i int) string { return RealValue(a.w.Initial[i]).String() },
		final:   func(i int) string { return RealValue(a.w.Final[i]).String() },
		matrix:  func(symbol, i, j int) string { return RealValue(a.w.Matrices[symbol].At(i, j)).String() },
	}.String()
}

// GoString returns the same text as String, so that %#v is readable too.
func (a *Real) GoString() string { return a.String() }

// A weightsText is a multiplicity automaton over any field, with its weights as text.
type weightsText struct {
	field          string
	alphabet       Alphabet
	names          []string
	dimension      int
	initial, final func(i int) string
	matrix         func(symbol, i, j int) string
}

func (w weightsText) String() string {
	parts := []string{"field " + w.field, "alphabet " + w.alphabet.String()}
	if w.names != nil {
		names := formatList(w.dimension, " ", "state", func(i int) string { return formatName(w.names[i]) })
		parts = append(parts, "states ["+names+"]")
	}
	parts = append(parts,
		"initial ["+w.formatVector(w.initial)+"]",
		"final ["+w.formatVector(w.final)+"]",
		"weights ["+formatList(w.alphabet.Len(), ", ", "symbol", w.formatMatrix)+"]",
	)
	return formatAutomaton(Multiplicity, parts)
}

func (w weightsText) formatMatrix(symbol int) string {
	rows := formatList(w.dimension, "; ", "row", func(i int) string {
		return w.formatVector(func(j int) string { return w.matrix(symbol, i, j) })
	})
	return w.alphabet.formatSymbol(symbol) + ": [" + rows + "]"
}

func (w weightsText) formatVector(weight func(i int) string) string {
	return formatList(w.dimension, " ", "weight", func(i int) string {
		digits, note := cutToken(weight(i))
		return digits + note
	})
}

func formatAutomaton(kind Kind, parts []string) string {
	return kind.String() + "{" + strings.Join(parts, ", ") + "}"
}

// formatList joins n items, each of which is a noun. It formats only those it shows.
func formatList(n int, separator, noun string, item func(i int) string) string {
	var text strings.Builder
	for i := range n {
		if i > 0 {
			text.WriteString(separator)
		}
		if text.Len() >= maxListBytes {
			text.WriteString(omitted(n-i, noun))
			break
		}
		text.WriteString(item(i))
	}
	return text.String()
}

// formatName quotes the name of a state, a symbol or an output if it could be misread.
func formatName(name string) string {
	shown, note := cutToken(name)
	awkward := strings.ContainsAny(shown, punctuation) || strings.ContainsFunc(shown, needsQuotes)
	if awkward || shown == "" || shown == "ε" {
		shown = strconv.Quote(shown)
	}
	return shown + note
}

// cutToken returns the start of a name or a weight, and a note if there is more.
func cutToken(token string) (shown, note string) {
	excess := utf8.RuneCountInString(token) - maxTokenRunes
	if excess <= 0 {
		return token, ""
	}
	return fmt.Sprintf("%.*s", maxTokenRunes, token), omitted(excess, "character")
}

func omitted(n int, noun string) string {
	if n > 1 {
		noun += "s"
	}
	return fmt.Sprintf("…(%d more %s)", n, noun)
}
