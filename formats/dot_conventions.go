package formats

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/nerode/nerode/automata"
)

// A convention is a way in which people and tools write an input that is not one symbol.
type convention struct {
	read  reader
	scope scope
	// doubt continues "the label X" where that is doubtful, and names the flags that settle it.
	doubt string
}

// A scope says where a convention is looked for.
type scope uint8

const (
	inAnyMachine   scope = iota
	inWholeLabels        // under [NoSeparator] too
	unlessComplete       // where every state has every input, an odd one is only an odd name
)

// A reader says whether an input follows a convention and, if that is plain, what it means.
type reader func(l *lexicon, input string) (meaning, verdict)

type verdict uint8

const (
	unrelated verdict = iota
	certain
	doubtful // two readings give different machines
)

// conventions are tried in order. An input that follows none is a symbol.
func conventions() []convention {
	const (
		mayBeAList = "may be a list: give what divides symbols with --separator, or pass --separator , if it is one symbol"
		orWildcard = ": if it stands for all other symbols say so with --wildcard, or else pass --literal"
		orLiteral  = ": --literal makes it a symbol"
	)
	return []convention{
		{readEpsilon, inWholeLabels, ""},
		{doubtEpsilon, inWholeLabels, "may be an empty move: say so with --epsilon, or pass --epsilon none"},
		{doubtBits, unlessComplete, "seems to be bit tracks, as MONA writes them, where X or - is either bit" + orLiteral},
		{readComplement, inAnyMachine, "is a wildcard whose exceptions are unclear" + orWildcard},
		{wildcardFor(allSymbols, anyPattern), unlessComplete, ""},
		{wildcardFor(otherSymbols, otherPattern), unlessComplete, ""},
		{doubtWildcard, unlessComplete, "may be a wildcard" + orWildcard},
		{readRange, inAnyMachine, fmt.Sprint("is a range that is unclear, or has over ", maxRange, " symbols", orLiteral)},
		{doubtNegation, inAnyMachine, "seems to be a Boolean guard, or a negated symbol" + orWildcard},
		{doubtPattern(booleanPattern), unlessComplete, "seems to be a Boolean guard, which Nerode does not support" + orLiteral},
		{readClass, unlessComplete, "may be a guard, or a class of characters" + orLiteral},
		{doubtPattern(guardPattern), unlessComplete, "seems to have a guard, which Nerode does not support" + orLiteral},
		{doubtPattern(regexPattern), unlessComplete, "seems to be a regular expression" + orLiteral},
		{listOf(" | ", always), inAnyMachine, "is a list with a part that is not a plain symbol" + orLiteral},
		{listOf("|", usually), inAnyMachine, mayBeAList},
		{listOf(";", usually), inAnyMachine, mayBeAList},
		{listOf(" or ", usually), inAnyMachine, mayBeAList},
		{listOf("+", seldom), inAnyMachine, mayBeAList},
		{listOf(" ", seldom), inAnyMachine, mayBeAList},
		{doubtPattern(setPattern), unlessComplete, "may be a set of symbols" + orLiteral},
		{doubtSpelling, unlessComplete, "may be several symbols, side by side or one after another" + orLiteral},
	}
}

var (
	epsilonPattern = regexp.MustCompile(`^[<(\[$]?(ε|ɛ|ϵ|Ɛ|є|𝜀|𝜖|𝛆|λ|Λ|𝜆|(?i:\\?(eps|epsilon|varepsilon|lambda)))[>)\]$]?$|^(""|'')$`)
	// An internal action is an empty move in any drawing. The rarer spellings are ordinary symbols, but for an NFA.
	internalPattern    = regexp.MustCompile(`^(τ|(?i:tau|<empty>)|∈)$`)
	rareEpsilonPattern = regexp.MustCompile(`^([eE $#&_~@∅€-]|(?i:empty|nil|null|none|ep|lam))$`)

	anyPattern   = regexp.MustCompile(`^(Σ|∑|𝚺|𝛴|(?i:\\?sigma|any|anything|any (char|character|symbol|input)))$`)
	otherPattern = regexp.MustCompile(`(?i)^[<(\[]?(else|others?|otherwise|(any|all) others?|(anything|everything) else)[>)\]]?$`)

	negationPattern = regexp.MustCompile(`^(?:!=|≠|[!¬~^]|(?i:not|except|all but) )\s*(.+)$`)
	booleanPattern  = regexp.MustCompile(`\S ?(&&|\|\||∧|∨) ?\S|\S & \S|\w&[!¬]|^[!¬]\w+ ?[&|]|[&|] ?[!¬]\w|^[!¬]\(`)
	guardPattern    = regexp.MustCompile(`\S\s+\[.+\]$|\w\[.*[<>=!].*\]$|^\[.+\]\s*\w|\w\s*(:=|[=!<>]=|[≤≥])\s*[\w-]|^\w+\s*[<>]\s*-?\w+$`)
	regexPattern    = regexp.MustCompile(`^(\pL|\d)\*$|^(\(.+\)|\[.+\])[*+?]$|^\(.+\|.+\)$|^\.[*+]$`)
	setPattern      = regexp.MustCompile(`^\{.+,.+\}$`)
)

func doubtIf(isDoubtful bool) (meaning, verdict) {
	if isDoubtful {
		return meaning{}, doubtful
	}
	return meaning{}, unrelated
}

func doubtPattern(pattern *regexp.Regexp) reader {
	return func(_ *lexicon, input string) (meaning, verdict) { return doubtIf(pattern.MatchString(input)) }
}

func readEpsilon(l *lexicon, input string) (meaning, verdict) {
	if l.Epsilon != "" || !epsilonPattern.MatchString(input) {
		return meaning{}, unrelated
	}
	return meaning{isEpsilon: true}, certain
}

func doubtEpsilon(l *lexicon, input string) (meaning, verdict) {
	if l.Epsilon != "" || l.Kind != automata.DFA {
		return meaning{}, unrelated
	}
	isFifthLetter := input == "e" && l.has("d") || input == "E" && l.has("D")
	needsASpelling := l.Determinize && !l.hasEpsilon && !isFifthLetter
	return doubtIf(internalPattern.MatchString(input) || needsASpelling && rareEpsilonPattern.MatchString(input))
}

// doubtBits finds the columns of MONA, and the cubes of hardware tools.
func doubtBits(l *lexicon, _ string) (meaning, verdict) { return doubtIf(l.areBits && l.hasDontCare) }

func wildcardFor(kind wildcard, spelling *regexp.Regexp) reader {
	return func(_ *lexicon, input string) (meaning, verdict) {
		if !spelling.MatchString(input) {
			return meaning{}, unrelated
		}
		return meaning{wildcard: kind}, certain
	}
}

// doubtWildcard takes a star or a dot for itself where there is other punctuation.
func doubtWildcard(l *lexicon, input string) (meaning, verdict) {
	switch strings.ToLower(input) {
	case "*":
		return doubtIf(l.punctuationMarks == 1)
	case ".", "?", "_":
		return doubtIf(l.punctuationMarks == 1 && l.isLoop[input] && (input != "_" || l.words == 0 && !l.has("a-z")))
	}
	return doubtIf(strings.EqualFold(input, "default"))
}

var complementPattern = regexp.MustCompile(`^\[\^(.+)\]$|^(?:Σ|∑|Sigma)(?:\s*[-−–∖\\]\s*|\s+|\s*\{)\{?(.+?)\}?$`)

// readComplement reads "[^ab]" and "Σ - {a, b}".
func readComplement(l *lexicon, input string) (meaning, verdict) {
	match := complementPattern.FindStringSubmatch(input)
	if match == nil {
		return meaning{}, unrelated
	}
	if match[2] != "" {
		return meaning{wildcard: allSymbols, except: splitSymbols(match[2], "")}, certain
	}
	except, isClear := classMembers(match[1])
	if !isClear || l.words > 0 || len(match[1]) > 1 && strings.Contains(match[1], ",") {
		return meaning{}, doubtful
	}
	return meaning{wildcard: allSymbols, except: except}, certain
}

// doubtNegation lets "!a" be a symbol where "?a" shows it to be a message that is sent.
func doubtNegation(l *lexicon, input string) (meaning, verdict) {
	match := negationPattern.FindStringSubmatch(input)
	isName := l.hasReceive || l.isComplete && l.Kind == automata.Mealy
	return doubtIf(match != nil && !isName && (l.has(match[1]) || isCharacter(match[1])))
}

// readClass reads "[abc]". A word in brackets is a guard.
func readClass(l *lexicon, input string) (meaning, verdict) {
	inner, isBracketed := inBrackets(input)
	if !isBracketed || strings.Contains(inner, ",") { // "[0, 1]" is a tuple
		return meaning{}, unrelated
	}
	members, isClear := classMembers(inner)
	isWord := strings.ContainsFunc(inner, unicode.IsLetter) && !l.hasAll(members) && !isRun(members)
	hasRepeats := len(slices.Compact(slices.Sorted(slices.Values(members)))) < len(members)
	if !isClear || isWord || hasRepeats {
		return meaning{}, doubtful
	}
	return meaning{symbols: members}, certain
}

// A likelihood says how often a separator divides a list, rather than the words of one name.
type likelihood uint8

const (
	always likelihood = iota
	usually
	seldom
)

func listOf(separator string, isList likelihood) reader {
	return func(l *lexicon, input string) (meaning, verdict) {
		if l.Separator != "" || !strings.Contains(input, separator) || strings.ContainsAny(input, "([{") && isList != always {
			return meaning{}, unrelated
		}
		parts := splitSymbols(input, separator)
		if len(parts) < 2 || slices.Contains(parts, "") || isList != always && l.isBeside(input, parts) {
			return meaning{}, unrelated
		}
		areShort, areKnown := areCharacters(parts), l.hasAll(parts)
		switch {
		case isList == always, areShort && (isList == usually || areKnown):
			return l.union(parts)
		case l.isComplete && l.Kind == automata.Mealy:
			return meaning{}, unrelated
		}
		return doubtIf(isList == usually || areKnown || areShort)
	}
}

// union reads the parts of a list.
func (l *lexicon) union(parts []string) (all meaning, _ verdict) {
	for _, part := range parts {
		m, err := l.meaning(part)
		if err != nil || m.wildcard != noWildcard {
			return meaning{}, doubtful
		}
		all.symbols = append(all.symbols, m.symbols...)
		all.isEpsilon = all.isEpsilon || m.isEpsilon
	}
	return all, certain
}

// doubtSpelling finds "ab" among "a" and "b".
func doubtSpelling(l *lexicon, input string) (meaning, verdict) {
	letters := strings.Split(input, "")
	return doubtIf(wordPattern.MatchString(input) && l.hasAll(letters) && !l.isBeside(input, letters))
}
