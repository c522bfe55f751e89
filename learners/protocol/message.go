// Package protocol lets learners, teachers and black boxes live in different
// processes, and so in different languages.
//
// The two sides exchange one JSON object a line over the child's standard input
// and output. docs/protocol.md defines the messages. A [Remote] presents a
// child as a learner, and [Serve] makes a Go learner into such a child.
package protocol

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

// The ways in which the other side can break off a conversation.
var (
	// ErrMalformed is wrapped by the error for a line that the protocol doesn't allow.
	ErrMalformed = errors.New("malformed message")
	// ErrExited is wrapped by the error for a child that ended in mid-conversation.
	ErrExited = errors.New("the process ended")
	// ErrSilent is wrapped by the error for a child that passed its limit of silence.
	ErrSilent = errors.New("the process is silent")
)

type messageType string

const (
	typeStart          messageType = "start"
	typeMembership     messageType = "membership"
	typeStep           messageType = "step"
	typeStatistical    messageType = "statistical"
	typeAnswers        messageType = "answers"
	typeBasis          messageType = "basis"
	typeEquivalence    messageType = "equivalence"
	typeCounterexample messageType = "counterexample"
	typeEquivalent     messageType = "equivalent"
	typeResult         messageType = "result"
	typeStop           messageType = "stop"
)

// A message has the keys of all types of message. Those that are raw JSON are
// decoded once the type and the problem are known.
type message struct {
	Format     string         `json:"format,omitzero"`
	Type       messageType    `json:"type"`
	Role       *Role          `json:"role,omitzero"`
	Kind       automata.Kind  `json:"kind,omitzero"`
	Alphabet   []string       `json:"alphabet,omitzero"`
	Field      string         `json:"field,omitzero"`
	MaxStates  *int           `json:"max_states,omitzero"`
	States     []string       `json:"states,omitzero"`
	Tolerance  *float64       `json:"tolerance,omitzero"`
	Automaton  jsontext.Value `json:"automaton,omitzero"`
	Other      jsontext.Value `json:"other,omitzero"`
	Prefixes   bool           `json:"prefixes,omitzero"`
	Words      jsontext.Value `json:"words,omitzero"`
	Suffixes   jsontext.Value `json:"suffixes,omitzero"`
	Symbol     *string        `json:"symbol,omitzero"`
	Values     jsontext.Value `json:"values,omitzero"`
	Word       []string       `json:"word,omitzero"`
	Rows       jsontext.Value `json:"rows,omitzero"`
	Columns    jsontext.Value `json:"columns,omitzero"`
	Hypothesis jsontext.Value `json:"hypothesis,omitzero"`
	Certain    bool           `json:"certain,omitzero"`
	Fit        jsontext.Value `json:"fit,omitzero"`
}

// endsCase reports whether m is a child's last word on a case.
func (m message) endsCase() bool {
	return m.Type == typeResult || m.Type == typeCounterexample || m.Type == typeEquivalent
}

func startMessage(p learners.Problem) message {
	start := message{Type: typeStart, Kind: p.Kind, Alphabet: p.Alphabet.Names()}
	if p.Kind == automata.Multiplicity {
		start.Field = p.FieldName()
	}
	if p.Real {
		start.Tolerance = new(p.RealTolerance())
	}
	return start
}

// stepOutput reads the answer to a step.
func stepOutput(reply message) (string, error) {
	values, err := decodeValues(learners.Problem{Kind: automata.Moore}, reply.Values, 1)
	if err != nil {
		return "", err
	}
	return values[0].Output(), nil
}

var errMissing = errors.New("the key is missing")

func malformed(key string, err error) error {
	return fmt.Errorf("%w: %s: %w", ErrMalformed, key, err)
}

func wrongType(m message, want string) error {
	return malformed("type", fmt.Errorf("%.40q is not %s", m.Type, want))
}

// decodeList reads the list under a key of a message.
func decodeList[T any](key string, raw jsontext.Value) (list []T, err error) {
	if raw == nil {
		return nil, malformed(key, errMissing)
	}
	if err := json.Unmarshal(raw, &list); err != nil {
		return nil, malformed(key, fmt.Errorf("%.80s is not a list of the right type", raw))
	}
	return list, nil
}

func encodeWords(alphabet automata.Alphabet, b learners.Batch) (jsontext.Value, error) {
	if err := b.Check(alphabet); err != nil {
		return nil, err
	}
	return json.Marshal(each(len(b.Queries), func(i int) []string { return alphabet.Spell(b.Word(i)) }))
}

func decodeWords(key string, alphabet automata.Alphabet, raw jsontext.Value) ([]automata.Word, error) {
	spelt, err := decodeList[[]string](key, raw)
	if err != nil {
		return nil, err
	}
	words := make([]automata.Word, len(spelt))
	for i, names := range spelt {
		if words[i], err = alphabet.Word(names...); err != nil {
			return nil, malformed(key, err)
		}
	}
	return words, nil
}

func encodeValues(kind automata.Kind, values []automata.Value) (jsontext.Value, error) {
	switch n := len(values); kind {
	case automata.DFA:
		return json.Marshal(each(n, func(i int) bool { return values[i].Accepted() }))
	case automata.Moore:
		return json.Marshal(each(n, func(i int) string { return values[i].Output() }))
	case automata.Mealy:
		return json.Marshal(each(n, func(i int) []string { return values[i].Outputs() }))
	default:
		return json.Marshal(each(n, func(i int) jsontext.Value { return encodeWeight(values[i]) }))
	}
}

// decodeValues reads the answers to a number of words.
func decodeValues(p learners.Problem, raw jsontext.Value, words int) (values []automata.Value, err error) {
	switch p.Kind {
	case automata.DFA:
		values, err = decodeEach(raw, automata.DFAValue)
	case automata.Moore:
		values, err = decodeEach(raw, automata.MooreValue)
	case automata.Mealy:
		values, err = decodeEach(raw, automata.MealyValue)
	default:
		values, err = decodeWeights(p, raw)
	}
	if err == nil && len(values) != words {
		return nil, malformed("values", fmt.Errorf("%d words need as many values, not %d", words, len(values)))
	}
	return values, err
}

// decodeEach refuses null, which would otherwise be read as false or "".
func decodeEach[T any](raw jsontext.Value, value func(T) automata.Value) ([]automata.Value, error) {
	list, err := decodeList[*T]("values", raw)
	values := make([]automata.Value, len(list))
	for i, item := range list {
		if item == nil {
			return nil, malformed("values", fmt.Errorf("value %d is null", i))
		}
		values[i] = value(*item)
	}
	return values, err
}

// encodeWeight writes an exact weight as a string, and one over R as a number that reads
// back to the same float64.
func encodeWeight(v automata.Value) jsontext.Value {
	if _, isReal := v.Real(); isReal {
		return jsontext.Value(v.String())
	}
	return jsontext.Value(strconv.Quote(v.String()))
}

// decodeWeights reads strings and numbers.
func decodeWeights(p learners.Problem, raw jsontext.Value) ([]automata.Value, error) {
	list, err := decodeList[jsontext.Value]("values", raw)
	values := make([]automata.Value, len(list))
	for i, text := range list {
		if unquoted, err := jsontext.AppendUnquote(nil, text); err == nil {
			text = unquoted
		}
		if values[i], err = parseWeight(p, string(text)); err != nil {
			return nil, malformed("values", err)
		}
	}
	return values, err
}

// parseWeight reads a weight exactly, or over R to the nearest float64.
func parseWeight(p learners.Problem, text string) (automata.Value, error) {
	if !p.Real {
		weight, err := p.Field.Parse(text)
		if err != nil && isRational(text) {
			err = fmt.Errorf("%.80s %w %s: %w", text, learners.ErrOutsideField, p.Field, err)
		}
		return automata.WeightValue(weight), err
	}
	weight, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(weight) || math.IsInf(weight, 0) {
		return automata.Value{}, fmt.Errorf("a weight over R must be a finite number, not %.80s", text)
	}
	return automata.RealValue(weight), nil
}

func isRational(text string) bool {
	_, err := field.Q().Parse(text)
	return err == nil
}

func each[T any](n int, item func(i int) T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = item(i)
	}
	return list
}
