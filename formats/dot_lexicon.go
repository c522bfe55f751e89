package formats

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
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
	// isLearned says that it also has a learning tool's start arrow, so that each input is a symbol.
	isLearned bool
	// What the graph's name says: that it is an NFA, or that MONA drew it over more than one plain bit.
	isNamedNFA, isFromMONA bool

	// What the inputs are like, taken together.
	punctuationMarks   int  // inputs of one character that is neither a letter nor a digit
	nonASCIICharacters int  // inputs of one character past ASCII
	words              int  // inputs of several letters, other than spellings of ε
	areBits            bool // each is made of bits and don't-cares
	hasDontCare        bool
	areCubes           bool // a don't-care among those may stand for either bit
	haveColons         bool // each has the form in:out
	hasReceive         bool // one is like ?ack, so that !ack is a message too
	hasEpsilon         bool
	hasDigits          bool
	hasQuotedRange     bool // one is like 'a'-'z'

	meanings    map[string]meaning
	conventions []convention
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

func (d *drawing) lexicon(entries []entry, separator string) *lexicon {
	l := &lexicon{
		ReadOptions: d.ReadOptions,
		sources:     map[string][]int{},
		isLoop:      map[string]bool{},
		meanings:    map[string]meaning{},
		conventions: conventions(),
	}
	l.Separator = separator
	for _, e := range entries {
		l.sources[e.input] = append(l.sources[e.input], e.edge.From)
		if e.edge.From == e.edge.To {
			l.isLoop[e.input] = true
		}
	}
	l.isComplete = len(l.sources) > 1
	l.areBits = true
	l.haveColons = true
	for input, sources := range l.sources {
		slices.Sort(sources)
		l.isComplete = l.isComplete && len(sources) == len(d.states) && !l.forks(input)
		l.observe(input)
	}
	l.isLearned = l.isComplete && d.hasToolArrow
	l.areCubes = l.areBits && l.hasDontCare && !(l.isComplete && l.haveOverlap())
	l.isNamedNFA = nfaName.MatchString(d.nameAsWords())
	l.isFromMONA = d.name == monaName && slices.ContainsFunc(d.edges, func(e dot.Edge) bool {
		return edgeLabel(e) != "0" && edgeLabel(e) != "1"
	})
	return l
}

// observe notes what one input says about the others.
func (l *lexicon) observe(input string) {
	l.areBits = l.areBits && bitsPattern.MatchString(input)
	l.hasDontCare = l.hasDontCare || hasDontCare(input)
	l.haveColons = l.haveColons && colonPattern.MatchString(input)
	l.hasEpsilon = l.hasEpsilon || input == "" || epsilonPattern.MatchString(input)
	l.hasReceive = l.hasReceive || len(input) > 1 && input[0] == '?'
	l.hasDigits = l.hasDigits || strings.ContainsFunc(input, unicode.IsDigit) || strings.EqualFold(input, "digit")
	l.hasQuotedRange = l.hasQuotedRange || strings.HasPrefix(input, "'") && isRange(input)
	if isCharacter(input) && isPunctuation(firstRune(input)) {
		l.punctuationMarks++
	}
	if isNonASCIICharacter(input) {
		l.nonASCIICharacters++
	}
	if isWord(input) && !epsilonPattern.MatchString(input) {
		l.words++
	}
}

func (l *lexicon) has(input string) bool { return l.sources[input] != nil }

func (l *lexicon) hasAll(inputs []string) bool { return every(inputs, l.has) }

// forks reports whether some state has two edges with an input.
func (l *lexicon) forks(input string) bool {
	return len(slices.Compact(slices.Clone(l.sources[input]))) < len(l.sources[input])
}

// isBeside reports whether some state has both an input and one of its parts. In a
// deterministic machine it then cannot be a list of them.
func (l *lexicon) isBeside(input string, parts []string) bool {
	if l.Determinize {
		return false
	}
	for _, part := range parts {
		for _, q := range l.sources[input] {
			if _, found := slices.BinarySearch(l.sources[part], q); found {
				return true
			}
		}
	}
	return false
}

// readAll finds the meaning of every entry, and counts the moves that they stand for before any is made.
func (l *lexicon) readAll(entries []entry) (moves int, err error) {
	for _, e := range entries {
		m, err := l.meaning(e.input)
		if err != nil {
			return 0, problemAt(e.edge.Offset, "%v", err)
		}
		moves += max(len(m.symbols)+len(m.except), 1)
		if moves > maxTableSize {
			const format = "the labels stand for more than the limit of %d transitions"
			return 0, problemAt(e.edge.Offset, format, maxTableSize)
		}
	}
	return moves, nil
}

// meaning reads an input by the options, or else by the first convention that it follows.
func (l *lexicon) meaning(input string) (m meaning, err error) {
	m, known := l.meanings[input]
	if known {
		return m, nil
	}
	switch {
	case l.isEmptyMove(input):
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
		if !l.isIn(c.scope) {
			continue
		}
		m, verdict := c.read(l, input)
		switch verdict {
		case certain:
			return m, nil
		case doubtful:
			return meaning{}, fmt.Errorf("the label %.40q %s: %s", input, c.doubt, c.advice)
		}
	}
	return meaning{symbols: []string{input}}, nil
}

func (l *lexicon) isCompleteMealy() bool { return l.isComplete && l.Kind == automata.Mealy }

// isIn reports whether the conventions of a scope apply to this drawing.
func (l *lexicon) isIn(s scope) bool {
	switch {
	case l.Literal:
		return false
	case l.Separator == NoSeparator || l.isLearned:
		return s == inWholeLabels
	case s == unlessCompleteMealy:
		return !l.isCompleteMealy()
	}
	return s != unlessComplete || !l.isComplete
}
