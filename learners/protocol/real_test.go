package protocol

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

func TestServeOverR(t *testing.T) {
	const start = `{"type":"start","kind":"multiplicity","alphabet":["a"],"field":"R","tolerance":1e-6}` + "\n"
	var heard automata.Value
	learn := func(ctx context.Context, teacher learners.Teacher) (_ automata.Automaton, err error) {
		p := teacher.Problem()
		if !p.Real || p.Tolerance != 1e-6 {
			t.Errorf("the problem is %+v", p)
		}
		if heard, err = learners.Ask(ctx, teacher, nil); err != nil {
			return nil, err
		}
		return automata.NewReal(automata.RealWeights{Alphabet: p.Alphabet})
	}
	answer := func(value string) error {
		in := strings.NewReader(start + `{"type":"answers","values":[` + value + "]}\n")
		return Serve(t.Context(), in, new(strings.Builder), learn)
	}
	if err := answer("0.30000000000000004"); err != nil || !heard.Equal(automata.RealValue(0.30000000000000004)) {
		t.Errorf("heard %v: %v", heard, err)
	}
	for _, value := range []string{`"NaN"`, `"inf"`, `1e999`, `null`, `true`} {
		if err := answer(value); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: %v", value, err)
		}
	}
}

func TestLogOverRKeepsEveryDigit(t *testing.T) {
	alphabet, _ := automata.NewAlphabet("a")
	p := learners.Problem{Kind: automata.Multiplicity, Alphabet: alphabet, Real: true}
	path := filepath.Join(t.TempDir(), "log")
	first := automata.RealValue(1.0 / 3e200)
	for _, answer := range []automata.Value{first, automata.RealValue(7)} {
		log, err := OpenLog(path, p)
		if err != nil {
			t.Fatal(err)
		}
		box := learners.FromFunction(p, func(context.Context, []string) (automata.Value, error) { return answer, nil })
		cache := learners.NewVotingCache(log.Record(box), 1)
		if err := log.Restore(cache); err != nil {
			t.Fatal(err)
		}
		got, err := learners.Ask(t.Context(), cache, automata.Word{0})
		if err := errors.Join(err, log.Close()); err != nil || !got.Equal(first) {
			t.Errorf("got %v, want %v: %v", got, first, err)
		}
	}
}
