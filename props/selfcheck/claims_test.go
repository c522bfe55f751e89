package selfcheck

import (
	"bytes"
	"context"
	"errors"
	"go/build"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/merging"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/checktest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// keepsMinimal returns its input if that is minimal already, in whatever order its states are.
func keepsMinimal(ctx context.Context, a automata.Automaton) (automata.Automaton, error) {
	minimal, err := automata.Minimize(ctx, a)
	if err == nil && minimal.Size() == a.Size() {
		return a, nil
	}
	return minimal, err
}

// keepsWeighted minimises machines only.
func keepsWeighted(ctx context.Context, a automata.Automaton) (automata.Automaton, error) {
	if a.Kind() == automata.Multiplicity {
		return a, nil
	}
	return automata.Minimize(ctx, a)
}

// reversed learns the mirror image of its target.
func reversed(learn learners.Learner) learners.Learner {
	return func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		learned, err := learn(ctx, t)
		if err != nil {
			return nil, err
		}
		return learned.(*automata.Weighted).Reverse(), nil
	}
}

// completing gives a partial DFA a sink, whose transitions no word takes.
func completing(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
	learned, err := merging.RPNI(ctx, s)
	if err != nil || s.Kind != automata.DFA {
		return learned, err
	}
	return learned.(*automata.Machine).Complete()
}

// padded gives a complete machine twins of its states.
func padded(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
	learned, err := merging.RPNI(ctx, s)
	if m, ok := learned.(*automata.Machine); ok && m.IsComplete() {
		return gen.Twins(m, 1).Example(1), nil
	}
	return learned, err
}

func writeLowerCaseJSON(out io.Writer, a automata.Automaton) error {
	var text bytes.Buffer
	err := formats.WriteJSON(&text, a)
	_, _ = io.WriteString(out, strings.ReplaceAll(text.String(), "None", "none"))
	return err
}

func walkClaim(name string, check func(props.Sample) error) props.Subject {
	return props.Defaults(props.With(props.Claims("walks", automata.DFA), name, check), props.Options{Complete: true})
}

// firstComponentOnly loses every closed component but one.
func firstComponentOnly(m *automata.Machine) [][]int { return m.ClosedComponents()[:1] }

// ofOneSymbol takes the components of the first symbol's transitions for the machine's.
func ofOneSymbol(m *automata.Machine) ([]walk.Component, error) {
	table := automata.Table{Alphabet: automata.Letters(1), States: m.Size()}
	for q := range m.Size() {
		table.Next = append(table.Next, m.Next(q, 0))
	}
	return walk.Components(must(automata.NewSemiautomaton(table)))
}

// Each claim is checked on a faulty version of the function that it is about.
func TestClaimsCanFail(t *testing.T) {
	usual := usualTheory()
	large := gen.Uniform(automata.DFA, gen.Size{MinStates: 64, MaxStates: 70, MinSymbols: 2, MaxSymbols: 2})
	for property, s := range map[string]props.Subject{
		"minimal-result":    props.Defaults(rpniSubject(padded), props.Options{Waive: []string{"witnessed"}}),
		"witnessed":         rpniSubject(completing),
		"canonical":         minimizer(keepsMinimal),
		"json-round-trip":   formatsSubject(writeLowerCaseJSON, writeDOT),
		"rank-within-size":  theory{keepsWeighted, usual.fast, usual.textbook}.subject(),
		"back-to-dfa":       theory{usual.minimize, reversed(usual.fast), reversed(usual.textbook)}.subject(),
		"learners-agree":    theory{usual.minimize, usual.fast, reversed(usual.textbook)}.subject(),
		"closed-components": walkClaim("closed-components", closedComponents(firstComponentOnly)),
		"giant-component":   props.On(walkClaim("giant-component", giantComponent(ofOneSymbol)), large, nil),
	} {
		t.Run(property, func(t *testing.T) {
			t.Parallel()
			report := checktest.FirstFailure(t, s, props.Options{Seed: 1}, checktest.Concerning(property))
			if len(report.Failures) != 1 || report.Failures[0].Fixture.Property != property {
				t.Error(report)
			}
		})
	}
}

// doubledVariation forgets the half in the total-variation distance.
type doubledVariation struct{ chain }

func (c doubledVariation) Distances(ctx context.Context, steps int) (walk.Distances, error) {
	d, err := c.chain.Distances(ctx, steps)
	d.TotalVariation *= 2
	return d, err
}

// The claims about a chain have no function to break, so this spoils their evidence.
func TestChainClaimsCanFail(t *testing.T) {
	componentOf := func(next ...int) component {
		table := automata.Table{Alphabet: automata.Letters(2), States: len(next) / 2, Next: next}
		accepting := make([]bool, table.States)
		accepting[0] = true
		m := must(automata.NewDFA(table, accepting))
		return must(newComponent(t.Context(), m, must(largestComponent(m)), 1))
	}
	wrongPhi := func(c *component) { c.phi = []float64{0.997, 0.001, 0.001, 0.001} }
	noDiameter := func(c *component) { c.diameter = 0.001 }
	notLazy := func(c *component) { c.lazy = c.plain }
	spoilers := map[string]func(*component){
		"stationary": wrongPhi, "rayleigh-quotient": wrongPhi, "eigenvectors": wrongPhi, "lightest-state": wrongPhi,
		"spectral-gap": noDiameter, "convergence": noDiameter, "merging": noDiameter,
		"lazy-laplacian": notLazy, "lazy-convergence": notLazy,
		"period":         func(c *component) { c.Component = componentOf(1, 1, 2, 2, 3, 3, 0, 0).Component },
		"distance-order": func(c *component) { c.plain = doubledVariation{c.plain} },
	}
	for _, claim := range chainClaims() {
		c := componentOf(1, 1, 2, 2, 3, 3, 0, 1) // on which the plain walk breaks Theorem 2
		if err := claim.holds(c); err != nil {
			t.Errorf("%s does not hold: %v", claim.name, err)
		}
		spoilers[claim.name](&c)
		if err := claim.holds(c); err == nil || errors.Is(err, props.ErrOutside) {
			t.Errorf("%s does not fail", claim.name)
		}
	}
}

// The built-in subjects must need nothing that users lack.
func TestOnlyThePublicAPIIsUsed(t *testing.T) {
	imports := must(build.ImportDir(".", 0)).Imports
	if i := slices.IndexFunc(imports, func(path string) bool { return strings.Contains(path, "/internal/") }); i >= 0 {
		t.Errorf("the package imports %s", imports[i])
	}
}
