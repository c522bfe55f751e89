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

func hasSeveralCharacters(text string) bool { return utf8.RuneCountInString(text) > 1 }

func isNonASCIICharacter(text string) bool { return len(text) > 1 && isCharacter(text) }

// isWord reports whether a text is two or more letters.
func isWord(text string) bool {
	return hasSeveralCharacters(text) && strings.TrimFunc(text, unicode.IsLetter) == ""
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

// isNotText tells workbooks, archives and UTF-16 without a byte-order mark.
func isNotText(head string) bool { return strings.Contains(head, "\x00") }

func countFunc[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// mostPass reports whether more than half of the items pass. A format is chosen by most lines, so
// that a faulty line gets an error and does not change how the others are read.
func mostPass[T any](items []T, test func(T) bool) bool { return 2*countFunc(items, test) > len(items) }

// allPass reports whether there are items, and all pass.
func allPass[T any](items []T, test func(T) bool) bool {
	return len(items) > 0 && countFunc(items, test) == len(items)
}
