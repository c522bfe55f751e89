package formats

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nerode/nerode/formats/internal/dot"
)

// The attributes that bear on what a drawing means.
var (
	drawnKeys = []string{
		"label", "xlabel", "taillabel", "headlabel", "dir", "arrowhead",
		"shape", "style", "color", "fillcolor", "penwidth", "width", "peripheries", "root",
	}
	// Graphviz ignores these, which tools set to true on a node.
	startKeys     = []string{"is_start", "is_initial", "initial", "start"}
	acceptingKeys = []string{"is_final", "is_accepting", "final", "accepting"}

	ownKeys = []string{keyKind, keyAlphabet, keyField, keyName, keyInput, keyOutput}
)

// is reports whether an attribute has one of some values, in any letter case.
func is(a dot.Attributes, name string, values ...string) bool {
	value := a.Get(name)
	return value != "" && slices.ContainsFunc(values, func(v string) bool { return strings.EqualFold(v, value) })
}

// isFlagged reports whether a node has any of some attributes set to true.
func isFlagged(n dot.Node, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return is(n.Attributes, key, "true", "yes", "1") })
}

func invisible(a dot.Attributes) bool { return strings.Contains(a.Get("style"), "invis") }

// faint reports whether a node is drawn without an outline around a label.
func faint(n dot.Node) bool {
	if invisible(n.Attributes) || is(n.Attributes, "shape", "none", "point", "plaintext", "plain") {
		return true
	}
	hasNoOutline := is(n.Attributes, "color", "white", "transparent", "none") ||
		is(n.Attributes, "peripheries", "0") ||
		is(n.Attributes, "penwidth", "0")
	isDot := is(n.Attributes, "fillcolor", "black") || is(n.Attributes, "width", "0", "0.0", ".0")
	return (hasNoOutline || isDot) && !accepting(n) && nodeLabel(n) == ""
}

// showsText reports whether a node's label is drawn.
func showsText(n dot.Node) bool {
	return !invisible(n.Attributes) && !is(n.Attributes, "shape", "point") && nodeLabel(n) != ""
}

func accepting(n dot.Node) bool { return isRinged(n) || isFlagged(n, acceptingKeys...) }

// isRinged reports whether a node has a double outline.
func isRinged(n dot.Node) bool {
	if rings, err := strconv.Atoi(n.Get("peripheries")); err == nil {
		return rings >= 2
	}
	return is(n.Attributes, "shape", "doublecircle", "doubleoctagon", "tripleoctagon")
}

func nodeLabel(n dot.Node) string {
	label, set := n.Lookup("label")
	if !set {
		return n.ID
	}
	return label.Shown(n.ID, is(n.Attributes, "shape", "record", "mrecord"))
}

// labelAttribute returns the text that is drawn along an edge, or else at one of its ends.
func labelAttribute(e dot.Edge) dot.Text {
	for _, name := range [...]string{"label", "xlabel", "taillabel", "headlabel"} {
		if label, _ := e.Lookup(name); label.Value != "" {
			return label
		}
	}
	return dot.Text{}
}

func edgeLabel(e dot.Edge) string { return labelAttribute(e).Shown("", false) }

// isLine reports whether an edge is a broken line with neither an arrowhead nor a label.
func isLine(e dot.Edge) bool {
	isHeadless := is(e.Attributes, "arrowhead", "none") || is(e.Attributes, "dir", "none")
	return isHeadless && is(e.Attributes, "style", "dashed", "dotted") && labelAttribute(e).Value == ""
}
