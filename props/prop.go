package props

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/report"
)

// Prop returns the check of one drawn case, for [rapid.Check] and [rapid.MakeFuzz]. Its
// options are the subject's [Defaults].
//
// A failure leaves one folder, which is named after the test. Its case is the one that
// rapid ends with, shrunk further by the edits that know automata. Prop sees one case at
// a time, so unlike [Test] it cannot tell that no case has met a premise. Without -fuzz,
// go test runs a fuzz target only on its saved inputs, so keep a [Test] beside it. With
// it, add -fuzzminimizetime 0: Go otherwise spends most of its time making inputs shorter,
// and can drop a failure that it meets meanwhile.
func Prop(s Subject) func(*rapid.T) {
	plans, err := makePlans(Options{Out: cmp.Or(s.defaults.Out, defaultOut)}, s)
	if err == nil {
		plans, _, err = shareTargets(plans, nil)
	}
	if err != nil {
		return func(t *rapid.T) { t.Fatal(err) }
	}
	p := &prop{session: s.family.open(plans[0]), out: plans[0].Out, tests: map[string]*search{}}
	return p.check
}

type prop struct {
	session session
	out     string

	mu    sync.Mutex
	tests map[string]*search // by name
}

// A search is what one test has found so far.
type search struct {
	// cause is the signature of the failure that rapid is shrinking, or "".
	cause string
	saved *Failure
}

// How long a failure is shrunk once rapid is done with it. Go's fuzzer takes ten seconds on
// one input for a hang.
const (
	furtherShrinking = 30 * time.Second
	fuzzShrinking    = 3 * time.Second
)

func (p *prop) check(t *rapid.T) {
	t.Helper()
	f, err := p.session.try(t)
	switch {
	case errors.Is(err, engine.ErrTooLarge):
		t.Skip(err)
	case err != nil:
		t.Fatal(err)
	}
	// Rapid shows the output of a case only when it has finished shrinking it, and the
	// fuzzer always does.
	isShown := t.Output() != io.Discard
	if !p.counts(testName(t), f, isShown) {
		return
	}
	if isShown {
		p.save(t, f)
	}
	t.Fatalf("%s fails %s: %s", f.Fixture.Subject, f.Fixture.Property, f.Fixture.Cause)
}

// testName leaves out the input of a fuzz test, which Go makes a subtest.
func testName(t *rapid.T) string {
	if isFuzzing(t) {
		test, _, _ := strings.Cut(t.Name(), "/")
		return test
	}
	return t.Name()
}

func isFuzzing(t *rapid.T) bool { return strings.HasPrefix(t.Name(), "Fuzz") }

// counts reports whether f is a failure to tell rapid of. While rapid shrinks one, those
// of other causes are not.
func (p *prop) counts(test string, f *Failure, isShown bool) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.tests[test] == nil {
		p.tests[test] = &search{}
	}
	s := p.tests[test]
	switch {
	case isShown:
		s.cause = ""
		return f != nil
	case f == nil:
		return false
	}
	s.cause = cmp.Or(s.cause, f.signature)
	return f.signature == s.cause
}

// save replaces the test's folder, unless that has as small a case of the same cause.
func (p *prop) save(t *rapid.T, f *Failure) {
	t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.tests[testName(t)]
	if s.saved == nil || s.saved.signature != f.signature || s.saved.Fixture.Target.Size() > f.Fixture.Target.Size() {
		limit := furtherShrinking
		if isFuzzing(t) {
			limit = fuzzShrinking
		}
		s.saved = f.shrink(t.Context(), limit)
		s.saved.Index = -1 // rapid does not number its cases
		dir := filepath.Join(p.out, report.Name(f.Fixture.Subject, testName(t)))
		if err := s.saved.saveIn(t.Context(), dir); err != nil {
			t.Log(err)
		}
	}
	t.Logf("\n%s", s.saved)
}
