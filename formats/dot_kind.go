package formats

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

func (d *drawing) settleKind(labels []string) (err error) {
	switch {
	case d.Kind == automata.Multiplicity:
		return errors.New("a multiplicity automaton in DOT must declare nerode_kind and nerode_field, " +
			"as Nerode writes it")
	case d.Kind != 0:
		return nil
	}
	if err := d.refuseForeign(labels); err != nil {
		return err
	}
	d.Kind, err = d.guessKind(labels)
	return err
}

func mayHaveOutput(label string) bool {
	return label != "/" && !isCharacterRange(label) && strings.ContainsAny(label, "/"+dot.Divider)
}

// hasOutput leaves out a slash that is quoted, in a class, or one symbol of a list.
func hasOutput(label string) bool {
	return mayHaveOutput(label) && slices.ContainsFunc(splitSymbols(label, ""), func(part string) bool {
		isInClass := part != "" && part[0] == '[' && unbracketed(part) != part && !strings.Contains(part, " ")
		return mayHaveOutput(unquoted(part)) && !isInClass
	})
}

// guessKind finds the kind from where the outputs are: on the edges, on the states or nowhere.
func (d *drawing) guessKind(labels []string) (automata.Kind, error) {
	if withOutput := slices.IndexFunc(labels, hasOutput); withOutput >= 0 {
		return automata.Mealy, d.checkMealy(labels, withOutput)
	}
	if len(d.states) > 0 && len(d.statesWhere(showsOutput)) == len(d.states) {
		return automata.Moore, d.checkMoore()
	}
	return automata.DFA, d.checkDFA()
}

// checkMealy doubts a Mealy machine that has an edge without an output, or accepting states.
func (d *drawing) checkMealy(labels []string, withOutput int) error {
	without := slices.IndexFunc(labels, func(label string) bool { return !mayHaveOutput(label) })
	if without < 0 && d.ringsOnlyTheStart() {
		return nil
	}
	objection := "there are accepting states"
	if without >= 0 {
		objection = fmt.Sprintf("%.40q has none", labels[without])
	}
	const format = "the label %.40q seems to have an output, but %s: choose with --kind mealy, dfa or moore"
	return problemAt(d.edges[withOutput].Offset, format, labels[withOutput], objection)
}

// checkMoore doubts a Moore machine that has accepting states, unless a learning tool drew it.
func (d *drawing) checkMoore() error {
	if d.hasToolArrow || d.ringsOnlyTheStart() {
		return nil
	}
	const format = "the label %.40q seems to have an output, but there are accepting states: " +
		"choose with --kind dfa or moore"
	first := d.states[0]
	return problemAt(first.Offset, format, strings.ReplaceAll(nodeLabel(first), dot.Divider, "|"))
}

// checkDFA doubts a DFA in which no state accepts, if a state's label may be its output.
func (d *drawing) checkDFA() error {
	if d.acceptingStates() != nil || d.Accepting != nil {
		return nil
	}
	for _, n := range d.states {
		label := nodeLabel(n)
		hasSameNumber := finalNumber(label) != "" && finalNumber(label) == finalNumber(n.ID)
		if label != "" && label != n.ID && !hasSameNumber {
			const format = "no state accepts, and the label %.40q of %q may be an output or a name: " +
				"choose with --kind moore, or --accepting"
			return problemAt(n.Offset, format, label, n.ID)
		}
	}
	return nil
}

// ringsOnlyTheStart allows one double ring, which marks the start of a machine with outputs,
// unless an arrow disagrees.
func (d *drawing) ringsOnlyTheStart() bool {
	ringed := d.statesWhere(accepting)
	pointed := d.pointed()
	return ringed == nil || len(ringed) == 1 && (len(pointed) == 0 || pointed[0] == ringed[0])
}

func finalNumber(name string) string { return name[len(strings.TrimRight(name, decimalDigits)):] }
