package props

import (
	"fmt"
	"strings"

	"github.com/nerode/nerode/props/internal/active"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/internal/statistical"
)

// A Verdict is the result of a check: [Pass], [Incomplete] or [Fail].
type Verdict = engine.Verdict

// The verdicts, from best to worst.
const (
	// Pass means that nothing failed, every small case finished, and a run of N cases ran N.
	Pass = engine.Pass
	// Incomplete means that nothing failed, but too little was checked to pass.
	Incomplete = engine.Incomplete
	// Fail means that a property failed.
	Fail = engine.Fail
)

// How a property fared, in a [SubjectReport].
const (
	Held          = engine.Held
	Failed        = engine.Failed
	StoppedEarly  = engine.StoppedEarly  // it held, but the run was cut short
	NotApplicable = engine.NotApplicable // no case met its premise, and none had to
	Vacuous       = engine.Vacuous       // no case met its premise, and some had to
)

// A Report is the result of [Check].
type Report struct {
	Seed     uint64          `json:"seed"`
	Subjects []SubjectReport `json:"subjects"`
	Failures []*Failure      `json:"failures"`
	// Skipped says which subjects skipped which of the given targets.
	Skipped []string `json:"skipped,omitempty"`
	// Unfinished says that an error or an interruption ended the run early.
	Unfinished bool `json:"unfinished"`
}

// A SubjectReport counts the cases of one subject. It has a method Verdict, and these fields:
//
//	Name         string
//	Cases        int
//	Inconclusive int           // cases that were stopped for being slow
//	Stalls       int           // times that the subject was silent for too long
//	Time         time.Duration
//	Properties                 // for each its Name, its Result, and the cases that Met its premise and that Failed
//	Coverage                   // of the finished cases: MaxSize, MaxSymbols, MaxCounterexample,
//	                           // Shapes, Teachers, Samples and Fields
//	Queries                    // for each range of sizes its Cases, and their Queries, Symbols and Rounds
//	StoppedEarly bool          // a failure or an interruption ended the run
//	Missing      []string      // what had to be checked and was not, and what to do
type SubjectReport = engine.Tally

// Verdict returns the worst verdict on any subject.
func (r *Report) Verdict() Verdict {
	verdict := Pass
	if r.Unfinished {
		verdict = Incomplete
	}
	for _, s := range r.Subjects {
		verdict = max(verdict, s.Verdict())
	}
	return verdict
}

// Passed reports whether the verdict is [Pass].
func (r *Report) Passed() bool { return r.Verdict() == Pass }

// invariants are the three properties that the suite exists for.
var invariants = [...]report.Invariant{
	{Name: engine.RightResult, Claim: "the result agrees with the target"},
	{Name: active.BasisRank, Claim: "each counterexample raises the Hankel rank"},
	{Name: statistical.ErrorBound, Claim: "‖ẑ − z‖∞ ≤ τ·(1 + ‖z‖₁)·‖P̂†‖∞"},
}

// String writes a line for each subject and each invariant, the failures and the verdict.
// It lists the properties of a subject that did not pass.
func (r *Report) String() string { return r.text(false) }

// Verbose is [Report.String] with the properties of every subject.
func (r *Report) Verbose() string { return r.text(true) }

// Queries writes what each subject asked, by the size of the target. Two runs with one seed
// and one number of cases have the same cases, so their tables compare two learners.
func (r *Report) Queries() string { return report.Queries(r.Subjects) }

func (r *Report) text(verbose bool) string {
	var text strings.Builder
	text.WriteString(report.Tables(r.Subjects, invariants[:], verbose))
	if len(r.Skipped) > 0 {
		fmt.Fprintf(&text, "\n%s\n", strings.Join(r.Skipped, "\n"))
	}
	for _, f := range r.Failures {
		fmt.Fprintf(&text, "\n%s", f)
	}
	for _, s := range r.Subjects {
		if s.Unreported > 0 {
			const format = "\n%s also failed %d cases for other causes, which are not shown.\n"
			fmt.Fprintf(&text, format, s.Name, s.Unreported)
		}
		for _, missing := range s.Missing {
			fmt.Fprintf(&text, "\nINCOMPLETE %s: %s\n", s.Name, missing)
		}
	}
	if r.Unfinished {
		text.WriteString("\nThe run was cut short: run it again, to its end.\n")
	}
	fmt.Fprintf(&text, "\n%s (seed %d)\n", r.Verdict(), r.Seed)
	return text.String()
}
