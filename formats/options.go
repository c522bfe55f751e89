package formats

import (
	"errors"

	"github.com/nerode/nerode/automata"
)

// ReadOptions settle what a DOT or JFLAP file leaves open. The zero value suits any file
// that is not ambiguous.
type ReadOptions struct {
	// Kind is the kind of automaton. A file that declares another is refused.
	Kind automata.Kind
	// Start is the node id of the start state.
	Start string
	// Separator divides the symbols of one edge. By default that is a comma
	// outside brackets, or a line break. [NoSeparator] keeps each label whole.
	Separator string
	// Accepting lists the node ids of the accepting states, for a drawing of a DFA that marks
	// none, or whose one double circle only marks its start. It may also be just [AllStates] or [NoStates].
	Accepting []string
	// Epsilon is the label of an empty move, in place of the usual spellings, or [NoEpsilon].
	Epsilon string
	// Wildcard is a label that stands for every symbol on which its state has no other edge.
	Wildcard string
	// Literal takes each other symbol as it is written, and never for a range, a wildcard, a
	// guard or an empty move.
	Literal bool
	// Determinize turns an NFA into a DFA of at most a million states.
	Determinize bool
	// Note, if not nil, is told of anything that had to be assumed.
	Note func(string)
}

// Special values in [ReadOptions].
const (
	NoSeparator = "none" // a label is one symbol
	NoEpsilon   = "none" // no label is an empty move
	AllStates   = "all"  // every state accepts
	NoStates    = "none" // none does
)

// isEmptyMove reports whether an input is an empty move whatever else the file has.
func (o ReadOptions) isEmptyMove(input string) bool {
	return input == "" || input == o.Epsilon && o.Epsilon != NoEpsilon
}

func (o ReadOptions) note(text string) {
	if o.Note != nil {
		o.Note(text)
	}
}

// ErrNoAccepting is the error for a drawing of a DFA that marks no accepting state. Reading
// returns it together with the machine, in which none accepts, for callers that need only
// the transitions.
var ErrNoAccepting = errors.New(
	"no state is marked as accepting: name those that are with --accepting IDS, or pass --accepting all or none")
