package formats

import (
	"errors"
	"fmt"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
)

const (
	jsonFormat = "nerode/1"
	caseFormat = "nerode-case/1"
)

// JSON lets an automaton be part of a larger JSON value.
type JSON struct{ automata.Automaton }

// UnmarshalJSON reads an automaton in Nerode's JSON format.
func (j *JSON) UnmarshalJSON(data []byte) (err error) {
	j.Automaton, err = readJSON(string(data))
	return err
}

// formatOf returns the format that a file declares, wherever in it that key is.
func formatOf(source string) string {
	var heading struct {
		Format string `json:"format"`
	}
	_ = json.Unmarshal([]byte(source), &heading) // what is wrong is reported by the full reading
	return heading.Format
}

func unknownVersion(format string) error {
	return fmt.Errorf("format: unknown version %.40q: this program reads %q", format, jsonFormat)
}

// readJSONOrCase reads an automaton, or the target of a saved case.
func readJSONOrCase(source string) (automata.Automaton, error) {
	a, err := readJSON(source)
	if err == nil || formatOf(source) != caseFormat {
		return a, err
	}
	return readCaseTarget(source)
}

func readCaseTarget(source string) (automata.Automaton, error) {
	var saved struct {
		Target *document `json:"target"`
		// The other keys say how the case ran, which is not the concern of this package.
		Rest jsontext.Value `json:",embed"`
	}
	if err := json.Unmarshal([]byte(source), &saved, json.RejectUnknownMembers(true)); err != nil {
		return nil, explain(source, err)
	}
	if saved.Target == nil {
		return nil, errors.New(`the case has no "target"`)
	}
	a, err := saved.Target.automaton()
	if err != nil {
		return nil, fmt.Errorf("target: %w", err)
	}
	return a, nil
}

func readJSON(source string) (automata.Automaton, error) {
	var d document
	if err := json.Unmarshal([]byte(source), &d, json.RejectUnknownMembers(true)); err != nil {
		if format := formatOf(source); format != "" && format != jsonFormat {
			return nil, unknownVersion(format)
		}
		return nil, explain(source, err)
	}
	return d.automaton()
}

// explain gives the place and the path of an error, without the names of Go types.
func explain(source string, err error) error {
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return located(source, int(e.ByteOffset), fmt.Errorf("not valid JSON: %w", e.Err))
	}
	e, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	cause := e.Err
	switch {
	case errors.Is(cause, json.ErrUnknownName):
		cause = errors.New("unknown key")
	case cause == nil:
		cause = errors.New("the value has the wrong type")
	}
	return located(source, int(e.ByteOffset), fmt.Errorf("at %q: %w", e.JSONPointer, cause))
}
