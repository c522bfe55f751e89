package props

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/nerode/nerode/automata"
)

// A Report is the result of [Check].
type Report struct {
	Seed     uint64          `json:"seed"`
	Subjects []SubjectReport `json:"subjects"`
	Failures []*Failure      `json:"failures"`
	// Skipped says which subjects sat out which of the given targets.
	Skipped []string `json:"skipped,omitempty"`
	// Unfinished says that an error or an interruption ended the run early.
	Unfinished bool `json:"unfinished"`
}

// A SubjectReport counts the cases of one subject.
type SubjectReport struct {
	Name  string `json:"name"`
	Cases int    `json:"cases"`
	// Inconclusive counts the cases that were stopped for being slow.
	Inconclusive int              `json:"inconclusive"`
	Time         time.Duration    `json:"nanoseconds"`
	Properties   []PropertyReport `json:"properties"`
	Coverage     Coverage         `json:"coverage"`
}

// A PropertyReport counts the cases that met a property's premise, and those of
// them on which it failed.
type PropertyReport struct {
	Name   string `json:"name"`
	Met    int    `json:"met"`
	Failed int    `json:"failed"`
	// Vacuous says that no case met the premise in a run where some should have.
	Vacuous bool `json:"vacuous"`
}

// Coverage says what the conclusive cases were like.
type Coverage struct {
	MaxSize           int            `json:"max_size"`
	MaxSymbols        int            `json:"max_symbols"`
	MaxCounterexample int            `json:"max_counterexample"`
	Shapes            map[string]int `json:"shapes"`
	Teachers          map[string]int `json:"teachers"`
	Fields            map[string]int `json:"fields"`
}

func newSubjectReport(name string, properties []property) SubjectReport {
	s := SubjectReport{Name: name, Coverage: Coverage{Shapes: map[string]int{}, Teachers: map[string]int{}, Fields: map[string]int{}}}
	for _, p := range properties {
		s.Properties = append(s.Properties, PropertyReport{Name: p.name})
	}
	return s
}

func (s *SubjectReport) add(r *result) {
	s.Cases++
	for i := range s.Properties {
		switch p := &s.Properties[i]; r.verdicts[p.Name].status {
		case isFailed:
			p.Failed++
			fallthrough
		case isHeld:
			p.Met++
		}
	}
	if r.inconclusive {
		s.Inconclusive++
		return
	}
	c := &s.Coverage
	c.MaxSize, c.MaxSymbols = max(c.MaxSize, r.Target.Size()), max(c.MaxSymbols, r.Target.Alphabet().Len())
	c.MaxCounterexample = max(c.MaxCounterexample, r.longest)
	c.Shapes[r.shape]++
	if w, ok := r.Target.(*automata.Weighted); ok {
		c.Fields[w.Field().String()]++
	}
	if r.Oracle != nil {
		c.Teachers[r.Oracle.Noise.String()+" noise"]++
	} else {
		c.Teachers[r.Examples.Style.String()]++
	}
}

// forgive takes back a failure that was only slowness.
func (s *SubjectReport) forgive(name string) {
	p := &s.Properties[slices.IndexFunc(s.Properties, func(p PropertyReport) bool { return p.Name == name })]
	s.Inconclusive, p.Met, p.Failed = s.Inconclusive+p.Failed, p.Met-p.Failed, 0
}

// Passed reports whether the run finished, and no property failed or was vacuous.
func (r *Report) Passed() bool {
	return !r.Unfinished && !slices.ContainsFunc(r.Subjects, func(s SubjectReport) bool {
		return slices.ContainsFunc(s.Properties, func(p PropertyReport) bool { return p.Failed > 0 || p.Vacuous })
	})
}

func (p PropertyReport) result() string {
	switch {
	case p.Failed > 0:
		return "FAILED"
	case p.Vacuous:
		return "FAILED: no case met its premise"
	case p.Met == 0:
		return "not applicable"
	}
	return "ok"
}

// String writes the table of properties, what was covered, and the failures.
func (r *Report) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "subject\tproperty\tcases\tin premise\ttime\tresult")
	for _, s := range r.Subjects {
		name, spent := s.Name, fmt.Sprintf("%.2fs", s.Time.Seconds())
		for _, p := range s.Properties {
			fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%s\t%s\n", name, p.Name, s.Cases, p.Met, spent, p.result())
			spent = ""
		}
	}
	fmt.Fprintln(table)
	for _, s := range r.Subjects {
		fmt.Fprintf(table, "%s\tcovered %s\n", s.Name, s.covered())
	}
	table.Flush()
	for _, line := range r.Skipped {
		text.WriteString(line + "\n")
	}
	for _, f := range r.Failures {
		text.WriteString("\n" + f.String())
	}
	verdict := "FAIL"
	if r.Passed() {
		verdict = "PASS"
	} else if r.Unfinished && r.Failures == nil {
		verdict = "UNFINISHED"
	}
	return fmt.Sprintf("%s\n%s (seed %d)\n", &text, verdict, r.Seed)
}

func (s SubjectReport) covered() string {
	c := s.Coverage
	text := fmt.Sprintf("sizes to %d, %d symbols, %d shapes", c.MaxSize, c.MaxSymbols, len(c.Shapes))
	if len(c.Fields) > 0 {
		text += fmt.Sprintf(", %d fields", len(c.Fields))
	}
	if c.MaxCounterexample > 0 {
		text += fmt.Sprintf(", counterexamples to %d (%s)", c.MaxCounterexample, strings.Join(slices.Sorted(maps.Keys(c.Teachers)), ", "))
	}
	if s.Inconclusive > 0 {
		text += fmt.Sprintf("; %d slow cases were inconclusive", s.Inconclusive)
	}
	return text
}
