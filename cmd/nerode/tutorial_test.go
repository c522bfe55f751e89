package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// TestTutorial follows docs/tutorial.md in a module of its own, block by block:
//
//   - A go block is a file, which its first line names.
//   - A diff block is an edit of learn.go.
//   - A console block has commands, each after "$ " and followed by how its output begins.
//     There "..." stands for any lines, or for the rest of a line. A command must fail if
//     and only if the last line shown is FAIL.
func TestTutorial(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a module several times")
	}
	if runtime.GOOS == "windows" {
		t.Skip("the page's commands are for a Unix shell")
	}
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	r := reader{t: t, dir: t.TempDir(), checkout: checkout}
	r.write("go.sum", read(t, "../../go.sum"))
	blocks := fencedBlock.FindAllStringSubmatch(read(t, "../../docs/tutorial.md"), -1)
	for _, block := range blocks {
		language, text := block[1], block[2]
		switch language {
		case "go":
			heading, _, _ := strings.Cut(text, "\n")
			r.write(strings.TrimPrefix(heading, "// "), text)
		case "diff":
			r.edit("learn.go", text)
		case "console":
			for _, step := range prompt.Split(text, -1)[1:] {
				command, shown, _ := strings.Cut(step, "\n")
				r.run(command, shown)
			}
		default:
			t.Fatalf("nothing checks this block:\n%s", block[0])
		}
	}
	// This also fails if no block was found.
	r.run("go vet && gofmt -l . | wc -l | tr -d ' '", "0\n")
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	prompt      = regexp.MustCompile(`(?m)^\$ `)
	// incidental matches the parts of an output that may differ from the page: a time,
	// and the number of a line in props/test.go.
	incidental = regexp.MustCompile(`\([\d.]+[µm]?s\)|\btest\.go:\d+`)
)

// A reader does what the tutorial says, in the folder dir.
type reader struct {
	t             *testing.T
	dir, checkout string
}

func (r reader) write(name, text string) {
	r.t.Helper()
	if err := os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o666); err != nil {
		r.t.Fatal(err)
	}
}

// edit applies a diff whose old lines stand in just one place in the file.
func (r reader) edit(name, diff string) {
	r.t.Helper()
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	text := read(r.t, filepath.Join(r.dir, name))
	if n := strings.Count(text, before); n != 1 {
		r.t.Fatalf("this edit fits %d places in %s:\n%s", n, name, diff)
	}
	r.write(name, strings.Replace(text, before, after, 1))
}

// run runs a command, and requires the output and the outcome that the page shows.
func (r reader) run(command, shown string) {
	r.t.Helper()
	if command == "go mod tidy" {
		return // it needs the network for our dependencies' tests, and -mod=mod does the rest
	}
	r.t.Log("$", command)
	script := strings.ReplaceAll(command, "../nerode", `"$CHECKOUT"`)
	if strings.Contains(script, " -fuzz ") {
		script += " -test.fuzzcachedir corpus" // or the corpus would grow in the build cache
	}
	cmd := exec.CommandContext(r.t.Context(), "sh", "-c", script)
	cmd.Dir = r.dir
	cmd.Env = r.environment(cmd.Environ())
	output, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		r.t.Fatal(err)
	}
	shouldFail := strings.HasSuffix(shown, "\nFAIL\n")
	if (err != nil) != shouldFail || !beginsAsShown(string(output), shown) {
		r.t.Fatalf("$ %s\nended with %v, and printed:\n%s\nThe page shows:\n%s",
			command, cmd.ProcessState, output, shown)
	}
}

// environment keeps the go command offline, and drops the settings that change the cases.
func (r reader) environment(inherited []string) (env []string) {
	for _, setting := range inherited {
		if !strings.HasPrefix(setting, "RAPID_") && !strings.HasPrefix(setting, "NERODE_") {
			env = append(env, setting)
		}
	}
	return append(env, "GOFLAGS=-mod=mod", "GOPROXY=off", "GOWORK=off", "CHECKOUT="+r.checkout)
}

// beginsAsShown passes over the go command's own notes, such as those on finding modules.
func beginsAsShown(output, shown string) bool {
	pattern := `\A(go: .*\n)*`
	for line := range strings.Lines(incidental.ReplaceAllString(shown, "")) {
		start, isCut := strings.CutSuffix(line, "...\n")
		switch {
		case !isCut:
			pattern += regexp.QuoteMeta(line)
		case start == "":
			pattern += `(.*\n)*`
		default:
			pattern += regexp.QuoteMeta(start) + `.*\n`
		}
	}
	return regexp.MustCompile(pattern).MatchString(incidental.ReplaceAllString(output, ""))
}
