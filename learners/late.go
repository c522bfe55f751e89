package learners

import (
	"context"
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// A long counterexample nearly always takes a wrong step early, and then the rest of it
// does not matter. A late one stays, for as long as it is asked to, among the positions
// at which the hypothesis is in step with the target.

// A position is the target and a hypothesis after one word.
type position struct {
	target, hypothesis automata.Automaton
	// witness is a shortest word on which they differ from here.
	witness automata.Word
	// moves are the symbols that keep them in step, and the positions that those reach.
	moves []move
}

type move struct{ symbol, to int }

// maxPositions bounds the search. Loops near the start serve as well as any.
const maxPositions = 32

// delay returns a counterexample whose first wrong step comes after this many symbols, or
// nil if the hypothesis goes wrong on every long word before that.
func (t *styledTeacher) delay(
	ctx context.Context, hypothesis automata.Automaton, shortest automata.Word, length int,
) *Counterexample {
	start := position{target: t.target, hypothesis: hypothesis, witness: shortest}
	positions := inStep(ctx, start, t.Problem().Tolerance)
	dropDeadEnds(positions)
	at := positions[0]
	if len(at.moves) == 0 {
		return nil
	}
	w := make(automata.Word, length)
	for i := range w {
		next := at.moves[t.rng.IntN(len(at.moves))]
		w[i] = next.symbol
		at = positions[next.to]
	}
	return t.refute(hypothesis, append(w, at.witness...))
}

// inStep lists, breadth first, the positions that are reached without a wrong step, and
// from which the two automata still differ. The tolerance matters only over R.
func inStep(ctx context.Context, start position, tolerance float64) []position {
	const unlisted = -1 // the two no longer differ there, or the list is full
	s := stepsFor(start.hypothesis)
	startKey, _ := s.visit(start)
	numbers := map[string]int{startKey: 0}
	positions := []position{start}
	for i := 0; i < len(positions); i++ {
		if len(positions[i].witness) == 0 {
			continue // its own value is wrong
		}
		for symbol := range start.target.Alphabet().Len() {
			if ctx.Err() != nil {
				return positions
			}
			next, ok := s.after(positions[i], symbol)
			if !ok {
				continue
			}
			key, ok := s.visit(next)
			if !ok {
				continue
			}
			if _, met := numbers[key]; !met {
				numbers[key] = unlisted
				if len(positions) < maxPositions && next.findWitness(ctx, tolerance) {
					numbers[key] = len(positions)
					positions = append(positions, next)
				}
			}
			if numbers[key] != unlisted {
				positions[i].moves = append(positions[i].moves, move{symbol, numbers[key]})
			}
		}
	}
	return positions
}

func (p *position) findWitness(ctx context.Context, tolerance float64) bool {
	w, differ, err := distinguish(ctx, p.target, p.hypothesis, tolerance)
	p.witness = w
	return differ && err == nil
}

// dropDeadEnds leaves only the moves after which a walk can go on for ever.
func dropDeadEnds(positions []position) {
	isDeadEnd := func(m move) bool { return len(positions[m.to].moves) == 0 }
	for dropped := true; dropped; {
		dropped = false
		for i, p := range positions {
			kept := slices.DeleteFunc(slices.Clone(p.moves), isDeadEnd)
			dropped = dropped || len(kept) < len(p.moves)
			positions[i].moves = kept
		}
	}
}

// steps knows what it is to be in step, for one type of automaton.
type steps interface {
	// after returns the position after a symbol, unless that shows a difference at once.
	after(p position, symbol int) (next position, ok bool)
	// visit reports whether a position is in step with those before it. Positions with the
	// same key have the same future.
	visit(p position) (key string, ok bool)
}

func stepsFor(hypothesis automata.Automaton) steps {
	switch h := hypothesis.(type) {
	case *automata.Weighted:
		return &weightedSteps{field: h.Field(), basis: field.NewBasis(h.Field(), h.Size())}
	case *automata.Real:
		return &realSteps{}
	}
	return &machineSteps{counterparts: map[int]int{}}
}

// A machine is in step if its state always stands for the same state of the target.
type machineSteps struct{ counterparts map[int]int }

func (*machineSteps) after(p position, symbol int) (position, bool) {
	target := p.target.(*automata.Machine)
	hypothesis := p.hypothesis.(*automata.Machine)
	next := target.After(symbol)
	otherNext := hypothesis.After(symbol)
	sameOutput := target.EdgeOutput(target.Start(), symbol) == hypothesis.EdgeOutput(hypothesis.Start(), symbol)
	return position{target: next, hypothesis: otherNext}, next != nil && otherNext != nil && sameOutput
}

func (s *machineSteps) visit(p position) (string, bool) {
	q := p.target.(*automata.Machine).Start()
	state := p.hypothesis.(*automata.Machine).Start()
	if _, known := s.counterparts[state]; !known {
		s.counterparts[state] = q
	}
	return strconv.Itoa(state), s.counterparts[state] == q
}

// A multiplicity automaton is in step if one linear map takes its vectors to the target's.
type weightedSteps struct {
	field        field.Field
	basis        *field.Basis
	counterparts []field.Vector // of the basis's vectors
}

func (*weightedSteps) after(p position, symbol int) (position, bool) {
	target := p.target.(*automata.Weighted)
	hypothesis := p.hypothesis.(*automata.Weighted)
	return position{target: target.After(symbol), hypothesis: hypothesis.After(symbol)}, true
}

func (s *weightedSteps) visit(p position) (string, bool) {
	target := p.target.(*automata.Weighted).Weights().Initial
	coefficients, added := s.basis.Express(p.hypothesis.(*automata.Weighted).Weights().Initial)
	if added {
		s.counterparts = append(s.counterparts, target)
	}
	if coefficients.IsZero() {
		return "", false
	}
	// A multiple of a vector has the same future, so the key is scaled to end in 1.
	scale, _ := s.field.Inv(coefficients.At(coefficients.Len() - 1))
	key := s.field.AddScaled(field.Vector{}, scale, coefficients).Key()
	return key, s.field.Combine(coefficients, s.counterparts).Key() == target.Key()
}
