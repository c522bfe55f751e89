package main

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/nerode/nerode/automata"
)

// A shownValue is the value of a word, ready for people and for JSON.
type shownValue interface {
	fmt.Stringer
	json.Marshaler
}

// leastFullFloat is the smallest float64 that has all its digits.
const leastFullFloat = 0x1p-1022

// showValue evaluates a word. Over R a weight is shown even if no float64 can hold it.
func showValue(a automata.Automaton, w automata.Word) (shownValue, error) {
	if r, isReal := a.(*automata.Real); isReal {
		log, sign, err := r.LogWeight(w)
		if err != nil {
			return nil, err
		}
		if sign != 0 && math.Abs(log) > -math.Log(leastFullFloat) {
			return extremeWeight{log / math.Ln10, sign}, nil
		}
	}
	v, err := a.Value(w)
	return jsonValue{v}, err
}

// An extremeWeight is sign × 10^log10.
type extremeWeight struct {
	log10 float64
	sign  int
}

// String gives the eight digits that a logarithm keeps on a word of a million symbols.
func (w extremeWeight) String() string {
	exponent := math.Floor(w.log10)
	digits := fmt.Sprintf("%.8g", math.Pow(10, w.log10-exponent))
	if digits == "10" {
		digits = "1"
		exponent++
	}
	if w.sign < 0 {
		digits = "-" + digits
	}
	return fmt.Sprintf("%se%+.0f", digits, exponent)
}

func (w extremeWeight) MarshalJSON() ([]byte, error) { return []byte(w.String()), nil }
