package statistical

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/enum"
	"github.com/nerode/nerode/learners/internal/numbering"
)

// Noise is how a simulated oracle uses its tolerance.
type Noise uint8

// The kinds of noise.
const (
	Uniform Noise = iota // anywhere within the tolerance
	Extreme              // off by exactly the tolerance, with a random sign
	Exact                // not at all
)

var noiseNames = [...]string{"uniform", "extreme", "exact"}

// String returns the name that files and commands use for n.
func (n Noise) String() string { return enum.Name(n, noiseNames[:]) }

// MarshalText returns n's name.
func (n Noise) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalText sets n from its name, in either letter case.
func (n *Noise) UnmarshalText(name []byte) error {
	return enum.Set(n, name, "noise", noiseNames[:])
}

// Settings describe a simulated oracle.
type Settings struct {
	Tolerance float64
	Noise     Noise
	// Length is the number of uniform symbols before the suffix, at most a million.
	// Zero stands for the limit. The oracle adds the mixing error to its tolerance.
	Length int
	Seed   uint64
}

const (
	// oracleRounding bounds the oracle's own error in floating point.
	oracleRounding = 1e-14
	// maxLength limits [Settings.Length], since each symbol costs a pass over the transitions.
	maxLength = 1_000_000
	// maxRecent is how many distributions are remembered. That covers a round of the sieve.
	maxRecent = 256
)

func (s Settings) check() error {
	switch {
	case !(s.Tolerance >= 0 && s.Tolerance <= 1):
		return fmt.Errorf("the tolerance must be from 0 to 1, not %g", s.Tolerance)
	case s.Noise > Exact:
		return fmt.Errorf("unknown noise: %s", s.Noise)
	case s.Length < 0 || s.Length > maxLength:
		return fmt.Errorf("the word length must be from 0 to a million, not %d", s.Length)
	}
	return nil
}

// A Simulation is an oracle that answers from a machine. The same question always
// gets the same answer, so that noise cannot be averaged away.
type Simulation struct {
	machine  *automata.Machine
	settings Settings
	problem  learners.StatisticalProblem
	queries  atomic.Int64
	start    []mass            // p_λ, the distribution before any suffix
	recent   map[string][]mass // p_y by y, since learners ask yσ soon after y
	// Buffers that each question reuses.
	work    []mass
	sums    []float64
	reached []int
}

// A mass is an entry of a sparse distribution.
type mass struct {
	state  int
	weight float64
}

// Simulate returns the oracle of a DFA, or of a complete Moore or Mealy machine.
// The walk on a semiautomaton starts in its first state.
func Simulate(ctx context.Context, target *automata.Machine, s Settings) (*Simulation, error) {
	if target == nil {
		return nil, errors.New("an oracle needs a target")
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	m, err := target.Complete()
	if err != nil {
		return nil, err
	}
	p, mixingError, err := afterWalk(ctx, m, s.Length)
	if err != nil {
		return nil, err
	}
	o := &Simulation{
		machine:  m,
		settings: s,
		problem: learners.StatisticalProblem{
			Alphabet:  m.Alphabet(),
			States:    make([]string, m.Size()),
			Tolerance: s.Tolerance + oracleRounding + mixingError,
		},
		recent:  map[string][]mass{},
		sums:    make([]float64, m.Size()),
		reached: make([]int, m.Size()+1),
	}
	for q, weight := range p {
		o.problem.States[q] = m.Name(q)
		if weight > 0 {
			o.start = append(o.start, mass{q, weight})
		}
	}
	return o, nil
}

// afterWalk returns the distribution after a uniform word of this length, and its total
// variation distance from the limit. A length of zero stands for the limit.
func afterWalk(ctx context.Context, m *automata.Machine, length int) (p []float64, mixingError float64, err error) {
	start := max(m.Start(), 0)
	limit, err := walk.Limit(ctx, m, start)
	if err != nil || length == 0 {
		return limit, 0, err
	}
	p, err = walk.After(ctx, m, start, length)
	if err != nil {
		return nil, 0, err
	}
	return p, floats.Distance(p, limit, 1) / 2, nil
}

// Problem returns what the learner knows from the start.
func (o *Simulation) Problem() learners.StatisticalProblem { return o.problem }

// Queries returns the number of single probabilities asked. Any goroutine may
// call it at any time.
func (o *Simulation) Queries() int { return int(o.queries.Load()) }

// Estimate implements [learners.Oracle].
func (o *Simulation) Estimate(ctx context.Context, suffixes []automata.Word, states []int) ([][]float64, error) {
	n := o.machine.Size()
	if i := slices.IndexFunc(states, func(q int) bool { return q < 0 || q >= n }); i >= 0 {
		return nil, fmt.Errorf("state %d is not one of the %d states", states[i], n)
	}
	rows := make([][]float64, len(suffixes))
	for i, y := range suffixes {
		if err := errors.Join(ctx.Err(), o.problem.Alphabet.Check(y)); err != nil {
			return nil, err
		}
		row := o.noise(y)
		for _, m := range o.distribution(y) {
			row[m.state] += m.weight
		}
		rows[i] = row
		if states != nil {
			rows[i] = make([]float64, len(states))
			for j, q := range states {
				rows[i][j] = row[q]
			}
		}
		o.queries.Add(int64(len(rows[i])))
	}
	return rows, nil
}

// distribution returns p_y. Its support shrinks with every symbol, so it is sparse.
func (o *Simulation) distribution(y automata.Word) []mass {
	if len(y) > 0 {
		parent, known := o.recent[string(numbering.Spelling(y[:len(y)-1]))]
		if known {
			return o.step(slices.Clone(parent), y[len(y)-1])
		}
	}
	o.work = append(o.work[:0], o.start...)
	for _, symbol := range y {
		o.work = o.step(o.work, symbol)
	}
	if len(o.recent) >= maxRecent {
		clear(o.recent)
	}
	o.recent[string(numbering.Spelling(y))] = slices.Clone(o.work)
	return o.work
}

// step turns p into p·M_σ. It lists each state reached without a branch, which
// would be mispredicted half of the time.
func (o *Simulation) step(p []mass, symbol int) []mass {
	count := 0
	for _, m := range p {
		to := o.machine.Next(m.state, symbol)
		o.reached[count] = to
		count += int((math.Float64bits(o.sums[to]) - 1) >> 63) // 1 if the sum is zero
		o.sums[to] += m.weight
	}
	for i, q := range o.reached[:count] {
		p[i] = mass{q, o.sums[q]}
		o.sums[q] = 0
	}
	return p[:count]
}

// noise returns the errors of the answers for one suffix.
func (o *Simulation) noise(y automata.Word) []float64 {
	row := make([]float64, o.machine.Size())
	tolerance := o.settings.Tolerance
	if o.settings.Noise == Exact {
		return row
	}
	rng := rand.NewPCG(o.settings.Seed, hashWord(y))
	for q := range row {
		unit := float64(int64(rng.Uint64())) * 0x1p-63 // uniform from −1 to 1
		row[q] = unit * tolerance
		if o.settings.Noise == Extreme {
			row[q] = math.Copysign(tolerance, row[q])
		}
	}
	return row
}

// hashWord is a polynomial hash, which unlike hash/maphash is the same in every run.
func hashWord(y automata.Word) uint64 {
	const multiplier = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio, which spreads small numbers well
	hash := uint64(1)
	for _, symbol := range y {
		hash = hash*multiplier + uint64(symbol) + 1
	}
	return hash
}
