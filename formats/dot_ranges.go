package formats

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxRange lets a range cover every byte. An alphabet of all Unicode would serve nobody.
const maxRange = 256

const rangeDash = `\s*(?:-|–|—|\.\.\.?|…)\s*`

var (
	numberRange    = regexp.MustCompile(`^(-?\d+)` + rangeDash + `(-?\d+)$`)
	characterRange = regexp.MustCompile(`^(?:'(.)'|(.))` + rangeDash + `(?:'(.)'|(.))$`)
	// Without brackets, only punctuation may stand beside ranges: "e-mail" is a word.
	severalRanges = regexp.MustCompile(`^(?:[\pL\d]-[\pL\d] ?|[^\pL\d\[\]\s])+$|^\[.*\S-\S.*\]$`)
	hasRange      = regexp.MustCompile(`[\pL\d]-[\pL\d]|^\[.*\S-\S.*\]$`)
	openRange     = regexp.MustCompile(`^(\.\.\.|…)$|^('.+'|\d+)\.\.('.+'|\d+)$`)
)

// isCharacterRange reports whether a whole label is a range as brics writes it, such as "+-/".
func isCharacterRange(label string) bool {
	if len(label) > 1+2*utf8.UTFMax {
		return false
	}
	runes := []rune(label)
	return len(runes) == 3 && runes[1] == '-' && runes[0] < runes[2]
}

// readRange reads "0-9", "10..14", "'a'-'z'" and "[a-zA-Z_]".
func readRange(_ *lexicon, input string) (meaning, verdict) {
	var symbols []string
	isClear := false
	inner, isClass := inBrackets(input)
	numbers, characters := numberRange.FindStringSubmatch(inner), characterRange.FindStringSubmatch(inner)
	switch {
	case numbers != nil:
		first, errFirst := strconv.ParseInt(numbers[1], 10, 32)
		last, errLast := strconv.ParseInt(numbers[2], 10, 32)
		if errFirst == nil && errLast == nil && first >= last {
			return meaning{}, unrelated
		}
		isClear = errFirst == nil && errLast == nil && last-first < maxRange
		for i := first; isClear && i <= last; i++ {
			symbols = append(symbols, numeral(i, numbers[1]))
		}
	case characters != nil:
		first, last := firstRune(characters[1]+characters[2]), firstRune(characters[3]+characters[4])
		if first >= last {
			return meaning{}, unrelated
		}
		symbols, isClear = charactersFrom(first, last)
	case severalRanges.MatchString(input) && hasRange.MatchString(input):
		if !isClass {
			inner = strings.ReplaceAll(inner, " ", "")
		}
		symbols, isClear = classMembers(inner)
	case !openRange.MatchString(input):
		return meaning{}, unrelated
	}
	if !isClear {
		return meaning{}, doubtful
	}
	return meaning{symbols: symbols}, certain
}

// inBrackets returns what stands between square brackets, or else the whole input.
func inBrackets(input string) (inner string, isBracketed bool) {
	if len(input) <= len("[]") || input[0] != '[' || input[len(input)-1] != ']' || isCharacterRange(input) {
		return input, false
	}
	return input[1 : len(input)-1], true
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

// classMembers expands what stands between the brackets of a class. Escapes, and the words
// of a guard such as "x-y > 0", are not clear.
func classMembers(class string) (members []string, isClear bool) {
	if strings.Contains(class, `\`) || strings.Contains(strings.TrimSpace(class), " ") {
		return nil, false
	}
	for runes := []rune(class); len(runes) > 0 && len(members) <= maxRange; {
		if len(runes) < 3 || runes[1] != '-' {
			members = append(members, string(runes[0]))
			runes = runes[1:]
			continue
		}
		characters, isClear := charactersFrom(runes[0], runes[2])
		if !isClear {
			return nil, false
		}
		members = append(members, characters...)
		runes = runes[3:]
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
