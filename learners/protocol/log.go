package protocol

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

const logFormat = "nerode-log/1"

// A Log keeps a black box's answers in a file, so that a run that was killed can
// resume without asking anything twice. Its first line describes the problem, and
// each other line holds one word and its value.
type Log struct {
	problem learners.Problem
	mu      sync.Mutex
	file    *os.File
}

// OpenLog opens or creates a log. The caller must Restore it, and Close it.
func OpenLog(path string, p learners.Problem) (*Log, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	return &Log{problem: p, file: file}, nil
}

// Restore adds the logged answers to a cache. It must come before any new answer.
// It refuses a log of another kind, alphabet or field, and cuts off a torn last line.
func (l *Log) Restore(cache *learners.Cache) error {
	header := startMessage(l.problem)
	header.Format = logFormat
	in, size := bufio.NewReader(l.file), int64(0)
	for number := 1; ; number++ {
		line, err := in.ReadBytes('\n')
		if errors.Is(err, io.EOF) && (number > 1 || strings.HasPrefix(`{"format":"`+logFormat, string(line[:min(len(line), 23)]))) {
			break
		}
		var m message
		if err == nil || errors.Is(err, io.EOF) {
			err = json.Unmarshal(line, &m)
		}
		switch {
		case number == 1 && (err != nil || m.Format != logFormat):
			err = fmt.Errorf("this is not a query log of the format %s", logFormat)
		case number == 1 && (m.Kind != header.Kind || m.Field != header.Field || !sameSet(m.Alphabet, header.Alphabet)):
			err = fmt.Errorf("the log is of another problem: %s %s over %.200q", m.Kind, m.Field, m.Alphabet)
		case number > 1 && err == nil:
			err = l.restoreAnswer(cache, m)
		}
		if err != nil {
			return fmt.Errorf("%s: line %d: %w", l.file.Name(), number, err)
		}
		size += int64(len(line))
	}
	_, err := l.file.Seek(size, io.SeekStart)
	if err = errors.Join(err, l.file.Truncate(size)); err != nil || size > 0 {
		return err
	}
	return conn{out: l.file}.send(header)
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func (l *Log) restoreAnswer(cache *learners.Cache, m message) error {
	w, err := l.problem.Alphabet.Word(m.Word...)
	if err != nil {
		return err
	}
	values, err := decodeValues(l.problem, m.Values, 1)
	if err != nil {
		return err
	}
	return cache.Add(w, values[0])
}

// Close flushes the file to disk.
func (l *Log) Close() error { return errors.Join(l.file.Sync(), l.file.Close()) }

func (l *Log) write(b learners.Batch, values []automata.Value) error {
	var lines strings.Builder
	for i := range min(len(values), len(b.Queries)) {
		w := b.Word(i)
		if l.problem.Kind == automata.Mealy && len(values[i].Outputs()) != len(w) {
			continue // the cache refuses it, and so would the next run
		}
		raw, err := encodeValues(l.problem.Kind, values[i:i+1])
		if err == nil {
			err = conn{out: &lines}.send(message{Type: typeAnswers, Word: l.problem.Alphabet.Spell(w), Values: raw})
		}
		if err != nil {
			return err
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	_, err := l.file.WriteString(lines.String())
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
	if last := len(b.Queries) - 1; err == nil && last >= 0 && last < len(values) {
		r.word, r.outputs = b.Word(last), values[last].Outputs()
		err = r.log.write(b, values)
	}
	return values, err
}

func (r *recorder) Step(ctx context.Context, symbol int) (string, error) {
	output, err := r.Teacher.Step(ctx, symbol)
	if err != nil {
		return "", err
	}
	r.word, r.outputs = append(r.word, symbol), append(r.outputs, output)
	return output, r.log.write(learners.Words(r.word), []automata.Value{automata.MealyValue(r.outputs)})
}
