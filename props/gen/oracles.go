package gen

import (
	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/internal/truth"
)

// maxTolerance keeps an oracle's answers worth something.
const maxTolerance = 0.4

// Oracles generates statistical oracles for a target, with every sort of noise. Most
// tolerances are derived from the target, to fall inside the premise of exact recovery,
// or just to either side of a threshold. The others are multiples of the paper's.
func Oracles(target *automata.Machine) *rapid.Generator[statistical.Settings] {
	return custom(func(s source) statistical.Settings {
		known, err := truth.New(s.t.Context(), target)
		if err != nil {
			s.t.Fatalf("gen: %v", err)
		}
		paper := statistical.PaperTolerance(known.Machine.Size(), target.Alphabet().Len())
		noises := []statistical.Noise{
			statistical.Exact, statistical.Uniform, statistical.Uniform, statistical.Extreme, statistical.Extreme,
		}
		oracle := statistical.Settings{Noise: pick(s, noises...)}
		oracle.Tolerance = min(maxTolerance, paper*pick(s, 1e-7, 0.01, 0.1, 1, 1, 10))
		safe := known.SafeTolerance()
		switch {
		case safe > 0 && s.oneIn(4): // the hardest case that is still within the premise
			oracle.Noise = statistical.Extreme
			oracle.Tolerance = known.EdgeTolerance() * pick(s, 0.8, 0.99)
		case s.oneIn(4):
			threshold := pick(s, known.Thresholds()...)
			oracle.Tolerance = min(maxTolerance, threshold*pick(s, 0.7, 0.8, 0.9, 0.99, 1.01, 1.2))
		case safe > 0 && !s.oneIn(4):
			oracle.Tolerance = safe * pick(s, 0.001, 0.3, 0.9, 0.99)
		}
		if s.oneIn(6) {
			oracle.Length = pick(s, 5, 40, 200)
		}
		return oracle
	})
}
