package props

import (
	"context"
	"fmt"
	"slices"
	"time"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/report"
)

// A binding is a [family.Family] whose types of case and evidence are hidden, so that
// subjects of all families have one type.
type binding interface {
	claims() []engine.Claim
	population() population.Population
	withPopulation(population.Population) binding
	open(*plan) session
}

// judgedBy is the binding of a family whose evidence is E.
type judgedBy[E any] interface {
	with(engine.Property[E]) binding
}

// A session is an [engine.Session] whose types are hidden.
type session interface {
	check(context.Context) (SubjectReport, []*Failure, error)
	// replay and try return a nil failure if the case passes.
	replay(context.Context, Fixture) (*Failure, error)
	try(*rapid.T) (*Failure, error)
}

type bound[C family.Case[C], E any] struct{ family.Family[C, E] }

func bind[C family.Case[C], E any](f family.Family[C, E]) binding { return bound[C, E]{f} }

func (b bound[C, E]) claims() (claims []engine.Claim) {
	for _, p := range b.Properties {
		claims = append(claims, p.Claim)
	}
	return claims
}

func (b bound[C, E]) population() population.Population { return b.Population }

func (b bound[C, E]) withPopulation(p population.Population) binding {
	b.Population = p
	b.SharesGenerators = b.SharesGenerators || p.Custom != nil
	return b
}

func (b bound[C, E]) with(p engine.Property[E]) binding {
	b.Properties = slices.Clone(b.Properties)
	if i := b.index(p.Name); i >= 0 {
		b.Properties[i] = p
	} else {
		b.Properties = append(b.Properties, p)
	}
	return b
}

func (b bound[C, E]) index(property string) int {
	return slices.IndexFunc(b.Properties, func(p engine.Property[E]) bool { return p.Name == property })
}

func (b bound[C, E]) open(p *plan) session {
	b.Population = p.population
	cases := b.Cases()
	subject := engine.Subject[C, E]{
		Name:        p.name,
		Cases:       cases,
		Run:         b.Run,
		AsksNothing: b.AsksNothing,
		Restart:     p.restart,
	}
	for _, claim := range p.claims {
		check := b.Properties[b.index(claim.Name)].Check
		subject.Properties = append(subject.Properties, engine.Property[E]{Claim: claim, Check: check})
	}
	return opened[C, E]{b.Family, cases, engine.NewSession(subject, p.settings(b.DefaultCases)), p}
}

type opened[C family.Case[C], E any] struct {
	family  family.Family[C, E]
	cases   *family.Cases[C, E]
	session *engine.Session[C, E]
	plan    *plan
}

func (o opened[C, E]) check(ctx context.Context) (SubjectReport, []*Failure, error) {
	tally, found, err := o.session.Check(ctx)
	var failures []*Failure
	for _, f := range found {
		failures = append(failures, o.publish(&f))
	}
	return tally, failures, err
}

func (o opened[C, E]) replay(ctx context.Context, fixture Fixture) (*Failure, error) {
	c, err := o.family.Load(fixture.Case)
	if err != nil {
		return nil, err
	}
	if refusal := o.cases.Refuses(c); refusal != nil {
		return nil, fmt.Errorf("%w: %w", ErrOtherSubject, refusal)
	}
	f, err := o.session.Replay(ctx, c, fixture.Property, fixture.NotRepeatable)
	return o.publish(f), err
}

// A drawn case is what rapid logs.
type drawn[C family.Case[C]] struct {
	c   C
	err error
}

func (d drawn[C]) GoString() string {
	if d.err != nil {
		return d.err.Error()
	}
	return fmt.Sprintf("%s: %v", family.Describe(d.c), d.c.Automata())
}

func (o opened[C, E]) try(t *rapid.T) (*Failure, error) {
	t.Helper()
	d := rapid.Custom(func(t *rapid.T) (d drawn[C]) {
		d.c, d.err = o.cases.DrawFrom(t)
		return d
	}).Draw(t, "case")
	if d.err != nil {
		return nil, d.err
	}
	f, err := o.session.Try(t.Context(), d.c)
	return o.publish(f), err
}

func isPartial(a automata.Automaton) bool {
	m, ok := a.(*automata.Machine)
	return ok && !m.IsComplete()
}

// publish returns the engine's failure as users see it, or nil for nil.
func (o opened[C, E]) publish(f *engine.Failure[C, E]) *Failure {
	if f == nil {
		return nil
	}
	published := &Failure{
		Fixture: Fixture{
			Case: f.Case.Store(), Subject: o.plan.name, Role: o.plan.role, Property: f.Name,
			Cause: report.Printable(f.Cause.Error()), NotRepeatable: !f.Repeatable,
		},
		Also:         f.Also,
		Stderr:       report.Printable(f.Stderr),
		Index:        f.Index,
		OriginalSize: f.OriginalSize,
		Calls:        f.Calls,
		Cases:        f.Cases,
		Elapsed:      f.Elapsed,

		plan:        o.plan,
		waivable:    f.Waivable,
		signature:   f.Signature(),
		description: family.Describe(f.Case),
		record:      f.Record,
	}
	published.isPartial = slices.ContainsFunc(f.Case.Automata(), isPartial)
	if f.Breach != nil {
		published.breach = report.Printable(f.Breach.Error())
	}
	published.shrink = func(ctx context.Context, limit time.Duration) *Failure {
		return o.publish(new(o.session.Shrink(ctx, *f, limit)))
	}
	published.explain(o.family.Show(f.Case, f.Evidence), report.MismatchOf(f.Cause))
	return published
}
