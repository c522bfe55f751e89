package protocol_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
)

// The lines of a log of a DFA.
const (
	logHeader = `{"format":"nerode-log/1","type":"start","kind":"dfa","alphabet":["a","b"]}` + "\n"
	logsA     = `{"type":"answers","values":[true],"word":["a"]}` + "\n"
	logsB     = `{"type":"answers","values":[false],"word":["b"]}` + "\n"
	logsCA    = `{"type":"answers","values":[true],"word":["c","a"]}` + "\n"
)

func endsInA(symbols int) learners.Teacher {
	return learners.FromPredicate(automata.Letters(symbols), func(word []string) bool {
		return len(word) > 0 && word[len(word)-1] == "a"
	})
}

// A logFile is the path of a query log.
type logFile string

func newLogFile(t *testing.T, text string) logFile {
	path := filepath.Join(t.TempDir(), "queries.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return logFile(path)
}

func (f logFile) expect(t *testing.T, want string) {
	t.Helper()
	if got := string(must(os.ReadFile(string(f)))); got != want {
		t.Errorf("the log is\n%s\nwant\n%s", got, want)
	}
}

// resume restores the log, asks the box those of the words that it lacks, and closes it.
// It returns the number of answers restored.
func (f logFile) resume(t *testing.T, box learners.Teacher, words ...automata.Word) (int, error) {
	log := must(protocol.OpenLog(string(f), box.Problem()))
	defer log.Close()
	cache := learners.NewVotingCache(unpluggedBox{box}, 1)
	if err := log.Restore(cache); err != nil {
		return 0, err
	}
	for _, w := range words {
		if _, err := learners.Ask(t.Context(), cache.Known(), w); err != nil {
			must(learners.Ask(t.Context(), log.Record(box), w))
		}
	}
	return cache.Doubts().Recalled, nil
}

func TestLogThatIsCutAnywhereLosesOnlyItsTornLine(t *testing.T) {
	const whole = logHeader + logsA + logsB
	for size := range len(whole) + 1 {
		file := newLogFile(t, whole[:size])
		want := max(strings.Count(whole[:size], "}")-1, 0) // A line end is not needed.
		got, err := file.resume(t, endsInA(2), automata.Word{0}, automata.Word{1})
		if err != nil || got != want {
			t.Fatalf("%d bytes give %d answers, want %d: %v", size, got, want, err)
		}
		file.expect(t, whole)
	}
}

func TestLogMayHaveBlankLinesAndWindowsLineEnds(t *testing.T) {
	text := strings.ReplaceAll(logHeader+"\n"+logsA+" \n"+logsB, "\n", "\r\n")
	file := newLogFile(t, text)
	if got, err := file.resume(t, endsInA(2)); err != nil || got != 2 {
		t.Errorf("got %d answers: %v", got, err)
	}
	file.expect(t, text)
}

func TestLogServesRunsWithMoreSymbols(t *testing.T) {
	file := newLogFile(t, logHeader+logsA)
	for _, run := range []struct {
		symbols  int
		asks     automata.Word
		restored int
	}{
		{symbols: 3, asks: automata.Word{2, 0}, restored: 1},
		{symbols: 2, asks: automata.Word{1}, restored: 1}, // It passes over the word with c, and keeps it.
		{symbols: 3, asks: automata.Word{2, 0}, restored: 3},
	} {
		if got, err := file.resume(t, endsInA(run.symbols), run.asks); err != nil || got != run.restored {
			t.Errorf("%+v: got %d answers: %v", run, got, err)
		}
	}
	file.expect(t, logHeader+logsA+logsCA+logsB)
}

func TestRefusedLogStaysAsItIs(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"notes\n", "line 1: this is not a query log"},
		{"notes without a line end", "line 1: this is not a query log"},
		{strings.ReplaceAll(logHeader+logsA, "\n", "\r"), "line 1: this is not a query log"},
		{strings.Replace(logHeader, "log/1", "log/2", 1), "line 1: this is not a query log"},
		{strings.Replace(logHeader, "dfa", "moore", 1), "another problem"},
		{strings.Replace(logHeader, `"b"`, `"z"`, 1), "another problem"},
		{logHeader + logsA[:20] + "\n" + logsB, "line 2: "},
		{logHeader + logsA + strings.Replace(logsB, "false", `"no"`, 1), "line 3: malformed message: values"},
		{logHeader + strings.Replace(logsA, "word", "words", 1), "line 2: malformed message: word: the key is missing"},
		{logHeader + strings.Replace(logsA, "true", "true,true", 1), "line 2: malformed message: values"},
	} {
		file := newLogFile(t, c.text)
		if _, err := file.resume(t, endsInA(2)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
		file.expect(t, c.text)
	}
}

func TestLogIsForOneRunAtATime(t *testing.T) {
	path := string(newLogFile(t, logHeader))
	problem := endsInA(2).Problem()
	first := must(protocol.OpenLog(path, problem))
	if _, err := protocol.OpenLog(path, problem); err == nil || !strings.Contains(err.Error(), "another run") {
		t.Errorf("a second run got %v", err)
	}
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}
	next, err := protocol.OpenLog(path, problem)
	if err != nil {
		t.Fatalf("the lock outlasts its run: %v", err)
	}
	next.Close()
}

func TestSetAsideOverwritesNoEarlierCopy(t *testing.T) {
	file := newLogFile(t, logHeader+logsA)
	box := endsInA(2)
	for _, suffix := range []logFile{".1", ".2"} {
		log := must(protocol.OpenLog(string(file), box.Problem()))
		if err := log.Restore(learners.NewVotingCache(box, 1)); err != nil {
			t.Fatal(err)
		}
		if path, err := log.SetAside(); err != nil || logFile(path) != file+suffix {
			t.Errorf("the copy is %s: %v", path, err)
		}
		must(learners.Ask(t.Context(), log.Record(box), automata.Word{1}))
		log.Close()
		file.expect(t, logHeader+logsB)
	}
	(file + ".1").expect(t, logHeader+logsA)
	(file + ".2").expect(t, logHeader+logsB)
}

func TestLogKeepsAStepAsAWholeWord(t *testing.T) {
	table := automata.Table{Alphabet: automata.Letters(2), States: 1, Next: []int{0, 0}}
	box := teacherOf(must(automata.NewMealy(table, []string{"x", "y"})))
	file := newLogFile(t, "")
	log := must(protocol.OpenLog(string(file), box.Problem()))
	defer log.Close()
	if err := log.Restore(learners.NewVotingCache(box, 1)); err != nil {
		t.Fatal(err)
	}
	recorded := log.Record(box)
	must(recorded.Membership(t.Context(), learners.Words(automata.Word{1}, automata.Word{0})))
	if output := must(recorded.Step(t.Context(), 1)); output != "y" {
		t.Errorf("the step gave %q", output)
	}
	file.expect(t, strings.Replace(logHeader, "dfa", "mealy", 1)+
		`{"type":"answers","values":[["y"]],"word":["b"]}`+"\n"+
		`{"type":"answers","values":[["x"]],"word":["a"]}`+"\n"+
		`{"type":"answers","values":[["x","y"]],"word":["a","b"]}`+"\n")
}
