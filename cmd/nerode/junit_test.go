package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props"
)

func TestJUnitKeepsTextAsText(t *testing.T) {
	const text = `</failure>]]><b a="&amp;">é`
	failure := &junitOutcome{Message: text + "\n", Text: text + "\x00\x1b\xff"}
	var d junitDocument
	d.add(text, junitCase{Name: text, Failure: failure})
	var written strings.Builder
	if err := d.write(&written); err != nil {
		t.Fatal(err)
	}
	var got struct {
		Case struct {
			Name    string       `xml:"name,attr"`
			Failure junitOutcome `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(written.String()), &got); err != nil {
		t.Fatal(err)
	}
	want := junitOutcome{Message: failure.Message, Text: text + "\ufffd\ufffd\ufffd"}
	if got.Case.Name != text || got.Case.Failure != want {
		t.Errorf("it reads back as %q", got.Case)
	}
}

func TestJUnitShowsAFailureOnlyUnderItsSubject(t *testing.T) {
	subject := func(name string, result error) props.Subject {
		return props.With(props.Claims(name, automata.DFA), "claim", func(props.Sample) error { return result })
	}
	right := subject("right", nil)
	wrong := subject("wrong", errors.New("it is false"))
	report, err := props.Check(t.Context(), props.Options{Cases: 1}, right, wrong)
	if err != nil {
		t.Fatal(err)
	}
	var d junitDocument
	d.addReport(report)
	if len(d.Suites) != 2 || !d.Suites[0].isGreen() || d.Suites[1].Failures != 1 {
		t.Errorf("got %+v", d.Suites)
	}
}

func TestJUnitPassesOnlyAPropertyThatHeldOnSomeCase(t *testing.T) {
	var subject props.SubjectReport
	tally := `{"cases": 2, "properties": [{"met": 0}, {"met": 2, "failed": 1}]}`
	if err := json.Unmarshal([]byte(tally), &subject); err != nil {
		t.Fatal(err)
	}
	subject.Properties[1].Result = props.Failed
	if c := propertyCase(subject, 0, nil); c.Skipped == nil {
		t.Errorf("a property that is not applicable gives %+v", c)
	}
	if c := propertyCase(subject, 1, nil); c.Failure == nil {
		t.Errorf("a property that failed and left no case gives %+v", c)
	}
}

// Each learner here signals its parent, which is the command under test.
func TestSignalsLeaveARedJUnitFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no signals")
	}
	check := []string{"check", "--kind=dfa", "--seed=1", "--jobs=1"}
	replay := []string{"replay", "../../testdata/examples/three-states.json"}
	const killed = -1 // the exit code of a process that a signal ended
	tests := []struct {
		signal string
		args   []string
		status int
		want   []string
	}{
		{"INT", check, exitShortfall, []string{"interrupted", "stopped early", "INCOMPLETE: the run was cut short"}},
		{"TERM", check, exitShortfall, []string{"interrupted"}},
		{"HUP", check, exitShortfall, []string{"interrupted"}},
		{"TERM", replay, exitShortfall, []string{"interrupted"}},
		{"KILL", check, killed, []string{"the run was killed"}},
	}
	for _, test := range tests {
		t.Run(test.args[0]+" "+test.signal, func(t *testing.T) {
			t.Parallel()
			if test.signal == "HUP" && signal.Ignored(syscall.SIGHUP) {
				t.Skip("the test runs under nohup")
			}
			path := filepath.Join(t.TempDir(), "junit.xml")
			learner := "kill -s " + test.signal + " $PPID; exec sleep 600"
			cmd := exec.CommandContext(t.Context(), "nerode", test.args...)
			cmd.Args = append(cmd.Args, "--exec", learner, "--junit", path)
			output, err := cmd.CombinedOutput()
			if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != test.status {
				t.Fatalf("it ended with %v, want status %d:\n%s", err, test.status, output)
			}
			written := read(t, path)
			for _, want := range append(test.want, "<error ") {
				if !strings.Contains(written, want) {
					t.Errorf("the file lacks %q:\n%s", want, written)
				}
			}
		})
	}
}
