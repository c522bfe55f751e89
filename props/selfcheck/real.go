package selfcheck

import (
	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/em"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/merging"
	"github.com/nerode/nerode/learners/spectral"
	"github.com/nerode/nerode/props"
)

// OverReals returns those of the [Learners] whose weights are floating-point numbers.
func OverReals() []props.Subject {
	// A learner that leaves some probability for unseen words cannot recover a target exactly.
	smoothed := []string{"exact-recovery"}
	small := props.Limits{MaxDimension: 3, MaxSymbols: 2} // an SVD of more contexts takes a tenth of a second
	return []props.Subject{
		builtIn(props.Learner("hankel-real", hankel.Learn, automata.Multiplicity), props.Options{
			Real: true, Cases: 300, Require: []string{"basis-rank", "rounding-error", "growth", "repeatable"},
		}),
		fromWords("spectral", spectral.Learn, props.Options{Cases: 16, Limits: small}),
		fromWords("em", em.Learn, props.Options{
			Cases: 10, Limits: small, Require: []string{"distribution"}, Waive: smoothed,
		}),
		fromWords("alergia", merging.Alergia, props.Options{
			Cases: 150, Require: []string{"distribution"}, Waive: append(smoothed, "hidden-convergence"),
		}),
	}
}

// fromWords returns the subject for a learner of distributions.
func fromWords(name string, learn learners.PassiveLearner, o props.Options) props.Subject {
	o.Require = append(o.Require, "repeatable")
	return builtIn(props.PassiveLearner(name, learn, automata.Multiplicity), o)
}
