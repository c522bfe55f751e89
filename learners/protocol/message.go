package protocol

import (
	"errors"
	"fmt"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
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

// each returns the list of item(0) to item(n-1).
func each[T any](n int, item func(i int) T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = item(i)
	}
	return list
}
