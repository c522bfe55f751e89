package protocol

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

// fuzzTeachers returns a teacher of each kind over a and b, and a small target for each.
func fuzzTeachers(tb testing.TB) (teachers []learners.Teacher, targets []automata.Automaton) {
	add := func(target automata.Automaton, err error) {
		if err != nil {
			tb.Fatal(err)
		}
		teacher, err := learners.Simulate(target, learners.Examples{})
		if err != nil {
			tb.Fatal(err)
		}
		teachers = append(teachers, teacher)
		targets = append(targets, target)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	alphabet := automata.Letters(2)
	for _, kind := range []automata.Kind{automata.DFA, automata.Moore, automata.Mealy} {
		add(automata.RandomMachine(rng, kind, alphabet, 2, 2))
	}
	add(automata.RandomWeighted(rng, field.Q(), alphabet, 1))
	add(automata.RandomReal(rng, alphabet, 1))
	return teachers, targets
}

func spelt(tb testing.TB, a automata.Automaton) string {
	raw, err := encodeAutomaton(a)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Join(strings.Fields(string(raw)), " ")
}

// finishedProcess stands for a child that has written this text and exited.
func finishedProcess(output string) *process {
	p := &process{
		conn:     newConn(strings.NewReader(output), io.Discard),
		cmd:      new(exec.Cmd),
		killTree: func() {},
		exited:   make(chan struct{}),
	}
	close(p.exited)
	return p
}

// FuzzChildMessages reads what a checked process may send, in each role.
func FuzzChildMessages(f *testing.F) {
	teachers, targets := fuzzTeachers(f)
	const questions = `{"type":"basis","rows":[[]],"columns":[["a"]]}
		{"type":"membership","words":[[],["a","b"]],"prefixes":true}` + "\n"
	for i, target := range targets {
		hypothesis := `"hypothesis":` + spelt(f, target) + "}\n"
		f.Add(uint8(i), `{"type":"result",`+hypothesis)
		f.Add(uint8(i), questions+`{"type":"equivalence",`+hypothesis)
		f.Add(uint8(i), questions+`{"type":"step","symbol":"a"}`+"\n"+`{"type":"counterexample","word":["b"]}`)
	}
	f.Add(uint8(0), `{"type":"statistical","suffixes":[["a"]]}`+"\n"+`{"type":"result","certain":true,"hypothesis":`+
		spelt(f, targets[0])+`,"fit":{"suffixes":[[]],"states":[0],"full_rank":true,"solution":[[1],[[null]]]}}`)
	f.Fuzz(func(t *testing.T, choice uint8, output string) {
		i := int(choice) % len(targets)
		alphabet := targets[i].Alphabet()
		child := func() *Remote { return &Remote{idle: []*worker{{process: finishedProcess(output)}}} }
		expectAutomaton := func(a automata.Automaton, err error) {
			if err == nil && (a == nil || !slices.Equal(a.Alphabet().Names(), alphabet.Names())) {
				t.Errorf("the result %v is accepted", a)
			}
		}
		expectAutomaton(child().Learn(t.Context(), teachers[i]))
		expectAutomaton(child().Minimize(t.Context(), targets[i]))
		if found, _ := child().Test(t.Context(), teachers[i], targets[i], 1); found != nil {
			check(t, alphabet.Check(found.Word))
		}
		_, _, err := child().Distinguish(t.Context(), targets[i], targets[i])
		if err != nil && !errors.Is(err, ErrMalformed) && !errors.Is(err, ErrExited) {
			t.Errorf("an error that does not blame the child: %v", err)
		}
		oracle, err := statistical.Simulate(t.Context(), targets[0].(*automata.Machine), statistical.Settings{})
		check(t, err)
		if r, err := child().Recover(t.Context(), oracle); err == nil {
			expectAutomaton(r.Machine, nil)
			expectSquareSolution(t, r.Fit)
		}
	})
}

func expectSquareSolution(t *testing.T, fit *learners.Fit) {
	if fit == nil {
		return
	}
	for _, matrix := range fit.Solution {
		if len(matrix) != len(fit.States)*len(fit.States) {
			t.Errorf("%d states have a matrix of %d entries", len(fit.States), len(matrix))
		}
	}
}

// Two answers for each of the fuzzTeachers.
var fuzzValues = []string{
	`[true,false]`, `["x",""]`, `[["x"],["x","y"]]`, `["-1/3",0.30000000000000004]`, `[1e-300,"2.5"]`,
}

// FuzzBlackBoxAnswers reads what a black box may answer.
func FuzzBlackBoxAnswers(f *testing.F) {
	teachers, _ := fuzzTeachers(f)
	for i, values := range fuzzValues {
		f.Add(uint8(i), `{"type":"answers","values":`+values+"}\n")
	}
	f.Add(uint8(3), `{"type":"answers","values":["1",2.5e3]}`)
	f.Fuzz(func(t *testing.T, choice uint8, output string) {
		p := teachers[int(choice)%len(teachers)].Problem()
		box := &BlackBox{problem: p, process: finishedProcess(output)} // Without a command it cannot restart.
		box.wireBox = wireBox{wireTeacher{p, box.exchange}}
		values, err := box.Membership(t.Context(), learners.Words(automata.Word{0}, automata.Word{0, 1}))
		if err != nil {
			return
		}
		raw, err := encodeValues(p.Kind, values)
		check(t, err)
		again, err := decodeValues(p, raw, 2)
		if err != nil || !slices.EqualFunc(values, again, automata.Value.Equal) {
			t.Errorf("the values %v read back as %v: %v", values, again, err)
		}
	})
}

// FuzzSuiteMessages reads what a served program may be sent, in each role.
func FuzzSuiteMessages(f *testing.F) {
	teachers, targets := fuzzTeachers(f)
	for i, target := range targets {
		var line strings.Builder
		if err := writeMessage(&line, startMessage(teachers[i].Problem())); err != nil {
			f.Fatal(err)
		}
		start := strings.TrimSuffix(line.String(), "}\n")
		values := `"values":` + fuzzValues[i] + "}\n"
		automaton := spelt(f, target)
		f.Add(start + `,"max_states":3,"automaton":` + automaton + `,"other":` + automaton + "}\n" +
			`{"type":"answers",` + values + `{"type":"stop"}`)
		f.Add(start + `,"role":"passive","words":[["a"],["a","b"]],` + values)
	}
	f.Add(`{"type":"start","kind":"semiautomaton","alphabet":["a"],"states":["p"],"tolerance":0}
		{"type":"answers","values":[[1],[1]]}`)
	f.Add(`{"type":"membership","words":[["a"]]}` + "\n" + `{"type":"step","symbol":"b"}`)

	twoWords := []automata.Word{{0}, {0, 0}}
	ask := func(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
		if _, err := teacher.Membership(ctx, learners.Words(twoWords...)); err != nil {
			return nil, err
		}
		_, err := teacher.Equivalence(ctx, targets[0])
		return targets[0], err
	}
	test := func(
		ctx context.Context, box learners.Teacher, _ automata.Automaton, _ int,
	) (*learners.Counterexample, error) {
		_, err := box.Membership(ctx, learners.Words(twoWords...))
		return nil, err
	}
	estimate := func(ctx context.Context, o learners.Oracle) (*learners.Recovery, error) {
		_, err := o.Estimate(ctx, twoWords, []int{0})
		return &learners.Recovery{Machine: targets[0].(*automata.Machine)}, err
	}
	guess := func(context.Context, learners.Sample) (automata.Automaton, error) { return targets[0], nil }
	echo := func(_ context.Context, a automata.Automaton) (automata.Automaton, error) { return a, nil }
	agree := func(_ context.Context, _, _ automata.Automaton) (automata.Word, bool, error) { return nil, false, nil }

	f.Fuzz(func(t *testing.T, input string) {
		// Any input may be refused, but all that is sent must be messages.
		var out bytes.Buffer
		_ = Serve(t.Context(), strings.NewReader(input), &out, ask)
		_ = ServeStatistical(t.Context(), strings.NewReader(input), &out, estimate)
		_ = ServePassive(t.Context(), strings.NewReader(input), &out, guess)
		_ = ServeDistribution(t.Context(), strings.NewReader(input), &out, guess)
		_ = ServeMinimizer(t.Context(), strings.NewReader(input), &out, echo)
		_ = ServeEquivalenceTest(t.Context(), strings.NewReader(input), &out, agree)
		_ = ServeTester(t.Context(), strings.NewReader(input), &out, test)
		_ = ServeBlackBox(t.Context(), strings.NewReader(input), &out, teachers[2])
		sent := newConn(&out, io.Discard)
		for {
			m, err := sent.receive()
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil || m.Type == "" {
				t.Fatalf("sent a message of the type %q: %v", m.Type, err)
			}
		}
	})
}

// FuzzLog restores a query log. A log that is refused stays as it is. One that is accepted loses
// at most a torn last line, and then gives the same answers again.
func FuzzLog(f *testing.F) {
	teachers, _ := fuzzTeachers(f)
	for i, teacher := range teachers {
		path := filepath.Join(f.TempDir(), "log")
		log, err := OpenLog(path, teacher.Problem())
		if err != nil {
			f.Fatal(err)
		}
		err = log.Restore(learners.NewVotingCache(teacher, 1))
		_, asking := log.Record(teacher).Membership(f.Context(), learners.Words(nil, automata.Word{0, 1}))
		text, reading := os.ReadFile(path)
		if err := errors.Join(err, asking, reading, log.Close()); err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(i), text)
		f.Add(uint8(i), text[:len(text)-5])
	}
	path := filepath.Join(f.TempDir(), "log")
	f.Fuzz(func(t *testing.T, choice uint8, text []byte) {
		teacher := teachers[int(choice)%len(teachers)]
		restore := func() (after []byte, recalled int, refusal error) {
			log, err := OpenLog(path, teacher.Problem())
			check(t, err)
			defer log.file.Close() // Close would wait for the disk.
			cache := learners.NewVotingCache(teacher, 1)
			refusal = log.Restore(cache)
			after, err = os.ReadFile(path)
			check(t, err)
			return after, cache.Doubts().Recalled, refusal
		}
		check(t, os.WriteFile(path, text, 0o666))
		after, recalled, refusal := restore()
		if refusal != nil {
			if !bytes.Equal(after, text) {
				t.Errorf("a refused log became %q", after)
			}
			return
		}
		wholeLines := text[:bytes.LastIndexByte(text, '\n')+1]
		if len(wholeLines) > 0 && !bytes.Equal(after, wholeLines) && string(after) != string(text)+"\n" {
			t.Errorf("the log became %q", after)
		}
		if last, again, err := restore(); err != nil || again != recalled || !bytes.Equal(last, after) {
			t.Errorf("%d answers, and then %d from %q: %v", recalled, again, last, err)
		}
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
