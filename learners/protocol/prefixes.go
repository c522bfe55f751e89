package protocol

import (
	"context"
	"slices"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A PrefixTeacher is a teacher of a DFA or a Moore machine that can give the values of all
// prefixes of a word for the price of one query. Any other is asked each prefix apart.
type PrefixTeacher interface {
	// Prefixes returns, for each word, the values from the empty prefix to the whole word.
	Prefixes(context.Context, []automata.Word) ([][]automata.Value, error)
}

func answerPrefixes(ctx context.Context, t learners.Teacher, words []automata.Word) (message, error) {
	teacher, ok := t.(PrefixTeacher)
	if !ok {
		teacher = prefixByPrefix{t}
	}
	values, err := teacher.Prefixes(ctx, words)
	if err != nil {
		return message{}, err
	}
	lists := make([]jsontext.Value, len(values))
	for i := range lists {
		if lists[i], err = encodeValues(t.Problem().Kind, values[i]); err != nil {
			return message{}, err
		}
	}
	raw, err := json.Marshal(lists)
	return message{Type: typeAnswers, Values: raw}, err
}

type prefixByPrefix struct{ learners.Teacher }

func (t prefixByPrefix) Prefixes(ctx context.Context, words []automata.Word) ([][]automata.Value, error) {
	all := make([][]automata.Value, len(words))
	for i, w := range words {
		prefixes := each(len(w)+1, func(length int) automata.Word { return w[:length] })
		values, err := t.Membership(ctx, learners.Words(prefixes...))
		if err != nil {
			return nil, err
		}
		all[i] = slices.Clone(values)
	}
	return all, nil
}
