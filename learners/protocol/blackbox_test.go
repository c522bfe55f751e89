package protocol_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
)

var (
	dfaProblem   = learners.Problem{Kind: automata.DFA, Alphabet: automata.Letters(2)}
	mealyProblem = learners.Problem{Kind: automata.Mealy, Alphabet: automata.Letters(2), Steps: true}
)

func weightedProblem(name string) learners.Problem {
	return learners.Problem{Kind: automata.Multiplicity, Alphabet: automata.Letters(2), Field: must(field.Parse(name))}
}

// A scriptedBox is a black box that runs the next of some shell scripts each time that it is started.
type scriptedBox struct {
	*protocol.BlackBox
	folder   string
	restarts []error
}

func startBox(t *testing.T, p learners.Problem, options protocol.BoxOptions, scripts ...string) *scriptedBox {
	t.Helper()
	needUnixShell(t)
	box := &scriptedBox{folder: t.TempDir()}
	command := fmt.Sprintf("cd '%s'; printf x >>starts; read -r starts <starts; case ${#starts} in\n", box.folder)
	for i, script := range scripts {
		command += fmt.Sprintf("%d) %s;;\n", i+1, script)
	}
	options.Restarted = func(cause error) { box.restarts = append(box.restarts, cause) }
	box.BlackBox = must(protocol.StartBlackBox(command+"esac", p, options))
	t.Cleanup(box.Close)
	return box
}

// note is the step of a scriptedBox that reads a question, and keeps it for expectQuestions.
const note = hear + `; printf '%s\n' "$line" >>questions`

// answering returns the steps that answer one question after another with these lists of values.
func answering(lists ...string) string {
	var steps string
	for _, values := range lists {
		steps += note + "\n" + say(`{"type": "answers", "values": `+values+`}`) + "\n"
	}
	return steps
}

// expectQuestions compares the ends of the questions that the box has noted.
func (b *scriptedBox) expectQuestions(t *testing.T, want ...string) {
	t.Helper()
	got := strings.Fields(string(must(os.ReadFile(filepath.Join(b.folder, "questions")))))
	if !slices.EqualFunc(got, want, func(line, end string) bool { return strings.HasSuffix(line, ":"+end+"}") }) {
		t.Errorf("the box was asked %q, want %q", got, want)
	}
}

func (b *scriptedBox) expectRestarts(t *testing.T, want ...error) {
	t.Helper()
	if !slices.EqualFunc(b.restarts, want, errors.Is) {
		t.Errorf("the causes of restarts are %v, want %v", b.restarts, want)
	}
}

func expectError(t *testing.T, err, want error, text string) {
	t.Helper()
	if !errors.Is(err, want) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %q with %q", err, want, text)
	}
}

func TestBoxThatEndsIsAskedItsBatchWordByWord(t *testing.T) {
	box := startBox(t, dfaProblem, protocol.BoxOptions{}, answering("[true]")+note, answering("[false]")+note,
		answering("[true]"))
	must(learners.Ask(t.Context(), box, nil))
	values := must(box.Membership(t.Context(), learners.Words(automata.Word{0}, automata.Word{1})))
	if len(values) != 2 || values[0].Accepted() || !values[1].Accepted() {
		t.Errorf("got %v", values)
	}
	box.expectQuestions(t, `[[]]`, `[["a"],["b"]]`, `[["a"]]`, `[["b"]]`, `[["b"]]`)
	box.expectRestarts(t, protocol.ErrExited, protocol.ErrExited)
}

func TestBoxIsGivenUpOnAWordThatAlwaysEndsIt(t *testing.T) {
	const crash = hear + "; echo out of paper >&2; exit 3"
	box := startBox(t, dfaProblem, protocol.BoxOptions{}, answering("[true]")+crash, crash, crash, crash, crash)
	must(learners.Ask(t.Context(), box, nil))
	_, err := learners.Ask(t.Context(), box, automata.Word{1, 0})
	for _, text := range []string{"on the word b a", "exit status 3", "out of paper"} {
		expectError(t, err, protocol.ErrExited, text)
	}
	box.expectRestarts(t, slices.Repeat([]error{protocol.ErrExited}, 4)...)
}

func TestBoxThatNeverAnswersIsRestartedOnce(t *testing.T) {
	const wait = hear + ";" + hear
	box := startBox(t, dfaProblem, protocol.BoxOptions{Silence: 20 * time.Millisecond}, wait, wait)
	_, err := learners.Ask(t.Context(), box, nil)
	expectError(t, err, protocol.ErrSilent, "cannot use the terminal")
	box.expectRestarts(t, protocol.ErrSilent)
}

func TestBoxIsNotRestartedWhereThatCannotHelp(t *testing.T) {
	for _, c := range []struct {
		script string
		want   error
		text   string
	}{
		{"./missing", protocol.ErrCommand, "missing"},
		{hear + "; echo ready", protocol.ErrMalformed, "print to standard error"},
		{hear + ";" + say(`{"type": "stop"}`), protocol.ErrMalformed, "is not answers"},
		{answering("[null]"), protocol.ErrMalformed, "value 0 is null"},
		{answering("[1]"), protocol.ErrMalformed, "not a list of the right type"},
		{answering("[true, true]"), protocol.ErrMalformed, "as many values, not 2"},
	} {
		box := startBox(t, dfaProblem, protocol.BoxOptions{}, c.script)
		_, err := learners.Ask(t.Context(), box, nil)
		expectError(t, err, c.want, c.text)
		box.expectRestarts(t)
	}
}

func TestBoxStopsWithItsContext(t *testing.T) {
	box := startBox(t, dfaProblem, protocol.BoxOptions{}, hear+";"+hear)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	_, err := learners.Ask(ctx, box, nil)
	expectError(t, err, context.DeadlineExceeded, "")
	box.expectRestarts(t)
}

func TestStepAfterARestartAsksTheWholeWord(t *testing.T) {
	box := startBox(t, mealyProblem, protocol.BoxOptions{},
		answering(`[["w"]]`, `["x"]`)+note, answering(`[["w", "x", "y"]]`, `["z"]`))
	must(learners.Ask(t.Context(), box, automata.Word{0}))
	for i, want := range []string{"x", "y", "z"} {
		if got, err := box.Step(t.Context(), (i+1)%2); err != nil || got != want {
			t.Errorf("step %d gave %q, want %q: %v", i, got, want, err)
		}
	}
	box.expectQuestions(t, `[["a"]]`, `"b"`, `"a"`, `[["a","b","a"]]`, `"b"`)
	box.expectRestarts(t, protocol.ErrExited)
}

func TestBoxJudgesNoHypothesis(t *testing.T) {
	_, err := startBox(t, weightedProblem("Q"), protocol.BoxOptions{}).Equivalence(t.Context(), zeroFunction())
	expectError(t, err, learners.ErrBlackBox, "")
}

func TestWeightOutsideTheFieldIsReducedOnlyOnRequest(t *testing.T) {
	p := weightedProblem("GF(7)")
	box := startBox(t, p, protocol.BoxOptions{Reduce: true}, answering(`["1/2"]`, `["1/7"]`))
	if got, err := learners.Ask(t.Context(), box, nil); err != nil || got.String() != "4" {
		t.Errorf("1/2 is %v: %v", got, err)
	}
	_, err := learners.Ask(t.Context(), box, nil)
	expectError(t, err, learners.ErrOutsideField, "1/7")

	_, err = learners.Ask(t.Context(), startBox(t, p, protocol.BoxOptions{}, answering(`[9]`)), nil)
	expectError(t, err, learners.ErrOutsideField, "9")
}

func TestFloatingPointIsRefusedInAnExactField(t *testing.T) {
	const nearMiss = "0.30000000000000004"
	sixTimes := func(weight string) string { return "[" + strings.Repeat(weight+",", 5) + weight + "]" }
	for _, c := range []struct {
		name    string
		answers []string // to a word, and then to the longer words that probe the box
		want    error
	}{
		{"a short decimal", []string{"[0.3]"}, nil},
		{"a constant of a float's length", []string{"[3.141592653589793]"}, nil},
		{"a power of a half", []string{"[2.384185791015625e-07]"}, nil},
		{"a long integer", []string{"[30000000000000004]"}, nil},
		{"decimals that grow on", []string{"[" + nearMiss + "]", sixTimes(nearMiss + "001")}, nil},
		{"floats", []string{"[" + nearMiss + "]", sixTimes(nearMiss)}, protocol.ErrRounded},
	} {
		box := startBox(t, weightedProblem("Q"), protocol.BoxOptions{}, answering(c.answers...))
		if _, err := learners.Ask(t.Context(), box, automata.Word{0}); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
}

func TestBoxOverRKeepsItsFloats(t *testing.T) {
	p := learners.Problem{Kind: automata.Multiplicity, Alphabet: automata.Letters(2), Real: true}
	box := startBox(t, p, protocol.BoxOptions{}, answering("[0.30000000000000004]"))
	got, err := learners.Ask(t.Context(), box, nil)
	if err != nil || !got.Equal(automata.RealValue(0.30000000000000004)) {
		t.Errorf("got %v: %v", got, err)
	}
}

// An acceptsAllPrefixes is a [protocol.PrefixTeacher] whose answers are not those of its Teacher.
type acceptsAllPrefixes struct{ learners.Teacher }

func (acceptsAllPrefixes) Prefixes(_ context.Context, words []automata.Word) ([][]automata.Value, error) {
	var all [][]automata.Value
	for _, w := range words {
		all = append(all, slices.Repeat([]automata.Value{automata.DFAValue(true)}, len(w)+1))
	}
	return all, nil
}

func TestServeBlackBox(t *testing.T) {
	table := automata.Table{Alphabet: automata.Letters(2), States: 2, Next: []int{1, 0, 0, 1}}
	moore := teacherOf(must(automata.NewMoore(table, []string{"even", "odd"})))
	mealy := teacherOf(must(automata.NewMealy(table, []string{"w", "x", "y", "z"})))
	const (
		words    = `{"type": "membership", "words": [[], ["a", "b"]]}` + "\n"
		prefixes = `{"type": "membership", "words": [[], ["a", "b"]], "prefixes": true}` + "\n"
	)
	for _, c := range []struct {
		box       learners.Teacher
		questions string
		want      []string
	}{
		{moore, words + "\n" + prefixes, []string{`["even","odd"]`, `[["even"],["even","odd","odd"]]`}},
		{mealy, words + `{"type": "step", "symbol": "a"}`, []string{`[[],["w","z"]]`, `["y"]`}},
		{endsInA(2), prefixes, []string{`[[false],[false,true,false]]`}},
		{acceptsAllPrefixes{endsInA(2)}, prefixes, []string{`[[true],[true,true,true]]`}},
	} {
		var got, want strings.Builder
		for _, values := range c.want {
			fmt.Fprintf(&want, `{"type":"answers","values":%s}`+"\n", values)
		}
		err := protocol.ServeBlackBox(t.Context(), strings.NewReader(c.questions), &got, c.box)
		if err != nil || got.String() != want.String() {
			t.Errorf("%s: got %s, want %s: %v", c.questions, &got, &want, err)
		}
	}
	for question, want := range map[string]string{
		`{"type": "step"}`:                         "symbol: the key is missing",
		`{"type": "step", "symbol": "c"}`:          "symbol: ",
		`{"type": "membership", "words": [["c"]]}`: "words: ",
		`{"type": "membership", "words"`:           "membership",
	} {
		expectMalformed(t, protocol.ServeBlackBox(t.Context(), strings.NewReader(question), io.Discard, mealy), want)
	}
}
