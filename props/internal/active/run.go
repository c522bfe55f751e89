package active

import (
	"cmp"
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/numeric"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/internal/teacher"
	"github.com/nerode/nerode/props/page"
)

// A Run is the evidence on a learner.
type Run struct {
	family.Contextual
	// Target is what the teacher had in mind, and Result what the learner returned.
	Target, Result automata.Automaton
	// Minimal is the size of the minimal target.
	Minimal int
	// Rounds lists the equivalence queries.
	Rounds []learners.Round
	// Queries counts the membership queries, and Words the different ones.
	Queries, Words int
	// Repeats counts the queries and steps that had been asked before.
	Repeats int
	// Longest is the length of the longest counterexample.
	Longest int
	// Tolerance is the teacher's over R, and otherwise zero.
	Tolerance float64
	// Teacher and Seed are those of the case.
	Teacher gen.Teacher
	Seed    uint64

	accepted automata.Automaton // the hypothesis that was found to be right
	pending  *learners.Basis    // shown after the last round
	real     *numeric.Target    // nil unless the target is over R
	guard    *engine.Guard
	second   *engine.Guard // of a second run, if one is wanted
}

// defaultCases is a few seconds' work for a fast learner.
const defaultCases = 5000

// Family returns the subject for a learner. A second run of a case goes to repeat.
func Family(learn, repeat learners.Learner, kinds []automata.Kind) family.Family[Case, Run] {
	return family.Family[Case, Run]{
		Population: population.Population{Kinds: kinds, Reals: population.WellConditioned},
		Complete:   complete,
		Load:       load,
		Run: func(ctx context.Context, c Case, t *engine.Trial) (Run, error) {
			first, err := run(ctx, c, t, learn)
			if err != nil || !first.guard.Finished() || !t.Wants(engine.Repeatable) {
				return first, err
			}
			second, err := run(ctx, c, t, repeat)
			first.second = second.guard
			return first, err
		},
		Properties:   properties(kinds),
		DefaultCases: defaultCases,
		Plainer:      []engine.Step[Case, Run]{family.Step[Case, Run](plainerTeacher)},
		Trades:       longerTeachers,
		Pin:          scripted,
		Polish:       []engine.Step[Case, Run]{family.Step[Case, Run](shorterScript)},
		Show:         show,
	}
}

func run(ctx context.Context, c Case, t *engine.Trial, learn learners.Learner) (Run, error) {
	r := Run{Contextual: family.In(ctx), Target: c.Target, Teacher: c.Teacher, Seed: c.Seed, guard: t.Guard()}
	if c.Teacher.Spare < 0 || c.Teacher.Spare > gen.MaxSpare {
		return r, fmt.Errorf("a teacher's spare states must be from 0 to %d, not %d", gen.MaxSpare, c.Teacher.Spare)
	}
	if err := r.measure(); err != nil {
		return r, err
	}
	r.guard.SetMinimal(r.Minimal)
	recorder, err := teacher.New(r.guard, c.Target, c.Teacher.Examples(c.Seed), r.Minimal+c.Teacher.Spare)
	if err != nil {
		return r, err
	}
	recorder.ShouldAbandon = func(hypothesis automata.Automaton) bool {
		limit := abandonLimit(r.Minimal)
		hasTooManyRounds := t.Wants(fewRounds) && len(recorder.Rounds) > limit+recorder.Longest
		isTooLarge := t.Wants(smallHypotheses) && hypothesis.Size() > limit
		return hasTooManyRounds || isTooLarge
	}
	err = r.guard.Run(ctx, func(ctx context.Context) error {
		result, err := learn(recorder.WatchBasis(ctx), recorder)
		r.guard.Record(func() { r.Result = family.Returned(r.guard, c.Target, result, err) })
		return err
	})
	r.Rounds = recorder.Rounds
	r.Queries = recorder.Queries
	r.Words = recorder.Words
	r.Repeats = recorder.Repeats
	r.Longest = recorder.Longest
	r.accepted = recorder.Accepted
	r.pending = recorder.Pending
	return r, err
}

// measure finds the size that the target needs.
func (r *Run) measure() error {
	if target, ok := r.Target.(*automata.Real); ok {
		r.real = new(numeric.TargetOf(target))
		r.Minimal = r.real.Reference.Rank()
		r.Tolerance = r.real.Tolerance()
		return nil
	}
	minimal, err := automata.Minimize(r.Context(), r.Target)
	if err != nil {
		return err
	}
	r.Minimal = minimal.Size()
	return nil
}

// abandonLimit is a number of rounds or states at which few-rounds or small-hypotheses fails so
// plainly that the rest of the run would only take time.
func abandonLimit(minimal int) int {
	const perState, spare = 10, 100
	return perState*minimal + spare
}

func show(c Case, r Run) report.Exhibit {
	var last automata.Automaton
	if len(r.Rounds) > 0 {
		last = r.Rounds[len(r.Rounds)-1].Hypothesis
	}
	return report.Exhibit{
		Hypothesis: cmp.Or(r.Result, last),
		Brief:      r.conditioning(),
		Sections: func(ctx context.Context) []page.Section {
			return append(r.spectra(), page.Rounds(ctx, c.Target, r.Rounds, r.pending)...)
		},
	}
}
