package protocol

import (
	"context"

	"github.com/go-json-experiment/json"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A PrefixTeacher is a teacher of a Moore machine that can give the outputs on all prefixes
// of a word for the price of one query. Any other is asked each prefix apart.
type PrefixTeacher interface {
	// Prefixes returns, for each word, the outputs from the empty prefix to the whole word.
	Prefixes(context.Context, []automata.Word) ([][]string, error)
}

func answerPrefixes(ctx context.Context, t learners.Teacher, words []automata.Word) (message, error) {
	teacher, ok := t.(PrefixTeacher)
	if !ok {
		teacher = prefixByPrefix{t}
	}
	outputs, err := teacher.Prefixes(ctx, words)
	if err != nil {
		return message{}, err
	}
	raw, err := json.Marshal(outputs)
	return message{Type: typeAnswers, Values: raw}, err
}

type prefixByPrefix struct{ learners.Teacher }

func (t prefixByPrefix) Prefixes(ctx context.Context, words []automata.Word) ([][]string, error) {
	outputs := make([][]string, len(words))
	for i, w := range words {
		prefixes := each(len(w)+1, func(length int) automata.Word { return w[:length] })
		values, err := t.Membership(ctx, learners.Words(prefixes...))
		if err != nil {
			return nil, err
		}
		outputs[i] = each(len(values), func(length int) string { return values[length].Output() })
	}
	return outputs, nil
}
