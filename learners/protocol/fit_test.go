package protocol_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
)

// An unaskedOracle has a problem in which the name "0" is not the index 0.
type unaskedOracle struct{ learners.Oracle }

func (unaskedOracle) Problem() learners.StatisticalProblem {
	return learners.StatisticalProblem{Alphabet: automata.Letters(2), States: []string{"p", "q", "0"}}
}

func recoverFrom(t *testing.T, result string) (*learners.Recovery, error) {
	t.Helper()
	return scripted(t, hear, say(result)).Recover(t.Context(), unaskedOracle{})
}

// resultWith lists its symbols in another order than the start message does.
func resultWith(fit string) string {
	return `{"type": "result", "fit": ` + fit + `, "hypothesis":
		{"format": "nerode/1", "kind": "semiautomaton", "alphabet": ["b", "a"], "transitions": []}}`
}

// changes replace the values of a valid fit. An empty value leaves its key out.
type changes map[string]string

func (c changes) fit() string {
	values := changes{
		"suffixes":     `[[], ["b"]]`,
		"states":       `["0", "p"]`,
		"solution":     `[[[1, 2], [3, 4]], [[5, 6], [7, 8.5]]]`,
		"full_rank":    `true`,
		"inverse_norm": `9`,
		"error_bound":  `0.25`,
	}
	maps.Copy(values, c)
	var members []string
	for key, value := range values {
		if value != "" {
			members = append(members, fmt.Sprintf("%q: %s", key, value))
		}
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func TestFormsOfAFit(t *testing.T) {
	const (
		labels   = "&{[[] [1]] [2 0] "
		solution = "[[1 2 3 4] [5 6 7 8.5]]"
		valid    = labels + solution + " true 9 0.25}"
		unsolved = labels + "[] false 9 0.25}"
	)
	for _, c := range []struct{ fit, want string }{
		{changes{}.fit(), valid},
		{changes{"states": `[2, 0]`}.fit(), valid},
		{changes{"states": `["0", 0]`, "unknown": `1`}.fit(), valid},
		{changes{"solution": `[[1, 2, 3, 4], [[5, 6], [7, 8.5]]]`}.fit(), valid},
		{changes{"inverse_norm": "", "error_bound": `null`}.fit(), labels + solution + " true +Inf +Inf}"},
		{changes{"inverse_norm": `null`, "error_bound": ""}.fit(), labels + solution + " true +Inf +Inf}"},
		{changes{"full_rank": `false`}.fit(), labels + solution + " false 9 0.25}"},
		{changes{"full_rank": `false`, "solution": ""}.fit(), unsolved},
		{changes{"full_rank": `false`, "solution": `null`}.fit(), unsolved},
		{changes{"full_rank": `false`, "solution": `[]`}.fit(), unsolved},
		{changes{"states": `[]`, "solution": `[[], []]`}.fit(), "<nil>"},
		{`null`, "<nil>"},
	} {
		r, err := recoverFrom(t, resultWith(c.fit))
		if err != nil {
			t.Errorf("%s: %v", c.fit, err)
		} else if got := fmt.Sprint(r.Fit); got != c.want {
			t.Errorf("%s: got %s, want %s", c.fit, got, c.want)
		}
	}
}

func TestMalformedFitNamesItsKey(t *testing.T) {
	const good = `[1, 2, 3, 4]`
	for _, c := range []struct{ key, value, want string }{
		{"suffixes", "", "the key is missing"},
		{"suffixes", `[]`, "the list is empty"},
		{"suffixes", `["a"]`, `["a"] is not a list`},
		{"suffixes", `[["z"]]`, `symbol "z" is not in the alphabet`},
		{"states", "", "the key is missing"},
		{"states", `2`, "2 is not a list"},
		{"states", `["p", "1"]`, `the start message has no state "1"`},
		{"states", `["p", 0]`, `the state "p" is listed twice`},
		{"states", `[0, 3]`, "3 is neither a name nor an index from 0 to 2"},
		{"states", `[0, -1]`, "-1 is neither"},
		{"states", `[0, 1.5]`, "1.5 is neither"},
		{"states", `[1, null]`, "null is neither"},
		{"full_rank", "", "the key is missing"},
		{"full_rank", `1`, "1 is not true or false"},
		{"solution", "", "the key is missing"},
		{"solution", `{"a": []}`, `{"a": []} is not a list of matrices`},
		{"solution", `[]`, "2 symbols need as many matrices, not 0"},
		{"solution", `[` + good + `]`, "2 symbols need as many matrices, not 1"},
		{"solution", `[` + good + `, null]`, `the matrix of symbol "b": 2 states need 2×2 entries, not 0`},
		{"solution", `[[[1, 2]], ` + good + `]`, `the matrix of symbol "a": 2 states need 2×2 entries, not 2`},
		{"solution", `[[[1], [2, 3, 4]], ` + good + `]`, `the matrix of symbol "a": 2 states need as many`},
		{"solution", `[[1, 2, [3, 4]], ` + good + `]`, `the matrix of symbol "a": [1, 2, [3, 4]] is not a list`},
		{"inverse_norm", `"inf"`, `"inf" is not a number`},
		{"error_bound", `-1`, "-1 is not a number from 0 up"},
	} {
		_, err := recoverFrom(t, resultWith(changes{c.key: c.value}.fit()))
		expectMalformed(t, err, "fit."+c.key+": "+c.want)
	}
	for fit, want := range map[string]string{
		`[]`:                              "fit: [] is not an object",
		changes{"suffixes": `[[]]`}.fit(): "fit.full_rank: a 1×2 matrix cannot have full column rank",
		changes{"full_rank": `false`, "solution": `[[1], [1]]`}.fit(): "fit.solution: the matrix",
		// Python's json.dumps writes these, which are not JSON.
		changes{"error_bound": `Infinity`}.fit(): `"/fit/error_bound"`,
		changes{"solution": `[[NaN]]`}.fit():     `"/fit/solution/0/0"`,
	} {
		_, err := recoverFrom(t, resultWith(fit))
		expectMalformed(t, err, want)
	}
}

// serveRecovery returns the line that a learner with this result sends.
func serveRecovery(ctx context.Context, r *learners.Recovery) (string, error) {
	const start = `{"type": "start", "kind": "semiautomaton", "alphabet": ["a", "b"], "tolerance": 0}`
	learn := func(context.Context, learners.Oracle) (*learners.Recovery, error) { return r, nil }
	var out strings.Builder
	err := protocol.ServeStatistical(ctx, strings.NewReader(start), &out, learn)
	return out.String(), err
}

func recoveryWith(fit *learners.Fit) *learners.Recovery {
	empty := must(automata.NewSemiautomaton(automata.Table{Alphabet: automata.Letters(2)}))
	return &learners.Recovery{Machine: empty, Fit: fit}
}

func TestServedFitReadsBack(t *testing.T) {
	suffixes := []automata.Word{{}, {1, 0}}
	for _, fit := range []*learners.Fit{
		nil,
		{Suffixes: suffixes, States: []int{2, 0}, InverseNorm: math.Inf(1), ErrorBound: math.Inf(1)},
		{Suffixes: suffixes, States: []int{1}, Solution: [][]float64{{1.0 / 3}, {math.NaN()}}, FullRank: true},
	} {
		r, err := recoverFrom(t, must(serveRecovery(t.Context(), recoveryWith(fit))))
		if err != nil {
			t.Errorf("%v: %v", fit, err)
		} else if fmt.Sprint(r.Fit) != fmt.Sprint(fit) {
			t.Errorf("got %v, want %v", r.Fit, fit)
		}
	}
}

func TestRecoveryThatCannotBeSentIsAnError(t *testing.T) {
	for want, r := range map[string]*learners.Recovery{
		"neither a machine nor an error": nil,
		"the suffixes of the fit":        recoveryWith(&learners.Fit{Suffixes: []automata.Word{{2}}}),
		"error_bound":                    recoveryWith(&learners.Fit{ErrorBound: math.NaN()}),
	} {
		if _, err := serveRecovery(t.Context(), r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
