package formats

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The header of a file of samples is in its first preview bytes, and no line is
// longer than that.
const preview = 1 << 20

// ReadSamples streams (word, state) pairs from CSV, TSV or JSON Lines to add, which
// must not keep the slice. A table needs a header with the columns word and state.
//
// If any word in the first megabyte has a space in it, spaces divide symbols.
// Otherwise each character is one.
func ReadSamples(r io.Reader, add func(symbols []string, state string) error) error {
	in := bufio.NewReaderSize(decoded(r), preview)
	head, err := in.Peek(preview)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	lines := &lineReader{Reader: in, bareCR: !bytes.Contains(head, []byte("\n"))}
	head = lines.endLines(bytes.Clone(head))
	read := readTable
	if bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")) {
		read = readJSONLines
	}
	var s splitter
	// An error in the preview comes again below, unless it is due to the cut.
	_ = read(bytes.NewReader(head), head, func(p pair) error {
		s.spaced = s.spaced || strings.Contains(strings.TrimSpace(p.word), " ")
		return nil
	})
	return read(lines, head, func(p pair) (err error) {
		if p.state == "" {
			return errors.New("the state is empty")
		}
		if !utf8.ValidString(p.word) || !utf8.ValidString(p.state) {
			return errors.New("this is not UTF-8 text: save the file as UTF-8")
		}
		if p.symbols == nil {
			if p.symbols, err = s.split(p.word); err != nil {
				return err
			}
		}
		return add(p.symbols, p.state)
	})
}

// A pair has its word as text or, from JSON, as a list.
type pair struct {
	word, state string
	symbols     []string
}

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
	if end := bytes.LastIndexByte(l.endLines(p[:n]), '\n'); end >= 0 {
		l.length = n - end
	} else if l.length += n; l.length > preview {
		return 0, errors.New("a line passes the limit of 1 MB")
	}
	return n, err
}

type splitter struct {
	spaced  bool
	symbols []string
}

var mangled = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)

func (s *splitter) split(word string) ([]string, error) {
	word, s.symbols = strings.TrimSpace(word), s.symbols[:0]
	switch {
	case s.spaced:
		s.symbols = slices.AppendSeq(s.symbols, strings.FieldsSeq(word))
	case strings.Contains(word, " "):
		return nil, fmt.Errorf("the word %.40q has spaces, but the earlier words have one character for each symbol", word)
	case strings.Contains(word, "+") && mangled.MatchString(word):
		return nil, fmt.Errorf("a spreadsheet has turned a word into the number %s: format the column as text", word)
	default:
		s.symbols = slices.AppendSeq(s.symbols, strings.SplitSeq(word, ""))
	}
	return s.symbols, nil
}

func newTableReader(r io.Reader, separator rune) *csv.Reader {
	table := csv.NewReader(r)
	table.Comma, table.FieldsPerRecord, table.ReuseRecord, table.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return table
}

// findHeader returns the first line with both columns, under any usual separator.
func findHeader(head []byte) (number int, separator rune, word, state int) {
	for line := range bytes.Lines(head) {
		if number++; number > 100 {
			break
		}
		for _, separator := range ",\t;|" {
			cells, _ := newTableReader(bytes.NewReader(line), separator).Read()
			column := func(name string) int {
				return slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) })
			}
			if word, state = column("word"), column("state"); word >= 0 && state >= 0 {
				return number, separator, word, state
			}
		}
	}
	return 0, 0, 0, 0
}

func readTable(r io.Reader, head []byte, add func(pair) error) error {
	header, separator, word, state := findHeader(head)
	if header == 0 {
		return errors.New(`found no header with the columns "word" and "state", divided by a comma, semicolon or tab`)
	}
	lines := bufio.NewReader(r)
	for range header {
		if _, err := lines.ReadString('\n'); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	for table := newTableReader(lines, separator); ; {
		cells, err := table.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("line %d: %w", header+bad.StartLine, bad.Err)
		}
		switch {
		case err != nil:
			return err
		case !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }):
		case len(cells) <= max(word, state):
			err = fmt.Errorf("the row has %d cells, and so no word or no state", len(cells))
		case strings.EqualFold(cells[word], "word") && strings.EqualFold(cells[state], "state"): // files were joined
		default:
			err = add(pair{word: cells[word], state: strings.TrimSpace(cells[state])})
		}
		if err != nil {
			line, _ := table.FieldPos(0)
			return fmt.Errorf("line %d: %w", header+line, err)
		}
	}
}

func readJSONLines(r io.Reader, _ []byte, add func(pair) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, preview)
	for line := 1; lines.Scan(); line++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		p, err := parsePair(lines.Bytes())
		if err == nil {
			err = add(p)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
	return lines.Err()
}

func parsePair(line []byte) (p pair, err error) {
	var record struct {
		Word  jsontext.Value `json:"word,case:ignore"`
		State *number        `json:"state,case:ignore"`
	}
	const form = `want an object with "word", a string or a list, and "state", a string or a number`
	if err := json.Unmarshal(line, &record); err != nil || record.State == nil {
		return p, errors.New(form)
	}
	p.state = string(*record.State)
	var symbols []number
	switch record.Word.Kind() {
	case '"':
		err = json.Unmarshal(record.Word, &p.word)
		return p, err
	case '[':
		if json.Unmarshal(record.Word, &symbols) == nil {
			p.symbols = make([]string, len(symbols))
			for i, symbol := range symbols {
				p.symbols[i] = string(symbol)
			}
			return p, nil
		}
	}
	return p, errors.New(form)
}
