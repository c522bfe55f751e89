package props

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/protocol"
)

const (
	rightResult     = "right-result"
	smallHypotheses = "small-hypotheses"
	fewRounds       = "few-rounds"
	repeatable      = "repeatable"
)

const defaultCases = 3000

// Learner returns the subject for a learner of these kinds: DFA, Moore, Mealy or
// Multiplicity. The suite calls it from several goroutines at once.
func Learner(name string, learn learners.Learner, kinds ...automata.Kind) Subject {
	return learnerSubject(name, kinds, learn, learn, nil)
}

// Exec returns the subject for a learner in another process, which a shell command
// line starts and docs/protocol.md describes. The kind Semiautomaton stands for a
// statistical learner. By default it is checked for 30 seconds.
func Exec(command string, kind automata.Kind) Subject {
	// Repeats go to other processes, whose hash tables have another order.
	first, second := protocol.NewRemote(command), protocol.NewRemote(command)
	s := learnerSubject("exec", []automata.Kind{kind}, first.Learn, second.Learn, nil)
	if kind == automata.Semiautomaton {
		s = statisticalSubject("exec", first.Recover, second.Recover, eitherMethod)
	}
	s.cases, s.command, s.reset = 0, command, func() { first.Close(); second.Close() }
	return s
}

// A queryBound limits the different words asked of a minimal target, given the
// longest counterexample.
type queryBound func(size, symbols, longest int) int

// A lesson is the evidence on a learner.
type lesson struct {
	*conversation
	ctx   context.Context
	bound queryBound
	again *conversation // a second run, if one is wanted
}

func learnerSubject(name string, kinds []automata.Kind, learn, repeat learners.Learner, bound queryBound, extra ...rule[lesson]) Subject {
	rules := slices.Concat(conduct[lesson](noCrash, wellFormed, terminates), []rule[lesson]{
		{property{name: rightResult}, lesson.rightResult},
		{property{name: "minimal-result", level: byDefault}, lesson.minimalResult},
		{property{name: smallHypotheses, level: byDefault, optional: true}, lesson.smallHypotheses},
		{property{name: fewRounds, level: byDefault}, func(l lesson) verdict { return l.roundsWithin(2*l.minimal + 2) }},
		{property{name: "growth", level: onRequest}, lesson.growth},
		{property{name: "tight-rounds", level: onRequest}, lesson.tightRounds},
		{property{name: "query-bound", level: onRequest}, lesson.queryBound},
		{property{name: repeatable, level: onRequest}, lesson.repeatable},
	}, extra)
	if slices.Contains(kinds, automata.Multiplicity) {
		rules = append(rules, rule[lesson]{property{name: "basis-rank", level: byDefault, optional: true}, lesson.basisRank})
	}
	judge := func(ctx context.Context, t trial) (_ *outcome, err error) {
		l := lesson{ctx: ctx, bound: bound}
		talk := func(learn learners.Learner) (c *conversation) {
			if c, err = newConversation(ctx, t); err == nil {
				err = c.hold(ctx, learn)
			}
			return c
		}
		if l.conversation = talk(learn); err == nil && l.finished && t.wants(repeatable) {
			l.again = talk(repeat)
		}
		if err != nil {
			return nil, err
		}
		return decide(&l.outcome, t, rules, l), nil
	}
	return Subject{name: name, population: population{kinds: kinds, taught: true}, properties: propertiesOf(rules), judge: judge, cases: defaultCases}
}

func (l lesson) rightResult() verdict {
	switch {
	case !l.finished:
		return outside
	case l.result == l.accepted:
		return holds
	}
	w, differ, err := automata.Distinguish(l.ctx, l.Target, l.result)
	if err != nil || !differ {
		return demand(err == nil, "the result cannot be compared with the target: %v", err)
	}
	return fails("the result, of size %d, differs from the target", l.result.Size()).on(w, l.Target, l.result)
}

func (l lesson) minimalResult() verdict {
	if !l.finished {
		return outside
	}
	return demand(l.result.Size() <= l.minimal, "the result has size %d, but the target needs only %d", l.result.Size(), l.minimal)
}

// eachRound fails with the first round that does, and holds if any does.
func (l lesson) eachRound(decide func(i int, r round) verdict) (v verdict) {
	for i, r := range l.rounds {
		switch one := decide(i, r); one.status {
		case isFailed:
			return one
		case isHeld:
			v = one
		}
	}
	return v
}

// after adds the counterexample of round i as the witness.
func (l lesson) after(i int, v verdict) verdict {
	if i < 0 || v.status != isFailed || l.rounds[i].counterexample == nil {
		return v
	}
	return v.on(l.rounds[i].counterexample.Word, l.Target, l.rounds[i].hypothesis)
}

func (l lesson) smallHypotheses() verdict {
	return l.eachRound(func(i int, r round) verdict {
		return l.after(i-1, demand(r.hypothesis.Size() <= l.minimal, "hypothesis %d has size %d, but the target needs only %d", i+1, r.hypothesis.Size(), l.minimal))
	})
}

func (l lesson) roundsWithin(limit int) verdict {
	if len(l.rounds) <= limit && !l.finished {
		return outside
	}
	return l.after(min(limit, len(l.rounds))-1, demand(len(l.rounds) <= limit,
		"it asked %d equivalence queries, and a target of size %d allows %d", len(l.rounds), l.minimal, limit))
}

func (l lesson) tightRounds() verdict {
	if l.Target.Kind() == automata.Multiplicity {
		return l.roundsWithin(l.minimal + 1)
	}
	return l.roundsWithin(l.minimal)
}

func (l lesson) growth() verdict {
	return l.eachRound(func(i int, r round) verdict {
		if i == 0 {
			return outside
		}
		before := l.rounds[i-1].hypothesis.Size()
		return l.after(i-1, demand(r.hypothesis.Size() > before, "after counterexample %d the size went from %d to %d", i, before, r.hypothesis.Size()))
	})
}

func (l lesson) queryBound() verdict {
	bound := l.bound
	if bound == nil {
		if bound = lsharp.MaxQueries; l.Target.Kind() == automata.Multiplicity {
			bound = hankel.MaxQueries
		}
	}
	asked, limit := len(l.words)-l.steps, bound(l.minimal, l.problem.Alphabet.Len(), l.longest)
	if !l.finished {
		return outside
	}
	return demand(asked <= limit, "it asked %d different words, and size %d with counterexamples of up to %d symbols allows %d", asked, l.minimal, l.longest, limit)
}

func (l lesson) repeatable() verdict {
	if l.again == nil || l.again.inconclusive {
		return outside
	}
	return demand(l.again.finished && l.again.digest == l.digest, "a second run of the same case asked other questions, or in another order")
}

func (l lesson) noRepeats() verdict {
	if !l.finished {
		return outside
	}
	return demand(l.queries == len(l.words), "%d of its %d queries repeated an earlier one", l.queries-len(l.words), l.queries)
}

// basisRank rebuilds each basis that the learner shows from the target. The matrix
// must be non-singular, of the hypothesis's size, and larger than the last.
func (l lesson) basisRank() verdict {
	target, ok := l.Target.(*automata.Weighted)
	if !ok {
		return outside
	}
	teacher, _ := learners.Simulate(target, learners.Examples{})
	previous := -1
	return l.eachRound(func(i int, r round) verdict {
		if r.basis == nil {
			return outside
		}
		matrix, err := hankelMatrix(l.ctx, teacher, *r.basis)
		if err != nil {
			return fails("the basis of hypothesis %d cannot be rebuilt: %v", i+1, err)
		}
		rank, size, before := target.Field().Rank(matrix), r.hypothesis.Size(), previous
		if previous = rank; rank != size {
			return l.after(i-1, fails("hypothesis %d has dimension %d, but its %d×%d basis matrix has rank %d", i+1, size, len(r.basis.Rows), len(r.basis.Columns), rank))
		}
		return l.after(i-1, demand(rank > before, "counterexample %d left the rank of the basis matrix at %d", i, rank))
	})
}

// rankByOne is the paper's claim for every round after the start.
func (l lesson) rankByOne() verdict {
	return l.eachRound(func(i int, r round) verdict {
		if i < 2 {
			return outside
		}
		gain := r.hypothesis.Size() - l.rounds[i-1].hypothesis.Size()
		return l.after(i-1, demand(gain == 1, "counterexample %d raised the dimension by %d", i, gain))
	})
}

func hankelMatrix(ctx context.Context, target learners.Teacher, b learners.Basis) ([]field.Vector, error) {
	values, err := target.Membership(ctx, learners.Grid(b.Rows, b.Columns))
	if err != nil {
		return nil, err
	}
	rows, row := make([]field.Vector, len(b.Rows)), make([]field.Element, len(b.Columns))
	for i := range rows {
		for j := range row {
			row[j] = values[i*len(row)+j].Weight()
		}
		rows[i] = target.Problem().Field.Vector(row...)
	}
	return rows, nil
}
