package formats

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/nerode/nerode/automata"
)

var (
	negationPattern = regexp.MustCompile(`^(?:!=|<>|≠|[!¬~^]|(?i:not\b|non-|except )|[*A]\s*[-\\]\s|\*\\)\s*(.+)$`)
	booleanPattern  = anyOf(
		`\S ?(&&|\|\||∧|∨) ?\S`,               // a && b
		`\S & \S|\w&[!¬]|^\w&\w$`,             // a & b
		`^[!¬]\w+ ?[&|]|[&|] ?[!¬]\w|^[!¬]\(`, // !a | b
		`^\w (and|AND) [!¬]?\w$`,              // a and b
		`^(⊤|\(1\))$`,                         // true
	)
	guardPattern = anyOf(
		`\S\s+\[.+\]|\w\[(.*[<>=!].*|\pL\w+)\]$|^\[.+\]\s*\w`,           // go [ready]
		`[\w)]\s*([:=!<>+-]=|[≤≥≠])\s*[\w'"(-]`,                         // n <= 3
		`^[\w.]+\s*[<>]\s*-?[\w.]+$|[\w)]\s*[<>]\s*-?\d|^[<>]=?\s*-?\d`, // n > 0
		`^([\pL_][\w.]*([(\[]\w*[)\]])?)?\s*=\s*[\w'".(-]`,              // n = 1, len(s)=0
		`^\w+\s*<\s*\w+\s*<\s*\w+$|\w\s*[∈∉]\s*\S`,                      // a<x<b, x∈A
		`^\[[!¬].+\]$`,                // [!ready]
		`(^|[ (])(if|when|unless) \S`, // go if ready
		`\w\s+\{.+\}$|^[a-z]\w*\+\+$`, // go {n++}
	)
	regexPattern = anyOf(
		`^([\pL\d]+\*)+[\pL\d]*$`, // a*b
		`^(\(.+\)|\[.+\])[*+?]$`,  // (ab)+
		`^\(.+\|.+\)$`,            // (a|b)
		`^\.[*+]$`,                // .*
		`^\\[dwsDWS][*+]?$`,       // \d+
	)
	arrowPattern = regexp.MustCompile(`^[\pL\d] ?(->|=>|→) ?[\pL\d]$`)
)

// doubtNegation lets "!a" be a symbol where "?a" shows it to be a message that is sent.
func doubtNegation(l *lexicon, input string) (meaning, verdict) {
	match := negationPattern.FindStringSubmatch(input)
	if match == nil || l.hasReceive {
		return meaning{}, unrelated
	}
	negated := match[1]
	mayBeginName := unicode.IsLetter(firstRune(input)) && !strings.HasPrefix(input, "not ") // as in non-blocking
	return doubtIf(!mayBeginName || l.has(negated) || isShort(negated) || unbracketed(negated) != negated)
}

// monaName is the name of every graph that MONA draws, and of those that tools derive from them.
const monaName = "MONA_DFA"

var bitsPattern = regexp.MustCompile(`^[01Xx-]+( [01X])*$|^[(\[][01X](, ?[01X])+[)\]]$`)

// hasDontCare reports whether an input of bits has one that may be either. A lone x or - is likelier a
// symbol, and 0-1 a range.
func hasDontCare(input string) bool {
	return input == "X" || len(input) > 1 && input != "0-1" && strings.ContainsAny(input, "Xx-")
}

// doubtMONA doubts every label of a graph that MONA drew, since a column of bits looks like a list.
func doubtMONA(l *lexicon, _ string) (meaning, verdict) { return doubtIf(l.isFromMONA) }

// doubtBits finds the columns of MONA, and the cubes of hardware tools. Where every state has both
// X and a bit that it would stand for, X is a symbol.
func doubtBits(l *lexicon, _ string) (meaning, verdict) { return doubtIf(l.areCubes) }

// haveOverlap reports whether two inputs become one if every don't-care is 0, or if every one is 1.
func (l *lexicon) haveOverlap() bool {
	for _, bit := range []string{"0", "1"} {
		fill := strings.NewReplacer("X", bit, "x", bit, "-", bit)
		var filled []string
		for input := range l.sources {
			filled = append(filled, fill.Replace(input))
		}
		if hasRepeats(filled) {
			return true
		}
	}
	return false
}

var colonPattern = regexp.MustCompile(`^([^:\s]+) ?: ?([^:\s]+)$`)

// doubtColon finds "a:c" and "a:ε", and "coin:tea" where every input has that form.
func doubtColon(l *lexicon, input string) (meaning, verdict) {
	match := colonPattern.FindStringSubmatch(input)
	if match == nil {
		return meaning{}, unrelated
	}
	isLetter := func(side string) bool { return isCharacter(side) || epsilonPattern.MatchString(side) }
	return doubtIf(every(match[1:], isLetter) || l.haveColons && l.Kind != automata.Mealy)
}
