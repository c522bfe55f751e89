package learners

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/reals"
	"github.com/nerode/nerode/learners/internal/trie"
)

// A ConflictError reports two different answers to one word. It wraps
// [ErrTeacher].
type ConflictError struct {
	// Word holds the names of the word's symbols.
	Word          []string
	First, Second automata.Value

	word automata.Word // set by a cache that has just seen the conflict
}

func (e *ConflictError) Error() string {
	return fmt.Sprintf("%v: it gave two answers to one word\n  word:   %v\n  first:  %v\n  second: %v",
		ErrTeacher, automata.MealyValue(e.Word), e.First, e.Second)
}

func (e *ConflictError) Unwrap() error { return ErrTeacher }

// A Cache is a teacher that never asks another what it already knows. It knows
// the words asked and the counterexamples and, for a Mealy machine, all their
// prefixes. An answer that contradicts an earlier one is a [ConflictError].
// Over R, one within the tolerance contradicts nothing, and the earlier one stands.
type Cache struct {
	teacher Teacher
	problem Problem
	// A node's label indexes values. For a Mealy machine that value holds only
	// the output of the word's last symbol.
	words  *trie.Trie[int32]
	values []automata.Value
	labels map[string]int32
	// asked and answered are the nodes of the last word that the cache was
	// asked and of the last that the teacher answered, or None.
	asked, answered int32
	// confirmed marks the nodes whose words have been asked a second time.
	confirmed map[int32]bool
	// heard gives the scale of weights over R.
	heard reals.Envelope
	// Buffers that each batch reuses.
	starts, ends, missing []int32
	queries               []Query
	answers               []automata.Value
}

// The labels that index no value.
const (
	unlabelled = -1
	promised   = -2 // the batch under way will reveal it
)

// node returns the node of a word, which it adds if need be.
func (c *Cache) node(w automata.Word) int32 { return c.words.Extend(trie.Root, w) }

func (c *Cache) label(node int32) int32 { return c.words.Nodes[node].Value }

func (c *Cache) parent(node int32) int32 { return c.words.Nodes[node].Parent }

// NewCache returns an empty cache in front of t.
func NewCache(t Teacher) *Cache {
	return &Cache{
		teacher:   t,
		problem:   t.Problem(),
		words:     trie.New[int32](unlabelled),
		labels:    map[string]int32{},
		confirmed: map[int32]bool{},
		asked:     automata.None,
		answered:  automata.None,
	}
}

// Problem returns the teacher's problem.
func (c *Cache) Problem() Problem { return c.problem }

// Membership passes on the unknown words of the batch, each once, leaving out
// a Mealy word that is a prefix of another.
func (c *Cache) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	if err := b.Check(c.problem.Alphabet); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c.starts = c.starts[:0]
	c.ends = c.ends[:0]
	for range b.Prefixes {
		c.starts = append(c.starts, automata.None)
	}
	for _, q := range b.Queries {
		if c.starts[q.Prefix] == automata.None {
			c.starts[q.Prefix] = c.node(b.Prefixes[q.Prefix])
		}
		c.ends = append(c.ends, c.words.Extend(c.starts[q.Prefix], b.Suffixes[q.Suffix]))
	}
	if err := c.fetch(ctx, b); err != nil {
		for _, end := range c.ends {
			c.relabel(end, promised, unlabelled)
		}
		c.asked = automata.None
		c.answered = automata.None
		return nil, err
	}
	c.answers = c.answers[:0]
	for i, q := range b.Queries {
		c.asked = c.ends[i]
		c.answers = append(c.answers, c.value(c.asked, len(b.Prefixes[q.Prefix])+len(b.Suffixes[q.Suffix])))
	}
	return c.answers, nil
}

// fetch labels the nodes in c.ends, which are those of b's words.
func (c *Cache) fetch(ctx context.Context, b Batch) error {
	mealy := c.problem.Kind == automata.Mealy
	if mealy {
		for _, end := range c.ends {
			c.relabel(c.parent(end), unlabelled, promised)
		}
	}
	c.missing = c.missing[:0]
	c.queries = c.queries[:0]
	for i, end := range c.ends {
		if c.label(end) == unlabelled && !(mealy && end == 0) {
			c.words.Nodes[end].Value = promised
			c.missing = append(c.missing, end)
			c.queries = append(c.queries, b.Queries[i])
		}
	}
	b.Queries = c.queries
	if len(b.Queries) == 0 {
		return nil
	}
	values, err := c.teacher.Membership(ctx, b)
	if err != nil {
		return err
	}
	if err := c.problem.CheckAnswers(b, values); err != nil {
		return err
	}
	// An answer that conflicts does not make the others worthless.
	for i, node := range c.missing {
		c.answered = node
		err = cmp.Or(err, c.store(node, values[i]))
	}
	return err
}

// relabel changes the label of a node and its ancestors for as long as it is old.
func (c *Cache) relabel(node, old, label int32) {
	for ; node != automata.None && c.label(node) == old; node = c.parent(node) {
		c.words.Nodes[node].Value = label
	}
}

// value returns the value of a labelled node's word, which has this length.
func (c *Cache) value(node int32, length int) automata.Value {
	if c.problem.Kind != automata.Mealy {
		return c.values[c.label(node)]
	}
	outputs := make([]string, length)
	for i := length - 1; i >= 0; i-- {
		outputs[i] = c.values[c.label(node)].Output()
		node = c.parent(node)
	}
	return automata.MealyValue(outputs)
}

// store records the value of a node's word, unless that contradicts what is known.
func (c *Cache) store(end int32, v automata.Value) error {
	if node, length := c.contradiction(end, v); node != automata.None {
		return c.conflict(node, length, v)
	}
	if c.problem.Kind != automata.Mealy {
		if c.label(end) < 0 {
			c.words.Nodes[end].Value = c.labelOf(v.String(), v)
		}
		if weight, isReal := v.Real(); isReal {
			c.heard.Note(len(c.words.Word(end)), weight)
		}
		return nil
	}
	outputs := v.Outputs()
	for i, node := len(outputs), end; i > 0 && c.label(node) < 0; i, node = i-1, c.parent(node) {
		c.words.Nodes[node].Value = c.labelOf(outputs[i-1], automata.MealyValue(outputs[i-1:i]))
	}
	return nil
}

// contradiction returns the node whose label is against a value of a node's word, or None.
// For a Mealy machine that is the shortest such prefix, and length is its length.
func (c *Cache) contradiction(end int32, v automata.Value) (node int32, length int) {
	node = automata.None
	if c.problem.Kind != automata.Mealy {
		if label := c.label(end); label >= 0 && !c.values[label].Equal(v) {
			if length := len(c.words.Word(end)); !c.agree(length, c.values[label], v) {
				return end, length
			}
		}
		return node, 0
	}
	outputs := v.Outputs()
	for i, prefix := len(outputs), end; i > 0; i, prefix = i-1, c.parent(prefix) {
		if label := c.label(prefix); label >= 0 && c.values[label].Output() != outputs[i-1] {
			node = prefix
			length = i
		}
	}
	return node, length
}

func (c *Cache) contradicted(w automata.Word, v automata.Value) (node int32, length int) {
	return c.contradiction(c.node(w), v)
}

// answering returns the nodes that the answer to a node's word labels.
func (c *Cache) answering(end int32) (nodes []int32) {
	if c.problem.Kind != automata.Mealy {
		return []int32{end}
	}
	for node := end; node > 0; node = c.parent(node) {
		nodes = append(nodes, node)
	}
	return nodes
}

// forget drops a node's label, and for a Mealy machine those below it, which came from
// the same runs. It returns the nodes that it has changed.
func (c *Cache) forget(node int32) []int32 {
	forgotten := []int32{node}
	c.words.Nodes[node].Value = unlabelled
	c.asked = automata.None
	c.answered = automata.None
	for below := node + 1; c.problem.Kind == automata.Mealy && int(below) < len(c.words.Nodes); below++ {
		parent := c.parent(below)
		if parent != 0 && c.label(parent) == unlabelled && c.label(below) >= 0 {
			c.words.Nodes[below].Value = unlabelled
			forgotten = append(forgotten, below)
		}
	}
	return forgotten
}

// labelOf returns the label of a value, which key identifies.
func (c *Cache) labelOf(key string, v automata.Value) int32 {
	label, known := c.labels[key]
	if !known {
		label = int32(len(c.values))
		c.labels[key] = label
		c.values = append(c.values, v)
	}
	return label
}

// conflict reports a value that is against the label of a node, whose word has this length.
func (c *Cache) conflict(node int32, length int, second automata.Value) error {
	if c.problem.Kind == automata.Mealy {
		second = automata.MealyValue(second.Outputs()[:length])
	}
	w := c.words.Word(node)
	return &ConflictError{Word: c.problem.Alphabet.Spell(w), First: c.value(node, length), Second: second, word: w}
}

// Step answers from memory if it can. Otherwise the teacher steps, if it is
// still at the last word asked, or else answers the whole word.
func (c *Cache) Step(ctx context.Context, symbol int) (string, error) {
	if err := c.problem.checkStep(symbol, c.asked != automata.None); err != nil {
		return "", err
	}
	next := c.words.Extend(c.asked, automata.Word{symbol})
	switch {
	case c.label(next) >= 0:
	case c.asked == c.answered:
		output, err := c.teacher.Step(ctx, symbol)
		if err != nil {
			c.answered = automata.None
			return "", err
		}
		c.answered = next
		c.words.Nodes[next].Value = c.labelOf(output, automata.MealyValue([]string{output}))
	default:
		if _, err := c.Membership(ctx, Words(c.words.Word(next))); err != nil {
			return "", err
		}
	}
	c.asked = next
	return c.values[c.label(next)].Output(), nil
}

// Equivalence asks the teacher, and remembers the counterexample's value.
func (c *Cache) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*Counterexample, error) {
	c.answered = automata.None // the teacher may run words of its own
	found, err := c.teacher.Equivalence(ctx, hypothesis)
	if err != nil || found == nil {
		return nil, err
	}
	if err := c.problem.Alphabet.Check(found.Word); err != nil {
		return nil, fmt.Errorf("%w: in its counterexample, %w", ErrTeacher, err)
	}
	if err := c.Add(found.Word, found.Value); err != nil {
		return nil, err
	}
	return found, nil
}

// Add tells the cache a word's value.
func (c *Cache) Add(w automata.Word, v automata.Value) error {
	if err := c.checkAnswer(w, v); err != nil {
		return err
	}
	return c.store(c.node(w), v)
}

func (c *Cache) checkAnswer(w automata.Word, v automata.Value) error {
	if err := c.problem.Alphabet.Check(w); err != nil {
		return err
	}
	return c.problem.CheckAnswers(Words(w), []automata.Value{v})
}

// Confirm asks the teacher each word once more, unless it has done so before. That is the
// only way to catch two answers from a target that is not a Mealy machine.
func (c *Cache) Confirm(ctx context.Context, words []automata.Word) error {
	if _, err := c.Membership(ctx, Words(words...)); err != nil {
		return err
	}
	var due []automata.Word
	for _, w := range words {
		if node := c.node(w); !c.confirmed[node] {
			c.confirmed[node] = true
			due = append(due, w)
		}
	}
	if len(due) == 0 {
		return nil
	}
	values, err := c.askAgain(ctx, due)
	if err != nil {
		return err
	}
	for i, w := range due {
		if err := c.store(c.node(w), values[i]); err != nil {
			return err
		}
	}
	return nil
}

// askAgain passes words to the teacher whether or not they are known, and stores nothing.
func (c *Cache) askAgain(ctx context.Context, words []automata.Word) ([]automata.Value, error) {
	c.answered = automata.None // the teacher will be at another word
	b := Words(words...)
	values, err := c.teacher.Membership(ctx, b)
	if err != nil {
		return nil, err
	}
	if err := c.problem.CheckAnswers(b, values); err != nil {
		return nil, err
	}
	return slices.Clone(values), nil
}
