package statistical

import (
	"fmt"

	"github.com/nerode/nerode/props/internal/engine"
)

// ErrorBound is the name of the invariant on the least-squares solution.
const ErrorBound = "error-bound"

func properties() []engine.Property[Run] {
	const waivable = engine.UnlessWaived
	all := engine.Conduct[Run](engine.NoCrash, engine.WellFormed, engine.Terminates)
	add := func(check func(Run) error, claim engine.Claim) {
		all = append(all, engine.Property[Run]{Claim: claim, Check: check})
	}
	add(checkResult, engine.Claim{Name: engine.RightResult})
	add(checkExactRecovery, engine.Claim{Name: "exact-recovery", Level: waivable})
	add(checkErrorBound, engine.Claim{Name: ErrorBound, Level: waivable, Optional: true, Explains: true})
	add(checkRepeatable, engine.Claim{Name: engine.Repeatable, Level: engine.OnRequest})
	return all
}

// Solvable reports whether least squares is exact on the case, whatever the noise.
func (r Run) Solvable() bool { return r.truth.Solvable(r.Context(), r.simulated, r.Result.Fit) }

// Separable reports whether the paper's suffixes show every wrong target of a transition
// to be too light for it, whatever the noise. The sieve is then exact.
func (r Run) Separable() bool { return r.truth.Separable(r.Tolerance) }

// Exact returns nil if the result is exactly the closed component, and otherwise an
// error that names what is wrong or missing.
func (r Run) Exact() error { return r.truth.Whole(r.Result.Machine) }

// mustBeExact asks only what both least squares and the sieve achieve, unless the learner
// shows that it solves.
func (r Run) mustBeExact() bool {
	return r.Solvable() && (r.Result.Fit != nil || r.Separable())
}

func checkResult(r Run) error {
	if !r.Result.Certain && !r.mustBeExact() {
		return engine.ErrOutside
	}
	return r.truth.Sound(r.Result.Machine)
}

func checkExactRecovery(r Run) error {
	if !r.mustBeExact() {
		return engine.ErrOutside
	}
	return r.Exact()
}

func checkErrorBound(r Run) error {
	if r.Result.Fit == nil {
		if !r.Solvable() {
			return engine.ErrOutside
		}
		const format = `%w: its result has no fit. Set Recovery.Fit, or add "fit" to the result message`
		return fmt.Errorf(format, engine.ErrNotShown)
	}
	applies, err := r.truth.CheckFit(r.Context(), r.simulated, r.Result.Fit)
	if err == nil && !applies {
		return engine.ErrOutside
	}
	return err
}

func checkRepeatable(r Run) error { return r.second.Repeats(r.guard) }
