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

// streamBuffer is large enough that system calls cost little beside the parsing or the formatting.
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
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
		if len(lines) == linesToJudge {
			break
		}
	}
	return lines
}

// peekLines returns the whole lines in the preview of an input, and a reader of all of it.
func peekLines(r io.Reader) (head []byte, all *lineReader, err error) {
	in := bufio.NewReaderSize(decoded(r), preview)
	head, err = in.Peek(preview)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	all = &lineReader{Reader: in, bareCR: !bytes.Contains(head, []byte("\n"))}
	head = all.endLines(bytes.Clone(head))
	if len(head) < preview {
		return head, all, nil
	}
	lastBreak := bytes.LastIndexByte(head, '\n')
	if lastBreak < 0 {
		return nil, nil, errLongLine
	}
	return head[:lastBreak+1], all, nil
}
