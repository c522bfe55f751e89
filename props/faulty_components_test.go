package props_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/internal/characteristic"
	"github.com/nerode/nerode/props/internal/component"
	"github.com/nerode/nerode/props/internal/model"
	"github.com/nerode/nerode/props/selfcheck"
)

// plainWp is the Wp-method on separators that are found pair by pair.
func plainWp(f fault) component.Test {
	return func(
		ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, extra int,
	) (*learners.Counterexample, error) {
		h := hypothesis.(*automata.Machine)
		tests := f.wpSuite(h, f.identifiers(ctx, h), extra)
		values, err := box.Membership(ctx, learners.Words(tests...))
		for i, v := range values {
			expected := tests[i]
			if f == "a batch is compared with its last word" {
				expected = tests[len(tests)-1]
			}
			if !v.Equal(h.ValueFrom(0, expected)) {
				return &learners.Counterexample{Word: tests[i], Value: v}, nil
			}
		}
		return nil, err
	}
}

// identifiers returns, for each state, the suffixes that tell it from the others.
func (f fault) identifiers(ctx context.Context, h *automata.Machine) [][]automata.Word {
	from := make([]automata.Automaton, h.Size())
	for q := range from {
		m := model.Of(h)
		m.Start = q
		from[q] = must(m.Build())
	}
	hasEmptySuffix := f != "no test without suffixes"
	identifiers := make([][]automata.Word, h.Size())
	for q := range from {
		if hasEmptySuffix {
			identifiers[q] = []automata.Word{{}}
		}
		for p := range from {
			w, differ, _ := automata.Distinguish(ctx, from[p], from[q])
			if differ && (len(w) > 0 || hasEmptySuffix) {
				identifiers[q] = append(identifiers[q], w)
			}
		}
	}
	return identifiers
}

func (f fault) wpSuite(h *automata.Machine, identifiers [][]automata.Word, extra int) (tests []automata.Word) {
	all := slices.Concat(identifiers...)
	slices.SortFunc(all, slices.Compare)
	all = slices.CompactFunc(all, slices.Equal)
	middles := allWords(h.Alphabet().Len(), extra+1)
	for q, prefix := range characteristic.Access(h) {
		for _, middle := range middles {
			suffixes := all
			switch {
			case f == "middles are combinations" && !slices.IsSorted(middle),
				f == "cover omits the empty word" && q == 0,
				f == "no test is only a suffix" && q == 0 && len(middle) == 0:
				continue
			case f == "suffixes of the state before the middle":
				suffixes = identifiers[q]
			case len(middle) > extra:
				suffixes = identifiers[h.Reach(q, middle)]
			}
			for _, suffix := range suffixes {
				tests = append(tests, slices.Concat(prefix, middle, suffix))
			}
		}
	}
	return tests
}

// plainEquivalence searches the product of two machines.
func plainEquivalence(f fault) component.Comparison {
	return func(_ context.Context, first, second automata.Automaton) (automata.Word, bool, error) {
		a, b := first.(*automata.Machine), second.(*automata.Machine)
		stride := b.Size() + 1
		if f == "product has the wrong stride" {
			stride = a.Size() + 1
		}
		met := map[int]bool{}
		for queue := []automata.Word{{}}; len(queue) > 0; {
			w := queue[0]
			queue = queue[1:]
			if !a.ValueFrom(a.Start(), w).Equal(b.ValueFrom(b.Start(), w)) {
				return w, true, nil
			}
			pair := (a.Reach(a.Start(), w)+1)*stride + b.Reach(b.Start(), w) + 1
			for symbol := 0; symbol < a.Alphabet().Len() && !met[pair]; symbol++ {
				if f == "scan skips cells" && symbol > 0 && pair%7 == 6 {
					continue
				}
				longer := append(slices.Clip(w), symbol)
				if f == "search is depth first" {
					queue = slices.Insert(queue, 0, longer)
				} else {
					queue = append(queue, longer)
				}
			}
			met[pair] = true
		}
		return nil, false, nil
	}
}

// plainMinimize refines the partition of a DFA by one symbol at a time.
func plainMinimize(f fault) func(context.Context, automata.Automaton) (automata.Automaton, error) {
	return func(_ context.Context, a automata.Automaton) (automata.Automaton, error) {
		complete, _ := a.(*automata.Machine).Complete()
		m := model.Of(complete)
		m.Names = nil
		if f == "sink becomes a representative" && complete != a {
			sink := len(m.States) - 1
			m = m.WithStates(slices.Concat([]int{sink}, model.UpTo(sink)), nil)
			m.States[0].Next[0] = m.Start // its row was never filled in
		}
		m = m.WithStates(m.Reachable(), nil)
		class := f.refine(m)
		representatives := slices.Compact(slices.Sorted(slices.Values(class)))
		return m.WithStates(representatives, func(_, to int) int { return class[to] }).Build()
	}
}

// refine returns, for each state, the first one that is equivalent to it.
func (f fault) refine(m model.Model) (class []int) {
	class = make([]int, len(m.States))
	count := 0
	for {
		before := count
		for symbol := range m.Symbols {
			old := slices.Clone(class)
			if f == "splitter changes while in use" {
				old = class
			}
			numbers := map[string]int{}
			for q, state := range m.States {
				key := fmt.Sprint(state.Label, " ", old[q], old[state.Next[symbol]])
				if _, known := numbers[key]; !known {
					numbers[key] = q
				}
				class[q] = numbers[key]
			}
			count = len(numbers)
		}
		if count == before {
			return class
		}
	}
}

func faultyWriter(f fault) props.Subject {
	write := func(out io.Writer, a automata.Automaton) error {
		a = edited(a, func(m model.Model) model.Model {
			for _, weight := range m.Weights() {
				if f == "weights are saved as floats" {
					*weight = asFloat(m.Field, *weight)
				}
			}
			if f == "unreachable states are not saved" && !m.IsWeighted() {
				return m.WithStates(slices.Sorted(slices.Values(m.Reachable())), nil)
			}
			return m
		})
		var dot bytes.Buffer
		err := formats.WriteDOT(&dot, a, formats.DOTOptions{})
		text := dot.String()
		if f == "labels are not escaped" {
			text = strings.ReplaceAll(text, `\"`, `"`)
		}
		_, _ = io.WriteString(out, text)
		return err
	}
	s := props.Claims(string(f), automata.DFA, automata.Multiplicity)
	return props.With(s, "dot-round-trip", selfcheck.RoundTrip(write))
}

// allWords lists the words of at most this length, shortest first.
func allWords(symbols, length int) []automata.Word {
	words := []automata.Word{{}}
	for i := 0; i < len(words) && len(words[i]) < length; i++ {
		for symbol := range symbols {
			words = append(words, append(slices.Clip(words[i]), symbol))
		}
	}
	return words
}
