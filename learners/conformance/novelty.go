package conformance

import (
	"math"
	"math/bits"

	"github.com/nerode/nerode/automata"
)

// A novelty counts how often tests have taken each short run of transitions, and each pair
// of them that lie near each other: a hidden flag outlives its cause. The counts are in a
// hash table that lets collisions pass, since they only steer the tests.
type novelty struct {
	counts []uint8
	shift  int
}

const (
	maxRun      = 5  // transitions
	maxDistance = 12 // between those of a pair
	// There are many more long runs than short ones, and many pairs for each run, so they
	// count for less. The costs on protocols hardly depend on these weights.
	runDiscount = 0.25 // for each transition past the second
	pairWeight  = 0.25
	// The table has so many places for each pair of transitions, within 4 MB.
	placesPerPair = 64
	maxPlaces     = 1 << 22
)

func newNovelty(m *automata.Machine) novelty {
	transitions := min(m.Size()*m.Alphabet().Len(), maxPlaces/placesPerPair)
	width := bits.Len(uint(min(placesPerPair*transitions*transitions, maxPlaces-1)))
	return novelty{counts: make([]uint8, 1<<width), shift: 64 - width}
}

// extend continues a hash with a transition.
func extend(hash uint64, transition int) uint64 {
	const golden = 0x9e3779b97f4a7c15
	return (hash ^ hash>>29 + uint64(transition) + 1) * golden
}

// Runs and pairs have hashes that start apart.
const (
	runSeed = iota << 32
	pairSeed
)

// note counts the runs and pairs that end with transition t, after those before it.
func (n novelty) note(before []int, t int) {
	count := func(hash uint64) {
		if place := &n.counts[hash>>n.shift]; *place < math.MaxUint8 {
			*place++
		}
	}
	run, pairs := extend(runSeed, t), extend(pairSeed, t)
	count(run)
	for distance := 1; distance <= min(len(before), maxDistance); distance++ {
		earlier := before[len(before)-distance]
		count(extend(pairs, earlier))
		if distance < maxRun {
			run = extend(run, earlier)
			count(run)
		}
	}
}

// gain says how much is new in those runs and pairs, each weighed by its earlier transitions.
func (n novelty) gain(before []int, t int, interest []float64) float64 {
	freshness := func(hash uint64) float64 {
		seen := float64(n.counts[hash>>n.shift]) + 1
		return 1 / (seen * seen)
	}
	run, pairs := extend(runSeed, t), extend(pairSeed, t)
	gain, runWeight := freshness(run), 1/runDiscount
	for distance := 1; distance <= min(len(before), maxDistance); distance++ {
		earlier := before[len(before)-distance]
		gain += pairWeight * interest[earlier] * freshness(extend(pairs, earlier))
		if distance < maxRun {
			run = extend(run, earlier)
			runWeight *= runDiscount * math.Sqrt(interest[earlier])
			gain += runWeight * freshness(run)
		}
	}
	return gain
}
