package props

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/population"
)

// Options say how to check. The zero Options is a good default run.
type Options struct {
	// Seed determines the cases.
	Seed uint64
	// Cases is the exact number of cases for each subject. Time is a budget that all
	// subjects share; start-up, stalls and shrinking do not spend it. If both are zero, a
	// subject gets 30 seconds, and a Go function at most some thousands of cases. Under a
	// budget a slow subject is spared some large cases, so only Cases fixes a run exactly.
	Cases int
	Time  time.Duration
	// Waive and Require name properties to leave out and to add.
	Waive, Require []string
	// Targets, if any, replace the generated targets. The teacher still varies.
	Targets []automata.Automaton
	// Fields, if any, are the only ones over which weights are generated.
	Fields []field.Field
	// Real adds R, in floating point, to the Fields. A learner then gets an [automata.Real] as
	// its target, and the teacher's Problem has a Tolerance. Targets over R imply it.
	Real bool
	// Limits bound the targets.
	Limits Limits
	// Complete keeps partial machines from the subjects that would get them.
	Complete bool
	// Silence is how long a subject may go without a new question before it counts as
	// hung. Zero means 15 seconds.
	Silence time.Duration
	// Startup is how long each process, or a Go function in its first calls, may take before
	// it asks anything. Zero means a minute for a process, and four times Silence for a function.
	Startup time.Duration
	// Work multiplies the bounds on queries past which a subject counts as looping. Zero
	// means 1, which allows some hundred thousand random tests of the smallest target.
	Work int
	// KeepGoing runs on past a failure, and reports one failure for each cause, up to ten.
	KeepGoing bool
	// Workers is the number of cases that run at once. Zero means one for each core.
	Workers int
	// Out is the folder in which each failure gets a folder. If it is empty, Check
	// saves nothing, and Test and Prop use nerode-failures.
	Out string
	// ReplayCommand, if not empty, is shown with a failure, before the path of its case.
	ReplayCommand string
	// Progress, if not nil, is called with a line of news, from any goroutine.
	Progress func(string)

	// short cuts a default run to a tenth, as go test -short asks.
	short bool
}

// Limits bound the targets of a subject, where they are not zero. They have these fields:
//
//	MaxStates, MaxDimension int // of generated machines and multiplicity automata
//	MinSymbols, MaxSymbols  int // of their alphabets
//	MaxTransitions          int // states × symbols of a given target; the subject skips a larger one
type Limits = population.Limits

// Defaults returns s with options of its own. They apply wherever those of a run are
// zero, and the lists of properties add up. This is how [Prop] gets its options.
//
// Cases and Time here make the subject's default run, which must meet the premise of
// each of its properties. A shorter run need not, nor one on other targets.
func Defaults(s Subject, o Options) Subject {
	s.defaults = o.over(s.defaults)
	return s
}

// over returns o with its zero fields taken from defaults.
func (o Options) over(defaults Options) Options {
	if o.Cases == 0 && o.Time == 0 {
		o.Cases = defaults.Cases
		o.Time = defaults.Time
	}
	if len(o.Targets) == 0 {
		o.Targets = defaults.Targets
	}
	if len(o.Fields) == 0 && !o.Real {
		o.Fields = defaults.Fields
		o.Real = defaults.Real
	}
	if o.Progress == nil {
		o.Progress = defaults.Progress
	}
	waived := without(defaults.Waive, o.Require)
	required := without(defaults.Require, o.Waive)
	o.Waive = slices.Concat(o.Waive, waived)
	o.Require = slices.Concat(o.Require, required)
	o.Seed = cmp.Or(o.Seed, defaults.Seed)
	o.Limits = defaults.Limits.Within(o.Limits)
	o.Complete = o.Complete || defaults.Complete
	o.KeepGoing = o.KeepGoing || defaults.KeepGoing
	o.Silence = cmp.Or(o.Silence, defaults.Silence)
	o.Startup = cmp.Or(o.Startup, defaults.Startup)
	o.Work = cmp.Or(o.Work, defaults.Work)
	o.Workers = cmp.Or(o.Workers, defaults.Workers)
	o.Out = cmp.Or(o.Out, defaults.Out)
	o.ReplayCommand = cmp.Or(o.ReplayCommand, defaults.ReplayCommand)
	return o
}

func without(names, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, name) })
}

// check refuses options that would do nothing, or less than they seem to.
func (o Options) check(subjects ...Subject) error {
	if min(o.Cases, o.Workers, o.Work) < 0 || min(o.Time, o.Silence, o.Startup) < 0 {
		return errors.New("counts and times cannot be negative")
	}
	if slices.Contains(o.Targets, nil) {
		return errors.New("a target is nil")
	}
	var (
		claims   []engine.Claim
		optional []string
	)
	for _, s := range subjects {
		claims = append(claims, s.family.claims()...)
	}
	for _, c := range claims {
		if c.Level != engine.Always && !slices.Contains(optional, c.Name) {
			optional = append(optional, c.Name)
		}
	}
	for _, name := range slices.Concat(o.Waive, o.Require) {
		if !slices.ContainsFunc(claims, func(c engine.Claim) bool { return c.Name == name }) {
			return fmt.Errorf("unknown property %q: those that can be waived or required are %v", name, optional)
		}
	}
	for _, name := range o.Waive {
		switch {
		case !slices.Contains(optional, name):
			return fmt.Errorf("the property %s cannot be waived: everything that is right has it", name)
		case slices.Contains(o.Require, name):
			return fmt.Errorf("the property %s is both waived and required", name)
		}
	}
	return nil
}
