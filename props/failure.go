package props

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
)

// A Failure is a property, and the smallest case found on which it fails.
type Failure struct {
	Fixture Fixture `json:"case"`
	// Witness, if not nil, is a word that shows the fault.
	Witness *Witness `json:"witness,omitempty"`
	// Stderr is the end of a process's standard error, or the stack of a panic.
	Stderr string `json:"stderr,omitempty"`
	// Index is the number of the case that failed first, OriginalSize the size of its
	// target, and Calls the number of runs that shrinking took.
	Index        int `json:"index"`
	OriginalSize int `json:"original_size"`
	Calls        int `json:"calls"`
	// Dir is the failure's folder, and Replay the way to run it again.
	Dir    string `json:"dir,omitempty"`
	Replay string `json:"replay,omitempty"`

	subject Subject
	outcome *outcome
	word    automata.Word
}

// A Witness is a word with the target's value on it, and the value that the
// subject's automaton gives.
type Witness struct {
	Word string `json:"word"`
	Want string `json:"target"`
	Got  string `json:"hypothesis"`
}

func newFailure(s Subject, property string, c Case, o *outcome) *Failure {
	v := o.verdicts[property]
	f := &Failure{Fixture: Fixture{c, s.name, property, printable(v.cause)}, Stderr: printable(o.stderr), subject: s, outcome: o}
	if w := v.witness; w != nil {
		f.word, f.Witness = append(automata.Word{}, w.word...), &Witness{c.Target.Alphabet().Format(w.word), w.want.String(), w.got.String()}
	}
	return f
}

// printable keeps a subject's text from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' || strconv.IsGraphic(r) {
			return r
		}
		return -1
	}, text)
}

// describe says what the case is, in a line.
func (c Case) describe() string {
	text := fmt.Sprintf("%s of size %d over %s", c.Target.Kind(), c.Target.Size(), c.Target.Alphabet().Format(upTo(c.Target.Alphabet().Len())))
	if w, ok := c.Target.(*automata.Weighted); ok {
		text += " in " + w.Field().String()
	}
	switch {
	case c.Oracle != nil:
		return text + fmt.Sprintf(", %s noise within %.3g", c.Oracle.Noise, c.Oracle.Tolerance)
	case c.Other != nil:
		return text + fmt.Sprintf(", beside one of size %d", c.Other.Size())
	case c.Examples.Style != learners.Shortest:
		return text + fmt.Sprintf(", %s counterexamples", c.Examples.Style)
	case len(c.Examples.Words) > 0:
		return text + fmt.Sprintf(", with the counterexample %s first", c.Target.Alphabet().Format(c.Examples.Words[0]))
	}
	return text
}

// String writes the failure for a terminal.
func (f *Failure) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "FAILED %s: %s\n", f.Fixture.Subject, f.Fixture.Property)
	line := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&text, "  %-12s%s\n", name, strings.ReplaceAll(value, "\n", "\n              "))
		}
	}
	line("cause", fmt.Sprintf("%.500s", f.Fixture.Cause))
	line("case", fmt.Sprintf("%.300s", f.Fixture.describe()))
	if f.Calls > 0 {
		line("shrunk", fmt.Sprintf("from case %d, of size %d, in %d calls", f.Index+1, f.OriginalSize, f.Calls))
	}
	if w := f.Witness; w != nil {
		line("witness", fmt.Sprintf("%.300s", w.Word))
		line("target", fmt.Sprintf("%.300s", w.Want))
		line("hypothesis", fmt.Sprintf("%.300s", w.Got))
	}
	lines := strings.Split(strings.TrimSpace(f.Stderr), "\n")
	for i, l := range lines {
		lines[i] = fmt.Sprintf("%.200s", l)
	}
	line("stderr", strings.Join(lines[max(0, len(lines)-12):], "\n"))
	if f.Dir != "" {
		line("report", filepath.Join(f.Dir, "report.html"))
	}
	line("replay", f.Replay)
	return text.String()
}

// hypothesis returns the automaton that is shown beside the target, or nil.
func (f *Failure) hypothesis() automata.Automaton {
	var last automata.Automaton
	for _, r := range f.outcome.rounds {
		if last = r.hypothesis; f.Witness != nil && f.Fixture.Property != rightResult && r.counterexample != nil && slices.Equal(r.counterexample.Word, f.word) {
			return last
		}
	}
	return cmp.Or(f.Fixture.Other, f.outcome.result, last)
}

func (f *Failure) transcript() string {
	var text strings.Builder
	for _, line := range f.outcome.transcript {
		text.WriteString(line() + "\n")
	}
	if len(f.outcome.transcript) == maxTranscript {
		fmt.Fprintf(&text, "(only the first %d lines are kept)\n", maxTranscript)
	}
	return text.String()
}

var (
	unsafeInName  = regexp.MustCompile(`[^\w-]+`)
	unsafeInShell = regexp.MustCompile(`[^\w./=:+-]`)
)

func shellQuote(word string) string {
	if word != "" && !unsafeInShell.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// replayWith says how to run the case in a file again.
func (f *Failure) replayWith(path string) {
	switch {
	case f.subject.command != "":
		f.Replay = "nerode replay --exec " + shellQuote(f.subject.command) + " " + shellQuote(path)
	case f.subject.own:
		f.Replay = "nerode replay " + shellQuote(path)
	default:
		f.Replay = "copy " + path + " under testdata, and go test replays it"
	}
}

// save writes the failure's folder. Its name has a hash of the case, so that one
// failure never replaces another.
func (f *Failure) save(ctx context.Context, out string) error {
	fixture, err := f.Fixture.MarshalJSON()
	if err != nil {
		return err
	}
	hash := sha256.Sum256(fixture)
	f.Dir = filepath.Join(out, fmt.Sprintf("%s-%s-%x", unsafeInName.ReplaceAllString(f.Fixture.Subject, "_"), f.Fixture.Property, hash[:4]))
	f.replayWith(filepath.Join(f.Dir, "case.json"))
	page, err := f.page(ctx)
	if err != nil {
		return err
	}
	files := map[string][]byte{"case.json": append(fixture, '\n'), "report.html": page, "conversation.txt": []byte(f.transcript()), "stderr.txt": []byte(f.Stderr)}
	for name, a := range map[string]automata.Automaton{"target.dot": f.Fixture.Target, "hypothesis.dot": f.hypothesis()} {
		var dot bytes.Buffer
		if a != nil && formats.WriteDOT(&dot, a, formats.DOTOptions{Highlight: f.word}) == nil {
			files[name] = dot.Bytes()
		}
	}
	if err := os.MkdirAll(f.Dir, 0o777); err != nil {
		return err
	}
	for name, content := range files {
		if len(content) > 0 {
			if err := atomicwriter.WriteFile(filepath.Join(f.Dir, name), content, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}
