package engine

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"time"
)

// A Verdict is the result of a check.
type Verdict uint8

// The verdicts, from best to worst.
const (
	Pass       Verdict = iota // nothing failed, and enough was checked
	Incomplete                // nothing failed, but too little was checked to pass
	Fail                      // a property failed
)

// String returns PASS, INCOMPLETE or FAIL.
func (v Verdict) String() string { return [...]string{"PASS", "INCOMPLETE", "FAIL"}[v] }

// MarshalText returns the same as String.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// A Tally counts the cases of one subject.
type Tally struct {
	Name  string `json:"name"`
	Cases int    `json:"cases"`
	// Inconclusive counts those of the cases that were stopped for being slow.
	Inconclusive int `json:"inconclusive"`
	// Stalls counts the times that the subject was silent for too long.
	Stalls     int             `json:"stalls"`
	Time       time.Duration   `json:"nanoseconds"`
	Properties []PropertyTally `json:"properties"`
	Coverage   Coverage        `json:"coverage"`
	// Queries says what the finished cases asked, by their size.
	Queries []QueryTally `json:"queries_by_size,omitempty"`
	// Unreported counts the failing cases whose causes were too many to report.
	Unreported int `json:"unreported,omitempty"`
	// StoppedEarly says that a failure or an interruption ended the run.
	StoppedEarly bool `json:"stopped_early"`
	// Missing says in sentences what was not checked but had to be, and what to do.
	Missing []string `json:"missing,omitempty"`

	finished int
	given    int   // targets on which the first case finished
	overdue  []int // the numbers of the cases that had to finish and did not
}

// A PropertyTally counts the cases that met a property's premise, and those of them
// on which it failed.
type PropertyTally struct {
	Name   string `json:"name"`
	Met    int    `json:"met"`
	Failed int    `json:"failed"`
	// Vacuous says that no case met the premise in a run where some had to.
	Vacuous bool   `json:"vacuous"`
	Result  Result `json:"result"`
}

// A Result says how a property fared. Of several, the greatest stands for all.
type Result uint8

// The results.
const (
	NotApplicable Result = iota // no case met its premise, and none had to
	Held
	StoppedEarly // it held, but the run was cut short
	Vacuous      // no case met its premise, and some had to
	Failed
)

// String returns the result in a word or two.
func (r Result) String() string {
	return [...]string{"not applicable", "ok", "stopped early", "INCOMPLETE: no case met its premise", "FAILED"}[r]
}

// MarshalText returns the same as String.
func (r Result) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

func (p PropertyTally) result(stoppedEarly bool) Result {
	switch {
	case p.Failed > 0:
		return Failed
	case p.Vacuous:
		return Vacuous
	case stoppedEarly:
		return StoppedEarly
	case p.Met == 0:
		return NotApplicable
	}
	return Held
}

// A QueryTally adds up what was asked in the cases of one range of sizes.
type QueryTally struct {
	MinSize int `json:"min_size"`
	MaxSize int `json:"max_size"`
	Cases   int `json:"cases"`
	Queries int `json:"queries"`
	Symbols int `json:"symbols"`
	Rounds  int `json:"rounds"`
}

// addQueries counts a case in the range that ends at the next power of two.
func (t *Tally) addQueries(size int, c Counts) {
	maxSize := 1 << bits.Len(uint(max(size, 1)-1))
	compare := func(q QueryTally, size int) int { return cmp.Compare(q.MaxSize, size) }
	i, found := slices.BinarySearchFunc(t.Queries, maxSize, compare)
	if !found {
		t.Queries = slices.Insert(t.Queries, i, QueryTally{MinSize: maxSize/2 + 1, MaxSize: maxSize})
	}
	q := &t.Queries[i]
	q.Cases++
	q.Queries += c.Questions
	q.Symbols += c.Symbols
	q.Rounds += c.Rounds
}

// Coverage says what the finished cases were like. The size of a learner's target is that
// of its minimal form.
type Coverage struct {
	MaxSize           int            `json:"max_size"`
	MaxSymbols        int            `json:"max_symbols"`
	MaxCounterexample int            `json:"max_counterexample"`
	Shapes            map[string]int `json:"shapes"`
	Teachers          map[string]int `json:"teachers"`
	Fields            map[string]int `json:"fields"`
	Samples           map[string]int `json:"samples,omitempty"`
}

func newTally(name string, properties []string) Tally {
	t := Tally{Name: name}
	t.Coverage = Coverage{
		Shapes:   map[string]int{},
		Teachers: map[string]int{},
		Fields:   map[string]int{},
		Samples:  map[string]int{},
	}
	for _, name := range properties {
		t.Properties = append(t.Properties, PropertyTally{Name: name})
	}
	return t
}

// Verdict returns the verdict on the subject.
func (t Tally) Verdict() Verdict {
	switch {
	case slices.ContainsFunc(t.Properties, func(p PropertyTally) bool { return p.Failed > 0 }):
		return Fail
	case t.StoppedEarly || len(t.Missing) > 0:
		return Incomplete
	}
	return Pass
}

func (k *check[C, E]) addToTally(r *result[C, E]) {
	t := &k.tally
	t.Cases++
	for i, verdict := range r.verdicts {
		if verdict != ErrOutside {
			t.Properties[i].Met++
		}
		if isFailure(verdict) {
			t.Properties[i].Failed++
		}
	}
	switch r.status {
	case finished:
		t.finished++
		t.Coverage.add(r.profile, r.shape, r.record)
		t.addQueries(cmp.Or(r.record.Minimal, r.profile.Size), r.record.Counts)
		if r.index < k.settings.Given {
			t.given++
		}
	case outOfTime:
		t.Inconclusive++
		if r.mustFinish {
			t.overdue = append(t.overdue, r.index+1)
		}
	}
}

func (c *Coverage) add(p Profile, shape string, r Record) {
	c.MaxSize = max(c.MaxSize, cmp.Or(r.Minimal, p.Size))
	c.MaxSymbols = max(c.MaxSymbols, p.Symbols)
	c.MaxCounterexample = max(c.MaxCounterexample, r.Longest)
	c.Shapes[shape]++
	isUnasked := r.Minimal > 0 && r.Rounds == 0 // as the teacher of a learner with its own tests is
	if p.Teacher != "" && !isUnasked {
		c.Teachers[p.Teacher]++
	}
	if p.Sample != "" {
		c.Samples[p.Sample]++
	}
	if p.Field != "" {
		c.Fields[p.Field]++
	}
}

// conclude completes the tally.
func (k *check[C, E]) conclude(interrupted bool) {
	t := &k.tally
	t.Stalls = k.stalls
	if !slices.ContainsFunc(t.Queries, func(q QueryTally) bool { return q.Queries > 0 }) {
		t.Queries = nil
	}
	t.StoppedEarly = interrupted || k.limit < cmp.Or(k.settings.Cases, math.MaxInt)
	if t.Verdict() == Pass {
		k.findMissing()
	}
	for i, p := range t.Properties {
		t.Properties[i].Result = p.result(t.StoppedEarly)
	}
}

// findMissing notes what a run in which nothing failed had to check, and has not.
func (k *check[C, E]) findMissing() {
	t, s := &k.tally, k.settings
	missing := func(format string, args ...any) {
		t.Missing = append(t.Missing, fmt.Sprintf(format, args...))
	}
	switch {
	case len(t.overdue) > 0:
		missing("case %d is small or has a given target, and was still running when its time ended (%d in all). "+
			"The subject may loop there. If it is only slow, give it more --time, or smaller targets with --max-states",
			t.overdue[0], len(t.overdue))
	case s.Exact && t.Cases < s.Cases:
		missing("only %d of %d cases ran: give more --time, or ask for fewer --cases", t.Cases, s.Cases)
	case t.given < s.Given:
		missing("only %d of %d targets were run: ask for more --cases", t.given, s.Given)
	case t.finished < max(s.MinCases, 1):
		missing("only %d cases finished: give more --time, or smaller targets with --max-states", t.finished)
	}
	for i, p := range k.subject.Properties {
		if p.MeetWithin > 0 && t.Cases >= p.MeetWithin && t.Properties[i].Met == 0 {
			t.Properties[i].Vacuous = true
			missing("no case met the premise of %s: run more cases or others, or waive it", p.Name)
		}
	}
}
