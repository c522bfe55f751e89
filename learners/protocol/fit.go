package protocol

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// JSON has only finite numbers. In a fit, null stands for infinity as a norm or a bound,
// and for any number that is not finite in the solution.

// encodeFit writes states as indices and each matrix as one list, as a Fit holds them.
// Their shapes are for the other side to judge.
func encodeFit(fit *learners.Fit, alphabet automata.Alphabet) (jsontext.Value, error) {
	if fit == nil {
		return nil, nil
	}
	suffixes, err := encodeWords(alphabet, learners.Words(fit.Suffixes...))
	if err != nil {
		return nil, fmt.Errorf("the suffixes of the fit: %w", err)
	}
	raw, err := json.Marshal(struct {
		Suffixes    jsontext.Value `json:"suffixes"`
		States      []int          `json:"states"`
		Solution    [][]*float64   `json:"solution"`
		FullRank    bool           `json:"full_rank"`
		InverseNorm *float64       `json:"inverse_norm"`
		ErrorBound  *float64       `json:"error_bound"`
	}{
		Suffixes:    suffixes,
		States:      fit.States,
		Solution:    each(len(fit.Solution), func(a int) []*float64 { return encodeEntries(fit.Solution[a]) }),
		FullRank:    fit.FullRank,
		InverseNorm: encodeBound(fit.InverseNorm),
		ErrorBound:  encodeBound(fit.ErrorBound),
	})
	if err != nil {
		return nil, fmt.Errorf("the fit: %w", err)
	}
	return raw, nil
}

func encodeEntries(matrix []float64) []*float64 {
	return each(len(matrix), func(i int) *float64 {
		if math.IsNaN(matrix[i]) || math.IsInf(matrix[i], 0) {
			return nil
		}
		return &matrix[i]
	})
}

func encodeBound(bound float64) *float64 {
	if math.IsInf(bound, 1) {
		return nil
	}
	return &bound
}

// decodeFit returns nil if there is no fit, or if it has no state and so no system.
// Any other Fit has a suffix, distinct states of the problem, and a square matrix over
// them for each symbol. Only one without full rank may have no matrices at all.
func decodeFit(raw jsontext.Value, p learners.StatisticalProblem) (*learners.Fit, error) {
	if isAbsent(raw) {
		return nil, nil
	}
	var keys map[string]jsontext.Value
	if json.Unmarshal(raw, &keys) != nil {
		return nil, malformed("fit", fmt.Errorf("%.80s is not an object", raw))
	}
	var fit learners.Fit
	var err error
	if fit.Suffixes, err = decodeWords("fit.suffixes", p.Alphabet, keys["suffixes"]); err != nil {
		return nil, err
	}
	if fit.States, err = decodeStates("fit.states", p.States, keys["states"]); err != nil {
		return nil, err
	}
	if len(fit.States) == 0 {
		return nil, nil
	}
	if len(fit.Suffixes) == 0 {
		return nil, malformed("fit.suffixes", errors.New("the list is empty"))
	}
	if fit.FullRank, err = decodeFullRank(keys["full_rank"], fit); err != nil {
		return nil, malformed("fit.full_rank", err)
	}
	if fit.Solution, err = decodeSolution(keys["solution"], fit, p.Alphabet); err != nil {
		return nil, malformed("fit.solution", err)
	}
	if fit.InverseNorm, err = decodeBound(keys["inverse_norm"]); err != nil {
		return nil, malformed("fit.inverse_norm", err)
	}
	if fit.ErrorBound, err = decodeBound(keys["error_bound"]); err != nil {
		return nil, malformed("fit.error_bound", err)
	}
	return &fit, nil
}

func isAbsent(raw jsontext.Value) bool { return raw == nil || raw.Kind() == jsontext.KindNull }

// decodeStates reads distinct states, and returns their indices in names.
func decodeStates(key string, names []string, raw jsontext.Value) ([]int, error) {
	list, err := decodeList[jsontext.Value](key, raw)
	if err != nil {
		return nil, err
	}
	var states []int
	for _, item := range list {
		q, err := decodeState(item, names)
		if err != nil {
			return nil, malformed(key, err)
		}
		if slices.Contains(states, q) {
			return nil, malformed(key, fmt.Errorf("the state %.80q is listed twice", names[q]))
		}
		states = append(states, q)
	}
	return states, nil
}

// decodeState reads a string as a name, even "0", and a number as an index.
func decodeState(raw jsontext.Value, names []string) (int, error) {
	var name string
	if raw.Kind() == jsontext.KindString && json.Unmarshal(raw, &name) == nil {
		if q := slices.Index(names, name); q >= 0 {
			return q, nil
		}
		return 0, fmt.Errorf("the start message has no state %.80q", name)
	}
	var q int
	if raw.Kind() != jsontext.KindNumber || json.Unmarshal(raw, &q) != nil || q < 0 || q >= len(names) {
		return 0, fmt.Errorf("%.80s is neither a name nor an index from 0 to %d", raw, len(names)-1)
	}
	return q, nil
}

// decodeFullRank reads the claim that the matrix of the fit's suffixes and states has
// full column rank. It has no default, which would switch error-bound off unseen.
func decodeFullRank(raw jsontext.Value, fit learners.Fit) (bool, error) {
	switch {
	case raw == nil:
		return false, errMissing
	case raw.Kind() == jsontext.KindFalse:
		return false, nil
	case raw.Kind() != jsontext.KindTrue:
		return false, fmt.Errorf("%.80s is not true or false", raw)
	case len(fit.Suffixes) < len(fit.States):
		return false, fmt.Errorf("a %d×%d matrix cannot have full column rank",
			len(fit.Suffixes), len(fit.States))
	}
	return true, nil
}

// decodeSolution reads a matrix over the fit's states for each symbol.
func decodeSolution(raw jsontext.Value, fit learners.Fit, alphabet automata.Alphabet) ([][]float64, error) {
	var matrices []jsontext.Value
	switch {
	case raw == nil && fit.FullRank:
		return nil, errMissing
	case raw != nil && json.Unmarshal(raw, &matrices) != nil:
		return nil, fmt.Errorf("%.80s is not a list of matrices", raw)
	case len(matrices) == 0 && !fit.FullRank:
		return nil, nil
	case len(matrices) != alphabet.Len():
		return nil, fmt.Errorf("%d symbols need as many matrices, not %d", alphabet.Len(), len(matrices))
	}
	solution := make([][]float64, len(matrices))
	for symbol, rawMatrix := range matrices {
		matrix, err := decodeMatrix(rawMatrix, len(fit.States))
		if err != nil {
			return nil, fmt.Errorf("the matrix of symbol %.80q: %w", alphabet.Name(symbol), err)
		}
		solution[symbol] = matrix
	}
	return solution, nil
}

// decodeMatrix reads a k×k matrix, either as a list of rows or as one list, row by row.
func decodeMatrix(raw jsontext.Value, k int) ([]float64, error) {
	var entries []*float64
	if json.Unmarshal(raw, &entries) != nil {
		var rows [][]*float64
		if json.Unmarshal(raw, &rows) != nil {
			return nil, fmt.Errorf("%.80s is not a list of rows of numbers", raw)
		}
		for i, row := range rows {
			if len(row) != k {
				return nil, fmt.Errorf("%d states need as many entries in row %d, not %d", k, i, len(row))
			}
		}
		entries = slices.Concat(rows...)
	}
	if len(entries) != k*k {
		return nil, fmt.Errorf("%d states need %d×%d entries, not %d", k, k, k, len(entries))
	}
	return each(len(entries), func(i int) float64 {
		if entries[i] == nil {
			return math.NaN()
		}
		return *entries[i]
	}), nil
}

func decodeBound(raw jsontext.Value) (float64, error) {
	if isAbsent(raw) {
		return math.Inf(1), nil
	}
	var bound float64
	if json.Unmarshal(raw, &bound) != nil || bound < 0 {
		return 0, fmt.Errorf("%.80s is not a number from 0 up, or null for infinity", raw)
	}
	return bound, nil
}
