package formats

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// conventional reads a file that declares nothing, by the habits of people and other tools.
func (d *drawing) conventional(ctx context.Context) (automata.Automaton, error) {
	labels, err := d.labels()
	if err != nil {
		return nil, err
	}
	if err := d.settleKind(labels); err != nil {
		return nil, err
	}
	s, err := d.sketch(labels, d.Separator)
	if err != nil {
		return nil, err
	}
	m, err := s.build(ctx, d.Determinize)
	if errors.As(err, new(nondeterminism)) && d.Separator == "" && d.isDeterministicWhole(labels, s) {
		return nil, fmt.Errorf("%w; if each label is one symbol, pass --separator %s", err, NoSeparator)
	}
	if err == nil && d.Kind == automata.DFA && !slices.Contains(s.accepting, true) && d.Accepting == nil {
		return m, ErrNoAccepting
	}
	return m, err
}

// isDeterministicWhole reports whether a sketch would be deterministic if no label were a list.
func (d *drawing) isDeterministicWhole(labels []string, s *sketch) bool {
	whole := &sketch{kind: s.kind, names: s.names, offsets: s.offsets, outputs: s.outputs, starts: s.starts, accepting: s.accepting}
	if d.addMoves(whole, labels, NoSeparator) != nil {
		return false
	}
	_, err := whole.machine()
	return err == nil
}

// labels returns the text on each edge. That is empty on an empty move.
func (d *drawing) labels() ([]string, error) {
	labels := make([]string, len(d.edges))
	hasWords := false
	for i, e := range d.edges {
		if written := labelAttribute(e).Value; strings.HasPrefix(written, `\u0000-`) { // as brics writes a complement
			return nil, problemAt(e.Offset, "the label %.40q is a range that starts at the character 0, which cannot be a symbol", written)
		}
		labels[i] = edgeLabel(e)
		hasWords = hasWords || isWord(labels[i]) && !epsilonPattern.MatchString(labels[i])
	}
	hasSymbols := slices.ContainsFunc(labels, func(label string) bool { return label != "" })
	for i, e := range d.edges {
		switch {
		case labels[i] != "":
		case labelAttribute(e).Value == " " && hasSymbols && (!hasWords || d.Literal || d.Epsilon != ""):
			labels[i] = " "
		case !d.Determinize || !hasSymbols:
			const format = "the edge from %q to %q has no label; if it is an empty move, --determinize reads it"
			return nil, problemAt(e.Offset, format, d.states[e.From].ID, d.states[e.To].ID)
		}
	}
	return labels, nil
}

func (d *drawing) settleKind(labels []string) (err error) {
	switch {
	case d.Kind == automata.Multiplicity:
		return errors.New("a multiplicity automaton in DOT must declare nerode_kind and nerode_field, as Nerode writes it")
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

func (d *drawing) guessKind(labels []string) (automata.Kind, error) {
	if with := slices.IndexFunc(labels, hasOutput); with >= 0 {
		without := slices.IndexFunc(labels, func(label string) bool { return !mayHaveOutput(label) })
		if without < 0 && d.ringsOnlyTheStart() {
			return automata.Mealy, nil
		}
		but := "there are accepting states"
		if without >= 0 {
			but = fmt.Sprintf("%.40q has none", labels[without])
		}
		const format = "the label %.40q seems to have an output, but %s: choose with --kind mealy, dfa or moore"
		return 0, problemAt(d.edges[with].Offset, format, labels[with], but)
	}
	showOutputs := len(d.states) > 0 && len(d.statesWhere(showsOutput)) == len(d.states)
	switch {
	case showOutputs && !d.hasToolArrow && !d.ringsOnlyTheStart():
		const format = "the label %.40q seems to have an output, but there are accepting states: choose with --kind dfa or moore"
		return 0, problemAt(d.states[0].Offset, format, strings.ReplaceAll(nodeLabel(d.states[0]), dot.Divider, "|"))
	case showOutputs:
		return automata.Moore, nil
	case d.acceptingStates() != nil || d.Accepting != nil:
		return automata.DFA, nil
	}
	for _, n := range d.states {
		label := nodeLabel(n)
		isName := label == "" || label == n.ID || finalNumber(label) != "" && finalNumber(label) == finalNumber(n.ID)
		if !isName {
			const format = "no state accepts, and the label %.40q of %q may be an output or a name: choose with --kind moore, or --accepting"
			return 0, problemAt(n.Offset, format, label, n.ID)
		}
	}
	return automata.DFA, nil
}

// ringsOnlyTheStart allows one double ring, which marks the start of a machine with outputs,
// unless an arrow disagrees.
func (d *drawing) ringsOnlyTheStart() bool {
	ringed := d.statesWhere(accepting)
	pointed := d.pointed()
	return ringed == nil || len(ringed) == 1 && (len(pointed) == 0 || pointed[0] == ringed[0])
}

func showsOutput(n dot.Node) bool { return stateOutput(n, "") != nodeLabel(n) }

func finalNumber(name string) string { return name[len(strings.TrimRight(name, "0123456789")):] }

// outputDividers may stand between a Moore state's name and its output.
var outputDividers = [...]string{dot.Divider, "|", " / ", "/"}

// cutLabel is [strings.Cut], but a bar also stands for the line between a record's fields.
func cutLabel(label, divider string) (name, output string, found bool) {
	if divider == "|" && strings.Contains(label, dot.Divider) {
		divider = dot.Divider
	}
	return strings.Cut(label, divider)
}

// outputDivider returns the divider that every node's label has, or "". Of several, it is
// the first in the labels, since an output is likelier than a name to contain another.
func (d *drawing) outputDivider() (best string) {
	bestPlaces := math.MaxInt
	for _, divider := range outputDividers {
		places := 0
		for _, n := range d.states {
			label := nodeLabel(n)
			name, _, found := cutLabel(label, divider)
			if !found || label == n.ID {
				places = math.MaxInt
				break
			}
			places += len(name)
		}
		if places < bestPlaces && len(d.states) > 0 {
			best = divider
			bestPlaces = places
		}
	}
	return best
}

// stateOutput returns what follows the divider in a node's label. Without a divider common to
// all nodes, any will do, and a label that has none is the output.
func stateOutput(n dot.Node, common string) string {
	label := nodeLabel(n)
	dividers := outputDividers[:]
	if common != "" {
		dividers = []string{common}
	}
	for _, divider := range dividers {
		name, output, found := cutLabel(label, divider)
		if !found || label == n.ID {
			continue
		}
		if divider == "|" && strings.HasPrefix(name, "{") { // a record's label in another shape
			output = strings.TrimSuffix(output, "}")
		}
		return strings.TrimSpace(strings.ReplaceAll(output, dot.Divider, "|"))
	}
	return label
}

func (d *drawing) sketch(labels []string, separator string) (*sketch, error) {
	s := &sketch{}
	divider := d.outputDivider()
	for _, n := range d.states {
		s.names = append(s.names, strings.Clone(n.ID))
		if d.Kind == automata.Moore {
			s.outputs = append(s.outputs, stateOutput(n, divider))
		}
	}
	if err := d.addMoves(s, labels, separator); err != nil {
		return nil, err
	}
	starts, accepting, err := d.startsAndAccepting()
	if err != nil {
		return nil, err
	}
	d.complete(s, starts, accepting)
	return s, nil
}

// chosenAccepting returns the accepting states that the drawing marks, or else the options.
func (d *drawing) chosenAccepting() ([]int, error) {
	marked := d.acceptingStates()
	if d.Accepting == nil {
		return marked, nil
	}
	if marked != nil || d.Kind != automata.DFA {
		d.note("--accepting is for a DFA that marks no accepting state, so it does not apply here")
		return marked, nil
	}
	return d.namedAccepting()
}

// namedAccepting returns the states that the option Accepting names.
func (d *drawing) namedAccepting() (states []int, err error) {
	index := map[string]int{}
	for q, n := range d.states {
		index[n.ID] = q
	}
	for _, id := range d.Accepting {
		id = strings.TrimSpace(id)
		q, isState := index[id]
		switch {
		case isState:
			states = append(states, q)
		case len(d.Accepting) == 1 && strings.EqualFold(id, AllStates):
			return d.statesWhere(func(dot.Node) bool { return true }), nil
		case len(d.Accepting) > 1 || !strings.EqualFold(id, NoStates):
			return nil, fmt.Errorf("the accepting state %q is not the node id of a state", id)
		}
	}
	return states, nil
}

// addMoves gives a sketch the moves that the labels stand for.
func (d *drawing) addMoves(s *sketch, labels []string, separator string) error {
	entries, err := d.entries(labels, separator)
	if err != nil {
		return err
	}
	l := d.lexicon(entries, separator)
	count := 0
	for _, e := range entries {
		m, err := l.meaning(e.input)
		if err != nil {
			return problemAt(e.edge.Offset, "%v", err)
		}
		count += max(len(m.symbols)+len(m.except), 1)
		if count > maxTableSize {
			return problemAt(e.edge.Offset, "the labels stand for more than the limit of %d transitions", maxTableSize)
		}
	}
	s.moves = make([]move, 0, count)
	var wildcards []entry
	for _, e := range entries {
		m := l.meanings[e.input]
		for _, name := range m.symbols {
			s.add(e.edge, s.symbol(name), e.output)
		}
		for _, name := range m.except {
			s.symbol(name)
		}
		if m.isEpsilon {
			s.add(e.edge, automata.None, e.output)
		}
		if m.wildcard != noWildcard {
			wildcards = append(wildcards, e)
		}
	}
	return d.addWildcards(s, l, wildcards)
}

// addWildcards expands entries over the alphabet, which the other entries have settled.
func (d *drawing) addWildcards(s *sketch, l *lexicon, wildcards []entry) error {
	if len(wildcards) == 0 {
		return nil
	}
	if err := checkTable(max(len(s.names), len(wildcards)), len(s.symbols)); err != nil {
		return err
	}
	isTaken := make([]bool, len(s.names)*len(s.symbols))
	for _, m := range s.moves {
		if m.Symbol != automata.None {
			isTaken[m.From*len(s.symbols)+m.Symbol] = true
		}
	}
	for _, e := range wildcards {
		m := l.meanings[e.input]
		before := len(s.moves)
		isExcepted := make([]bool, len(s.symbols))
		for _, name := range m.except {
			isExcepted[s.symbol(name)] = true
		}
		for symbol := range s.symbols {
			isLeft := m.wildcard == allSymbols || !isTaken[e.edge.From*len(s.symbols)+symbol]
			if isLeft && !isExcepted[symbol] {
				s.add(e.edge, symbol, e.output)
			}
		}
		if len(s.moves) == before && e.input != d.Wildcard {
			const format = "the label %.40q is a wildcard for symbols that the drawing never names: --literal makes it a symbol, " +
				"and --wildcard reads it over the symbols that are named"
			return problemAt(e.edge.Offset, format, e.input)
		}
	}
	d.note(fmt.Sprintf("the wildcard %.40q stands only for symbols that the drawing names", wildcards[0].input))
	return nil
}
