package formats

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"
)

var (
	errLongLine = errors.New("a line passes the limit of 1 MB")

	jsonLinesStart = regexp.MustCompile(`^\s*\{\s*"`)
	jsonListStart  = regexp.MustCompile(`^\s*\[\s*\{\s*"`)
	graphStart     = regexp.MustCompile(`^\s*digraph\b[^{,;]*\{`)
)

// isNotText tells workbooks, archives and UTF-16 without a byte-order mark.
func isNotText(head string) bool { return strings.Contains(head, "\x00") }

// A lineReader limits the length of lines. It also ends them at a bare carriage
// return, as spreadsheets on a Mac can, if the file has no other line breaks.
type lineReader struct {
	io.Reader
	bareCR bool
	length int
}

func (l *lineReader) endLines(text []byte) []byte {
	if l.bareCR {
		copy(text, bytes.ReplaceAll(text, []byte("\r"), []byte("\n")))
	}
	return text
}

func (l *lineReader) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	l.length += n
	if end := bytes.LastIndexByte(l.endLines(p[:n]), '\n'); end >= 0 {
		l.length = n - end
	}
	if l.length > preview {
		return 0, errLongLine
	}
	return n, err
}

// An interruptibleReader fails once its work has been stopped.
type interruptibleReader struct {
	io.Reader
	stopped func() error
}

func (r interruptibleReader) Read(p []byte) (int, error) {
	if err := r.stopped(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// streamBuffer is large enough that calls to read cost little beside the parsing.
const streamBuffer = 1 << 16

// eachLine passes on the lines that are not blank, trimmed. Complete says whether a line break follows.
func eachLine(in io.Reader, use func(number int, line string, complete bool) error) error {
	lines := bufio.NewReaderSize(in, streamBuffer)
	for number := 1; ; number++ {
		line, err := lines.ReadString('\n')
		complete := err == nil
		if !complete && !errors.Is(err, io.EOF) {
			return atLine(number, err)
		}
		line = strings.TrimSpace(line)
		if complete && !utf8.ValidString(line) {
			return atLine(number, errNotUTF8)
		}
		if line != "" {
			if err := use(number, line, complete); err != nil {
				return atLine(number, err)
			}
		}
		if !complete {
			return nil
		}
	}
}

func atLine(number int, err error) error { return fmt.Errorf("line %d: %w", number, err) }

// linesToJudge are enough to tell layouts apart, and few enough to try every layout on.
const linesToJudge = 2000

// firstLines returns the first lines that are not blank, trimmed.
func firstLines(head string) (lines []string) {
	for line := range strings.Lines(head) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
		if len(lines) == linesToJudge {
			break
		}
	}
	return lines
}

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
