package lsharp

import (
	"encoding/binary"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A planCache lets one costly search serve many frontier words with the same candidates.
// An old plan stays valid, since the tree only grows, but a new search may find a better one.
type planCache struct {
	plans map[string]*cachedPlan
	// spent counts the moves of all searches, until they reach freeMoves.
	spent int
	key   []byte
}

type cachedPlan struct {
	word automata.Word
	// uses is how many more times the plan is used before it is searched for again.
	uses int
	// lifetime is how many uses it started with.
	lifetime int
}

const (
	// freeMoves is how many moves are made before any plan is kept. They take about a tenth
	// of a second, and cover a protocol of some dozens of states, where each query counts.
	freeMoves = 15_000_000
	// minCachedMoves is the cost from which a search's plan is kept. Cheaper searches are
	// the usual ones on random machines, where an old plan costs queries and saves little.
	minCachedMoves = baseMoves / 2
	// movesPerUse is the share of a search that each use of its plan pays for. It takes
	// about as long as a simulated query.
	movesPerUse = 200
	// maxPlans keeps the cache under about 20 MB. A full one starts again.
	maxPlans = 1 << 16
)

func newPlanCache() planCache { return planCache{plans: map[string]*cachedPlan{}} }

// take returns the plan for the cursors, if there is one with a use left.
func (c *planCache) take(cursors []cursor) (plan automata.Word, found bool) {
	if len(c.plans) == 0 {
		return nil, false
	}
	cached := c.plans[string(c.keyOf(cursors))]
	if cached == nil || cached.uses == 0 {
		return nil, false
	}
	cached.uses--
	return cached.word, true
}

// offer tells the cache of a plan, and the moves that it cost.
func (c *planCache) offer(cursors []cursor, plan automata.Word, moves int) {
	if c.spent < freeMoves {
		c.spent += moves
		return
	}
	if moves < minCachedMoves {
		return
	}
	if len(c.plans) == maxPlans {
		clear(c.plans)
	}
	key := string(c.keyOf(cursors))
	lifetime := moves / movesPerUse
	// A plan that a new search confirms lasts twice as long.
	if old := c.plans[key]; old != nil && slices.Equal(old.word, plan) {
		lifetime = 2 * old.lifetime
	}
	c.plans[key] = &cachedPlan{word: plan, uses: lifetime, lifetime: lifetime}
}

// keyOf identifies cursors by their nodes, and by which is the likeliest, since the weights
// themselves change with every transition. The slice is valid until the next call.
func (c *planCache) keyOf(cursors []cursor) []byte {
	c.key = c.key[:0]
	likeliest := 0
	for i, cursor := range cursors {
		c.key = binary.LittleEndian.AppendUint32(c.key, uint32(cursor.node))
		if cursor.weight > cursors[likeliest].weight {
			likeliest = i
		}
	}
	if len(cursors) > 2 { // The best plan for one pair does not depend on its weights.
		c.key = binary.AppendUvarint(c.key, uint64(likeliest))
	}
	return c.key
}
