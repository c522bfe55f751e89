package distribution

import (
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/numeric"
	"github.com/nerode/nerode/props/internal/report"
)

func properties() []engine.Property[Run] {
	all := engine.Conduct[Run](engine.NoCrash, engine.WellFormed, engine.Terminates)
	add := func(name string, level engine.Level, check func(Run) error) {
		all = append(all, engine.Property[Run]{Name: name, Level: level, Check: check})
	}
	add("exact-recovery", engine.UnlessWaived, checkRecovery)
	add(convergence, engine.UnlessWaived, checkConvergence(convergence))
	add(hiddenConvergence, engine.UnlessWaived, checkConvergence(hiddenConvergence))
	add("distribution", engine.OnRequest, checkDistribution)
	add(engine.Repeatable, engine.OnRequest, checkRepeatable)
	return all
}

// checkRecovery is the claim that an exact Hankel block of full rank gives the target.
func checkRecovery(r Run) error {
	if !r.Exact {
		return engine.ErrOutside
	}
	target := numeric.TargetOf(r.Target)
	if target.Check() != nil {
		return engine.ErrOutside
	}
	if worst := target.Worst(r.Result); worst.Size > target.Tolerance() {
		const format = "the result is not the target, though the sample is exact: it is off by %.2g, and may be by %g"
		return report.OnWord(fmt.Errorf(format, worst.Size, target.Tolerance()), worst.Word, r.Result)
	}
	return nil
}

func checkDistribution(r Run) error {
	err := r.Result.Probabilistic()
	if err == nil && r.trend != nil && r.trend.last != nil {
		err = r.trend.last.Probabilistic()
	}
	if err != nil {
		return fmt.Errorf("the weights are not a distribution: %w", err)
	}
	return nil
}

// checkRepeatable allows for sums that are taken in another order.
func checkRepeatable(r Run) error {
	if r.second == nil {
		return engine.ErrOutside
	}
	if r.second.result == nil {
		return fmt.Errorf("it fails on the same sample again: %w", r.second.guard.Cause())
	}
	if numeric.TargetOf(r.Result).Worst(r.second.result).Size > automata.DefaultTolerance {
		return errors.New("the result changes on the same sample again")
	}
	return nil
}
