package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

// learning holds the flags of learn.
type learning struct {
	cmd     *cobra.Command
	in      *input
	out     *output
	seed    func() uint64
	asJSON  *bool
	learner string
	timeout time.Duration

	reportPath string
	reporting  context.Context // see [learning.reportContext]

	field    fieldValue
	toDFA    bool
	budget   learners.Budget
	examples learners.Examples

	oracle statistical.Settings
	sieve  statistical.Sieve

	samples string
	effort  float64

	box    *blackBox
	hidden bool
	log    string
	steps  bool
}

func learnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn {TARGET | --regex PATTERN | --samples FILE | --exec COMMAND}",
		Short: "Learn an automaton from a simulated teacher, from samples or from a black box",
		Long: `Learn an automaton, print the figures of the run, and with -o write the result.

` + learnerTable() + `

The default is the first of these that suits, but kv for a Mealy machine in a file,
lsharp for a black box, and sieve for a machine with a tolerance. The content of a
file of samples says what it holds, and --kind settles what is ambiguous.

Given a target file, it says whether the result is correct. A run that stops
short, or whose result is wrong, incomplete or uncertified, writes what it has
and exits with 1.`,
		Example: `  nerode learn target.dot -o learned.dot
  nerode learn target.dot --learner hankel --field Q
  nerode learn target.dot --learner hankel-textbook --report working.html
  nerode learn --exec './scorer' --kind multiplicity --field R --alphabet a,b --tolerance 1e-6
  nerode learn target.json --tolerance 1e-4 --noise extreme
  nerode learn --samples labelled.csv -o learned.dot
  nerode learn --samples pairs.csv -o component.dot
  nerode learn --exec './server' --kind mealy --alphabet open,read,close --log queries.jsonl`,
		Args: cobra.MaximumNArgs(1),
	}
	l := &learning{
		cmd:    cmd,
		in:     inputFlags(cmd),
		out:    outputFlags(cmd),
		seed:   seedFlag(cmd),
		asJSON: jsonFlag(cmd),
		field:  fieldValue{Field: field.GF2()},
	}
	l.addFlags()
	cmd.RunE = func(_ *cobra.Command, args []string) error { return l.run(l.in.operands(args)) }
	return cmd
}

// addFlags adds the flags that are learn's own, in the order of its help.
func (l *learning) addFlags() {
	flags := l.cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&l.learner, "learner", "", "`name` of the learner: "+allLearners())
	flags.StringVar(&l.reportPath, "report", "", "show the run's working in this HTML `file`")
	flags.DurationVar(&l.timeout, "timeout", 0, "stop after this time")
	flags.IntVar(&l.budget.Queries, "max-queries", 0, "stop after this many membership queries")
	flags.IntVar(&l.budget.Rounds, "max-rounds", 0, "stop after this many equivalence queries")
	flags.Var(&l.field, "field",
		"the field of a black box's weights, or in which a Hankel learner learns a DFA: GF(p), Q, or R for floats")
	flags.BoolVar(&l.toDFA, "as-dfa", false,
		"turn a learned multiplicity automaton into its minimal DFA, of at most a million states")

	flags.TextVar(&l.examples.Style, "counterexamples", learners.Shortest,
		"simulated teacher: the `style`, shortest, random, long, padded or late")
	flags.IntVar(&l.examples.Length, "counterexample-length", 30,
		"simulated teacher: the length that the other styles aim for")

	flags.Float64Var(&l.oracle.Tolerance, "tolerance", 0,
		"oracle: the most by which an answer is off (default: the paper's); over R: the relative error allowed (1e-9)")
	flags.TextVar(&l.oracle.Noise, "noise", statistical.Uniform,
		"oracle: the `kind` of noise, uniform, extreme or exact")
	flags.IntVar(&l.oracle.Length, "word-length", 0,
		"oracle: uniform symbols before each suffix (default: the limit)")
	flags.IntVar(&l.sieve.MaxSuffix, "max-suffix", 0,
		"sieve: the longest suffix to ask (default: 4(⌈log n⌉ + 1))")

	flags.StringVar(&l.samples, "samples", "",
		"learn from the words in this `file`, with their labels, outputs or states")
	flags.Float64Var(&l.effort, "effort", 1, "edsm: the work of its search, as a `multiple` of the default; 0 for none")
	flags.Lookup("seed").Usage = "seed of all random choices (default: 0 with --samples, else chosen and printed)"
	flags.Lookup("separator").Usage = "`text` between the symbols of a DOT edge or of a sample's word, or none"

	flags.BoolVar(&l.hidden, "black-box", false, "learn the target file as a black box, with tests and no teacher")
	l.box = blackBoxFlags(l.cmd, "learn the black box that this shell `command` starts")
	flags.Lookup("alphabet").Usage = "the `symbols` of a black box or of --regex, as a line of CSV"
	l.in.boxTakesAlphabet = true
	flags.BoolVar(&l.steps, "steps", false, "black box: it is a Mealy machine that also takes step messages")
	flags.StringVar(&l.log, "log", "", "black box: keep its answers in this `file`, and resume from it")
	_ = l.cmd.RegisterFlagCompletionFunc("learner", l.completeLearner)
}

func (l *learning) run(args []string) error {
	hasTarget := len(args) > 0
	path := ""
	if hasTarget {
		path = args[0]
	}
	l.learner = strings.ToLower(l.learner)
	if err := cmp.Or(l.checkUsage(hasTarget), l.checkFiles(path)); err != nil {
		return err
	}
	target, err := l.readTarget(args)
	if err != nil {
		return err
	}
	target, err = l.settleReal(target)
	if err != nil {
		return err
	}
	if l.learner == "" && l.impliesOracle(target) {
		l.learner = defaultLearner(statisticalQueries, automata.Semiautomaton)
	}
	if err := l.checkFlags(hasTarget); err != nil {
		return err
	}
	r, err := l.learn(path, target)
	if r == nil {
		return err
	}
	// An error that comes after the learning, as in closing the log, does not lose the result.
	err = errors.Join(err, l.conclude(r, l.source(path)))
	complaint := r.complaint()
	if err == nil && complaint != nil {
		return shortfall{complaint}
	}
	return errors.Join(err, complaint)
}

// readTarget returns nil if there is no argument to name one.
func (l *learning) readTarget(args []string) (automata.Automaton, error) {
	if len(args) == 0 {
		return nil, nil
	}
	l.in.needsOnlyTransitions = l.isStatistical() || l.learner == "" && l.impliesOracle(nil)
	return l.in.read(args[0])
}

// impliesOracle reports whether the flags or the target, which may be nil, call for a
// statistical learner.
func (l *learning) impliesOracle(target automata.Automaton) bool {
	if target != nil && target.Kind() == automata.Semiautomaton {
		return true
	}
	return !l.field.isReal && slices.ContainsFunc(oracleFlags, l.cmd.Flags().Changed)
}

// chosen returns the learner, or the zero entry while that is not settled.
func (l *learning) chosen() learnerEntry { return learnerNamed(l.learner) }

func (l *learning) isStatistical() bool { return l.chosen().from == statisticalQueries }

// learn runs the learner within the time of --timeout.
func (l *learning) learn(path string, target automata.Automaton) (*learned, error) {
	ctx := l.cmd.Context()
	if l.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, l.timeout)
		defer cancel()
	}
	switch {
	case l.samples != "":
		return l.fromSampleFile(ctx)
	case l.box.command != "":
		return l.fromProcess(ctx)
	case l.hidden:
		return l.fromHiddenTarget(ctx, target)
	case l.isStatistical():
		m, err := asMachine(path, target)
		if err != nil {
			return nil, err
		}
		return l.fromOracle(ctx, m)
	}
	return l.fromTeacher(ctx, target)
}

// startLearner is called as the learner starts, and returns the time. From then on an interrupt
// waits for the learner's last hypothesis, if it makes any.
func (l *learning) startLearner(ctx context.Context) time.Time {
	if !l.chosen().onlyFinalResult {
		supervisor.FinishTidily(ctx)
	}
	return time.Now()
}

// conclude writes the result, the figures and the report. A failure to write one does not
// lose the others.
func (l *learning) conclude(r *learned, source string) error {
	supervisor.FinishTidily(l.cmd.Context())
	r.Learner = l.learner
	r.Finished = r.stop == nil
	if l.field.isReal {
		r.Tolerance = new(l.realTolerance())
		r.CorrectMeans = correctWithin(r.Correct, *r.Tolerance)
		r.stop = withToleranceHint(r.stop)
	}
	switch {
	case errors.Is(r.stop, context.Canceled):
		r.stop = errors.New("interrupted")
	case errors.Is(r.stop, context.DeadlineExceeded):
		r.stop = fmt.Errorf("the time of %s is spent", l.timeout)
	}
	if r.result != nil {
		r.States = r.result.Size()
	}

	surviveClosedPipes()
	unwritten := l.writeResult(r.result)
	figures := *r
	if !*l.asJSON {
		figures = r.abridged()
	}
	unprinted := printFigures(l.cmd.OutOrStdout(), figures, *l.asJSON)
	if errors.Is(unprinted, syscall.EPIPE) { // the reader, such as head, has seen enough
		unprinted = nil
	}
	unreported := l.writeReport(r, source)
	return errors.Join(unwritten, unprinted, unreported)
}
