package merging

import (
	"cmp"
	"context"
	"runtime"
	"slices"
)

// A search looks for a shorter model than the greedy one. It runs ever wider beams, and mends
// the result of each by climbing.
type search struct {
	beam    beam
	climber *climber
	best    *model
	// work counts folds, or what takes as long. It bounds the search in place of time, which
	// would make the result depend on the machine.
	work, budget float64
}

const (
	// A model that compresses the labels this well leaves nothing to search for.
	goodCompression = 0.15
	// defaultWork takes about 20 s on two cores.
	defaultWork = 3e9
	// Each beam is so many times as wide as the last. Below minWidening it would only repeat it.
	widening    = 4
	minWidening = 1.5
	// beamShare leaves some of the work for mending.
	beamShare = 0.8
	// A sample of w words has beams of at most w²/widthDivisor paths, so that a small one, with
	// few paths worth following, is done in a moment.
	widthDivisor = 30
	// maxWalkerNodes keeps the walkers' copies of the tree within a gigabyte.
	maxWalkerNodes = 1 << 25
)

// search returns the best model that it has found, even with an error.
func (t *Tree) search(ctx context.Context, greedy *model, o Options) (*model, error) {
	_, tree, err := t.layOut()
	if err != nil {
		return greedy, err
	}
	effort := cmp.Or(o.Effort, 1)
	s := &search{climber: newClimber(greedy.sample, tree), best: greedy, budget: defaultWork * effort}
	for range max(1, min(runtime.GOMAXPROCS(0), maxWalkerNodes/len(tree))) {
		s.beam.walkers = append(s.beam.walkers, &walker{automaton: newAutomaton(greedy.sample, slices.Clone(tree))})
	}
	// The work of a step is known only after it, and the steps come in a fixed order.
	bounded, spent := context.WithCancel(ctx)
	defer spent()
	s.beam.watch = func(work int) {
		s.work += float64(work)
		o.report(Progress{States: s.best.states, Done: min(s.work/s.budget, 1)})
		if s.work > s.budget {
			spent()
		}
	}
	s.climber.watch = s.beam.watch
	s.run(bounded, float64(greedy.words)*float64(greedy.words)/widthDivisor*effort)
	return s.best, ctx.Err()
}

// run stops when a wider beam has not bettered a model that can be trusted, or would not
// finish within the budget.
func (s *search) run(ctx context.Context, maxWidth float64) {
	s.mend(ctx, s.best)
	for width := float64(widening); width <= maxWidth; {
		bestBefore, workBefore := s.best, s.work
		m, err := s.beam.run(ctx, int(width), nil)
		if err != nil {
			return
		}
		beamWork := s.work - workBefore
		s.best = shorter(s.best, m)
		s.mend(ctx, m)
		// A beam that would leave no room for a much wider one takes all that is left.
		factor := min(beamShare*(s.budget-s.work)/beamWork, maxWidth/width)
		if factor > widening*widening {
			factor = widening
		}
		if factor < minWidening || s.best == bestBefore && s.best.compression() <= maxCompression {
			return
		}
		width *= factor
	}
}

const (
	// The climber keeps at most this share of a model's states, and no more than would
	// compress the labels to keptCompression, about the most that a sample can confirm.
	keptShare       = 0.8
	keptCompression = 0.45
	// A guide makes most choices, so a narrow beam will do.
	guidedWidth = 4
	// Mending goes on while it shortens the model by 2%.
	minShortening = 0.98
)

// mend climbs from a model's heavy states, and lets the result guide a beam, which makes it
// agree with the sample again.
func (s *search) mend(ctx context.Context, m *model) {
	for ctx.Err() == nil {
		share := min(keptShare, keptCompression/m.compression())
		s.climber.keepHeaviest(m, max(1, int(share*float64(m.states))))
		mended, err := s.beam.run(ctx, guidedWidth, s.climber.climb(ctx))
		if err != nil {
			return
		}
		s.best = shorter(s.best, mended)
		if float64(mended.length) > minShortening*float64(m.length) {
			return
		}
		m = mended
	}
}
