package formats

import (
	"context"
	"errors"
	"fmt"
	"regexp/syntax"

	"github.com/nerode/nerode/automata"
)

// The limits of [Regex]. A pattern of 20 characters can have a DFA of a billion states,
// so they are set where a refusal comes within about a second.
const (
	maxPatternLength = 100_000
	maxRegexStates   = 100_000
	maxRegexSteps    = 1 << 26 // instructions visited, and table entries made
)

// RegexOptions choose the symbols of the DFA of a pattern. With the zero value, they
// are the characters that the pattern names.
type RegexOptions struct {
	// Alphabet, unless it is empty, is the DFA's alphabet. A class stands for those of
	// its characters that the symbols have, and a literal that none has is an error.
	Alphabet automata.Alphabet
	// Extend adds to Alphabet the characters that the pattern needs and it lacks. The
	// DFA can then be compared with an automaton over Alphabet, and hides no difference.
	Extend bool
	// Note, if not nil, is told where the alphabet narrows the pattern.
	Note func(string)
}

// Regex returns the minimal complete DFA of the words that a pattern matches whole. The
// syntax is that of package regexp. A word's text is the names of its symbols, run together.
//
// A pattern names its literals, and the characters of its classes of at most 256. A
// wider class, such as . or [^a], names none, and needs [RegexOptions] Alphabet or Extend.
//
// A pattern of over 100,000 bytes is refused, as is one whose DFA takes more than 100,000
// states or 2^26 steps to build.
func Regex(ctx context.Context, pattern string, o RegexOptions) (*automata.Machine, error) {
	if len(pattern) > maxPatternLength {
		return nil, fmt.Errorf("the pattern passes the limit of %d bytes", maxPatternLength)
	}
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("not a pattern in Go's syntax: %s: %#.60q", bad.Code, bad.Expr)
	}
	if err != nil {
		return nil, err
	}
	alphabet, err := regexAlphabet(ctx, tree, o)
	if err != nil {
		return nil, err
	}
	return regexDFA(ctx, tree, alphabet)
}
