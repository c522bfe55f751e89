package formats

import (
	"math"
	"strings"

	"github.com/nerode/nerode/formats/internal/dot"
)

// outputDividers may stand between a Moore state's name and its output.
var outputDividers = [...]string{dot.Divider, "|", " / ", "/"}

func showsOutput(n dot.Node) bool { return stateOutput(n, "") != nodeLabel(n) }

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
