package protocol

import (
	"fmt"
	"math"
	"strconv"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

func encodeValues(kind automata.Kind, values []automata.Value) (jsontext.Value, error) {
	n := len(values)
	switch kind {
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
	if err != nil {
		return nil, err
	}
	values := make([]automata.Value, len(list))
	for i, item := range list {
		if item == nil {
			return nil, malformed("values", fmt.Errorf("value %d is null", i))
		}
		values[i] = value(*item)
	}
	return values, nil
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
	if err != nil {
		return nil, err
	}
	values := make([]automata.Value, len(list))
	for i, text := range list {
		if unquoted, err := jsontext.AppendUnquote(nil, text); err == nil {
			text = unquoted
		}
		if values[i], err = parseWeight(p, string(text)); err != nil {
			return nil, malformed("values", err)
		}
	}
	return values, nil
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

// stepOutput reads the answer to a step.
func stepOutput(reply message) (string, error) {
	values, err := decodeValues(learners.Problem{Kind: automata.Moore}, reply.Values, 1)
	if err != nil {
		return "", err
	}
	return values[0].Output(), nil
}
