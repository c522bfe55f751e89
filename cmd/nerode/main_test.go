package main

import (
	"context"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"nerode": main, "box": box, "unprivileged": unprivileged})
}

// box plays the automaton in a file as a black box.
func box() {
	ctx := context.Background()
	target, err := formats.ReadFile(ctx, os.Args[1], formats.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	teacher, err := learners.Simulate(target, learners.Examples{})
	if err == nil {
		err = protocol.ServeBlackBox(ctx, os.Stdin, os.Stdout, teacher)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// TestScripts runs the command as a user does. Beside testscript's own
// commands, "status N ARG..." runs nerode and requires that exit status.
func TestScripts(t *testing.T) { testscript.Run(t, params(t, "testdata")) }

func params(t *testing.T, scripts string) testscript.Params {
	examples, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	return testscript.Params{
		Dir:                 scripts,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", withPython(env.Getenv("PATH")))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("TESTDATA", examples)
			env.Setenv("NERODE_CORPUS", os.Getenv("NERODE_CORPUS"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name == "corpus" {
				return os.Getenv("NERODE_CORPUS") != "", nil
			}
			return strconv.ParseBool(name)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
	}
}

// pythonFolder is that of the interpreter itself, or "" if there is none.
var pythonFolder = sync.OnceValue(func() string {
	path, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output()
	if err != nil {
		return ""
	}
	return filepath.Dir(strings.TrimSpace(string(path)))
})

// withPython puts the interpreter into a search path, since a version manager's wrapper takes longer
// to start than Python does. The first folder stays first: testscript keeps nerode there.
func withPython(path string) string {
	folders := filepath.SplitList(path)
	if pythonFolder() == "" || len(folders) == 0 {
		return path
	}
	return strings.Join(slices.Insert(folders, 1, pythonFolder()), string(filepath.ListSeparator))
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("nerode", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
