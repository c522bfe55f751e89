package protocol

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

const logFormat = "nerode-log/1"

// A Log keeps a black box's answers in a file, so that a run that was killed can resume.
// Its first line describes the problem, and each other line holds one word and a value
// that the box gave it. A word that was asked several times has as many lines.
type Log struct {
	problem learners.Problem
	mu      sync.Mutex
	file    *os.File
	// restored is the size of the file when it had been read.
	restored int64
}

// OpenLog opens or creates a log, which no other run may be using. The caller must
// Restore it, and Close it.
func OpenLog(path string, p learners.Problem) (*Log, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if !tryLock(file) {
		file.Close()
		return nil, fmt.Errorf("another run is using the log %s", path)
	}
	return &Log{problem: p, file: file}, nil
}

// Restore gives the logged answers to a cache. It must come before any new answer. It
// refuses a log of another kind or field, or of symbols that the problem lacks, and cuts
// off a torn last line.
func (l *Log) Restore(cache *learners.VotingCache) error {
	in := bufio.NewReader(l.file)
	for number := 1; ; number++ {
		line, err := in.ReadBytes('\n')
		isLast := errors.Is(err, io.EOF)
		if isLast && isTorn(number, line) {
			return l.cutTo(l.restored)
		}
		if err == nil || isLast {
			err = l.restoreLine(cache, number, line)
		}
		if err != nil {
			return fmt.Errorf("%s: line %d: %w", l.file.Name(), number, err)
		}
		l.restored += int64(len(line))
		if isLast {
			return l.endLine()
		}
	}
}

// isTorn reports whether what follows the last line end is empty, or was cut off as it was written.
func isTorn(number int, line []byte) bool {
	if number == 1 {
		return beginsHeader(line)
	}
	return !jsontext.Value(line).IsValid()
}

// endLine adds the line end that the last answer lacks.
func (l *Log) endLine() error {
	written, err := l.file.WriteString("\n")
	l.restored += int64(written)
	return err
}

func (l *Log) restoreLine(cache *learners.VotingCache, number int, line []byte) error {
	switch {
	case number == 1:
		return l.checkHeader(line)
	case len(bytes.TrimSpace(line)) == 0:
		return nil
	}
	return l.restoreAnswer(cache, line)
}

// beginsHeader reports whether a line could be the start of one that Nerode wrote first.
func beginsHeader(line []byte) bool {
	const start = `{"format":"` + logFormat
	beginning := string(line[:min(len(line), len(start))])
	return strings.HasPrefix(start, beginning) && !bytes.Contains(line, []byte("\r"))
}

func (l *Log) checkHeader(line []byte) error {
	var m message
	if json.Unmarshal(line, &m) != nil || m.Format != logFormat || !bytes.HasSuffix(line, []byte("\n")) {
		return fmt.Errorf("this is not a query log of the format %s", logFormat)
	}
	want := startMessage(l.problem)
	_, unknownSymbol := l.problem.Alphabet.Word(m.Alphabet...)
	if unknownSymbol != nil || m.Kind != want.Kind || m.Field != want.Field {
		return fmt.Errorf("the log is of another problem: %s %s over %.200q", m.Kind, m.Field, m.Alphabet)
	}
	return nil
}

func (l *Log) restoreAnswer(cache *learners.VotingCache, line []byte) error {
	var m message
	if err := json.Unmarshal(line, &m); err != nil {
		return err
	}
	if m.Word == nil {
		return malformed("word", errMissing)
	}
	values, err := decodeValues(l.problem, m.Values, 1)
	if err != nil {
		return err
	}
	w, err := l.problem.Alphabet.Word(m.Word...)
	if err != nil {
		return nil // a run with more symbols has asked it
	}
	return cache.Recall(w, values[0])
}

// cutTo ends the file at this size, and starts an empty one with its header.
func (l *Log) cutTo(size int64) error {
	if _, err := l.file.Seek(size, io.SeekStart); err != nil {
		return err
	}
	if err := l.file.Truncate(size); err != nil {
		return err
	}
	if size > 0 {
		return nil
	}
	header := startMessage(l.problem)
	header.Format = logFormat
	return writeMessage(l.file, header)
}

// SetAside copies the log, as it was restored, to a new file beside it, and then empties it.
// It returns the path of the copy.
func (l *Log) SetAside() (string, error) {
	for number := 1; ; number++ {
		path := fmt.Sprintf("%s.%d", l.file.Name(), number)
		aside, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = io.Copy(aside, io.NewSectionReader(l.file, 0, l.restored))
		if err := errors.Join(err, aside.Sync(), aside.Close()); err != nil {
			return "", err
		}
		l.restored = 0
		return path, l.cutTo(0)
	}
}

// Close flushes the file to disk.
func (l *Log) Close() error { return errors.Join(l.file.Sync(), l.file.Close()) }

// write appends the answers to a batch in one piece.
func (l *Log) write(b learners.Batch, values []automata.Value) error {
	if err := l.problem.CheckAnswers(b, values); err != nil {
		return err
	}
	var lines bytes.Buffer
	for i := range values {
		raw, err := encodeValues(l.problem.Kind, values[i:i+1])
		if err != nil {
			return err
		}
		answer := message{Type: typeAnswers, Word: l.problem.Alphabet.Spell(b.Word(i)), Values: raw}
		if err := writeMessage(&lines, answer); err != nil {
			return err
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	_, err := l.file.Write(lines.Bytes())
	return err
}

// Record returns a teacher that logs what t answers. Several instances of a box
// may share a log.
func (l *Log) Record(t learners.Teacher) learners.Teacher { return &recorder{Teacher: t, log: l} }

type recorder struct {
	learners.Teacher
	log     *Log
	word    automata.Word // the last one answered
	outputs []string
}

func (r *recorder) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	values, err := r.Teacher.Membership(ctx, b)
	if err == nil {
		err = r.log.write(b, values)
	}
	if err != nil {
		return nil, err
	}
	if last := len(values) - 1; last >= 0 {
		r.word = b.Word(last)
		r.outputs = values[last].Outputs()
	}
	return values, nil
}

func (r *recorder) Step(ctx context.Context, symbol int) (string, error) {
	output, err := r.Teacher.Step(ctx, symbol)
	if err != nil {
		return "", err
	}
	r.word = append(r.word, symbol)
	r.outputs = append(r.outputs, output)
	return output, r.log.write(learners.Words(r.word), []automata.Value{automata.MealyValue(r.outputs)})
}
