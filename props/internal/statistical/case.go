// Package statistical is the family of learners that ask statistical queries.
package statistical

import (
	"fmt"
	"iter"
	"slices"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	sq "github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/smaller"
	"github.com/nerode/nerode/props/internal/stored"
)

// A Case is a target and its oracle.
type Case struct {
	Target *automata.Machine
	Oracle sq.Settings
}

// Automata returns the target.
func (c Case) Automata() []automata.Automaton { return []automata.Automaton{c.Target} }

// Edited keeps the oracle.
func (c Case) Edited(e smaller.Edit) Case {
	c.Target = e.Automata[0].(*automata.Machine)
	return c
}

// Rest describes the oracle.
func (c Case) Rest() family.Rest {
	noiseCost := map[sq.Noise]int{sq.Exact: 0, sq.Extreme: 1, sq.Uniform: 2}
	rest := family.Rest{
		Name:   c.Oracle.Noise.String() + " noise",
		Phrase: fmt.Sprintf("%s noise within %.3g", c.Oracle.Noise, c.Oracle.Tolerance),
		Cost:   c.Oracle.Length + noiseCost[c.Oracle.Noise],
	}
	if c.Oracle.Length > 0 {
		rest.Phrase += fmt.Sprintf(", words of %d symbols", c.Oracle.Length)
	}
	return rest
}

// Keys lists the keys that this family adds to a saved case.
func Keys() []string { return []string{stored.OracleKey} }

type storedOracle struct {
	Tolerance float64  `json:"tolerance"`
	Noise     sq.Noise `json:"noise"`
	Length    int      `json:"length,omitzero"`
}

// Store returns the case as it is saved.
func (c Case) Store() stored.Case {
	oracle := storedOracle{c.Oracle.Tolerance, c.Oracle.Noise, c.Oracle.Length}
	return stored.With(stored.Case{Target: c.Target, Seed: c.Oracle.Seed}, stored.OracleKey, oracle)
}

func load(saved stored.Case) (Case, error) {
	if err := stored.Expect(saved, Keys(), []string{stored.TeacherKey}); err != nil {
		return Case{}, err
	}
	target, ok := saved.Target.(*automata.Machine)
	if !ok {
		return Case{}, fmt.Errorf("an oracle needs a machine, and the target is a %s automaton", saved.Target.Kind())
	}
	o, err := stored.Part[storedOracle](saved, stored.OracleKey)
	return Case{target, sq.Settings{Tolerance: o.Tolerance, Noise: o.Noise, Length: o.Length, Seed: saved.Seed}}, err
}

// AnsweredBy returns the way to complete a case with one of these oracles.
func AnsweredBy(oracles func(*automata.Machine) *rapid.Generator[sq.Settings]) family.Completer[Case] {
	return func(t *rapid.T, _ population.Population, d population.Draft) Case {
		c := Case{Target: d.Target.(*automata.Machine)}
		c.Oracle = oracles(c.Target).Draw(t, "oracle")
		c.Oracle.Seed = family.DrawSeed(t)
		return c
	}
}

// plainerOracle yields answers from the limit, and answers without noise.
func plainerOracle(c Case) iter.Seq[Case] {
	limit, exact := c, c
	limit.Oracle.Length = 0
	exact.Oracle.Noise = sq.Exact
	return slices.Values([]Case{limit, exact})
}
