package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"encoding/json/jsontext"

	"github.com/nerode/nerode/automata"
)

func isJSONObject(line string) bool {
	return jsonLinesStart.MatchString(line) && jsontext.Value(line).IsValid()
}

// findJSONLayout finds the keys of JSON Lines from the first line below so many lines of title, or
// tells a query log.
func findJSONLayout(lines []string, title int, o SampleOptions) (fileLayout, error) {
	first := lines[title]
	var (
		names  []string
		format cell
		object objectReader
	)
	err := object.read(first, func(name string) *cell {
		names = append(names, name)
		if name == "format" {
			return &format
		}
		return nil
	})
	switch {
	case err != nil:
		return fileLayout{}, fmt.Errorf("the first line: %w", err)
	case format.text == logFormat:
		return findLogLayout(first, title+1, o)
	case strings.HasPrefix(format.text, "nerode"):
		return fileLayout{}, fmt.Errorf("this is a file of the format %.40q, not a sample of words", format.text)
	}
	c := namedColumns(names, o)
	others := countFunc(names, isRowNumberName)
	isAlone := len(names) == others+1 || o.Kind == automata.Multiplicity
	if c.word == automata.None || c.value == automata.None && !isAlone {
		return fileLayout{}, errUnknownColumns(names)
	}
	keys := jsonKeys{word: names[c.word]}
	if c.value != automata.None {
		keys.value = names[c.value]
		c.noteRivals(names, o)
	}
	read := func(in io.Reader, add func(*record) error) error {
		var object objectReader
		return lineLayout(title, c.role, func(line string, r *record) error {
			return keys.parse(&object, line, r)
		}).read(in, add)
	}
	return fileLayout{read: read, role: c.role}, nil
}

// jsonKeys are the keys of a word and of its value, which is empty for words alone.
type jsonKeys struct{ word, value string }

func (k jsonKeys) parse(object *objectReader, line string, r *record) error {
	r.word.missing = true
	hasValue := k.value == ""
	err := object.read(line, func(name string) *cell {
		switch {
		case strings.EqualFold(name, k.word):
			return &r.word
		case k.value != "" && strings.EqualFold(name, k.value):
			hasValue = true
			return &r.value
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case r.word.missing || !r.word.isList && !object.hasString(&r.word):
		return fmt.Errorf("want an object with %.40q, a string or a list", k.word)
	case !hasValue:
		return fmt.Errorf("want an object with %.40q, as on the first line", k.value)
	}
	return nil
}

// An objectReader reads one flat JSON object after another. Their strings are parts of the line,
// which makes it several times as fast as unmarshalling.
type objectReader struct {
	decoder jsontext.Decoder
	buffer  bytes.Buffer
	line    string
	quoted  []*cell // the cells of this line that were given as strings
}

var errNotObject = errors.New("want a whole JSON object on each line")

func (o *objectReader) hasString(c *cell) bool { return slices.Contains(o.quoted, c) }

// read puts the value of each key in the cell that choose returns, unless that is nil.
func (o *objectReader) read(line string, choose func(name string) *cell) error {
	o.line = line
	o.quoted = o.quoted[:0]
	o.buffer.Reset()
	o.buffer.WriteString(line)
	o.decoder.Reset(&o.buffer)
	if token, err := o.decoder.ReadToken(); err != nil || token.Kind() != jsontext.KindBeginObject {
		return errNotObject
	}
	for o.decoder.PeekKind() != jsontext.KindEndObject {
		name, err := o.scalar()
		if err == nil {
			err = o.value(choose(name))
		}
		if err != nil {
			return fmt.Errorf("%w: %w", errNotObject, err)
		}
	}
	if _, err := o.decoder.ReadToken(); err != nil || int(o.decoder.InputOffset()) != len(line) {
		return errNotObject
	}
	return nil
}

func (o *objectReader) value(c *cell) (err error) {
	if c == nil {
		return o.decoder.SkipValue()
	}
	kind := o.decoder.PeekKind()
	*c = cell{list: c.list[:0], isList: kind == jsontext.KindBeginArray, missing: kind == jsontext.KindNull}
	switch kind {
	case jsontext.KindNull:
		return o.decoder.SkipValue()
	case jsontext.KindBeginArray:
		return o.list(c)
	case jsontext.KindString:
		o.quoted = append(o.quoted, c)
	}
	c.text, err = o.scalar()
	return err
}

func (o *objectReader) list(c *cell) error {
	if _, err := o.decoder.ReadToken(); err != nil {
		return err
	}
	for o.decoder.PeekKind() != jsontext.KindEndArray {
		item, err := o.scalar()
		if err != nil {
			return err
		}
		c.list = append(c.list, item)
	}
	_, err := o.decoder.ReadToken()
	return err
}

// scalar returns the text of a string, a number, true or false.
func (o *objectReader) scalar() (string, error) {
	raw, err := o.decoder.ReadValue()
	if err != nil {
		return "", err
	}
	end := int(o.decoder.InputOffset())
	text := o.line[end-len(raw) : end]
	switch {
	case text[0] == '{' || text[0] == '[' || text[0] == 'n':
		return "", fmt.Errorf("%.40q is not a string, a number, true or false", text)
	case text[0] != '"':
		return text, nil
	case strings.IndexByte(text, '\\') < 0:
		return text[1 : len(text)-1], nil
	}
	unquoted, err := jsontext.AppendUnquote(nil, raw)
	return string(unquoted), err
}
