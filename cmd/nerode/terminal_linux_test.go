package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// stalledUses has arguments with which each command waits for ever on the named pipe "pipe".
var stalledUses = [][]string{
	{"check", "pipe"},
	{"convert", "pipe"},
	{"diff", "--regex", "a", "pipe"},
	{"generate", "--seed", "1", "-o", "pipe"},
	{"info", "pipe"},
	{"learn", "pipe"},
	{"minimize", "pipe"},
	{"replay", "pipe"},
	{"run", "--regex", "a", "--samples", "pipe"},
	{"sample", "--regex", "a", "--seed", "1", "-o", "pipe"},
}

func TestEveryCommandHasAStalledUse(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		if !slices.ContainsFunc(stalledUses, func(args []string) bool { return args[0] == cmd.Name() }) {
			t.Errorf("nothing tests that %s shows progress and obeys Ctrl-C", cmd.Name())
		}
	}
}

// eraseLine begins each line of progress, and follows the last.
const eraseLine = "\r\x1b[K"

// openTerminal returns the two ends of a new pseudo-terminal.
func openTerminal(t *testing.T) (emulator, program *os.File) {
	emulator, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { emulator.Close() })
	if err := unix.IoctlSetPointerInt(int(emulator.Fd()), unix.TIOCSPTLCK, 0); err != nil {
		t.Fatal(err)
	}
	number, err := unix.IoctlGetUint32(int(emulator.Fd()), unix.TIOCGPTN)
	if err != nil {
		t.Fatal(err)
	}
	program, err = os.OpenFile("/dev/pts/"+strconv.Itoa(int(number)), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	return emulator, program
}

// Each command is stuck in a system call that no context ends. The test waits for events and not
// for a time, so a command that shows nothing, or does not stop, hangs it.
func TestEveryCommandShowsProgressAndObeysAnInterrupt(t *testing.T) {
	for _, args := range stalledUses {
		t.Run(args[0], func(t *testing.T) {
			t.Parallel()
			emulator, program := openTerminal(t)
			cmd := exec.CommandContext(t.Context(), "nerode", args...)
			cmd.Dir = t.TempDir()
			cmd.Stderr = program
			if err := unix.Mkfifo(filepath.Join(cmd.Dir, "pipe"), 0o666); err != nil {
				t.Fatal(err)
			}
			err := cmd.Start()
			program.Close()
			if err != nil {
				t.Fatal(err)
			}

			output := bufio.NewReader(emulator)
			before, err := output.ReadString(']')
			if err != nil || !strings.HasPrefix(before, eraseLine+"[") {
				t.Fatalf("got %q, want a line of progress: %v", before, err)
			}
			if err := cmd.Process.Signal(os.Interrupt); err != nil {
				t.Fatal(err)
			}
			after, _ := io.ReadAll(output) // which fails once the command has closed the terminal
			_, left, _ := strings.CutLast(string(after), eraseLine)
			err = cmd.Wait()
			if cmd.ProcessState.ExitCode() != exitShortfall || left != "nerode: interrupted\r\n" {
				t.Errorf("it ended with %v, and left %q on the screen", err, left)
			}
		})
	}
}
