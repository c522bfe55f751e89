package field

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// The limits of [Field.Parse]. Reducing a fraction takes time quadratic in its
// length, and a short exponent can stand for a very long number.
const (
	maxNumberLength = 100_000
	maxExponent     = 10_000
)

// Parse reads a number exactly: an integer ("-3"), a fraction ("2/3"), or a
// decimal with an optional exponent ("0.1", "25e-2"), always in base ten. Over
// GF(p) the number is reduced modulo p. The text may have at most 100,000
// characters, and an exponent may be at most 10,000 either way.
func (f Field) Parse(text string) (Element, error) {
	text = strings.TrimSpace(text)
	if len(text) > maxNumberLength {
		return Element{}, fmt.Errorf("the number %.20q… passes the limit of %d characters", text, maxNumberLength)
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return f.Int(n), nil
	}
	parse := parseDecimal
	if strings.Contains(text, "/") {
		parse = parseFraction
	}
	r, err := parse(text)
	if err != nil {
		return Element{}, err
	}
	return f.Rat(r)
}

// parseFraction reads each half itself, as big.Rat would take 010/3 for octal.
func parseFraction(text string) (*big.Rat, error) {
	above, below, _ := strings.Cut(text, "/")
	numerator, okAbove := new(big.Int).SetString(strings.TrimSpace(above), 10)
	denominator, okBelow := new(big.Int).SetString(strings.TrimSpace(below), 10)
	if !okAbove || !okBelow {
		return nil, notANumber(text)
	}
	if denominator.Sign() == 0 {
		return nil, fmt.Errorf("%.40q has a zero denominator", text)
	}
	return new(big.Rat).SetFrac(numerator, denominator), nil
}

func parseDecimal(text string) (*big.Rat, error) {
	if strings.Trim(text, "0123456789+-.eE") != "" { // big.Rat also reads 0x10, 1_0 and 1p3
		return nil, notANumber(text)
	}
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		exponent, ok := new(big.Int).SetString(text[i+1:], 10)
		if ok && exponent.CmpAbs(big.NewInt(maxExponent)) > 0 {
			return nil, fmt.Errorf("the exponent of %.40q passes the limit of %d", text, maxExponent)
		}
	}
	r, ok := new(big.Rat).SetString(text)
	if !ok {
		return nil, notANumber(text)
	}
	return r, nil
}

func notANumber(text string) error {
	return fmt.Errorf("%.40q is not a number: want an integer, a fraction such as 2/3 or a decimal such as 0.25", text)
}
