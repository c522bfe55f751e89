package formats

import "github.com/nerode/nerode/automata"

// ReadOptions settle what a DOT file leaves open. The zero value suits any file
// that is not ambiguous.
type ReadOptions struct {
	// Kind is the kind of automaton. A file that declares another is refused.
	Kind automata.Kind
	// Start is the node id of the start state.
	Start string
	// Separator divides the symbols of one edge. By default that is a comma
	// outside brackets, or a line break. [NoSeparator] keeps each label whole.
	Separator string
	// Determinize turns an NFA into a DFA of at most a million states.
	Determinize bool
	// Note, if not nil, is told of anything that had to be assumed.
	Note func(string)
}

// NoSeparator is the [ReadOptions] Separator under which a label is one symbol.
const NoSeparator = "none"
