package formats

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func every(texts []string, test func(string) bool) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !test(text) })
}

func hasRepeats(texts []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(texts)))) < len(texts)
}

func isCharacter(text string) bool {
	_, size := utf8.DecodeRuneInString(text)
	return size > 0 && size == len(text)
}

func isNonASCIICharacter(text string) bool { return len(text) > 1 && isCharacter(text) }

// isWord reports whether a text is two or more letters.
func isWord(text string) bool {
	return text != "" && !isCharacter(text) && strings.TrimFunc(text, unicode.IsLetter) == ""
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

const decimalDigits = "0123456789"

func isDigits(text string) bool { return text != "" && strings.Trim(text, decimalDigits) == "" }

func hasSpace(text string) bool {
	return strings.ContainsFunc(strings.TrimSpace(text), unicode.IsSpace)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func isFilled(text string) bool { return !isBlank(text) }
