package formats

import (
	"errors"
	"regexp"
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
	mark := outputMark(labels)
	list := entryList{separator: separator, entries: make([]entry, 0, len(labels))}
	for i, e := range d.edges {
		label := labels[i]
		var err error
		switch {
		case label == "" || d.Kind != automata.Mealy && isOneInput(label):
			list.entries = append(list.entries, entry{edge: e, input: label})
		case d.Kind == automata.Mealy:
			err = list.addPairs(e, label, mark)
		default:
			err = list.addInputs(e, strings.ReplaceAll(label, dot.Divider, "\n"), "")
		}
		if err != nil {
			return nil, problemAt(e.Offset, "the label %.40q %v", label, err)
		}
	}
	return list.entries, nil
}

// An entryList collects entries. Its errors continue "the label X".
type entryList struct {
	separator string
	entries   []entry
}

// addPairs adds the entries of a Mealy machine's label, where a mark comes before each output.
func (l *entryList) addPairs(e dot.Edge, label, mark string) error {
	for _, pair := range splitPairs(label, strings.TrimSpace(mark), l.separator) {
		inputs, output, found := cutOutput(pair, mark, l.separator)
		if !found {
			return errors.New("has no output, which a Mealy machine writes as input/output")
		}
		if err := l.addInputs(e, inputs, output); err != nil {
			return err
		}
	}
	return nil
}

func (l *entryList) addInputs(e dot.Edge, inputs, output string) error {
	for _, input := range splitSymbols(inputs, l.separator) {
		if input == "" {
			const advice = "say what divides symbols with --separator, or pass --separator " + NoSeparator
			return errors.New("has an empty symbol: " + advice)
		}
		l.entries = append(l.entries, entry{e, input, output})
	}
	return nil
}

// outputMark returns what stands between the inputs and the outputs of a Mealy machine. LearnLib's
// "in / out" allows a slash in the input, AALpy's "in/out" doesn't, and a transducer has "in:out".
func outputMark(labels []string) string {
	switch {
	case every(labels, func(label string) bool { return strings.Contains(label+" ", " / ") }):
		return " / "
	case every(labels, func(label string) bool { return strings.Contains(label, ":") && !mayHaveOutput(label) }):
		return ":"
	}
	return "/"
}

// isOneInput reports whether the commas in a label belong to a range, or to the exceptions
// of a wildcard, as in "Σ - a, b".
func isOneInput(label string) bool {
	return isCharacterRange(label) || strings.Contains(label, ",") && openComplement.MatchString(label)
}

// splitPairs divides "a/0, b/1", but not "a/0, 1" or "a, b/0".
func splitPairs(label, mark, separator string) []string {
	if strings.Contains(label, dot.Divider) {
		return slices.DeleteFunc(strings.Split(label, "\n"), isBlank)
	}
	if separator == NoSeparator || strings.Count(label, mark) < 2 {
		return []string{label}
	}
	for _, pairs := range [][]string{strings.Split(label, "\n"), splitSymbols(label, separator)} {
		if len(pairs) > 1 && every(pairs, func(pair string) bool { return strings.Contains(pair, mark) }) {
			return pairs
		}
	}
	return []string{label}
}

// cutOutput divides "in/out", and the HTML forms: the cells in, / and out, and
// the lines "in1 | in2" and out.
func cutOutput(pair, mark, separator string) (inputs, output string, ok bool) {
	inputs, output, ok = strings.Cut(pair, dot.Divider)
	if !ok {
		inputs, output, ok = strings.Cut(pair+" ", mark)
		return inputs, strings.TrimSpace(output), ok
	}
	if middle, last, found := strings.Cut(output, dot.Divider); found && strings.TrimSpace(middle) == "/" {
		output = last
	}
	if separator == "" {
		inputs = strings.ReplaceAll(inputs, " | ", ",")
	}
	return inputs, strings.TrimSpace(strings.ReplaceAll(output, dot.Divider, "\n")), true
}

var (
	listMark = regexp.MustCompile(`,[ \t]*\n|[,\n，、]`)
	// A line in brackets under a word is that event's guard or action.
	remarkLine = regexp.MustCompile(`(\pL[\pL\d])[ \t]*\n\s*([(\[{])`)
)

// splitSymbols divides a list at the separator or, by default, at line breaks and
// at commas outside brackets.
func splitSymbols(list, separator string) []string {
	if len(list) > 1 {
		list = strings.TrimSpace(list)
	}
	switch {
	case separator == NoSeparator || isCharacter(list) || separator == "" && !strings.ContainsAny(list, ",\n，、"):
		return []string{list}
	case separator == " " && list != "":
		return strings.Fields(list)
	case separator != "":
		return unframed(trimParts(strings.Split(list, separator)))
	}
	if strings.Contains(list, "\n") {
		list = remarkLine.ReplaceAllString(list, "$1 $2")
	}
	return splitOutside(list, listMark)
}

// splitOutside divides a list at the marks that stand outside brackets and quoted characters.
func splitOutside(list string, mark *regexp.Regexp) (parts []string) {
	start := 0
	for _, place := range mark.FindAllIndex(masked(list), -1) {
		parts = append(parts, list[start:place[0]])
		start = place[1]
	}
	return trimParts(append(parts, list[start:]))
}

// trimParts removes the space around each part, and the empty one that a tool leaves by writing
// a separator after every symbol.
func trimParts(parts []string) []string {
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	if last := len(parts) - 1; last > 0 && slices.Index(parts, "") == last {
		return parts[:last]
	}
	return parts
}

// unframed removes the empty parts at both ends of a list that stands between separators, as
// "|a|b|" does.
func unframed(parts []string) []string {
	last := len(parts) - 1
	if last < 1 || parts[0] != "" || parts[last] != "" {
		return parts
	}
	inner := parts[1:last]
	if len(inner) < 2 || slices.Contains(inner, "") {
		return parts
	}
	return inner
}

// masked blanks out, with zeros, each quoted character and each pair of brackets with its
// content. A bracket that is a symbol by itself, as in "(, )", opens nothing.
func masked(text string) []byte {
	type span struct{ start, end int }
	var spans []span
	var open []int
	for i := 0; i < len(text); i++ {
		c := text[i]
		rest := text[i+1:]
		switch {
		case (c == '\'' || c == '"') && len(rest) > 1 && rest[1] == c:
			spans = append(spans, span{i, i + len("'x'")})
			i += len("x'")
		case c == '(' || c == '[' || c == '{':
			isBeforeComma := strings.HasPrefix(strings.TrimLeft(rest, " \t\n"), ",")
			if !isBeforeComma || strings.HasPrefix(text[i:], "[,-") { // the second begins a range
				open = append(open, i)
			}
		case (c == ')' || c == ']' || c == '}') && len(open) > 0:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			for len(spans) > 0 && spans[len(spans)-1].start > start {
				spans = spans[:len(spans)-1]
			}
			spans = append(spans, span{start, i + 1})
		}
	}
	mask := []byte(text)
	for _, s := range spans {
		clear(mask[s.start:s.end])
	}
	return mask
}
