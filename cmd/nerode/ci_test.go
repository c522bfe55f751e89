package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// TestRecipes runs the workflows of docs/ci.md through the life of a fault.
func TestRecipes(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the command and a module")
	}
	if runtime.GOOS == "windows" {
		t.Skip("the recipes are for a Unix runner")
	}
	var jobs []ciJob
	for _, block := range fencedBlock.FindAllStringSubmatch(read(t, "../../docs/ci.md"), -1) {
		if block[1] == "yaml" {
			jobs = append(jobs, parseJob(t, block[2]))
		}
	}
	if len(jobs) != 2 {
		t.Fatalf("the page has %d recipes, want one for Go and one for other languages", len(jobs))
	}
	t.Run("Go", func(t *testing.T) {
		t.Parallel()
		r := newRunner(t, jobs[0])
		r.writeModule()
		r.followAFault("learn_test.go", goLearner, `candidates["right"]`, `candidates["wrong"]`)
	})
	t.Run("Python", func(t *testing.T) {
		t.Parallel()
		if _, err := exec.LookPath("python3"); err != nil {
			t.Skip(err)
		}
		r := newRunner(t, jobs[1])
		source := read(t, "../../testdata/examples/learner.py")
		r.followAFault("learner.py", source, "if known[prefix]]", "if True]")
		if _, err := os.Stat(filepath.Join(r.bin, "nerode")); err != nil {
			t.Errorf("the recipe did not install the command: %v", err)
		}
		for _, name := range []string{"junit-check.xml", "junit-replay.xml"} {
			if !slices.Contains(r.artifact, filepath.Join(r.project.dir, name)) {
				t.Errorf("the artifact lacks %s: %v", name, r.artifact)
			}
		}
	})
}

// followAFault runs the job on a right learner, and on one with a piece of its source replaced.
func (r *ciRunner) followAFault(file, source, right, wrong string) {
	t := r.project.t
	r.project.write(file, source)
	if log, green := r.run(); !green {
		t.Fatalf("a right learner with no fixture is red:\n%s", log)
	}

	r.project.write(file, strings.Replace(source, right, wrong, 1))
	log, green := r.run()
	failures := filepath.Join(r.project.dir, "nerode-failures")
	if green || !slices.Contains(r.artifact, failures) || !strings.Contains(log, "seed "+ciSeed) {
		t.Fatalf("a faulty learner must be red, with its seed and a folder in %v:\n%s", r.artifact, log)
	}
	cases := r.glob(filepath.Join(failures, "*", "case.json"))
	if len(cases) == 0 {
		t.Fatalf("%s holds no case", failures)
	}

	r.require(os.Mkdir(filepath.Join(r.project.dir, "testdata"), 0o777))
	r.project.write("testdata/kept.json", read(t, cases[0]))
	log, green = r.run()
	if green || !keptFails.MatchString(log) {
		t.Fatalf("the fixture does not fail:\n%s", log)
	}

	r.project.write(file, source)
	log, green = r.run()
	if !green || !strings.Contains(log, "testdata/kept.json") {
		t.Fatalf("after the mend, the fixture must be replayed and pass:\n%s", log)
	}
}

var keptFails = regexp.MustCompile(`FAIL.*testdata/kept\.json`)

const goLearner = `package mine

import (
	"context"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/props"
)

var candidates = map[string]learners.Learner{"right": lstar.Learn, "wrong": acceptAll}

func acceptAll(_ context.Context, t learners.Teacher) (automata.Automaton, error) {
	alphabet := t.Problem().Alphabet
	table := automata.Table{Alphabet: alphabet, States: 1, Next: make([]int, alphabet.Len())}
	return automata.NewDFA(table, []bool{true})
}

func TestLearn(t *testing.T) {
	props.Test(t, props.Learner("mine", candidates["right"], automata.DFA), props.Options{Cases: 10})
}
`

// A ciJob is as much of a job of GitHub Actions as the recipes use.
type ciJob struct {
	Strategy struct {
		FailFast *bool `yaml:"fail-fast"`
	}
	Env      map[string]string
	Defaults struct {
		Run struct {
			Shell  string
			Folder string `yaml:"working-directory"`
		}
	}
	Steps []ciStep
}

type ciStep struct {
	If, Run, Uses string
	With          map[string]string
}

// ciSeed is the recipes' seed for shard 3 of run 7.
const ciSeed = "703"

// parseJob also fills in the expressions, and trades the time budget for a few cases.
func parseJob(t *testing.T, text string) ciJob {
	text = strings.NewReplacer(
		"${{ github.run_number }}", "7",
		"${{ matrix.shard }}", "3",
		"--time 2m", "--cases 10",
	).Replace(text)
	var workflow struct{ Jobs struct{ Check ciJob } }
	if err := yaml.Unmarshal([]byte(text), &workflow); err != nil {
		t.Fatal(err)
	}
	job := workflow.Jobs.Check
	if failFast := job.Strategy.FailFast; failFast == nil || *failFast {
		t.Error("a shard that fails would cancel the others")
	}
	return job
}

// A ciRunner plays GitHub's runner. Of the actions, it imitates those that move files.
type ciRunner struct {
	job       ciJob
	workspace string
	bin       string // where "go install" puts a program
	project   reader
	artifact  []string // the paths that the last run uploaded
}

func newRunner(t *testing.T, job ciJob) *ciRunner {
	checkout, err := filepath.Abs("../..")
	r := &ciRunner{job: job, workspace: t.TempDir(), bin: t.TempDir()}
	r.project = reader{t: t, dir: filepath.Join(r.workspace, job.Defaults.Run.Folder), checkout: checkout}
	r.require(err)
	for _, step := range job.Steps {
		path := filepath.Join(r.workspace, step.With["path"])
		switch {
		case !strings.HasPrefix(step.Uses, "actions/checkout@"):
		case step.With["repository"] == "":
			r.require(os.Mkdir(path, 0o777))
		default:
			r.require(os.Symlink(checkout, path))
		}
	}
	return r
}

// writeModule makes the project a module that finds Nerode where the README says.
func (r *ciRunner) writeModule() {
	// With the link resolved, the build cache already has Nerode's packages.
	nerode, err := filepath.EvalSymlinks(filepath.Join(r.project.dir, "../nerode"))
	r.require(err)
	r.project.write("go.sum", read(r.project.t, "../../go.sum"))
	const module = "module example.com/mine\nreplace github.com/nerode/nerode => "
	r.project.write("go.mod", module+strconv.Quote(nerode))
}

// run runs the job's steps, without what an earlier run left for the artifact.
func (r *ciRunner) run() (log string, green bool) {
	for _, path := range r.artifact {
		r.require(os.RemoveAll(path))
	}
	r.artifact = nil
	green = true
	for _, step := range r.job.Steps {
		runsAfterFailure := step.If == "always()" || step.If == "${{ !cancelled() }}"
		switch {
		case !green && !runsAfterFailure:
		case strings.HasPrefix(step.Uses, "actions/upload-artifact@"):
			r.upload(step.With["path"])
		case strings.HasPrefix(step.Run, "go run github.com/"): // it needs the network
		case step.Run != "":
			output, err := r.command(step.Run).CombinedOutput()
			log += "$ " + step.Run + "\n" + string(output)
			green = green && err == nil
		}
	}
	return log, green
}

func (r *ciRunner) command(script string) *exec.Cmd {
	args := []string{"-e", "-c", script}
	if r.job.Defaults.Run.Shell == "bash" { // GitHub sets pipefail only if the shell is named
		args = append([]string{"-o", "pipefail"}, args...)
	}
	cmd := exec.CommandContext(r.project.t.Context(), "bash", args...)
	cmd.Dir = r.project.dir
	cmd.Env = r.project.environment(cmd.Environ())
	// The checkout may be a copy that git refuses to read, and nothing here needs its version.
	// Nor does it need vet or debugging tables, which take much of a build's time.
	cmd.Env = append(cmd.Env, "GOFLAGS=-mod=mod -buildvcs=false -vet=off -ldflags=-w")
	cmd.Env = append(cmd.Env, "GOBIN="+r.bin, "PATH="+r.bin+":"+withPython(os.Getenv("PATH")))
	for name, value := range r.job.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

func (r *ciRunner) upload(patterns string) {
	for pattern := range strings.FieldsSeq(patterns) {
		pattern = strings.ReplaceAll(pattern, "**/", "") // the project has one package, at its top
		r.artifact = append(r.artifact, r.glob(filepath.Join(r.workspace, pattern))...)
	}
}

func (r *ciRunner) glob(pattern string) []string {
	paths, err := filepath.Glob(pattern)
	r.require(err)
	return paths
}

func (r *ciRunner) require(err error) {
	r.project.t.Helper()
	if err != nil {
		r.project.t.Fatal(err)
	}
}
