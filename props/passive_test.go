package props_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/characteristic"
	"github.com/nerode/nerode/props/internal/checktest"
)

var labelledKinds = []automata.Kind{automata.DFA, automata.Moore, automata.Mealy}

// checkIdentified fails unless each textbook RPNI finds the minimal target.
func checkIdentified(t *testing.T, minimal *automata.Machine, sample learners.Sample) {
	t.Helper()
	results := []*automata.Machine{textbookRPNI(sample, false)}
	if sample.Kind == automata.DFA {
		results = append(results, textbookRPNI(sample, true))
	}
	for _, result := range results {
		_, differ, err := automata.Distinguish(t.Context(), minimal, result)
		if err != nil || differ || result.Size() > minimal.Size() {
			t.Fatalf("from %v RPNI learned\n%v\nand not\n%v", sample.Words, result, minimal)
		}
	}
}

// The second half drops words for as long as the sample still counts as characteristic, so
// that a condition which is too weak would show.
func TestTextbookRPNIIdentifiesFromCharacteristicSamples(t *testing.T) {
	t.Parallel()
	for seed := range 300 {
		size := gen.Size{MaxStates: 7, MaxSymbols: 3}
		target := gen.Machines(labelledKinds[seed%len(labelledKinds)], size).Example(seed)
		minimal := must(automata.Minimize(t.Context(), target)).(*automata.Machine)
		sample := gen.CharacteristicSamples(target, gen.SampleSize{MaxWords: 12, MaxLength: 6}).Example(seed)
		if !characteristic.Holds(minimal, sample.Words) {
			t.Fatalf("seed %d: %v does not count as characteristic of\n%v", seed, sample.Words, minimal)
		}
		checkIdentified(t, minimal, sample)

		words := gen.Shuffled(sample).Example(seed).Words
		for i := range slices.Backward(words) {
			if fewer := slices.Delete(slices.Clone(words), i, i+1); characteristic.Holds(minimal, fewer) {
				words = fewer
			}
		}
		checkIdentified(t, minimal, gen.Labelled(target, words))
	}
}

func TestPlainPassiveLearnerHasWhatRPNIPromises(t *testing.T) {
	t.Parallel()
	s := props.PassiveLearner("plain", redBlue(""), labelledKinds...)
	promised := []string{"identification", "ignores-order", "ignores-duplicates", "repeatable"}
	report := check(t, s, props.Options{Cases: 300, Require: promised, Limits: props.Limits{MaxStates: 40}})
	if !report.Passed() {
		t.Fatal(report)
	}
	shapes := report.Subjects[0].Coverage.Samples
	for _, shape := range []string{"characteristic", "sparse", "prefix-closed", "complete", "one-sided", "empty"} {
		if shapes[shape] == 0 {
			t.Errorf("no sample was %s: %v", shape, shapes)
		}
	}
}

func TestPassiveFaultsAreCaughtShrunkAndReplayed(t *testing.T) {
	const agrees = "agrees-with-sample"
	for i, m := range []struct {
		fault    fault
		kind     automata.Kind
		property string
		maxWords int
	}{
		{"fold overwrites labels", automata.DFA, agrees, 4},
		{"fold overwrites labels", automata.Mealy, agrees, 4},
		{"fold forgets labels", automata.Moore, agrees, 4},
		{"fold comes before the redirection", automata.DFA, agrees, 4},
		{"first output is not compared", automata.Moore, agrees, 4},
		{"blue set is stale", automata.DFA, agrees, 4},
		{"blue set is stale", automata.Mealy, agrees, 4},
		{"empty word is skipped", automata.DFA, agrees, 2},
		{"empty word is skipped", automata.Moore, agrees, 2},
		{"a depth fits in a byte", automata.Mealy, agrees, 2},
		{"sample is assumed to have a word", automata.DFA, "no-crash", 0},
		{"sample is assumed to have an accepted word", automata.DFA, "no-crash", 1},
		{"deepest blue node goes first", automata.DFA, "identification", 16},
		{"blue nodes follow the sample", automata.DFA, "ignores-order", 5},
		{"duplicates decide the unknown", automata.DFA, "ignores-duplicates", 4},
		{"no fault, but RPNI is not exact", automata.DFA, "minimal-result", 5},
	} {
		t.Run(fmt.Sprintf("%s/%s", m.fault, m.kind), func(t *testing.T) {
			t.Parallel()
			s := props.PassiveLearner("faulty", redBlue(m.fault), m.kind)
			o := props.Options{Seed: uint64(1 + i%3), Workers: 1}
			if m.property != agrees && m.property != "no-crash" {
				o.Require = []string{m.property}
				o.Limits.MaxStates = 20 // the run goes on after such a failure, and this saves time
			}
			f := failureOf(t, checktest.Check(t, s, o), m.property)

			var saved props.Fixture
			if err := saved.UnmarshalJSON(must(f.Fixture.MarshalJSON())); err != nil {
				t.Fatal(err)
			}
			failures := checktest.Replay(t, s, saved, props.Options{})
			if len(failures) != 1 || failures[0].Fixture.Cause != f.Fixture.Cause {
				t.Errorf("the saved case does not fail again:\n%s", f)
			}
			if words := len(sampleOf(t, saved).Words); words > m.maxWords {
				t.Errorf("the sample still has %d words:\n%s", words, f)
			}
		})
	}
}

// sampleOf returns the sample that a learner gets from a fixture.
func sampleOf(t *testing.T, f props.Fixture) (given learners.Sample) {
	spy := func(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
		given = s
		return redBlue("")(ctx, s)
	}
	f.Property = ""
	must(props.Replay(t.Context(), props.PassiveLearner("spy", spy, f.Kind()), f, props.Options{}))
	return given
}

func TestPassiveLearnerThatTossesCoinsIsNotRepeatable(t *testing.T) {
	t.Parallel()
	tossing := func(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
		return redBlue([]fault{"", "deepest blue node goes first"}[rand.IntN(2)])(ctx, s)
	}
	s := props.PassiveLearner("tossing", tossing, automata.DFA)
	o := props.Options{Seed: 1, Require: []string{"repeatable"}}
	failureOf(t, checktest.FirstFailure(t, s, o, checktest.Concerning("repeatable")), "repeatable")
}

func TestCrashOnAReorderedSampleFails(t *testing.T) {
	t.Parallel()
	needsOrder := func(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
		if !slices.IsSortedFunc(s.Words, characteristic.Compare) {
			return nil, errors.New("unsorted")
		}
		return redBlue("")(ctx, s)
	}
	s := props.SampledBy(props.PassiveLearner("sorted", needsOrder, automata.DFA),
		func(target *automata.Machine) *rapid.Generator[learners.Sample] {
			return gen.CompleteSamples(target, gen.SampleSize{MaxWords: 9, MaxLength: 2})
		})
	if report := check(t, s, props.Options{Cases: 50}); !report.Passed() {
		t.Error(report)
	}
	f := failureOf(t, check(t, s, props.Options{Require: []string{"ignores-order"}}), "ignores-order")
	if want := "it fails with the words in another order: unsorted"; f.Fixture.Cause != want {
		t.Errorf("the cause is %q, not %q", f.Fixture.Cause, want)
	}
}

func TestPassiveLearnerMayChangeItsSample(t *testing.T) {
	t.Parallel()
	wiping := func(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
		result, err := redBlue("")(ctx, s)
		for _, w := range s.Words {
			clear(w)
		}
		clear(s.Values)
		return result, err
	}
	s := props.PassiveLearner("wiping", wiping, automata.Mealy)
	if report := check(t, s, props.Options{Cases: 30, Require: []string{"repeatable"}}); !report.Passed() {
		t.Error(report)
	}
}

func TestReportMarksTheWrongWord(t *testing.T) {
	t.Parallel()
	const saved = `{"format": "nerode-case/1", "role": "passive", "words": [["<a>"], []], "target":
		{"format": "nerode/1", "kind": "dfa", "alphabet": ["<a>"], "start": 0,
		"transitions": [[1], [1]], "accepting": [0]}}`
	var fixture props.Fixture
	if err := fixture.UnmarshalJSON([]byte(saved)); err != nil {
		t.Fatal(err)
	}
	s := props.PassiveLearner("faulty", redBlue("empty word is skipped"), automata.DFA)
	f := must(props.Replay(t.Context(), s, fixture, props.Options{Out: t.TempDir()}))[0]
	for text, wanted := range map[string][]string{
		f.String(): {"✓ <a> → reject\n", "✗ ε → accept, but the result gives reject\n"},
		string(must(os.ReadFile(filepath.Join(f.Dir, "report.html")))): {
			`<tr><th>&lt;a&gt;</th><td>reject</td><td>reject</td></tr>`,
			`<tr><th class="wrong">ε</th><td>accept</td><td class="wrong">reject</td></tr>`,
		},
	} {
		for _, want := range wanted {
			if !strings.Contains(text, want) {
				t.Errorf("%q is not in\n%s", want, text)
			}
		}
	}
}

func TestPassiveSubjectsRefuseWhatTheyCannotCheck(t *testing.T) {
	t.Parallel()
	plain := props.PassiveLearner("plain", redBlue(""), automata.DFA)
	untrue := func(target *automata.Machine) *rapid.Generator[learners.Sample] {
		sample := gen.Labelled(target, []automata.Word{{}})
		sample.Values[0] = automata.DFAValue(!sample.Values[0].Accepted())
		return rapid.Just(sample)
	}
	for want, s := range map[string]props.Subject{
		"its function is nil":    props.PassiveLearner("nil", nil, automata.DFA),
		"multiplicity alone":     props.PassiveLearner("weights", redBlue(""), automata.DFA, automata.Multiplicity),
		"only a passive learner": props.SampledBy(props.Minimizer("other", automata.Minimize, automata.DFA), untrue),
		"alphabet and values":    props.SampledBy(plain, untrue),
	} {
		_, err := props.Check(t.Context(), props.Options{Cases: 5}, s)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestPassiveLearnerUnderRapid(t *testing.T) {
	s := props.PassiveLearner("plain", redBlue(""), labelledKinds...)
	s = props.With(s, "no-larger-than-the-tree", func(r props.PassiveRun) error {
		if r.Result.Size() > len(prefixTree(r.Sample)) {
			return errors.New("the result is larger than the prefix tree")
		}
		return nil
	})
	rapid.Check(t, props.Prop(props.Defaults(s, props.Options{Limits: props.Limits{MaxStates: 20}})))
}
