package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/nerode/nerode/props/internal/engine"
)

// An Invariant is a property that the summary counts over all subjects.
type Invariant struct{ Name, Claim string }

// Tables returns a line for each subject and each invariant. Before them come the
// properties of every subject that did not pass or, if verbose, of all.
func Tables(tallies []engine.Tally, invariants []Invariant, verbose bool) string {
	detailed := slices.DeleteFunc(slices.Clone(tallies), func(t engine.Tally) bool {
		return !verbose && t.Verdict() == engine.Pass
	})
	tables := []string{
		table("subject\tproperty\tcases\tin premise\tresult", func(w io.Writer) { writeProperties(w, detailed) }),
		table("subject\tcases\ttime\tresult\tfinished", func(w io.Writer) { writeSubjects(w, tallies, verbose) }),
		table("invariant\tclaim\tin premise\tresult", func(w io.Writer) { writeInvariants(w, tallies, invariants) }),
	}
	return strings.Join(slices.DeleteFunc(tables, func(text string) bool { return text == "" }), "\n")
}

// Queries returns the mean cost of a case, by the size of its target.
func Queries(tallies []engine.Tally) string {
	return table("subject\tsize\tcases\tmean queries\tsymbols\trounds", func(w io.Writer) {
		for _, t := range tallies {
			for _, q := range t.Queries {
				sizes := fmt.Sprintf("%d-%d", q.MinSize, q.MaxSize)
				if q.MinSize == q.MaxSize {
					sizes = fmt.Sprint(q.MaxSize)
				}
				mean := func(total int) float64 { return float64(total) / float64(q.Cases) }
				const format = "%s\t%s\t%d\t%.1f\t%.1f\t%.1f\n"
				fmt.Fprintf(w, format, t.Name, sizes, q.Cases, mean(q.Queries), mean(q.Symbols), mean(q.Rounds))
			}
		}
	})
}

// table aligns rows under a header, or returns "" if there are none.
func table(header string, writeRows func(io.Writer)) string {
	var rows, aligned strings.Builder
	writeRows(&rows)
	if rows.Len() == 0 {
		return ""
	}
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\n%s", header, &rows)
	w.Flush()
	return aligned.String()
}

func writeProperties(w io.Writer, tallies []engine.Tally) {
	for _, t := range tallies {
		for _, p := range t.Properties {
			fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%s\n", t.Name, p.Name, t.Cases, p.Met, p.Result)
		}
	}
}

func writeSubjects(w io.Writer, tallies []engine.Tally, verbose bool) {
	for _, t := range tallies {
		result := [...]string{engine.Pass: "ok", engine.Incomplete: "INCOMPLETE", engine.Fail: "FAILED"}[t.Verdict()]
		fmt.Fprintf(w, "%s\t%d\t%.2fs\t%s\t%s\n", t.Name, t.Cases, t.Time.Seconds(), result, Finished(t, verbose))
	}
}

// Finished says how far the cases that finished reach, and what did not finish.
func Finished(t engine.Tally, verbose bool) string {
	c := t.Coverage
	text := "none"
	if len(c.Shapes) > 0 {
		text = fmt.Sprintf("up to size %d, %s", c.MaxSize, Count(c.MaxSymbols, "symbol"))
	}
	if c.MaxCounterexample > 0 {
		text += fmt.Sprintf(", counterexamples of %d", c.MaxCounterexample)
	}
	if verbose && len(c.Shapes) > 0 {
		text += "; " + variety(c)
	}
	if t.Inconclusive > 0 {
		text += "; " + Count(t.Inconclusive, "slow case") + " stopped"
	}
	if t.Stalls > 0 {
		text += "; " + Count(t.Stalls, "stall")
	}
	var unmet []string
	for _, p := range t.Properties {
		if p.Result == engine.NotApplicable {
			unmet = append(unmet, p.Name)
		}
	}
	if len(unmet) > 0 {
		text += "; not applicable: " + strings.Join(unmet, ", ")
	}
	return text
}

// variety says what sorts of case finished.
func variety(c engine.Coverage) string {
	text := Count(len(c.Shapes), "shape")
	if len(c.Fields) > 0 {
		text += ", " + Count(len(c.Fields), "field")
	}
	if len(c.Samples) > 0 {
		text += "; samples: " + strings.Join(slices.Sorted(maps.Keys(c.Samples)), ", ")
	}
	if len(c.Teachers) > 0 {
		text += "; " + strings.Join(slices.Sorted(maps.Keys(c.Teachers)), ", ")
	}
	return text
}

// Count writes a number of things, in the singular or the plural.
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func writeInvariants(w io.Writer, tallies []engine.Tally, invariants []Invariant) {
	for _, invariant := range invariants {
		var (
			results []engine.Result
			met     int
		)
		for _, t := range tallies {
			for _, p := range t.Properties {
				if p.Name == invariant.Name {
					results = append(results, p.Result)
					met += p.Met
				}
			}
		}
		if len(results) > 0 {
			fmt.Fprintf(w, "%s\t%s\t%d\t%s\n", invariant.Name, invariant.Claim, met, slices.Max(results))
		}
	}
}
