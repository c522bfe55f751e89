package formats

import (
	"fmt"
	"regexp"
	"strings"
)

// A convention is a way in which people and tools write an input that is not one symbol.
type convention struct {
	read  reader
	scope scope
	// doubt continues "the label X" where the reader finds that doubtful.
	doubt string
	// advice names the flags that settle the doubt.
	advice string
}

// A scope says where a convention is looked for.
type scope uint8

// The scopes, from the widest. A drawing is complete if every state has every input exactly once.
const (
	// inWholeLabels also holds under [NoSeparator], and in a complete drawing with a learning
	// tool's start arrow. No other scope does.
	inWholeLabels scope = iota
	inAnyDrawing
	// unlessCompleteMealy leaves out what is most often a learned model, even without that arrow.
	unlessCompleteMealy
	// unlessComplete is for conventions that a complete drawing has no use for, such as a wildcard.
	unlessComplete
)

// A reader says whether an input follows a convention and, if that is plain, what it means.
type reader func(l *lexicon, input string) (meaning, verdict)

type verdict uint8

const (
	unrelated verdict = iota // the input does not follow the convention
	certain
	doubtful // two readings give different machines
)

// The advice that several conventions share.
const (
	adviseLiteral   = "--literal makes it a symbol"
	adviseSeparator = "give what divides symbols with --separator, or pass --separator , if it is one symbol"
	adviseWildcard  = "if it stands for all other symbols say so with --wildcard, or else pass --literal"
	adviseWhole     = "--separator none makes each label one symbol, and --literal each part of a list"
)

// conventions are tried in order. An input that follows none is a symbol.
func conventions() []convention {
	unclearRange := fmt.Sprint("is a range that is unclear, or has over ", maxRange, " symbols")
	return []convention{
		{ // ε, λ, eps
			read: readEpsilon, scope: inWholeLabels,
		},
		{ // thousands of characters, which are kept from the patterns below
			read: readLong, scope: inAnyDrawing,
			doubt: "is too long to be read by its look", advice: "pass --separator if it is a list, or else --literal",
		},
		{ // τ, ep; in an NFA also e and $
			read: doubtEpsilon, scope: inWholeLabels,
			doubt: "may be an empty move", advice: "say so with --epsilon, or pass --epsilon none",
		},
		{ // any label, by the graph's name
			read: doubtMONA, scope: inAnyDrawing,
			doubt: "is in a graph named " + monaName + ", whose labels are bit tracks or guards", advice: adviseWhole,
		},
		{ // 0X1, 1-0
			read: doubtBits, scope: inAnyDrawing,
			doubt: "seems to be bit tracks, as MONA writes them, where X or - is either bit", advice: adviseWhole,
		},
		{ // '_'
			read: readQuoted, scope: unlessCompleteMealy,
		},
		{ // [^ab], Σ - {a}
			read: readComplement, scope: inAnyDrawing,
			doubt: "is a wildcard whose exceptions are unclear", advice: adviseWildcard,
		},
		{ // Σ, any
			read: wildcardFor(allSymbols, anyPattern), scope: unlessComplete,
		},
		{ // else, other
			read: wildcardFor(otherSymbols, otherPattern), scope: unlessComplete,
		},
		{ // *, default
			read: doubtWildcard, scope: unlessComplete,
			doubt: "may be a wildcard", advice: adviseWildcard,
		},
		{ // {a, b}
			read: readSet, scope: unlessCompleteMealy,
			doubt: "may be a set of symbols", advice: adviseLiteral,
		},
		{ // a-z, 10..14
			read: readRange, scope: inAnyDrawing,
			doubt: unclearRange, advice: adviseLiteral,
		},
		{ // !ready, not a
			read: doubtNegation, scope: inAnyDrawing,
			doubt: "seems to be a Boolean guard, or a negated symbol", advice: adviseWildcard,
		},
		{ // a & !b
			read: doubtPattern(booleanPattern), scope: inAnyDrawing,
			doubt: "seems to be a Boolean guard, which Nerode does not support", advice: adviseLiteral,
		},
		{ // [abc]
			read: readClass, scope: unlessCompleteMealy,
			doubt: "may be a guard, or a class of characters", advice: adviseLiteral,
		},
		{ // go [n > 0], x=1
			read: doubtPattern(guardPattern), scope: inAnyDrawing,
			doubt: "seems to have a guard, which Nerode does not support", advice: adviseLiteral,
		},
		{ // (a|b)*
			read: doubtPattern(regexPattern), scope: unlessComplete,
			doubt: "seems to be a regular expression", advice: adviseLiteral,
		},
		{ // go | stop
			read: listOf(`\s\|\s`, always), scope: inAnyDrawing,
			doubt: "is a list with a part that is not a plain symbol", advice: adviseLiteral,
		},
		listConvention(`\|`, usually),                    // a|b, |a|b|
		listConvention(`;`, usually),                     // a;b
		listConvention(`∪|\s(or|OR|ou|oder)\s`, usually), // a or b
		listConvention(`\+`, seldom),                     // a+b
		listConvention(`\s+`, seldom),                    // a b
		{ // the last part of "a, b, or c"
			read: doubtPattern(listEndPattern), scope: unlessComplete,
			doubt: "seems to end a list in words", advice: adviseLiteral,
		},
		{ // a-z except q
			read: doubtInnerRange, scope: unlessCompleteMealy,
			doubt: unclearRange, advice: adviseLiteral,
		},
		{ // a-cx
			read: doubtJoinedRange, scope: unlessCompleteMealy,
			doubt: "may be a range with other characters beside it", advice: adviseLiteral,
		},
		{ // a:c
			read: doubtColon, scope: unlessCompleteMealy,
			doubt:  "may be a range, or an input and its output",
			advice: "--kind mealy reads the second, and " + adviseLiteral,
		},
		{ // a→x
			read: doubtPattern(arrowPattern), scope: unlessCompleteMealy,
			doubt: "may be an input and its output, which Nerode reads only as input/output", advice: adviseLiteral,
		},
		{ // |a|, |a|b
			read: doubtPattern(barsPattern), scope: unlessCompleteMealy,
			doubt: "may be a list between bars", advice: adviseLiteral,
		},
		{ // {x, y}, whose members are on no other edge
			read: doubtPattern(setPattern), scope: unlessComplete,
			doubt: "may be a set of symbols", advice: adviseLiteral,
		},
		{ // ab among a and b
			read: doubtSpelling, scope: unlessComplete,
			doubt: "may be several symbols, side by side or one after another", advice: adviseLiteral,
		},
	}
}

func listConvention(separator string, isList likelihood) convention {
	return convention{
		read: listOf(separator, isList), scope: inAnyDrawing,
		doubt: "may be a list", advice: adviseSeparator,
	}
}

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

// whole matches a text that is one of the spellings, perhaps in brackets or other marks.
func whole(spellings ...string) *regexp.Regexp {
	return regexp.MustCompile(`^[<(\[{$'"@#_]{0,2}(?:` + strings.Join(spellings, "|") + `)[>)\]}$'"@_]{0,2}$`)
}

func doubtIf(isDoubtful bool) (meaning, verdict) {
	if isDoubtful {
		return meaning{}, doubtful
	}
	return meaning{}, unrelated
}

func doubtPattern(pattern *regexp.Regexp) reader {
	return func(_ *lexicon, input string) (meaning, verdict) { return doubtIf(pattern.MatchString(input)) }
}

// maxInput is the most bytes that the conventions' patterns are run on. It has room for a list
// of every byte.
const maxInput = 4096

// readLong takes a long input for a symbol if nothing in it could follow a convention.
func readLong(l *lexicon, input string) (meaning, verdict) {
	switch {
	case len(input) <= maxInput:
		return meaning{}, unrelated
	case l.isComplete || !strings.ContainsFunc(input, isPunctuation):
		return meaning{symbols: []string{input}}, certain
	}
	return meaning{}, doubtful
}

// readQuoted drops the quotes of '_' in a drawing that has _, or a range such as 'a'-'z'.
func readQuoted(l *lexicon, input string) (meaning, verdict) {
	bare := unquoted(input)
	if bare == input || !l.hasQuotedRange && (!l.has(bare) || l.isBeside(input, []string{bare})) {
		return meaning{}, unrelated
	}
	return meaning{symbols: []string{bare}}, certain
}
