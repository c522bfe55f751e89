package automata

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nerode/nerode/automata/field"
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
	parts := []string{"field " + a.w.Field.String(), "alphabet " + a.w.Alphabet.String()}
	if a.w.Names != nil {
		names := formatList(a.Size(), " ", "state", func(i int) string { return formatName(a.Name(i)) })
		parts = append(parts, "states ["+names+"]")
	}
	parts = append(parts,
		"initial ["+a.formatVector(a.w.Initial)+"]",
		"final ["+a.formatVector(a.w.Final)+"]",
		"weights ["+formatList(len(a.w.Matrices), ", ", "symbol", a.formatMatrix)+"]",
	)
	return formatAutomaton(Multiplicity, parts)
}

// GoString returns the same text as String, so that %#v is readable too.
func (a *Weighted) GoString() string { return a.String() }

func (a *Weighted) formatMatrix(symbol int) string {
	rows := formatList(a.Size(), "; ", "row", func(i int) string {
		return a.formatVector(a.w.Matrices[symbol][i])
	})
	return a.w.Alphabet.formatSymbol(symbol) + ": [" + rows + "]"
}

func (a *Weighted) formatVector(v field.Vector) string {
	return formatList(a.Size(), " ", "weight", func(i int) string {
		digits, note := cutToken(v.At(i).String())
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
