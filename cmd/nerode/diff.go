package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
)

// comparing holds the flags of diff.
type comparing struct {
	cmd    *cobra.Command
	in     *input
	out    *output
	asJSON *bool
	seed   func() uint64

	box       *blackBox
	field     fieldValue
	tolerance float64
}

// A difference is the result of diff on two automata.
type difference struct {
	Equivalent bool       `json:"equivalent"`
	Witness    []string   `json:"witness,omitzero"`
	A          shownValue `json:"a,omitempty"`
	B          shownValue `json:"b,omitempty"`
	OnlyInA    []string   `json:"only_in_a,omitempty"`
	OnlyInB    []string   `json:"only_in_b,omitempty"`
	*closeness
}

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff {A B | MODEL --exec COMMAND}",
		Short: "Say whether two automata are equivalent, or show a shortest difference",
		Long: `Say whether two automata are equivalent, or show a shortest word that tells them
apart. The exit status is 0 if they are equivalent and 1 if they differ.

Symbols are matched by name. A symbol that only one has is a missing transition in
the other. There a DFA rejects, a weight is 0, and an output is undefined, which
differs from every output. A DFA can be compared with a multiplicity automaton,
and a Moore machine with a Mealy machine, from the first symbol on.

Over R two weights differ if they are further apart than --tolerance, relative to
the size of the weights. The words compared are those of a joint basis. Beside a
real automaton, or with --tolerance, a DFA or an automaton over Q is rounded to R.

Semiautomata have no outputs, so they are compared by the names of their states.
Beside a semiautomaton, a machine stands for the closed component that its start
reaches. An unresolved transition is a difference.

A pattern can stand for either file. Its symbols are the other's, over which . and
[^a] range, and any more that it needs. --alphabet fixes them instead.

With --exec it tests a running system against a model. The exit status is 0 with
the guarantee that the tests give, 1 with a word on which the two differ, and 2 if
the tests could not be finished.`,
		Example: `  nerode diff expected.dot learned.json
  nerode diff old.dot new.dot -o witness.svg
  nerode diff learned.dot --regex '(ab)*c'
  nerode diff target.dot component.dot
  nerode diff exact.json learned.json --tolerance 1e-6
  nerode diff server.dot --exec './adapter'`,
		Args: cobra.RangeArgs(1, 2),
	}
	c := &comparing{cmd: cmd, in: inputFlags(cmd), out: outputFlags(cmd), asJSON: jsonFlag(cmd), seed: seedFlag(cmd)}
	c.box = blackBoxFlags(cmd, "test the black box that this shell `command` starts")
	flags := cmd.Flags()
	flags.Lookup("output").Usage = "draw A, with the difference in red, to this `file`"
	flags.Var(&c.field, "field", "black box: take its weights into this field, which must be the model's or R")
	flags.Float64Var(&c.tolerance, "tolerance", automata.DefaultTolerance, "over R: the relative difference to allow")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return c.run(c.in.operands(args)) }
	return cmd
}

func (c *comparing) run(paths []string) error {
	isTest := c.box.command != ""
	if isTest != (len(paths) == 1) {
		return errors.New("give two files, or one file and --exec COMMAND")
	}
	boxOnly := slices.Concat(testingFlags, processFlags, []string{"seed", "field"})
	if err := cmp.Or(onlyWith(c.cmd, isTest, "to --exec", boxOnly...), c.box.check()); err != nil {
		return err
	}
	if isTest {
		return c.diffSystem(paths[0])
	}
	a, b, err := c.in.readPair(paths[0], paths[1])
	if err == nil && c.cmd.Flags().Changed("tolerance") {
		a, b, err = roundPair(a, b)
	}
	if err != nil {
		return err
	}
	if a.Kind() == automata.Semiautomaton || b.Kind() == automata.Semiautomaton {
		return c.diffTables(paths, a, b)
	}
	return c.diffValues(paths, a, b)
}

// diffValues compares two automata by the values that they give to words.
func (c *comparing) diffValues(paths []string, a, b automata.Automaton) error {
	d := difference{OnlyInA: onlyIn(a, b), OnlyInB: onlyIn(b, a)}
	a, b, err := automata.Align(a, b)
	if err != nil {
		return err
	}
	w, differ, figures, err := distinguish(c.cmd.Context(), a, b, c.tolerance)
	if err != nil {
		return err
	}
	d.Equivalent = !differ
	d.closeness = figures
	if differ {
		d.Witness = a.Alphabet().Spell(w)
		d.A, err = showValue(a, w)
		if err != nil {
			return err
		}
		d.B, err = showValue(b, w)
		if err != nil {
			return err
		}
	}
	if *c.asJSON {
		err = printJSON(c.cmd, d)
	} else {
		err = d.print(c.cmd, paths, a, b, w)
	}
	if err != nil || !differ {
		return err
	}
	c.out.Highlight = w
	return c.drawDifference(a)
}

// drawDifference ends a comparison that found a difference. It draws A if -o asks for that.
func (c *comparing) drawDifference(a automata.Automaton) error {
	if c.out.path == "" {
		return errReported
	}
	return cmp.Or(c.out.write(a), errReported)
}

func onlyIn(a, other automata.Automaton) []string {
	return slices.DeleteFunc(a.Alphabet().Names(), func(name string) bool {
		_, shared := other.Alphabet().Symbol(name)
		return shared
	})
}

// valueOf evaluates a word that is known to be over the alphabet.
func valueOf(a automata.Automaton, w automata.Word) automata.Value {
	v, _ := a.Value(w)
	return v
}

// maxShownSteps is how much of a long witness is traced. Its end is where the two differ.
const maxShownSteps = 200

func (d difference) print(cmd *cobra.Command, paths []string, a, b automata.Automaton, w automata.Word) error {
	out := newTable(cmd.OutOrStdout())
	var within, beyond string
	if c := d.closeness; c != nil {
		within = fmt.Sprintf(" within a relative tolerance of %g\n%s", c.Tolerance, c.describe())
		beyond = fmt.Sprintf(", beyond a relative tolerance of %g\n%s", c.Tolerance, c.describe())
	}
	if d.Equivalent {
		fmt.Fprintln(out, "equivalent"+within)
	} else {
		fmt.Fprintf(out, "different on %s%s\n\n", a.Alphabet().Format(w), beyond)
		fmt.Fprintf(out, "step\tsymbol\t%s\t%s\n", paths[0], paths[1])
		first := max(0, len(w)-maxShownSteps)
		if a.Kind() == automata.Mealy {
			first = max(first, 1)
		}
		for k := first; k <= len(w); k++ {
			symbol := a.Alphabet().Format(w[max(k-1, 0):k])
			fmt.Fprintf(out, "%d\t%s\t%s\t%s\n", k, symbol, stepOf(a, w[:k]), stepOf(b, w[:k]))
		}
	}
	d.noteSymbols(cmd, paths)
	return out.Flush()
}

// noteSymbols names on standard error the symbols that only one side has.
func (d difference) noteSymbols(cmd *cobra.Command, paths []string) {
	for i, names := range [][]string{d.OnlyInA, d.OnlyInB} {
		if len(names) > 0 {
			cmd.PrintErrf("nerode: only %s has the symbols %.300s\n", paths[i], automata.MealyValue(names))
		}
	}
}

// stepOf returns the last output on a word, and the state reached.
func stepOf(a automata.Automaton, w automata.Word) string {
	m, isMachine := a.(*automata.Machine)
	if !isMachine {
		weight, err := showValue(a, w)
		if err != nil {
			return err.Error()
		}
		return weight.String()
	}
	v := valueOf(a, w)
	q := m.Reach(m.Start(), w)
	switch {
	case q == automata.None && m.Kind() == automata.DFA:
		return "reject (no transition)"
	case q == automata.None:
		return "undefined (no transition)"
	case m.Kind() == automata.Mealy:
		v = automata.MooreValue(v.Output())
	}
	return fmt.Sprintf("%s (in %s)", v, quoteName(m.Name(q)))
}
