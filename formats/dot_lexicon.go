package formats

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lexicon holds the distinct inputs of a drawing as they are written. What one means
// often depends on the others.
type lexicon struct {
	ReadOptions
	// sources lists the states that each input leaves, in order.
	sources map[string][]int
	isLoop  map[string]bool
	// isComplete says that every state has every input, as in a model that a tool has learned.
	isComplete bool
	// What the inputs are like, taken together.
	punctuationMarks, words                      int
	areBits, hasDontCare, hasReceive, hasEpsilon bool
	meanings                                     map[string]meaning
	conventions                                  []convention
}

// A meaning is what an input stands for.
type meaning struct {
	symbols   []string
	isEpsilon bool
	wildcard  wildcard
	// except lists the symbols that a wildcard leaves out.
	except []string
}

type wildcard uint8

const (
	noWildcard wildcard = iota
	allSymbols
	otherSymbols // those on which the state has no other edge
)

var bitsPattern = regexp.MustCompile(`^[01Xx-]+( [01X])*$`)

func newLexicon(o ReadOptions, entries []entry, states int) *lexicon {
	l := &lexicon{ReadOptions: o, sources: map[string][]int{}, isLoop: map[string]bool{}, meanings: map[string]meaning{}, conventions: conventions()}
	for _, e := range entries {
		l.sources[e.input] = append(l.sources[e.input], e.edge.From)
		if e.edge.From == e.edge.To {
			l.isLoop[e.input] = true
		}
	}
	l.isComplete = len(l.sources) > 1
	l.areBits = true
	for input, sources := range l.sources {
		slices.Sort(sources)
		l.isComplete = l.isComplete && len(sources) == states && len(slices.Compact(slices.Clone(sources))) == states
		l.areBits = l.areBits && bitsPattern.MatchString(input)
		l.hasEpsilon = l.hasEpsilon || input == "" || epsilonPattern.MatchString(input)
		l.hasDontCare = l.hasDontCare || input == "X" || len(input) > 1 && input != "0-1" && strings.ContainsAny(input, "Xx-")
		l.hasReceive = l.hasReceive || len(input) > 1 && input[0] == '?'
		if isCharacter(input) && isPunctuation(firstRune(input)) {
			l.punctuationMarks++
		}
		if wordPattern.MatchString(input) {
			l.words++
		}
	}
	return l
}

func (l *lexicon) has(input string) bool { return l.sources[input] != nil }

func (l *lexicon) hasAll(inputs []string) bool {
	return !slices.ContainsFunc(inputs, func(input string) bool { return !l.has(input) })
}

// isBeside reports whether some state has both an input and one of its parts. In a
// deterministic machine it then cannot be a list of them.
func (l *lexicon) isBeside(input string, parts []string) bool {
	for _, part := range parts {
		for _, q := range l.sources[input] {
			if _, found := slices.BinarySearch(l.sources[part], q); found && !l.Determinize {
				return true
			}
		}
	}
	return false
}

// meaning reads an input by the options, or else by the first convention that it follows.
func (l *lexicon) meaning(input string) (m meaning, err error) {
	m, known := l.meanings[input]
	if known {
		return m, nil
	}
	switch {
	case input == "" || input == l.Epsilon && l.Epsilon != NoEpsilon:
		m.isEpsilon = true
	case input == l.Wildcard:
		m.wildcard = otherSymbols
	default:
		m, err = l.byConvention(input)
	}
	if err == nil {
		l.meanings[input] = m
	}
	return m, err
}

func (l *lexicon) byConvention(input string) (meaning, error) {
	for _, c := range l.conventions {
		if l.Literal || l.Separator == NoSeparator && c.scope != inWholeLabels || l.isComplete && c.scope == unlessComplete {
			continue
		}
		m, verdict := c.read(l, input)
		switch verdict {
		case certain:
			return m, nil
		case doubtful:
			return meaning{}, fmt.Errorf("the label %.40q %s", input, c.doubt)
		}
	}
	return meaning{symbols: []string{input}}, nil
}

func isCharacter(text string) bool { return utf8.RuneCountInString(text) == 1 }

func areCharacters(texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !isCharacter(text) })
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
