package distribution

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/numeric"
	"github.com/nerode/nerode/props/internal/report"
)

// The properties that the error falls: on targets where each word has one path, and on others.
const (
	convergence       = "convergence"
	hiddenConvergence = "hidden-convergence"
)

// A pair is a small sample and one 64 times as large, on which sampling error is an eighth.
const (
	smallSample = 256
	growth      = 64
)

// A pair is good if the error halves, or ends within sampling error. The claim is that at least
// nine pairs of ten are. Wald's sequential test passes as soon as good pairs lead, and fails when
// bad ones lead by badLead. By the gambler's ruin, a learner that meets the claim then fails at
// most 9⁻¹⁰ of the time, which is under 3 in 10¹⁰. A test that is undecided at maxPairs passes.
const (
	badLead  = 10
	maxPairs = 40
)

// A pair holds the errors after a small sample and after a large one.
type pair struct {
	small, large float64
	isGood       bool
}

// A trend is the evidence on convergence.
type trend struct {
	pairs []pair
	lead  int // of good pairs over bad ones
	// last is the result from the last large sample, and worst the word that it has most wrong.
	last  *automata.Real
	worst automata.Word
	// broken is a run that gave no result, or nil.
	broken *attempt
}

// convergenceOn names the property that judges a target.
func convergenceOn(target *automata.Real) string {
	w := target.Weights()
	isDeterministic := hasOnePath(w.Initial)
	for _, m := range w.Matrices {
		for state := range w.Initial {
			isDeterministic = isDeterministic && hasOnePath(m.RawRowView(state))
		}
	}
	if isDeterministic {
		return convergence
	}
	return hiddenConvergence
}

func hasOnePath(weights []float64) bool {
	return floats.Count(func(weight float64) bool { return weight != 0 }, weights) <= 1
}

// follow runs the learner on pairs of samples until the test is decided. The first small sample
// is the case's own.
func (l *learner) follow(ctx context.Context, first attempt) (*trend, error) {
	t := &trend{}
	probes := probesOf(l.Target)
	small := first
	for {
		large := small
		var err error
		if small.result != nil {
			large, err = l.tryDrawn(ctx, growth*l.Size)
		}
		if err != nil || large.result == nil {
			t.broken = &large
			return t, err
		}
		t.add(probes, small, large)
		if t.lead > 0 || t.lead == -badLead || len(t.pairs) == maxPairs {
			return t, nil
		}
		small, err = l.tryDrawn(ctx, l.Size)
		if err != nil {
			return t, err
		}
	}
}

func (t *trend) add(probes probes, small, large attempt) {
	var p pair
	p.small, _ = probes.distance(small.result)
	p.large, t.worst = probes.distance(large.result)
	p.isGood = p.large <= probes.samplingError(len(large.words)) || p.large < p.small/2
	t.last = large.result
	t.pairs = append(t.pairs, p)
	if p.isGood {
		t.lead++
	} else {
		t.lead--
	}
}

// probes are the words on which a result is compared with the target.
type probes []weighed

// probesOf returns the target's short prefixes, and each way for the shortest to leave them.
func probesOf(target *automata.Real) probes {
	f := numeric.FunctionOf(target)
	prefixes := shortPrefixes(target)
	all := probes(prefixes)
	for _, prefix := range prefixes {
		for symbol := range target.Alphabet().Len() {
			w := append(slices.Clip(prefix.word), symbol)
			if len(all) < 2*maxPrefixes && !f.Reaches(w) {
				all = append(all, weighed{word: w})
			}
		}
	}
	return all
}

// distance returns the sum of a result's errors on the probes, and the word of the largest.
func (p probes) distance(result *automata.Real) (sum float64, worst automata.Word) {
	f := numeric.FunctionOf(result)
	largest := -1.0
	for _, probe := range p {
		distance := numeric.Distance(probe.probability, f.At(probe.word))
		sum += distance
		if distance > largest {
			largest = distance
			worst = probe.word
		}
	}
	return sum, worst
}

// samplingError is two standard deviations of each word's frequency in a sample, and 1/√size
// more for smoothing.
func (p probes) samplingError(size int) float64 {
	deviations := 0.0
	for _, probe := range p {
		deviations += math.Sqrt(max(probe.probability*(1-probe.probability), 0))
	}
	return (1 + 2*deviations) / math.Sqrt(float64(size))
}

// checkConvergence returns the check of one of the two properties.
func checkConvergence(property string) func(Run) error {
	return func(r Run) error {
		t := r.trend
		switch {
		case t == nil || convergenceOn(r.Target) != property:
			return engine.ErrOutside
		case t.broken != nil:
			const format = "it fails on a further sample, of %d words: %w"
			return fmt.Errorf(format, len(t.broken.words), t.broken.guard.Cause())
		case t.lead > -badLead:
			return nil
		}
		const format = "the error does not fall as the sample grows: in %d of %d pairs of samples it neither halved " +
			"nor came within sampling error. In the last it was %.2g from %d words, and %.2g from %d"
		last := t.pairs[len(t.pairs)-1]
		size := len(r.Sample.Words)
		bad := (len(t.pairs) + badLead) / 2
		err := fmt.Errorf(format, bad, len(t.pairs), last.small, size, last.large, growth*size)
		return report.OnWord(err, t.worst, t.last)
	}
}
