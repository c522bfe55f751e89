package formats

import (
	"errors"
	"fmt"
	"strconv"

	"encoding/json/jsontext"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// A text is a string that may not be null.
type text string

func (t *text) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	token, err := in.ReadToken()
	if err != nil {
		return err
	}
	if token.Kind() != jsontext.KindString {
		return errors.New("want a string")
	}
	*t = text(token.String())
	return nil
}

// plainStrings converts a list of texts, and keeps an empty list apart from a missing one.
func plainStrings(texts []text) []string {
	if texts == nil {
		return nil
	}
	plain := make([]string, len(texts))
	for i, t := range texts {
		plain[i] = string(t)
	}
	return plain
}

// A target is a state's index, or null for None.
type target int

func (t *target) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	value, err := in.ReadValue()
	if err != nil {
		return err
	}
	if value.Kind() == jsontext.KindNull {
		*t = automata.None
		return nil
	}
	index, err := parseIndex(string(value))
	if err != nil {
		return fmt.Errorf("want the index of a state, not %.30s", value)
	}
	*t = target(index)
	return nil
}

// parseIndex reads a whole number in any of JSON's spellings, such as 1.0 or 1e2.
func parseIndex(text string) (uint64, error) {
	const bits = 31 // an index fits an int on every platform
	if index, err := strconv.ParseUint(text, 10, bits); err == nil {
		return index, nil
	}
	exact, err := field.Q().Parse(text)
	if err != nil {
		return 0, err
	}
	return strconv.ParseUint(exact.String(), 10, bits)
}

// A number is the text of a weight, which is read once the field is known.
type number string

func (n *number) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	token, err := in.ReadToken()
	if err != nil {
		return err
	}
	if token.Kind() != jsontext.KindString && token.Kind() != jsontext.KindNumber {
		return errors.New("want a number, or a string that holds one")
	}
	*n = number(token.String())
	return nil
}
