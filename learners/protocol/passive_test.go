package protocol_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
)

func TestServePassiveReadsTheSample(t *testing.T) {
	const start = `{"type": "start", "role": "passive", "kind": "mealy", "alphabet": ["a", "b"], `
	var given learners.Sample
	serve := func(rest string) error {
		return protocol.ServePassive(t.Context(), strings.NewReader(start+rest+"}\n"), io.Discard,
			func(_ context.Context, s learners.Sample) (automata.Automaton, error) {
				given = s
				loops := automata.Table{Alphabet: s.Alphabet, States: 1, Next: []int{0, 0}}
				return automata.NewMealy(loops, []string{"x", "y"})
			})
	}
	if err := serve(`"words": [[], ["b", "a"]], "values": [[], ["y", "x"]]`); err != nil {
		t.Fatal(err)
	}
	if len(given.Words) != 2 || given.Alphabet.Format(given.Words[1]) != "b a" || given.Values[1].String() != "y x" {
		t.Errorf("the learner got %v", given)
	}
	for _, rest := range []string{
		`"values": []`,
		`"words": []`,
		`"words": [["c"]], "values": [["x"]]`,
		`"words": [["a"]], "values": []`,
		`"words": [["a"]], "values": [["x", "x"]]`,
	} {
		if err := serve(rest); !errors.Is(err, protocol.ErrMalformed) {
			t.Errorf("%s: %v", rest, err)
		}
	}
}
