package merging

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

// A path is a sequence of choices from the prefix tree, of which it holds the last.
type path struct {
	parent    *path
	blue, red int32
	length    int32
	// score is the logarithm of the path's posterior odds: the evidence of its merges, less its
	// cost, which is that of the choices under the prior.
	score, cost bits
}

// A walker takes its own copy of the prefix tree from one path to the next. Neighbours in a
// beam share most of their choices, so that is cheaper than a copy for each.
type walker struct {
	*automaton
	taken    []step
	heaviest []int32
	ahead    []*path // reused
}

type step struct {
	*path
	before mark
}

func (w *walker) goTo(p *path) {
	w.ahead = w.ahead[:0]
	for ; p.length > 0 && (int(p.length) > len(w.taken) || w.taken[p.length-1].path != p); p = p.parent {
		w.ahead = append(w.ahead, p)
	}
	if shared := int(p.length); shared < len(w.taken) {
		w.undo(w.taken[shared].before)
		w.taken = w.taken[:shared]
	}
	for _, next := range slices.Backward(w.ahead) {
		w.taken = append(w.taken, step{next, w.mark()})
		w.apply(choice{blue: next.blue, red: next.red})
	}
}

// Under the prior, an edge is as likely to lead to a new state as to unseenStates red ones
// together. Those odds halve with every halvingStates red ones, or else paths would promote
// for ever. Both were chosen on random targets of 64 states.
const (
	unseenStates  = 100
	halvingStates = 64
)

// Different states lead some words to the same state, so labels agree more often than by chance.
// In a beam, where wrong merges compete in their thousands, they count for only so much.
const evidencePercent = 85

// An expansion is what follows from some paths of a beam.
type expansion struct {
	children []path
	// best is the shortest model among the paths that have ended, or nil.
	best *model
	work int
}

// expand makes every choice for the heaviest blue edge, on which the sample says the most.
func (w *walker) expand(p *path, x *expansion) {
	w.goTo(p)
	w.heaviest = w.heaviestBlues(w.heaviest, 1)
	if len(w.heaviest) == 0 {
		x.best = shorter(x.best, w.model())
		return
	}
	blue, workBefore := w.heaviest[0], w.work
	child := func(red int32, evidence, cost bits) {
		score := p.score + evidence*evidencePercent/100 - cost
		x.children = append(x.children, path{p, blue, red, p.length + 1, score, p.cost + cost})
	}
	mergeCost := log2(float64(len(w.reds)) + unseenStates)
	isGuidedToRed := false
	for _, red := range w.reds {
		if evidence, isAllowed := w.try(blue, red); isAllowed {
			child(red, evidence, mergeCost)
			isGuidedToRed = isGuidedToRed || w.isGuided(blue, red)
		}
	}
	var promotionEvidence bits
	if w.guide != nil && !isGuidedToRed {
		promotionEvidence = guideEvidence
	}
	child(none, promotionEvidence, mergeCost-log2(unseenStates)+bit*bits(len(w.reds))/halvingStates)
	x.work += w.work - workBefore + len(w.reds)
}

// finish completes a path greedily.
func (w *walker) finish(ctx context.Context, p *path) (m *model, work int, err error) {
	w.goTo(p)
	a := &automaton{
		sample: w.sample,
		nodes:  slices.Clone(w.nodes),
		reds:   slices.Clone(w.reds),
		isRed:  slices.Clone(w.isRed),
		guide:  w.guide,
	}
	if err := a.mergeByEvidence(ctx, func(int) {}); err != nil {
		return nil, 0, err
	}
	return a.model(), a.work, nil
}

// shorter returns the model with the shorter description, and of equals the first. Either may be nil.
func shorter(a, b *model) *model {
	if a == nil || b != nil && b.length < a.length {
		return b
	}
	return a
}

// A beam follows many paths at once, one choice at a time, and keeps the best. Its result does
// not depend on the number of walkers.
type beam struct {
	walkers []*walker
	// watch is told of the work of each step.
	watch func(work int)
	// Buffers that each step reuses.
	expansions []expansion
	scores     []bits
}

// On a right path the evidence soon outweighs the cost, and then grows fast. These are shares
// of the sample's plain length that a path's choices may cost: if none has broken even by the
// first, or ended by the second, width no longer helps.
const (
	breakEvenCost = 0.18
	maxCost       = 0.6
	// lateWidth is enough once a path has broken even, and its merges are large and slow.
	lateWidth = 1024
)

// run returns the shortest model that a beam of this width finds.
func (b *beam) run(ctx context.Context, width int, guide []int32) (best *model, err error) {
	for _, w := range b.walkers {
		w.guide = guide
	}
	for paths := []*path{{}}; ; {
		best = shorter(best, b.expand(ctx, paths))
		paths = b.survivors(width)
		if len(paths) == 0 || ctx.Err() != nil {
			return best, ctx.Err()
		}
		leader := slices.MaxFunc(paths, func(p, q *path) int { return cmp.Compare(p.score, q.score) })
		spent := float64(leader.cost) / float64(b.walkers[0].plainLength)
		if spent > maxCost || spent > breakEvenCost && leader.score < 0 && guide == nil {
			m, work, err := b.walkers[0].finish(ctx, leader)
			b.watch(work)
			return shorter(best, m), err
		}
		if spent > breakEvenCost {
			width = min(width, lateWidth)
		}
	}
}

// partsPerWalker evens out the walkers' loads.
const partsPerWalker = 4

// expand fills the expansions, and returns the shortest model among the paths that have ended.
func (b *beam) expand(ctx context.Context, paths []*path) (best *model) {
	parts := min(len(paths), partsPerWalker*len(b.walkers))
	b.expansions = slices.Grow(b.expansions[:0], parts)[:parts]
	var taken atomic.Int64
	walk := func(w *walker) {
		for part := int(taken.Add(1) - 1); part < parts; part = int(taken.Add(1) - 1) {
			x := expansion{children: b.expansions[part].children[:0]}
			for _, p := range paths[part*len(paths)/parts : (part+1)*len(paths)/parts] {
				if ctx.Err() == nil {
					w.expand(p, &x)
				}
			}
			b.expansions[part] = x
		}
	}
	var others sync.WaitGroup
	for _, w := range b.walkers[1:min(parts, len(b.walkers))] {
		others.Go(func() { walk(w) })
	}
	walk(b.walkers[0])
	others.Wait()
	for _, x := range b.expansions {
		best = shorter(best, x.best)
		b.watch(x.work)
	}
	return best
}

// A path can fall far behind the leader only because its best merges come later. This far, it
// is wrong.
const maxDeficit = 200 * bit

// survivors returns the best children, in the order of their parents.
func (b *beam) survivors(width int) (paths []*path) {
	b.scores = b.scores[:0]
	for _, x := range b.expansions {
		for _, child := range x.children {
			b.scores = append(b.scores, child.score)
		}
	}
	if len(b.scores) == 0 {
		return nil
	}
	top := slices.Max(b.scores)
	b.scores = slices.DeleteFunc(b.scores, func(score bits) bool { return score < top-maxDeficit })
	slices.Sort(b.scores)
	kept := b.scores[max(len(b.scores)-width, 0):]
	least := kept[0]
	ties, _ := slices.BinarySearch(kept, least+1)
	for _, x := range b.expansions {
		for _, child := range x.children {
			if child.score == least {
				ties--
			}
			if child.score > least || child.score == least && ties >= 0 {
				paths = append(paths, new(child))
			}
		}
	}
	return paths
}
