package formats

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// conventional reads a file that declares nothing, by the habits of other tools.
func (d *drawing) conventional(ctx context.Context) (*automata.Machine, error) {
	labels := make([]string, len(d.edges))
	for i, e := range d.edges {
		if labels[i] = edgeLabel(e); labels[i] == "" {
			return nil, problemAt(e.Offset, "the edge from %q to %q has no label", d.states[e.From].ID, d.states[e.To].ID)
		}
	}
	var err error
	switch d.Kind {
	case 0:
		if err = d.refuseForeign(labels); err == nil {
			d.Kind, err = d.guessKind(labels)
		}
	case automata.Multiplicity:
		err = errors.New("a multiplicity automaton in DOT must declare nerode_kind and nerode_field, as Nerode writes it")
	}
	if err != nil {
		return nil, err
	}
	starts := []int{automata.None}
	if d.Kind != automata.Semiautomaton {
		if starts, err = d.starts(); err != nil {
			return nil, err
		}
	}
	s, err := d.sketch(labels, d.Separator)
	if err != nil {
		return nil, err
	}
	m, err := d.machine(s, starts)
	if !errors.As(err, new(nondeterminism)) {
		return m, err
	}
	if d.Determinize && d.Kind == automata.DFA {
		return d.determinize(ctx, s, starts)
	}
	if whole, _ := d.sketch(labels, NoSeparator); d.Separator == "" && whole != nil {
		if _, unsplit := d.machine(whole, starts); unsplit == nil {
			err = fmt.Errorf("%w; if its commas are part of symbols, pass --separator %s", err, NoSeparator)
		}
	}
	return nil, err
}

func (d *drawing) guessKind(labels []string) (automata.Kind, error) {
	accepting := d.statesWhere(accepting)
	hasOutput := func(label string) bool { return label != "/" && strings.ContainsAny(label, "/"+dot.Divider) }
	with, without := slices.IndexFunc(labels, hasOutput), slices.IndexFunc(labels, func(label string) bool { return !hasOutput(label) })
	if with >= 0 {
		// One double ring marks a Mealy machine's start, unless an arrow disagrees.
		pointed := d.pointed()
		if without < 0 && (accepting == nil || len(accepting) == 1 && (len(pointed) == 0 || pointed[0] == accepting[0])) {
			return automata.Mealy, nil
		}
		but := "there are accepting states"
		if without >= 0 {
			but = fmt.Sprintf("%.40q has none", labels[without])
		}
		return 0, problemAt(d.edges[with].Offset, "the label %.40q seems to have an output, but %s: choose with --kind mealy, dfa or moore", labels[with], but)
	}
	split := d.statesWhere(func(n dot.Node) bool { _, ok := stateOutput(n); return ok })
	switch {
	case len(split) == len(d.states) && len(split) > 0:
		return automata.Moore, nil
	case accepting != nil:
		return automata.DFA, nil
	}
	const digits = "0123456789"
	numbered := func(name string) string { return name[len(strings.TrimRight(name, digits)):] }
	for _, n := range d.states {
		if label := nodeLabel(n); label != "" && label != n.ID && (numbered(label) == "" || numbered(label) != numbered(n.ID)) {
			return 0, problemAt(n.Offset, "no state accepts, and the label %.40q of %q may be an output or a name: choose with --kind moore or dfa", label, n.ID)
		}
	}
	return automata.DFA, nil
}

// stateOutput finds the output in "name|out" or "name / out", or else returns the
// whole label.
func stateOutput(n dot.Node) (output string, found bool) {
	label := nodeLabel(n)
	if label == n.ID {
		return label, false
	}
	for _, divider := range [...]string{dot.Divider, "|", " / ", "/"} {
		if name, output, found := strings.Cut(label, divider); found {
			if divider == "|" && strings.HasPrefix(name, "{") { // a record's label in another shape
				output = strings.TrimSuffix(output, "}")
			}
			return strings.TrimSpace(strings.ReplaceAll(output, dot.Divider, "|")), true
		}
	}
	return label, false
}

var epsilons = []string{"ε", "ɛ", "ϵ", "λ", "eps", "epsilon", "<eps>"}

func (d *drawing) sketch(labels []string, separator string) (*sketch, error) {
	s := &sketch{moves: make([]move, 0, len(labels))}
	for _, n := range d.states {
		if s.names = append(s.names, strings.Clone(n.ID)); d.Kind == automata.Moore {
			output, _ := stateOutput(n)
			s.outputs = append(s.outputs, output)
		}
	}
	// LearnLib's "in / out" allows a slash in the input. AALpy's "in/out" doesn't.
	slash := " / "
	if slices.ContainsFunc(labels, func(label string) bool { return !strings.Contains(label+" ", slash) }) {
		slash = "/"
	}
	for i, e := range d.edges {
		pairs := []string{labels[i]}
		if d.Kind == automata.Mealy {
			pairs = splitPairs(labels[i], separator)
		}
		for _, pair := range pairs {
			inputs, output, ok := strings.ReplaceAll(pair, dot.Divider, "\n"), "", true
			if d.Kind == automata.Mealy {
				if inputs, output, ok = cutOutput(pair, slash, separator); !ok {
					return nil, problemAt(e.Offset, "the label %.40q has no output, which a Mealy machine writes as input/output", labels[i])
				}
			}
			for _, input := range splitSymbols(inputs, separator) {
				switch {
				case input == "":
					return nil, problemAt(e.Offset, "the label %.40q has an empty symbol: say what divides symbols with --separator, or pass --separator %s", labels[i], NoSeparator)
				case d.Kind == automata.DFA && slices.Contains(epsilons, input):
					s.add(e, automata.None, output)
				default:
					s.add(e, s.symbol(input), output)
				}
			}
		}
	}
	return s, nil
}

// splitPairs divides "a/0, b/1", but not "a/0, 1" or "a, b/0".
func splitPairs(label, separator string) []string {
	if strings.Contains(label, dot.Divider) {
		return slices.DeleteFunc(strings.Split(label, "\n"), func(row string) bool { return strings.TrimSpace(row) == "" })
	}
	if separator == NoSeparator || strings.Count(label, "/") < 2 {
		return []string{label}
	}
	for _, pairs := range [][]string{strings.Split(label, "\n"), splitSymbols(label, separator)} {
		if len(pairs) > 1 && !slices.ContainsFunc(pairs, func(pair string) bool { return !strings.Contains(pair, "/") }) {
			return pairs
		}
	}
	return []string{label}
}

// cutOutput divides "in/out", and the HTML forms: the cells in, / and out, and
// the lines "in1 | in2" and out.
func cutOutput(pair, slash, separator string) (inputs, output string, ok bool) {
	inputs, output, ok = strings.Cut(pair, dot.Divider)
	if !ok {
		inputs, output, ok = strings.Cut(pair+" ", slash)
		return inputs, strings.TrimSpace(output), ok
	}
	if middle, last, found := strings.Cut(output, dot.Divider); found && strings.TrimSpace(middle) == "/" {
		output = last
	}
	if separator == "" {
		inputs = strings.ReplaceAll(inputs, " | ", "\n")
	}
	return inputs, strings.TrimSpace(strings.ReplaceAll(output, dot.Divider, "\n")), true
}

// splitSymbols divides a list at the separator or, by default, at line breaks and
// at commas outside brackets.
func splitSymbols(list, separator string) (symbols []string) {
	if len(list) > 1 {
		list = strings.TrimSpace(list)
	}
	switch {
	case separator == NoSeparator || len(list) == 1:
		return []string{list}
	case separator != "":
		symbols = strings.Split(list, separator)
	default:
		list = strings.ReplaceAll(list, ",\n", "\n")
		start := 0
		for i := 0; i < len(list); i++ {
			if c := list[i]; c == ',' || c == '\n' {
				symbols, start = append(symbols, list[start:i]), i+1
			} else if c == '(' || c == '[' || c == '{' {
				i += bracketed(list[i:])
			}
		}
		symbols = append(symbols, list[start:])
	}
	for i := range symbols {
		symbols[i] = strings.TrimSpace(symbols[i])
	}
	return symbols
}

// bracketed returns the index of the bracket that closes the first one, if that
// is near. It returns 0 if the first is a symbol by itself, as in "(, )".
func bracketed(text string) int {
	if rest := strings.TrimSpace(text[1:]); strings.HasPrefix(rest, ",") {
		return 0
	}
	const reach = 1000
	for i, depth := 0, 0; i < min(len(text), reach); i++ {
		if strings.IndexByte("([{", text[i]) >= 0 {
			depth++
		} else if strings.IndexByte(")]}", text[i]) >= 0 {
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return 0
}
