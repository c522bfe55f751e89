package engine

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// A crash is a panic or an uncaught exception.
type crash struct {
	error
	exception string // its own text
	place     string // the innermost frame of its stack
}

// Error adds the place, without its folder.
func (c crash) Error() string {
	if c.place == "" {
		return c.error.Error()
	}
	return fmt.Sprintf("%v, at %s", c.error, folder.ReplaceAllString(c.place, ""))
}

// folder matches the part of a path before the name of its file.
var folder = regexp.MustCompile(`[^\s"(]*[/\\]`)

func (c crash) Unwrap() error { return c.error }

// Crash returns err, which quotes an exception that was raised at some place in the
// subject's code. Two crashes have the same cause if they agree in both.
func Crash(err error, exception, place string) error {
	return crash{err, exception, place}
}

// PanicPlace returns the file and line at which a goroutine with this stack panicked.
func PanicPlace(stack string) string {
	_, below, found := strings.Cut(stack, "\npanic(")
	if !found {
		below = stack
	}
	for line := range strings.Lines(below) {
		place, _, _ := strings.Cut(strings.TrimSpace(line), " +0x")
		if strings.HasPrefix(line, "\t") && strings.Contains(place, ".go:") && !strings.Contains(place, "runtime/") {
			return place
		}
	}
	return ""
}

var (
	// variablePart matches what is likely to be an argument of a message's format:
	// quoted or bracketed text, or anything with a digit in it.
	variablePart = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\B'[^']*'|\[[^\]]*\]|\([^)]*\)|\{[^}]*\}|\S*\d\S*`)
	// fixedWord leaves out shorter words, which may be symbols.
	fixedWord = regexp.MustCompile(`\pL{3,}`)
)

// signatureWords is how many words tell one message from another. More would take in
// the machines and values that messages go on to print.
const signatureWords = 3

// signature is the same for two failures of a property that have the same cause,
// whatever their cases. It is the fixed words with which the message begins.
func signature(cause error) string {
	if c, ok := errors.AsType[crash](cause); ok {
		return openingWords(c.exception) + " at " + c.place
	}
	return openingWords(cause.Error())
}

func openingWords(message string) string {
	firstLine, _, _ := strings.Cut(message, "\n")
	var words []string
	for _, fixed := range variablePart.Split(firstLine, -1) {
		words = append(words, fixedWord.FindAllString(fixed, -1)...)
		if len(words) >= signatureWords {
			break
		}
	}
	return strings.Join(words, " ")
}
