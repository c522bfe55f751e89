// Package formats reads and writes automata: Nerode's JSON, Graphviz's DOT in the
// conventions of many tools, and ALMA's text. It also reads JFLAP's files and regular
// expressions. docs/formats.md describes them.
//
// Reading finds the format from the content. Writing is lossless, and the same
// automaton always gives the same bytes.
package formats

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// The limits of reading. A table has an entry for each state and symbol, however
// few of them a file declares.
const (
	maxFileSize     = 1 << 29
	maxTableSize    = 1 << 26
	maxDeterminized = 1_000_000
)

// ReadFile is [Read] on a file. Errors start with its path.
func ReadFile(ctx context.Context, path string, o ReadOptions) (automata.Automaton, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	a, err := Read(ctx, file, o)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return a, err
}

var (
	errTooLarge = fmt.Errorf("the input passes the limit of %d MB", maxFileSize>>20)
	errEmpty    = errors.New("the input is empty")
	errNotUTF8  = errors.New("this is not UTF-8 text: save the file as UTF-8")

	jsonStart = regexp.MustCompile(`^\s*[{\[]`)
	xmlStart  = regexp.MustCompile(`^\s*<`)
	dotStart  = regexp.MustCompile(`^(?i)(\s|(//|#).*\n|/\*(?s:.*?)\*/)*(strict|digraph|graph)\b`)
)

// decoded reads UTF-8, or UTF-16 with a byte-order mark.
func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Read reads one automaton in any of the formats, from at most 512 MB. Of a
// saved case, it reads the target.
func Read(ctx context.Context, r io.Reader, o ReadOptions) (automata.Automaton, error) {
	source, err := readText(r)
	if err != nil {
		return nil, err
	}
	a, err := readByContent(ctx, source, o)
	if placed, ok := errors.AsType[*dot.Error](err); ok {
		err = located(source, placed.Offset, err)
	}
	switch {
	case errors.Is(err, ErrNoAccepting):
		return a, err
	case err != nil:
		return nil, err
	case o.Kind != 0 && a.Kind() != o.Kind:
		return nil, fmt.Errorf("the file declares the kind %s, not %s", a.Kind(), o.Kind)
	}
	return a, nil
}

// readText reads a whole input, which must be text.
func readText(r io.Reader) (string, error) {
	var buffer strings.Builder
	if _, err := io.Copy(&buffer, io.LimitReader(decoded(r), maxFileSize+1)); err != nil {
		return "", err
	}
	source := buffer.String()
	switch {
	case len(source) > maxFileSize:
		return "", errTooLarge
	case isBlank(source):
		return "", errEmpty
	case !utf8.ValidString(source) || isNotText(source):
		bad := strings.IndexFunc(source, func(r rune) bool { return r == utf8.RuneError || r == 0 })
		return "", located(source, bad, errNotUTF8)
	}
	return source, nil
}

func readByContent(ctx context.Context, source string, o ReadOptions) (automata.Automaton, error) {
	switch {
	case isALMA(source): // first, since its symbols can look like the start of any other format
		return readALMA(source)
	case jsonStart.MatchString(source):
		return readJSONOrCase(source)
	case dotStart.MatchString(source):
		return readDOT(ctx, source, o)
	case xmlStart.MatchString(source):
		return readJFLAP(ctx, source, o)
	}
	return readALMA(source) // which says what is wrong
}

// located begins an error with the line and the column of an offset.
func located(source string, offset int, err error) error {
	before := source[:min(offset, len(source))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	number := strings.Count(before, "\n") + 1
	column := utf8.RuneCountInString(line) + 1
	return fmt.Errorf("line %d, column %d: %w", number, column, err)
}

func checkTable(states, symbols int) error {
	if states*symbols > maxTableSize {
		return fmt.Errorf("%d states and %d symbols pass the limit of %d table entries", states, symbols, maxTableSize)
	}
	return nil
}
