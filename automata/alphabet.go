package automata

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Word is a sequence of symbols, each an index into an [Alphabet].
type Word []int

// An Alphabet names the symbols 0 to Len()-1. The zero Alphabet is empty.
type Alphabet struct {
	names []string
	index map[string]int
}

// NewAlphabet returns the alphabet with these names, in this order. A name may
// be any UTF-8 text, and no two may be the same.
func NewAlphabet(names ...string) (Alphabet, error) {
	index, err := indexNames("symbol", names)
	if err != nil {
		return Alphabet{}, err
	}
	return Alphabet{slices.Clone(names), index}, nil
}

// Letters returns an alphabet of n symbols: a, b, c and so on if 26 letters are
// enough, and otherwise x0, x1, x2 and so on.
func Letters(n int) Alphabet {
	const letters = 'z' - 'a' + 1
	a := Alphabet{index: map[string]int{}}
	for i := range n {
		name := "x" + strconv.Itoa(i)
		if n <= letters {
			name = string(rune('a' + i))
		}
		a.names = append(a.names, name)
		a.index[name] = i
	}
	return a
}

func indexNames(what string, names []string) (map[string]int, error) {
	index := make(map[string]int, len(names))
	for i, name := range names {
		if !utf8.ValidString(name) {
			return nil, fmt.Errorf("%s %q is not valid UTF-8", what, name)
		}
		index[name] = i
		if len(index) <= i {
			return nil, fmt.Errorf("%s %q is listed twice", what, name)
		}
	}
	return index, nil
}

// Len returns the number of symbols.
func (a Alphabet) Len() int { return len(a.names) }

// Name returns the name of a symbol.
func (a Alphabet) Name(symbol int) string { return a.names[symbol] }

// Names returns the names of all symbols, in order.
func (a Alphabet) Names() []string { return append([]string{}, a.names...) }

// Symbol looks a symbol up by its name.
func (a Alphabet) Symbol(name string) (symbol int, ok bool) {
	symbol, ok = a.index[name]
	return symbol, ok
}

// Equal reports whether a and b have the same names in the same order.
func (a Alphabet) Equal(b Alphabet) bool { return slices.Equal(a.names, b.names) }

// Word returns the word whose symbols have these names.
func (a Alphabet) Word(names ...string) (Word, error) {
	w := make(Word, len(names))
	for i, name := range names {
		symbol, ok := a.index[name]
		if !ok {
			return nil, fmt.Errorf("symbol %q is not in the alphabet", name)
		}
		w[i] = symbol
	}
	return w, nil
}

// Check returns an error if w has a symbol outside the alphabet.
func (a Alphabet) Check(w Word) error {
	for _, symbol := range w {
		if uint(symbol) >= uint(len(a.names)) {
			return fmt.Errorf("symbol %d is outside an alphabet of %d symbols", symbol, len(a.names))
		}
	}
	return nil
}

// Spell returns the names of w's symbols.
func (a Alphabet) Spell(w Word) []string {
	names := make([]string, len(w))
	for i, symbol := range w {
		names[i] = a.names[symbol]
	}
	return names
}

// Format writes w for people: names between spaces, quoted where they could be
// misread, and ε for the empty word.
func (a Alphabet) Format(w Word) string { return formatNames(a.Spell(w)) }

func formatNames(names []string) string {
	if len(names) == 0 {
		return "ε"
	}
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = name
		if name == "" || name == "ε" || strings.ContainsFunc(name, needsQuotes) {
			shown[i] = strconv.Quote(name)
		}
	}
	return strings.Join(shown, " ")
}

func needsQuotes(r rune) bool { return r == ' ' || r == '"' || !unicode.IsPrint(r) }
