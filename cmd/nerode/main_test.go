package main

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"strconv"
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

func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("nerode", args[1:]...); err != nil {
		exit, ok := err.(interface{ ExitCode() int })
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
