package formats

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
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
	s, err := d.sketch(labels)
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
	whole := &sketch{
		kind:      s.kind,
		names:     s.names,
		offsets:   s.offsets,
		outputs:   s.outputs,
		starts:    s.starts,
		accepting: s.accepting,
	}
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
			const format = "the label %.40q is a range that starts at the character 0, which cannot be a symbol"
			return nil, problemAt(e.Offset, format, written)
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

func (d *drawing) sketch(labels []string) (*sketch, error) {
	s := &sketch{}
	divider := d.outputDivider()
	for _, n := range d.states {
		s.names = append(s.names, strings.Clone(n.ID))
		if d.Kind == automata.Moore {
			s.outputs = append(s.outputs, stateOutput(n, divider))
		}
	}
	if err := d.addMoves(s, labels, d.Separator); err != nil {
		return nil, err
	}
	starts, accepting, err := d.startsAndAccepting()
	if err != nil {
		return nil, err
	}
	d.complete(s, starts, accepting)
	return s, nil
}

// addMoves gives a sketch the moves that the labels stand for.
func (d *drawing) addMoves(s *sketch, labels []string, separator string) error {
	entries, err := d.entries(labels, separator)
	if err != nil {
		return err
	}
	l := d.lexicon(entries, separator)
	count, err := l.readAll(entries)
	if err != nil {
		return err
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
