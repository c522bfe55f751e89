package formats

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nerode/nerode/automata"
)

// SampleOptions settle what a file of samples leaves open. The zero value suits any file that
// is not ambiguous.
type SampleOptions struct {
	// Kind is the kind of sample, as [SampleReader.Kind] gives it.
	Kind automata.Kind
	// Model, if not nil, is an automaton that the sample will be compared with. Its kind and
	// symbols settle what they can.
	Model automata.Automaton
	// Separator divides the symbols of a word. With [NoSeparator] each character is a symbol,
	// spaces too. By default the words of the first megabyte decide.
	Separator string
	// Note, if not nil, is told of anything that was assumed or passed over.
	Note func(string)
}

func (o SampleOptions) note(text string) {
	if o.Note != nil {
		o.Note(text)
	}
}

// An Example is one word of a sample, with what the file says of it.
type Example struct {
	Line int
	Word []string
	// State is the state that the word reaches, in a sample of pairs.
	State string
	// Accepted is the word's label, in a sample of a DFA.
	Accepted bool
	// Outputs belong to the longest prefixes of the word, and the last to the word itself. A
	// Mealy machine has one for each symbol. A Moore machine has just the last, or one for each
	// symbol, or before those also one for the empty word.
	Outputs []string
}

// A SampleReader streams a file of samples in any format of docs/sample-files.md. It keeps
// nothing of a line that it has passed on, except in a query log, whose answers it must count.
type SampleReader struct {
	in      io.Reader
	options SampleOptions
	layout  fileLayout
	words   splitter
	values  valueReader
}

// A fileLayout is how a file arranges its words and values.
type fileLayout struct {
	read func(in io.Reader, add func(*record) error) error
	role columnRole
	// What the file declares, if it does.
	kind    automata.Kind
	symbols []string
	count   int
}

// A record is a word and its value as they are written.
type record struct {
	line        int
	word, value cell
}

// A cell holds text or a list. A missing one holds neither.
type cell struct {
	text            string
	list            []string
	isList, missing bool
}

// preview is how much of a file decides its format. It also limits the length of a line.
const preview = 1 << 20

// NewSampleReader finds the format and the kind of a sample from its first megabyte.
func NewSampleReader(r io.Reader, o SampleOptions) (*SampleReader, error) {
	head, lines, err := peekLines(r)
	if err != nil {
		return nil, err
	}
	s := &SampleReader{in: lines, options: o}
	s.layout, err = findLayout(string(head), o)
	if err != nil {
		return nil, err
	}
	if s.layout.kind != 0 {
		s.values = valueReader{kind: s.layout.kind}
		return s, nil
	}
	first, err := firstRecords(s.layout, head)
	if len(first) == 0 && err != nil {
		return nil, err
	}
	s.words = findSplitter(first, o)
	s.values, err = findValues(first, s.layout.role, s.words, o)
	if err != nil {
		return nil, err
	}
	if s.values.hasSteps && s.words.division == byCharacter {
		s.words.division = bySpaces
	}
	return s, nil
}

func findLayout(head string, o SampleOptions) (fileLayout, error) {
	lines := firstLines(head)
	aboveObjects := slices.IndexFunc(titleLines(lines), isJSONObject)
	switch {
	case len(lines) == 0:
		return fileLayout{}, errEmpty
	case isNotText(head):
		return fileLayout{}, errors.New("this is not text: save a spreadsheet as CSV in UTF-8")
	case jsonLinesStart.MatchString(head):
		return findJSONLayout(lines, 0, o)
	case jsonListStart.MatchString(head):
		return fileLayout{}, errors.New("this is one JSON list: write JSON Lines, with an object on each line")
	case graphStart.MatchString(head):
		return fileLayout{}, errors.New("this is a drawing of an automaton, not a sample of words")
	case aboveObjects > 0:
		return findJSONLayout(lines, aboveObjects, o)
	}
	if t, found := findNamedTable(head, o); found {
		return t.layout(), nil
	}
	if l, found := findCompetitionLayout(lines, o); found {
		return l, nil
	}
	if above := slices.IndexFunc(titleLines(lines), isWordHeader); above >= 0 {
		return lineLayout(above+1, noRole, parseWordAlone), nil
	}
	if sheet, found := findSheet(head); found && string(sheet.separator) != o.Separator {
		t, err := sheet.table(o)
		return t.layout(), err
	}
	return findPlainLayout(lines), nil
}

// firstRecords returns copies of the records in the head of a file, up to any error.
func firstRecords(l fileLayout, head []byte) (records []record, err error) {
	err = l.read(bytes.NewReader(head), func(r *record) error {
		kept := *r
		kept.word.list = slices.Clone(r.word.list)
		kept.value.list = slices.Clone(r.value.list)
		records = append(records, kept)
		return nil
	})
	return records, err
}

// Kind says what the sample holds, by the kind of automaton that it describes: Semiautomaton
// for (word, state) pairs, DFA for labels, Moore or Mealy for outputs, and Multiplicity for
// words alone.
func (s *SampleReader) Kind() automata.Kind { return s.values.kind }

// Symbols returns the symbols that the file declares, if it does. Its words may have others.
func (s *SampleReader) Symbols() []string { return slices.Clone(s.layout.symbols) }

// recordsBetweenChecks makes the cost of watching the context negligible.
const recordsBetweenChecks = 256

// Each passes every example to add, which must keep neither the example nor its slices. It
// passes over the words whose value is unknown. It can be called once, and an error of add
// comes back wrapped with its line.
func (s *SampleReader) Each(ctx context.Context, add func(*Example) error) error {
	var (
		e                Example
		records, unknown int
	)
	in := interruptibleReader{s.in, ctx.Err}
	err := s.layout.read(in, func(r *record) (err error) {
		if records%recordsBetweenChecks == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		records++
		e.Line = r.line
		e.Word, err = s.words.split(r.word)
		if err != nil {
			return err
		}
		known, err := s.values.read(r.value, &e)
		if err != nil {
			return err
		}
		if !known {
			unknown++
			return nil
		}
		return add(&e)
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return err
	case records == 0:
		return errors.New("the file has no words")
	case unknown == records:
		return errors.New("no word has a label or an output")
	case unknown > 0:
		s.options.note(fmt.Sprintf("passed over the words whose value is unknown: %d of %d", unknown, records))
	}
	if promised := s.layout.count; promised != 0 && promised != records {
		s.options.note(fmt.Sprintf("the first line counts %d words, and the file has %d", promised, records))
	}
	return nil
}
