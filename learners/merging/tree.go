package merging

import (
	"fmt"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/numbering"
	"github.com/nerode/nerode/learners/internal/trie"
)

// A Tree is the prefix tree of a sample, which is all that is kept of it. A word that comes
// again takes no more memory.
type Tree struct {
	kind    automata.Kind
	words   *trie.Trie[entry]
	symbols numbering.Names
	outputs numbering.Names
	// declared counts the symbols that keep their order.
	declared int
	word     automata.Word // reused
}

// An entry is what the sample says of one prefix.
type entry struct {
	// label is its verdict or its last output, or unknown.
	label int32
	// line is where the label was first given.
	line int32
	// count is how often the prefix was a whole word.
	count int32
}

const unknown = -1

// A DFA's labels are numbered like outputs of these names.
const (
	rejects = "0"
	accepts = "1"
)

// NewTree returns the tree of an empty sample of a DFA, a Moore or a Mealy machine.
func NewTree(kind automata.Kind) (*Tree, error) {
	if kind != automata.DFA && kind != automata.Moore && kind != automata.Mealy {
		return nil, fmt.Errorf("state merging learns DFA, Moore and Mealy machines, and the sample's kind is %s", kind)
	}
	return &Tree{kind: kind, words: trie.New(entry{label: unknown})}, nil
}

// Declare names symbols that the result must have, in this order, whether or not a word has
// them. The others come after them, sorted. It must be called before any word is added.
func (t *Tree) Declare(symbols ...string) {
	for _, name := range symbols {
		t.symbols.Number(name)
	}
	t.declared = len(t.symbols.List)
}

// A ConflictError reports a word to which a sample gives two values.
type ConflictError struct {
	// Word holds the names of the word's symbols.
	Word                  []string
	First, Second         automata.Value
	FirstLine, SecondLine int
}

func (e *ConflictError) Error() string {
	word := "the empty word"
	if len(e.Word) > 0 {
		word = fmt.Sprintf("the word %.200s", automata.MealyValue(e.Word))
	}
	const format = "%s has two values: %.200s in line %d, and %.200s in line %d"
	return fmt.Sprintf(format, word, e.First, e.FirstLine, e.Second, e.SecondLine)
}

// maxNodes keeps a tree, and the automaton that is made of it, within some 10 GB.
const maxNodes = 1 << 27

// Add records a word's value, which stands in this line of its source. After an error the
// tree is of no further use.
func (t *Tree) Add(symbols []string, value automata.Value, line int) error {
	switch {
	case value.Kind() != t.kind || !value.Defined():
		return fmt.Errorf("%.200s is not a value of a %s machine", value, t.kind)
	case t.kind == automata.Mealy && len(value.Outputs()) != len(symbols):
		return fmt.Errorf("the word has %d symbols and %d outputs", len(symbols), len(value.Outputs()))
	case t.kind != automata.DFA:
		return t.add(symbols, value.Outputs(), line)
	case value.Accepted():
		return t.add(symbols, []string{accepts}, line)
	}
	return t.add(symbols, []string{rejects}, line)
}

// AddTrace records a Moore machine's output on each prefix of a word, the shortest first. The
// output on the empty word may be left out.
func (t *Tree) AddTrace(symbols, outputs []string, line int) error {
	if t.kind != automata.Moore || len(outputs) < len(symbols) || len(outputs) > len(symbols)+1 {
		const format = "a Moore machine's trace of %d symbols has as many outputs, or one more, and not %d"
		return fmt.Errorf(format, len(symbols), len(outputs))
	}
	return t.add(symbols, outputs, line)
}

// add records the labels of a word's longest prefixes, the word's own last.
func (t *Tree) add(symbols, labels []string, line int) error {
	if len(t.words.Nodes)+len(symbols) > maxNodes {
		return fmt.Errorf("the words pass the limit of %d distinct prefixes", maxNodes)
	}
	t.word = t.word[:0]
	for _, name := range symbols {
		t.word = append(t.word, int(t.symbols.Number(name)))
	}
	node := t.words.Extend(trie.Root, t.word)
	whole := &t.words.Nodes[node].Value
	whole.count = int32(min(int64(whole.count)+1, math.MaxInt32))
	var conflict error // of the shortest prefix
	for i := len(labels) - 1; i >= 0; i-- {
		prefix := &t.words.Nodes[node].Value
		label := t.outputs.Number(labels[i])
		switch prefix.label {
		case unknown:
			prefix.label = label
			prefix.line = int32(line)
		case label:
		default:
			length := len(symbols) - (len(labels) - 1 - i)
			conflict = &ConflictError{
				Word:       slices.Clone(symbols[:length]),
				First:      t.value(prefix.label),
				Second:     t.value(label),
				FirstLine:  int(prefix.line),
				SecondLine: line,
			}
		}
		node = t.words.Nodes[node].Parent
	}
	return conflict
}

// value returns a label as a verdict or an output.
func (t *Tree) value(label int32) automata.Value {
	if t.kind == automata.DFA {
		return automata.DFAValue(t.outputs.List[label] == accepts)
	}
	return automata.MooreValue(t.outputs.List[label])
}
