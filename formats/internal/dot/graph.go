// Package dot reads a directed graph with Graphviz's own meaning for defaults,
// subgraphs, chains, ports and strict graphs. It knows nothing of automata.
package dot

import (
	"fmt"
	"slices"
	"strings"
)

// The limits of [Parse]. Two subgraphs of a few kilobytes can stand for millions
// of edges.
const (
	MaxNesting = 100
	MaxEdges   = 1 << 24
)

// A Graph lists its nodes and edges in the order of their first mention.
type Graph struct {
	Name       string
	Attributes Attributes
	Nodes      []Node
	Edges      []Edge
}

// A Node has the Offset of its first mention in the source.
type Node struct {
	ID     string
	Offset int
	Attributes
}

// An Edge joins two nodes, by index.
type Edge struct {
	From, To, Offset int
	Attributes
}

// Text is the value of an attribute, without its quotes or angle brackets.
type Text struct {
	Value string
	HTML  bool
	owner *owner // of a label that has the escape of a name
}

// Attributes are settings in order, so that a later one overrides an earlier.
type Attributes []attribute

type attribute struct {
	name string
	Text
}

// Lookup returns an attribute, and whether it is set.
func (a Attributes) Lookup(name string) (Text, bool) {
	for _, setting := range slices.Backward(a) {
		if setting.name == name {
			return setting.Text, true
		}
	}
	return Text{}, false
}

// Get returns an attribute's value, or "".
func (a Attributes) Get(name string) string {
	text, _ := a.Lookup(name)
	return text.Value
}

// with returns the settings of both. Each name stays once, so that a long series
// of defaults doesn't grow with the file.
func (a Attributes) with(more Attributes) Attributes {
	if len(a) == 0 {
		return more
	}
	if len(more) == 0 {
		return a
	}
	kept := slices.DeleteFunc(slices.Clone(a), func(setting attribute) bool {
		_, overridden := more.Lookup(setting.name)
		return overridden
	})
	return append(kept, more...)
}

// An Error has a place in the source.
type Error struct {
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorAt(offset int, format string, args ...any) error {
	return &Error{offset, fmt.Sprintf(format, args...)}
}

// Parse reads one directed graph. It keeps only the attributes named, whose letter case counts.
func Parse(source string, attributes ...string) (*Graph, error) {
	// An edge with a label takes about this much at least. It bounds the room that is set aside
	// for a file full of arrows that are no edges.
	const bytesPerEdge = 16
	b := &builder{wanted: attributes, root: &scope{}, index: map[string]int{}, merged: map[edgeKey]int{}}
	b.Edges = make([]Edge, 0, min(strings.Count(source, "->"), len(source)/bytesPerEdge))
	if err := parseInChunks(source, b.addChunk); err != nil {
		return nil, err
	}
	b.bindLabels()
	return &b.Graph, b.err
}
