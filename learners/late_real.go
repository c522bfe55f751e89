package learners

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/reals"
)

// realSteps is weightedSteps in floating point. It keeps orthonormal vectors of the hypothesis,
// each with the target's vector that the linear map takes it to.
type realSteps struct{ directions, counterparts [][]float64 }

// stepSlack is the share of a vector that is put down to rounding. A wrong guess only changes
// how late a counterexample goes wrong.
const stepSlack = 1e-7

func (*realSteps) after(p position, symbol int) (position, bool) {
	target, err := realAfter(p.target, symbol)
	hypothesis, otherErr := realAfter(p.hypothesis, symbol)
	return position{target: target, hypothesis: hypothesis}, err == nil && otherErr == nil
}

func realAfter(a automata.Automaton, symbol int) (*automata.Real, error) {
	runner := reals.Runner{RealWeights: a.(*automata.Real).Weights()}
	v := runner.Forward(automata.Word{symbol})
	floats.ScaleTo(runner.Initial, math.Ldexp(1, v.Exponent), v.Entries)
	return automata.NewReal(runner.RealWeights)
}

func (s *realSteps) visit(p position) (string, bool) {
	vector := p.hypothesis.(*automata.Real).Weights().Initial
	target := p.target.(*automata.Real).Weights().Initial
	length := floats.Norm(vector, 2)
	if length == 0 {
		return "", false
	}
	rest, unexplained := slices.Clone(vector), slices.Clone(target)
	for i, direction := range s.directions {
		coefficient := floats.Dot(rest, direction)
		floats.AddScaled(rest, -coefficient, direction)
		floats.AddScaled(unexplained, -coefficient, s.counterparts[i])
	}
	if left := floats.Norm(rest, 2); left > stepSlack*length {
		floats.Scale(1/left, rest)
		floats.Scale(1/left, unexplained)
		s.directions = append(s.directions, rest)
		s.counterparts = append(s.counterparts, unexplained)
		return directionKey(vector), true
	}
	return directionKey(vector), floats.Norm(unexplained, 2) <= stepSlack*floats.Norm(target, 2)
}

// directionKey is the same for the positive multiples of a vector, which have the same future.
func directionKey(vector []float64) string {
	steps := make([]int, len(vector))
	largest := reals.Largest(vector)
	for i, entry := range vector {
		steps[i] = int(math.Round(entry / largest / stepSlack))
	}
	return fmt.Sprint(steps)
}
