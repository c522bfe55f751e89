package learners

import (
	"context"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A Batch is a list of membership queries, each a prefix followed by a suffix.
// Keeping the two apart lets a teacher run each prefix and suffix only once.
type Batch struct {
	Prefixes, Suffixes []automata.Word
	// Queries lists the words asked, in the order of the answers.
	Queries []Query
}

// A Query is the word made of one prefix and one suffix of a [Batch], by index.
type Query struct{ Prefix, Suffix int32 }

// Grid asks for every prefix followed by every suffix, prefix by prefix.
func Grid(prefixes, suffixes []automata.Word) Batch {
	b := Batch{prefixes, suffixes, make([]Query, 0, len(prefixes)*len(suffixes))}
	for i := range prefixes {
		for j := range suffixes {
			b.Queries = append(b.Queries, Query{int32(i), int32(j)})
		}
	}
	return b
}

// Words asks for whole words.
func Words(words ...automata.Word) Batch { return Grid(words, []automata.Word{nil}) }

// Word returns a new copy of the word that query i asks for.
func (b Batch) Word(i int) automata.Word {
	return slices.Concat(b.Prefixes[b.Queries[i].Prefix], b.Suffixes[b.Queries[i].Suffix])
}

// Symbols returns the total length of the words asked.
func (b Batch) Symbols() int {
	total := 0
	for _, q := range b.Queries {
		total += len(b.Prefixes[q.Prefix]) + len(b.Suffixes[q.Suffix])
	}
	return total
}

// Check returns an error unless b asks for words over the alphabet.
func (b Batch) Check(alphabet automata.Alphabet) error {
	for _, words := range [...][]automata.Word{b.Prefixes, b.Suffixes} {
		for _, w := range words {
			if err := alphabet.Check(w); err != nil {
				return err
			}
		}
	}
	for i, q := range b.Queries {
		if uint(q.Prefix) >= uint(len(b.Prefixes)) || uint(q.Suffix) >= uint(len(b.Suffixes)) {
			const format = "query %d joins prefix %d of %d to suffix %d of %d"
			return fmt.Errorf(format, i, q.Prefix, len(b.Prefixes), q.Suffix, len(b.Suffixes))
		}
	}
	return nil
}

// Ask returns the target's value on one word.
func Ask(ctx context.Context, t Teacher, w automata.Word) (automata.Value, error) {
	values, err := t.Membership(ctx, Words(w))
	if err != nil {
		return automata.Value{}, err
	}
	return values[0], nil
}
