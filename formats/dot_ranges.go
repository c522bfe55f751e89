package formats

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxRange lets a range cover every byte. An alphabet of all Unicode would serve nobody.
const maxRange = 256

// rangeLength counts the characters of a range as in "a-z".
const rangeLength = 3

const (
	rangeDash = `(?:\s*(?:[-–—−~…]|\.\.[.=]?)\s*| to )`
	rangeEnd  = `('.'|"."|.)`
	codePoint = `(?:0x|\\x|\\u|U\+)\{?[[:xdigit:]]+\}?`
)

var (
	numberRange    = regexp.MustCompile(`^(-?\d+)` + rangeDash + `(-?\d+)$`)
	characterRange = regexp.MustCompile(`^` + rangeEnd + rangeDash + rangeEnd + `$`)
	// Without brackets, only punctuation that is no operator may stand beside ranges: "e-mail" is a word.
	severalRanges = regexp.MustCompile(`^(?:[\pL\d]-[\pL\d] ?|[_$.'@#%:/=-])+$`)
	bareRange     = regexp.MustCompile(`[\pL\d]-[\pL\d]`)
	rangeInClass  = regexp.MustCompile(`\S-\S`)
	listInClass   = regexp.MustCompile(`\w[,|]\w|\w\.\.\w`)
	openRange     = anyOf(
		`^(\.\.+|…)\w?$|^\w(\.\.+|…)$`,
		`^('.+'|\d+)\.\.('.+'|\d+)$`,
		codePoint+rangeDash+codePoint,
		`^.-`+codePoint+`$`,
	)
	// innerRange finds what may be a range among other text, and commonRange what surely is.
	innerRange  = regexp.MustCompile(`(?:^|[^\w.-])((?:\d+|\pL)(?:-|\.\.)(?:\d+|\pL))(?:$|[^\w.-])`)
	commonRange = regexp.MustCompile(`(^|[^a-z])a(-|\.\.)z|(^|[^A-Z])A(-|\.\.)Z|(^|\D)[01](-|\.\.)9($|\D)`)
)

// isCharacterRange reports whether a whole label is a range as brics writes it, such as "+-/".
func isCharacterRange(label string) bool {
	if len(label) > 1+2*utf8.UTFMax {
		return false
	}
	runes := []rune(label)
	return len(runes) == rangeLength && runes[1] == '-' && runes[0] < runes[2]
}

// isRange reports whether a text is plainly one or more ranges.
func isRange(text string) bool {
	_, verdict := readRange(nil, text)
	return verdict == certain
}

// doubtInnerRange finds a range that is part of something more, as in "a-z except q".
func doubtInnerRange(_ *lexicon, input string) (meaning, verdict) {
	match := innerRange.FindStringSubmatch(input)
	return doubtIf(match != nil && isRange(match[1]) || commonRange.MatchString(input))
}

// maxBesideRange is the most characters that may stand around a range before the whole looks like
// two words with a hyphen, as "log-in" does.
const maxBesideRange = 2

// doubtJoinedRange finds a class without its brackets, as in "a-cx". Nobody lists a character
// twice, so "e-mail" is a word.
func doubtJoinedRange(l *lexicon, input string) (meaning, verdict) {
	place := bareRange.FindStringIndex(input)
	if place == nil {
		return meaning{}, unrelated
	}
	members, isClear := classMembers(input)
	beside := strings.Split(bareRange.ReplaceAllString(input, ""), "")
	if !isClear || hasRepeats(members) || slices.Contains(beside, "-") {
		return meaning{}, unrelated
	}
	beginsOrEnds := place[0] == 0 || place[1] == len(input)
	return doubtIf(beginsOrEnds || len(beside) <= maxBesideRange || l.hasAll(beside))
}

// readRange reads "0-9", "10..14", "'a'-'z'" and "[a-zA-Z_]".
func readRange(_ *lexicon, input string) (meaning, verdict) {
	if !strings.ContainsAny(input, "-–—−~…. ") { // most inputs are spared the patterns
		return meaning{}, unrelated
	}
	inner, isClass := inBrackets(input)
	if ends := numberRange.FindStringSubmatch(inner); ends != nil {
		return readNumberRange(ends[1], ends[2])
	}
	if ends := characterRange.FindStringSubmatch(inner); ends != nil {
		return readCharacterRange(inner, ends[1], ends[2])
	}
	switch {
	case isClass && rangeInClass.MatchString(inner):
		return symbolsIfClear(classMembers(inner))
	case severalRanges.MatchString(input) && bareRange.MatchString(input):
		return symbolsIfClear(classMembers(strings.ReplaceAll(input, " ", "")))
	}
	return doubtIf(openRange.MatchString(input))
}

func symbolsIfClear(symbols []string, isClear bool) (meaning, verdict) {
	if !isClear {
		return meaning{}, doubtful
	}
	return meaning{symbols: symbols}, certain
}

// readNumberRange takes numbers that fall, as in "2024-01", for a name.
func readNumberRange(from, to string) (meaning, verdict) {
	const bits = 32 // so that the difference cannot overflow
	first, errFirst := strconv.ParseInt(from, 10, bits)
	last, errLast := strconv.ParseInt(to, 10, bits)
	switch {
	case errFirst != nil || errLast != nil || last-first >= maxRange:
		return meaning{}, doubtful
	case first >= last:
		return meaning{}, unrelated
	}
	var symbols []string
	for number := first; number <= last; number++ {
		symbols = append(symbols, numeral(number, from))
	}
	return meaning{symbols: symbols}, certain
}

// readCharacterRange is given a range and its ends, which may be in quotes.
func readCharacterRange(text, from, to string) (meaning, verdict) {
	first := firstRune(unquoted(from))
	last := firstRune(unquoted(to))
	if first >= last {
		return meaning{}, unrelated
	}
	// Only tools join bare punctuation to something, and they do it with one hyphen.
	isBare := isCharacter(from) && (isPunctuation(first) || isPunctuation(last))
	if isBare && !isCharacterRange(text) {
		return meaning{}, doubtful
	}
	return symbolsIfClear(charactersFrom(first, last))
}

// inBrackets returns what stands between square brackets, or else the whole input.
func inBrackets(input string) (inner string, isBracketed bool) {
	if !strings.HasPrefix(input, "[") {
		return input, false
	}
	inner = unbracketed(input)
	return inner, inner != input
}

// unbracketed removes one pair of brackets of any kind from around a text.
func unbracketed(text string) string {
	if len(text) <= len("[]") || isCharacterRange(text) {
		return text
	}
	opening := text[:1]
	inner := text[1 : len(text)-1]
	closing := text[len(text)-1:]
	_, afterClosing, _ := strings.Cut(inner, closing)
	areTwoPairs := strings.Contains(afterClosing, opening)
	if areTwoPairs || !slices.Contains([]string{"[]", "{}", "()"}, opening+closing) {
		return text
	}
	return inner
}

// unquoted removes the quotes from around one character.
func unquoted(text string) string {
	last := len(text) - 1
	if last > 1 && (text[0] == '\'' || text[0] == '"') && text[last] == text[0] && isCharacter(text[1:last]) {
		return text[1:last]
	}
	return text
}

// numeral writes a number with as many leading zeros as the first of its range needs.
func numeral(number int64, first string) string {
	if strings.HasPrefix(first, "0") {
		return fmt.Sprintf("%0*d", len(first), number)
	}
	return strconv.FormatInt(number, 10)
}

// charactersFrom expands a range, unless that is too large, or joins unlike letters or digits,
// as "1-a" and "A-z" do.
func charactersFrom(first, last rune) (characters []string, isClear bool) {
	isMixed := unicode.IsDigit(first) != unicode.IsDigit(last) || unicode.IsUpper(first) != unicode.IsUpper(last)
	if first > last || last-first >= maxRange || isMixed && !isPunctuation(first) && !isPunctuation(last) {
		return nil, false
	}
	for r := first; r <= last; r++ {
		characters = append(characters, string(r))
	}
	return characters, true
}

// classMembers expands what stands between the brackets of a class. Escapes, lists such as
// "a|b", and the words of a guard such as "x-y > 0", are not clear.
func classMembers(class string) (members []string, isClear bool) {
	hasWords := strings.Contains(strings.TrimSpace(class), " ")
	if strings.Contains(class, `\`) || hasWords || listInClass.MatchString(class) {
		return nil, false
	}
	runes := []rune(class)
	for len(runes) > 0 && len(members) <= maxRange {
		if len(runes) < rangeLength || runes[1] != '-' {
			members = append(members, string(runes[0]))
			runes = runes[1:]
			continue
		}
		characters, isClear := charactersFrom(runes[0], runes[2])
		if !isClear {
			return nil, false
		}
		members = append(members, characters...)
		runes = runes[rangeLength:]
	}
	return members, len(members) <= maxRange
}

// isRun reports whether letters follow each other, as in "abc", or are the cases of one, as in "eE".
func isRun(letters []string) bool {
	for i := 1; i < len(letters); i++ {
		if firstRune(letters[i]) != firstRune(letters[i-1])+1 && !strings.EqualFold(letters[i], letters[i-1]) {
			return false
		}
	}
	return len(letters) > 1
}
