package protocol_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/merging"
	"github.com/nerode/nerode/learners/protocol"
)

func teacherOf(target automata.Automaton) learners.Teacher {
	return must(learners.Simulate(target, learners.Examples{}))
}

func randomMachines(seed uint64) (machines []automata.Automaton) {
	rng := rand.New(rand.NewPCG(seed, 1))
	for _, kind := range []automata.Kind{automata.DFA, automata.Moore, automata.Mealy} {
		machines = append(machines, must(automata.RandomMachine(rng, kind, automata.Letters(2), 8, 2)))
	}
	return machines
}

// randomAutomata returns one of each kind, and a multiplicity automaton over each type of field.
func randomAutomata(seed uint64) []automata.Automaton {
	rng := rand.New(rand.NewPCG(seed, 2))
	return append(randomMachines(seed),
		must(automata.RandomWeighted(rng, field.Q(), automata.Letters(2), 2)),
		must(automata.RandomWeighted(rng, must(field.Parse("GF(7)")), automata.Letters(2), 2)),
		must(automata.RandomReal(rng, automata.Letters(2), 2)),
	)
}

func expectSameValues(t *testing.T, got, want automata.Automaton) {
	t.Helper()
	w, differ, err := automata.Distinguish(t.Context(), got, want)
	if err != nil || differ || got.Size() != want.Size() {
		t.Errorf("got %v, want %v, which differ on %v: %v", got, want, w, err)
	}
}

// wordsUpTo lists the words over two symbols, shortest first.
func wordsUpTo(length int) []automata.Word {
	words := []automata.Word{{}}
	for i := 0; len(words[i]) < length; i++ {
		words = append(words, append(slices.Clip(words[i]), 0), append(slices.Clip(words[i]), 1))
	}
	return words
}

// testShortWords is a tester that tries the words of up to extraStates symbols.
func testShortWords(
	ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, extraStates int,
) (*learners.Counterexample, error) {
	for _, w := range wordsUpTo(extraStates) {
		value, err := learners.Ask(ctx, box, w)
		if err != nil {
			return nil, err
		}
		if !value.Equal(must(hypothesis.Value(w))) {
			return &learners.Counterexample{Word: w}, nil
		}
	}
	return nil, nil
}

func TestServedLearnerOfMachines(t *testing.T) {
	remote := served(t, "lsharp")
	for _, target := range randomMachines(1) {
		got := must(remote.Learn(t.Context(), teacherOf(target)))
		expectSameValues(t, got, must(automata.Minimize(t.Context(), target)))
	}
}

func TestServedMinimizer(t *testing.T) {
	remote := served(t, "minimizer")
	for _, a := range randomAutomata(1) {
		expectSameValues(t, must(remote.Minimize(t.Context(), a)), must(automata.Minimize(t.Context(), a)))
	}
}

func TestServedEquivalenceTest(t *testing.T) {
	remote := served(t, "equivalence")
	others := randomAutomata(2)
	for i, a := range randomAutomata(1) {
		if w, differ, err := remote.Distinguish(t.Context(), a, a); differ || err != nil {
			t.Errorf("%v differs from itself on %v: %v", a, w, err)
		}
		want, _, _ := automata.Distinguish(t.Context(), a, others[i])
		got, differ, err := remote.Distinguish(t.Context(), a, others[i])
		if err != nil || !differ || !slices.Equal(got, want) {
			t.Errorf("%v: got %v, %t, want %v: %v", a, got, differ, want, err)
		}
	}
}

func TestServedTester(t *testing.T) {
	const extraStates = 3
	remote := served(t, "tester")
	others := randomAutomata(2)
	for i, target := range randomAutomata(1) {
		if found, err := remote.Test(t.Context(), teacherOf(target), target, 0); found != nil || err != nil {
			t.Errorf("%v fails its own test on %v: %v", target, found, err)
		}
		want := must(testShortWords(t.Context(), teacherOf(target), others[i], extraStates))
		got := must(remote.Test(t.Context(), teacherOf(target), others[i], extraStates))
		if got == nil || want == nil || !slices.Equal(got.Word, want.Word) {
			t.Errorf("%v: got %v, want %v", target, got, want)
		}
	}
}

func TestServedPassiveLearner(t *testing.T) {
	remote := served(t, "rpni")
	for _, target := range randomMachines(1) {
		sample := learners.Sample{Kind: target.Kind(), Alphabet: target.Alphabet(), Words: wordsUpTo(5)}
		sample.Values = must(teacherOf(target).Membership(t.Context(), learners.Words(sample.Words...)))
		expectSameValues(t, must(remote.LearnFrom(t.Context(), sample)), must(merging.RPNI(t.Context(), sample)))
	}
}

func TestServedLearnerOfDistributions(t *testing.T) {
	sample := learners.Sample{
		Kind:     automata.Multiplicity,
		Alphabet: automata.Letters(2),
		Words:    slices.Concat(wordsUpTo(4), wordsUpTo(2), wordsUpTo(2)),
	}
	got := must(served(t, "alergia").LearnDistribution(t.Context(), sample))
	expectSameValues(t, got, must(merging.Alergia(t.Context(), sample)))
}

func TestStartMessageOfEachRole(t *testing.T) {
	zero := zeroFunction()
	words := learners.Sample{Kind: automata.DFA, Alphabet: zero.Alphabet(), Words: []automata.Word{{1}}}
	labelled := words
	labelled.Values = []automata.Value{automata.DFAValue(true)}
	var start string
	ctx := protocol.WithTrace(t.Context(), protocol.Trace{Stderr: func(text string) { start = text }})
	remote := scripted(t, hear, `printf '%s' "$line" >&2`)
	for want, call := range map[string]func(){
		`"role":"minimizer","kind":"multiplicity","alphabet":["a","b"],"field":"Q","automaton":{`: func() {
			_, _ = remote.Minimize(ctx, zero)
		},
		`"role":"tester","kind":"multiplicity","alphabet":["a","b"],"field":"Q","max_states":2,"automaton":{`: func() {
			_, _ = remote.Test(ctx, zeroTeacher(), zero, 2)
		},
		`"role":"passive","kind":"dfa","alphabet":["a","b"],"words":[["b"]],"values":[true]}`: func() {
			_, _ = remote.LearnFrom(ctx, labelled)
		},
		`"role":"passive","kind":"multiplicity","alphabet":["a","b"],"field":"R","words":[["b"]]}`: func() {
			_, _ = remote.LearnDistribution(ctx, words)
		},
	} {
		call()
		if !strings.HasPrefix(start, `{"type":"start",`+want) {
			t.Errorf("got %s, want %s", start, want)
		}
	}
}

func TestMessageOutsideItsRoleIsMalformed(t *testing.T) {
	zero := zeroFunction()
	saying := func(line string) *protocol.Remote { return scripted(t, eachCase(say(line))) }
	_, err := saying(askEmptyWord).Minimize(t.Context(), zero)
	expectMalformed(t, err, `"membership" is not result`)
	_, err = saying(`{"type": "result"}`).Minimize(t.Context(), zero)
	expectMalformed(t, err, "hypothesis: the key is missing")
	_, err = saying(strings.ReplaceAll(zeroResult, `"b"`, `"c"`)).Minimize(t.Context(), zero)
	expectMalformed(t, err, "hypothesis: ")
	_, err = saying(zeroResult).Test(t.Context(), zeroTeacher(), zero, 1)
	expectMalformed(t, err, "is not membership, step, counterexample or equivalent")
	_, err = saying(`{"type": "equivalent"}`).Learn(t.Context(), zeroTeacher())
	expectMalformed(t, err, "is not membership, step, basis, equivalence or result")
	_, _, err = saying(`{"type": "counterexample"}`).Distinguish(t.Context(), zero, zero)
	expectMalformed(t, err, "word: the key is missing")
	_, _, err = saying(`{"type": "counterexample", "word": ["c"]}`).Distinguish(t.Context(), zero, zero)
	expectMalformed(t, err, "word: ")
}

func TestServedProgramRefusesABadStart(t *testing.T) {
	const start = `{"type": "start", "alphabet": ["a"], `
	for _, c := range []struct{ program, line, want string }{
		{"minimizer", start + `"role": "tester"}`, "needs --role minimizer, not tester"},
		{"minimizer", start + `"role": "juggler"}`, "juggler"},
		{"minimizer", start + `"kind": "dfa"}`, "automaton: the key is missing"},
		{"minimizer", start + `"automaton": ` + zeroHypothesis + `}`, "its alphabet has 2 symbols, not 1"},
		{"equivalence", `{"type": "start", "alphabet": ["a", "b"], "automaton": ` + zeroHypothesis + `}`, "other: "},
		{"tester", start + `"kind": "multiplicity", "field": "GF(6)"}`, "field: "},
		{"lsharp", start + `"kind": "multiplicity", "field": "R", "tolerance": -1}`, "tolerance: "},
		{"lsharp", `{"type": "start", "alphabet": ["a", "a"]}`, "alphabet: "},
		{"lsharp", `{"type": "answers"}`, "is not start"},
		{"least-squares", start + `"states": ["p"]}`, "tolerance: the key is missing"},
		{"alergia", start + `"kind": "dfa", "words": []}`, "needs the kind multiplicity"},
	} {
		in := strings.NewReader(strings.ReplaceAll(c.line, "\n", " "))
		err := servedPrograms[c.program](t.Context(), in, io.Discard)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s, given %s: got %v, want %q", c.program, c.line, err, c.want)
		}
	}
}

func TestTeachersErrorEndsTheCase(t *testing.T) {
	target := randomMachines(1)[0]
	remote := served(t, "lsharp")
	_, err := remote.Learn(t.Context(), learners.NewMeter(teacherOf(target), learners.Budget{Queries: 2}))
	if !errors.Is(err, learners.ErrBudget) {
		t.Errorf("got %v", err)
	}
	next := must(remote.Learn(t.Context(), teacherOf(target)))
	expectSameValues(t, next, must(automata.Minimize(t.Context(), target)))
}
