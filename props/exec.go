package props

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/props/internal/active"
	"github.com/nerode/nerode/props/internal/component"
	"github.com/nerode/nerode/props/internal/process"
	"github.com/nerode/nerode/props/internal/statistical"
)

// execName is the name of every subject in another process.
const execName = "exec"

// Exec returns the subject for a learner in another process, which a shell command
// line starts and docs/protocol.md describes. The kind Semiautomaton stands for a
// statistical learner. By default it is checked for 30 seconds.
func Exec(command string, kind automata.Kind) Subject {
	return ExecRole(command, protocol.Learner, kind)
}

// ExecRole is [Exec] for a process that plays any role. It has the properties and the
// evidence of a [PassiveLearner], a [Minimizer], an [EquivalenceTest] or a [ConformanceTester].
func ExecRole(command string, role protocol.Role, kind automata.Kind) Subject {
	// Second runs go to other processes, whose hash tables have another order.
	first, second := protocol.NewRemote(command), protocol.NewRemote(command)
	s := Subject{name: execName, role: role, command: command}
	s.restart = func() {
		first.Close()
		second.Close()
	}
	kinds := []automata.Kind{kind}
	switch {
	case role == protocol.Learner && kind == automata.Semiautomaton:
		s.family = bind(statistical.Family(remote(first.Recover), remote(second.Recover)))
	case role == protocol.Learner:
		s.family = bind(active.Family(remote(first.Learn), remote(second.Learn), kinds))
	case role == protocol.Passive && kind == automata.Multiplicity:
		s.family, s.err = bindPassive(remote(first.LearnDistribution), remote(second.LearnDistribution), kinds)
	case role == protocol.Passive:
		s.family, s.err = bindPassive(remote(first.LearnFrom), remote(second.LearnFrom), kinds)
	case role == protocol.Minimizer:
		s.family = bind(component.Minimizer(remote(first.Minimize), kinds))
	case role == protocol.EquivalenceTest:
		s.family = bind(component.EquivalenceTest(remoteComparison(first), kinds))
	case role == protocol.Tester:
		s.family = bind(component.Tester(remoteTest(first), kinds))
	default:
		return s.broken(fmt.Errorf("there is no role %s", role))
	}
	if role != protocol.Learner && kind == automata.Semiautomaton {
		const format = "a semiautomaton gives words no values, so it cannot be the kind of the role %s"
		return s.broken(fmt.Errorf(format, role))
	}
	return s
}

// remote puts a method of a [protocol.Remote] under the guard of its case.
func remote[In, Out any](method func(context.Context, In) (Out, error)) func(context.Context, In) (Out, error) {
	return func(ctx context.Context, in In) (out Out, err error) {
		err = process.Call(ctx, func(ctx context.Context) (err error) {
			out, err = method(ctx, in)
			return err
		})
		return out, err
	}
}

func remoteComparison(r *protocol.Remote) component.Comparison {
	return func(ctx context.Context, a, b automata.Automaton) (w automata.Word, differ bool, err error) {
		err = process.Call(ctx, func(ctx context.Context) (err error) {
			w, differ, err = r.Distinguish(ctx, a, b)
			return err
		})
		return w, differ, err
	}
}

func remoteTest(r *protocol.Remote) component.Test {
	return func(
		ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, extra int,
	) (*learners.Counterexample, error) {
		test := func(ctx context.Context, box learners.Teacher) (*learners.Counterexample, error) {
			return r.Test(ctx, box, hypothesis, extra)
		}
		return remote(test)(ctx, box)
	}
}
