package formats

import (
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// An entry is one input of an edge as it is written, with its output in a Mealy machine.
type entry struct {
	edge          dot.Edge
	input, output string
}

// entries divides the edges' labels at their separators.
func (d *drawing) entries(labels []string, separator string) ([]entry, error) {
	// LearnLib's "in / out" allows a slash in the input. AALpy's "in/out" doesn't.
	slash := " / "
	if slices.ContainsFunc(labels, func(label string) bool { return !strings.Contains(label+" ", slash) }) {
		slash = "/"
	}
	entries := make([]entry, 0, len(labels))
	for i, e := range d.edges {
		label := labels[i]
		if label == "" || d.Kind != automata.Mealy && isCharacterRange(label) { // which may end in a comma or a space
			entries = append(entries, entry{edge: e, input: label})
			continue
		}
		pairs := []string{label}
		if d.Kind == automata.Mealy {
			pairs = splitPairs(label, separator)
		}
		for _, pair := range pairs {
			inputs, output := strings.ReplaceAll(pair, dot.Divider, "\n"), ""
			if d.Kind == automata.Mealy {
				var hasOutput bool
				if inputs, output, hasOutput = cutOutput(pair, slash, separator); !hasOutput {
					return nil, problemAt(e.Offset, "the label %.40q has no output, which a Mealy machine writes as input/output", label)
				}
			}
			for _, input := range splitSymbols(inputs, separator) {
				if input == "" {
					const advice = "say what divides symbols with --separator, or pass --separator " + NoSeparator
					return nil, problemAt(e.Offset, "the label %.40q has an empty symbol: %s", label, advice)
				}
				entries = append(entries, entry{e, input, output})
			}
		}
	}
	return entries, nil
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
				symbols = append(symbols, list[start:i])
				start = i + 1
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
	const reach = 1000 // keeps a label of many opening brackets from taking quadratic time
	for i, depth := 0, 0; i < min(len(text), reach); i++ {
		if strings.IndexByte("([{", text[i]) >= 0 {
			depth++
		} else if strings.IndexByte(")]}", text[i]) >= 0 {
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return 0
}
