package page

import (
	"context"
	"fmt"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// Of a long run the page shows how it began and how it ended, which is usually where a
// fault is. Twelve rounds are a few seconds of drawing.
const (
	firstRounds = 6
	lastRounds  = 6
)

// Rounds shows an active learner's run, with a section for each equivalence query: the
// hypothesis, the counterexample, and the Hankel matrix of any basis that the learner
// showed, rebuilt from the target. Pending, if not nil, is a basis that it showed after
// the last of them.
func Rounds(
	ctx context.Context, target automata.Automaton, rounds []learners.Round, pending *learners.Basis,
) []Section {
	teacher, err := learners.Simulate(target, learners.Examples{})
	if err != nil {
		return []Section{{Blocks: []Block{sayf("The rounds cannot be shown: %v.", err)}}}
	}
	return run{target, teacher}.sections(ctx, rounds, pending)
}

// BlackBoxRounds is [Rounds] for a target that cannot be seen. It rebuilds the Hankel
// matrices from a teacher's answers, so that should be the cache which the learner filled.
func BlackBoxRounds(
	ctx context.Context, box learners.Teacher, rounds []learners.Round, pending *learners.Basis,
) []Section {
	return run{teacher: box}.sections(ctx, rounds, pending)
}

// A run is what is known of an active learner's target.
type run struct {
	target  automata.Automaton // nil for a black box
	teacher learners.Teacher
}

func (r run) sections(ctx context.Context, rounds []learners.Round, pending *learners.Basis) []Section {
	var (
		sections []Section
		previous *learners.Basis // the last one before this round
	)
	resume := len(rounds) - lastRounds
	for i, round := range rounds {
		switch {
		case i < firstRounds || i >= resume:
			blocks := r.basis(ctx, round.Basis, previous)
			blocks = append(blocks, r.round(round)...)
			sections = append(sections, Section{"Round " + strconv.Itoa(i+1), blocks})
		case i == firstRounds:
			sections = append(sections, omittedRounds(i+1, resume, len(rounds)))
		}
		if round.Basis != nil {
			previous = round.Basis
		}
	}
	if pending != nil {
		blocks := []Block{Text("The run ended before the teacher had judged a hypothesis built on this basis.")}
		blocks = append(blocks, r.basis(ctx, pending, previous)...)
		sections = append(sections, Section{"The last basis shown", blocks})
	}
	if previous != nil || pending != nil {
		sections = append([]Section{hankelLegend()}, sections...)
	}
	return sections
}

func omittedRounds(first, last, all int) Section {
	heading := fmt.Sprintf("Rounds %d to %d", first, last)
	if first == last {
		heading = fmt.Sprintf("Round %d", first)
	}
	return Section{heading, []Block{sayf("The page leaves out %d of the %d rounds here.", last-first+1, all)}}
}

// round shows a hypothesis, and the teacher's answer to it.
func (r run) round(round learners.Round) []Block {
	h := round.Hypothesis
	if isNil(h) {
		return []Block{Text("The hypothesis is nil.")}
	}
	facts := Facts{{"hypothesis", describeSize(h)}}
	c := round.Counterexample
	if c == nil {
		facts = append(facts, Fact{"counterexample", "none was given"})
		return []Block{facts, r.figures(h, nil)}
	}
	got, err := h.Value(c.Word)
	if err != nil {
		facts = append(facts, Fact{"counterexample", "not a word of the hypothesis: " + err.Error()})
		return []Block{facts, r.figures(h, nil)}
	}
	facts = append(facts,
		Fact{"counterexample", h.Alphabet().Format(c.Word)},
		Fact{"target gives", c.Value.String()},
		Fact{"hypothesis gives", got.String()},
	)
	path := append(automata.Word{}, c.Word...) // the empty word has a path too, so this is not nil
	return []Block{facts, r.figures(h, path)}
}

func (r run) figures(hypothesis automata.Automaton, path automata.Word) Figures {
	legend := ""
	if path != nil {
		legend = ", with the counterexample's path in red"
	}
	return Figures{
		{Title: "Target" + legend, Automaton: r.target, Word: path, repeated: true},
		{Title: "Hypothesis", Automaton: hypothesis, Word: path},
	}
}

func describeSize(a automata.Automaton) string {
	if a.Kind() == automata.Multiplicity {
		return "dimension " + strconv.Itoa(a.Size())
	}
	return count(a.Size(), "state")
}
