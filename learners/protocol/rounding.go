package protocol

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"encoding/json/jsontext"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// ErrRounded is wrapped by the error for a black box that computes in floating point, when its
// problem's field is exact. Rounding has unbounded rank, so learning it exactly would never end.
var ErrRounded = errors.New("the box's weights are rounded floating-point numbers")

const (
	// A float64 that is printed in full has this many significant digits.
	minFloatDigits = 15
	maxFloatDigits = 17
	// maxFullFloats is how many such weights a box may have as constants, which can be learned exactly.
	maxFullFloats = 64
	// probeLength makes a power of any decimal of two digits longer than a float64's digits.
	probeLength = 32
	// maxProbeSymbols keeps the probes few on a large alphabet.
	maxProbeSymbols = 8
)

var (
	decimalPattern = regexp.MustCompile(`^[-+]?(\d*)(?:\.(\d*))?([eE][-+]?\d+)?$`)
	// nearMiss matches the digits of a float that is a few roundings from a short decimal.
	nearMiss = regexp.MustCompile(`(0{10}|9{10})\d{1,2}$`)
)

// A roundingDetector reads the weights of a box as they are spelt, for signs of floating point.
type roundingDetector struct {
	// isExact says that the box has given a decimal with more digits than a float64 has.
	isExact bool
	// fullFloats are the weights that have a float64's digits, without being exactly one.
	fullFloats map[string]bool
	// suspect, unless empty, is a weight that makes floating point likely, and place is its index.
	suspect string
	place   int
}

func (r *roundingDetector) read(values jsontext.Value) {
	list, _ := decodeList[jsontext.Value]("values", values) // whoever decodes the weights reports an error
	for i, raw := range list {
		if !r.isExact {
			r.note(strings.Trim(string(raw), `"`), i)
		}
	}
}

func (r *roundingDetector) note(text string, place int) {
	if len(text) < minFloatDigits || !strings.ContainsAny(text, ".eE") {
		return
	}
	parts := decimalPattern.FindStringSubmatch(text)
	if parts == nil {
		return
	}
	digits := strings.Trim(parts[1]+parts[2], "0")
	r.isExact = len(digits) > maxFloatDigits
	if r.isExact || len(digits) < minFloatDigits || isExactFloat(text) {
		return
	}
	if r.fullFloats == nil {
		r.fullFloats = map[string]bool{}
	}
	r.fullFloats[text] = true
	if r.suspect == "" && (nearMiss.MatchString(digits) || len(r.fullFloats) > maxFullFloats) {
		r.suspect = text
		r.place = place
	}
}

// isExactFloat reports whether a decimal is exactly a float64, so that nothing was rounded to print it.
func isExactFloat(text string) bool {
	rounded, err := strconv.ParseFloat(text, 64)
	if err != nil || rounded == 0 {
		return false
	}
	exact, ok := new(big.Rat).SetString(text)
	return ok && exact.Cmp(new(big.Rat).SetFloat64(rounded)) == 0
}

// checkRounding returns an error if the answers to a batch show floating point. Exact decimals pass
// through a float's length as they grow, so it first asks longer words, on which they outgrow it.
func (b *BlackBox) checkRounding(ctx context.Context, batch learners.Batch) error {
	r := &b.rounding
	if r.suspect == "" || r.isExact {
		return nil
	}
	w := batch.Word(min(r.place, len(batch.Queries)-1))
	probes := []automata.Word{slices.Repeat(w, 2), slices.Repeat(w, 3)}
	for symbol := range min(b.problem.Alphabet.Len(), maxProbeSymbols) {
		run := slices.Repeat(automata.Word{symbol}, probeLength)
		probes = append(probes, slices.Concat(w, run), slices.Concat(run, w))
	}
	// Only the spelling of the answers matters. A float box may well overflow on these words.
	_, _ = b.wireBox.Membership(ctx, learners.Words(probes...))
	if r.isExact || ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("%w, such as %s, and the field %s is exact", ErrRounded, r.suspect, b.problem.Field)
}
