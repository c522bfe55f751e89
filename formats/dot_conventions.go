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
	inWholeLabels scope = iota // under [NoSeparator] too, and in a learned model
	inAnyDrawing
	unlessCompleteMealy // which is a learned model, most often, even without a start arrow
	unlessComplete      // where every state has every input, an odd one is only an odd name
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
		orWhole    = ": --separator none makes each label one symbol, and --literal each part of a list"
	)
	unclearRange := fmt.Sprint("is a range that is unclear, or has over ", maxRange, " symbols", orLiteral)
	return []convention{
		{readEpsilon, inWholeLabels, ""},
		{readLong, inAnyDrawing, "is too long to be read by its look: pass --separator if it is a list, or else --literal"},
		{doubtEpsilon, inWholeLabels, "may be an empty move: say so with --epsilon, or pass --epsilon none"},
		{doubtMONA, inAnyDrawing, "is in a graph named " + monaName + ", whose labels are bit tracks or guards" + orWhole},
		{doubtBits, inAnyDrawing, "seems to be bit tracks, as MONA writes them, where X or - is either bit" + orWhole},
		{readQuoted, unlessCompleteMealy, ""},
		{readComplement, inAnyDrawing, "is a wildcard whose exceptions are unclear" + orWildcard},
		{wildcardFor(allSymbols, anyPattern), unlessComplete, ""},
		{wildcardFor(otherSymbols, otherPattern), unlessComplete, ""},
		{doubtWildcard, unlessComplete, "may be a wildcard" + orWildcard},
		{readSet, unlessCompleteMealy, "may be a set of symbols" + orLiteral},
		{readRange, inAnyDrawing, unclearRange},
		{doubtNegation, inAnyDrawing, "seems to be a Boolean guard, or a negated symbol" + orWildcard},
		{doubtPattern(booleanPattern), inAnyDrawing, "seems to be a Boolean guard, which Nerode does not support" + orLiteral},
		{readClass, unlessCompleteMealy, "may be a guard, or a class of characters" + orLiteral},
		{doubtPattern(guardPattern), inAnyDrawing, "seems to have a guard, which Nerode does not support" + orLiteral},
		{doubtPattern(regexPattern), unlessComplete, "seems to be a regular expression" + orLiteral},
		{listOf(`\s\|\s`, always), inAnyDrawing, "is a list with a part that is not a plain symbol" + orLiteral},
		{listOf(`\|`, usually), inAnyDrawing, mayBeAList},
		{listOf(`;`, usually), inAnyDrawing, mayBeAList},
		{listOf(`∪|\s(or|OR|ou|oder)\s`, usually), inAnyDrawing, mayBeAList},
		{listOf(`\+`, seldom), inAnyDrawing, mayBeAList},
		{listOf(`\s+`, seldom), inAnyDrawing, mayBeAList},
		{doubtPattern(listEndPattern), unlessComplete, "seems to end a list in words" + orLiteral},
		{doubtInnerRange, unlessCompleteMealy, unclearRange},
		{doubtJoinedRange, unlessCompleteMealy, "may be a range with other characters beside it" + orLiteral},
		{doubtColon, unlessCompleteMealy, "may be a range, or an input and its output: --kind mealy reads the second, and --literal makes it a symbol"},
		{doubtPattern(barsPattern), unlessCompleteMealy, "may be a list between bars" + orLiteral},
		{doubtPattern(setPattern), unlessComplete, "may be a set of symbols" + orLiteral},
		{doubtSpelling, unlessComplete, "may be several symbols, side by side or one after another" + orLiteral},
	}
}

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

// whole matches a text that is one of the spellings, perhaps in brackets or other marks.
func whole(spellings ...string) *regexp.Regexp {
	return regexp.MustCompile(`^[<(\[{$'"@#_]{0,2}(?:` + strings.Join(spellings, "|") + `)[>)\]}$'"@_]{0,2}$`)
}

const symbolNoun = `(?:[ _]?(?:char|character|symbol|input|byte)s?)`

var (
	epsilonPattern = whole(`[εɛϵƐєℇ𝜀𝜖𝛆𝛜λΛ𝜆]`, `(?i:\\?(eps|epsilon|varepsilon|lambda))`, `""`, `''`)
	// These may be an empty move in any drawing: an internal action, a slip, or ε among other words.
	likelyEpsilonPattern = anyOf(
		`^(τ|∈|∊|Îµ|@0@)$`,
		`(?i)^(tau|<empty>|<e>|ep|eps\.|[eé]p[is]{2,3}l\w{1,3}|la?mb?da?|lmb)$`,
		`(?i)^(e|ε|λ|eps|epsilon|lambda|empty|null)[ _-](move|transition|edge|string|word|\(\w+\))$`,
		`^@_EPSILON`,
	)
	// These are ordinary symbols, but for an NFA that has no other spelling.
	rareEpsilonPattern = anyOf(
		`^([eE $#&_~@^%!-]|\\[e0]|-1|\(\)|<>|\[\])$`,
		`(?i)^(empty|nil|null|none|lam|vide|vazio|vac[ií]o|leer)$`,
	)

	anyPattern   = whole(`[Σ∑𝚺𝛴]`, `(?i:\\?sigma|anything|any`+symbolNoun+`?)`)
	otherPattern = whole(`(?i:else|otherwise|(any |all )?others?` + symbolNoun + `?|(anything|everything) else)`)
	// Among words these may be names, and among characters they hardly are.
	rareWildcardPattern = whole(`(?i:all|rest|everything|wildcard|def|o\.w\.|otros?|outros?|autres?|sonst|altro)`)

	negationPattern = regexp.MustCompile(`^(?:!=|<>|≠|[!¬~^]|(?i:not\b|non-|except )|[*A]\s*[-\\]\s|\*\\)\s*(.+)$`)
	booleanPattern  = anyOf(
		`\S ?(&&|\|\||∧|∨) ?\S`,
		`\S & \S|\w&[!¬]|^\w&\w$`,
		`^[!¬]\w+ ?[&|]|[&|] ?[!¬]\w|^[!¬]\(`,
		`^\w (and|AND) [!¬]?\w$`,
		`^(⊤|\(1\))$`,
	)
	guardPattern = anyOf(
		`\S\s+\[.+\]|\w\[(.*[<>=!].*|\pL\w+)\]$|^\[.+\]\s*\w`,           // go [ready]
		`[\w)]\s*([:=!<>+-]=|[≤≥≠])\s*[\w'"(-]`,                         // n <= 3
		`^[\w.]+\s*[<>]\s*-?[\w.]+$|[\w)]\s*[<>]\s*-?\d|^[<>]=?\s*-?\d`, // n > 0
		`^([\pL_][\w.]*)?\s*=\s*[\w'".-]+$`,                             // n = 1
		`^\[[!¬].+\]$`,                                                  // [!ready]
		`(^|[ (])(if|when|unless) \S`,                                   // go if ready
		`\w\s+\{.+\}$|^[a-z]\w*\+\+$`,                                   // go {n++}
	)
	regexPattern   = anyOf(`^(\pL|\d)\*$`, `^(\(.+\)|\[.+\])[*+?]$`, `^\(.+\|.+\)$`, `^\.[*+]$`, `^\\[dwsDWS][*+]?$`)
	listEndPattern = regexp.MustCompile(`^(or|and) \S+$`)
	barsPattern    = regexp.MustCompile(`^\|\s*[\pL\d].*\|`)
	// Spot writes the acceptance sets of an edge as {0}.
	setPattern = regexp.MustCompile(`^\{(.+,.+|\d)\}$|^\[\pL\pL+,.+\]$`)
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

func doubtEpsilon(l *lexicon, input string) (meaning, verdict) {
	if l.Epsilon != "" || l.Kind != automata.DFA {
		return meaning{}, unrelated
	}
	isFifthLetter := (input == "e" && l.has("d") || input == "E" && l.has("D")) && !l.forks(input)
	isRare := rareEpsilonPattern.MatchString(input) || isForeignCharacter(input) && l.foreignCharacters == 1
	needsASpelling := (l.Determinize || l.isNamedNFA) && !l.hasEpsilon && !isFifthLetter && !anyPattern.MatchString(input)
	isName := l.isLearned && !l.Determinize
	return doubtIf(likelyEpsilonPattern.MatchString(input) && !isName || needsASpelling && isRare)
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

func hasRepeats(texts []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(texts)))) < len(texts)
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

func wildcardFor(kind wildcard, spelling *regexp.Regexp) reader {
	return func(_ *lexicon, input string) (meaning, verdict) {
		if !spelling.MatchString(input) {
			return meaning{}, unrelated
		}
		return meaning{wildcard: kind}, certain
	}
}

// doubtWildcard takes a star or a dot for itself where there is other punctuation, and a dot
// among digits for a decimal point.
func doubtWildcard(l *lexicon, input string) (meaning, verdict) {
	isOnlyMark := l.punctuationMarks == 1
	switch strings.ToLower(input) {
	case "*":
		return doubtIf(isOnlyMark)
	case ".", "?":
		return doubtIf(isOnlyMark && (l.isLoop[input] || !l.hasDigits && l.words == 0))
	case "_":
		return doubtIf(isOnlyMark && l.isLoop[input] && l.words == 0 && !l.has("a-z"))
	case "true":
		return doubtIf(!l.has("false") && !l.has("False") && !l.has("FALSE"))
	case "default", "<default>", "[^]":
		return meaning{}, doubtful
	}
	return doubtIf(l.words <= 1 && rareWildcardPattern.MatchString(input))
}

// allBut matches what comes before the exceptions of a wildcard.
const allBut = `^(?:(?:Σ|∑|Sigma)\s*[-−–∖\\ ]|` +
	`(?i:(?:any|anything|all|everything)` + symbolNoun + `? (?:but|except) ))\s*`

var (
	complementPattern = regexp.MustCompile(`^\[\^(.+)\]$|` + allBut + `(.+)$|^[Σ∑](\{.+\})$`)
	openComplement    = regexp.MustCompile(allBut + `[^({\[]+$`)
)

// readComplement reads "[^ab]", "Σ - {a, b}" and "any except a".
func readComplement(l *lexicon, input string) (meaning, verdict) {
	match := complementPattern.FindStringSubmatch(input)
	if match == nil {
		return meaning{}, unrelated
	}
	if list := match[2] + match[3]; list != "" {
		parts := splitSymbols(unbracketed(strings.TrimLeft(list, `-−–∖\ `)), "")
		except, verdict := l.union(parts)
		if except.isEpsilon || !l.arePlain(parts) {
			return meaning{}, doubtful
		}
		return meaning{wildcard: allSymbols, except: except.symbols}, verdict
	}
	except, isClear := classMembers(match[1])
	isList := len(match[1]) > 1 && strings.Contains(match[1], ",") || unquoted(match[1]) != match[1]
	if !isClear || l.words > 0 || isList {
		return meaning{}, doubtful
	}
	return meaning{wildcard: allSymbols, except: except}, certain
}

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

var memberMark = regexp.MustCompile(`\s*[,|+]\s*|\s+`)

// readSet reads "{a, b}" and "[a-z, 0-9]" where the members are ranges, or symbols on other
// edges. Otherwise the whole may be one symbol, such as a tuple.
func readSet(l *lexicon, input string) (meaning, verdict) {
	inner := unbracketed(input)
	isClass := input[0] == '[' && !strings.Contains(inner, ",")
	if inner == input || isClass {
		return meaning{}, unrelated
	}
	members := splitOutside(inner, memberMark)
	shown := 0
	for _, member := range members {
		if l.has(unquoted(member)) || l.has(member) || isRange(member) {
			shown++
		}
	}
	mayBeClass := input[0] == '[' && !strings.Contains(inner, ", ") && slices.ContainsFunc(members, isRange)
	switch {
	case shown == 0 || l.isBeside(input, members):
		return meaning{}, unrelated
	case shown < len(members) || input[0] == '(' || mayBeClass || strings.ContainsAny(inner, `'"`):
		return meaning{}, doubtful
	}
	return l.union(members)
}

// readClass reads "[abc]". A word in brackets is a guard.
func readClass(l *lexicon, input string) (meaning, verdict) {
	inner, isBracketed := inBrackets(input)
	if !isBracketed || strings.Contains(inner, ",") { // "[0, 1]" is a tuple
		return meaning{}, unrelated
	}
	members, isClear := classMembers(inner)
	spellsAWord := strings.ContainsFunc(inner, unicode.IsLetter) && !l.hasAll(members) && !isRun(members)
	if !isClear || spellsAWord || hasRepeats(members) {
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

// listOf reads lists whose separator matches a pattern.
func listOf(separator string, isList likelihood) reader {
	mark := regexp.MustCompile(separator)
	return func(l *lexicon, input string) (meaning, verdict) {
		if l.Separator != "" || !mark.MatchString(input) {
			return meaning{}, unrelated
		}
		parts := unframed(splitOutside(input, mark))
		if len(parts) < 2 || slices.Contains(parts, "") || isList != always && l.isBeside(input, parts) {
			return meaning{}, unrelated
		}
		areShort := every(parts, isShort)
		areKnown := every(parts, func(part string) bool { return l.has(part) || isRange(part) })
		switch {
		case isList == always, areShort && (isList == usually || areKnown):
			return l.union(parts)
		case l.isCompleteMealy():
			return meaning{}, unrelated
		}
		return doubtIf(isList == usually || areKnown || areShort)
	}
}

// isShort reports whether the part of a list is a character or a range, and so no word of a name.
func isShort(part string) bool { return isCharacter(part) || isRange(part) }

// arePlain reports whether the parts of a list are short, or symbols on other edges.
func (l *lexicon) arePlain(parts []string) bool {
	return every(parts, func(part string) bool { return isShort(part) || l.has(part) })
}

// union reads the parts of a list.
func (l *lexicon) union(parts []string) (all meaning, _ verdict) {
	isListed := map[string]bool{}
	for _, part := range parts {
		m, err := l.meaning(part)
		if err != nil || m.wildcard != noWildcard {
			return meaning{}, doubtful
		}
		for _, name := range m.symbols {
			if !isListed[name] {
				isListed[name] = true
				all.symbols = append(all.symbols, name)
			}
		}
		all.isEpsilon = all.isEpsilon || m.isEpsilon
	}
	return all, certain
}

// minSpelledRun is the length from which characters in order, as in "abcdef", are no name
// or code.
const minSpelledRun = 6

// doubtSpelling finds "ab" among "a" and "b", "01" where only 0 and 1 are symbols, and "0123456789".
func doubtSpelling(l *lexicon, input string) (meaning, verdict) {
	letters := strings.Split(input, "")
	isSpelled := (isWord(input) || input == "01" && !l.has("10")) && l.hasAll(letters) && !l.isBeside(input, letters)
	isLongRun := len(letters) >= minSpelledRun && isRun(letters) && letters[0] != letters[1]
	return doubtIf(isSpelled || isLongRun)
}
