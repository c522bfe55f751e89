package hankel

import (
	"context"
	"math/bits"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/numbering"
)

// A term is a word that labels a row or a column, by its index in the memo.
type term int32

// epsilon is the empty word.
const epsilon term = 0

// A memo is the target's Hankel matrix: entry (x, y) is the weight of xy. It asks
// the teacher for each word once, however the word is split.
//
// A polynomial hash finds xy in constant time. The words are then compared, so
// a collision cannot give a wrong weight.
type memo struct {
	teacher learners.Teacher
	learners.Problem
	words  []automata.Word
	texts  []string // the words again, a byte or so to a symbol, to compare quickly
	hashes []polynomial
	known  map[uint64]entry
}

// An entry is the weight of the word that two terms spell. While the word waits
// to be asked, pending is its place in the batch, counted from 1.
type entry struct {
	x, y    term
	weight  field.Element
	pending int32
}

// A polynomial is the hash of a word, and the base to the power of its length.
type polynomial struct{ value, power uint64 }

const (
	hashModulus = 1<<61 - 1
	hashBase    = 0x16a09e667f3bcc9 // any number would be right; this one spreads well
)

func (p polynomial) then(q polynomial) polynomial {
	return polynomial{mulAdd(p.value, q.power, q.value), mulAdd(p.power, q.power, 0)}
}

// mulAdd returns a·b + c modulo hashModulus, where 2^61 is 1 and so 2^64 is 8.
func mulAdd(a, b, c uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return (hi<<3 + lo>>61 + lo&hashModulus + c) % hashModulus
}

func newMemo(t learners.Teacher) (*memo, error) {
	m := &memo{teacher: t, Problem: t.Problem(), known: map[uint64]entry{}}
	if err := checkKind(m.Problem); err != nil {
		return nil, err
	}
	m.term() // epsilon
	return m, nil
}

// term returns a term that spells the parts, one after another.
func (m *memo) term(parts ...automata.Word) term {
	w := slices.Concat(parts...)
	hash := polynomial{0, 1}
	for _, symbol := range w {
		hash = hash.then(polynomial{uint64(symbol) + 1, hashBase})
	}
	m.words = append(m.words, w)
	m.texts = append(m.texts, string(numbering.Spelling(w)))
	m.hashes = append(m.hashes, hash)
	return term(len(m.words) - 1)
}

func (m *memo) spell(terms []term) []automata.Word {
	words := make([]automata.Word, len(terms))
	for i, t := range terms {
		words[i] = m.words[t]
	}
	return words
}

// find returns the entry of xy, or else the key under which it belongs.
func (m *memo) find(x, y term) (e entry, key uint64, found bool) {
	for key = mulAdd(m.hashes[x].value, m.hashes[y].power, m.hashes[y].value); ; key++ {
		e, found = m.known[key]
		if !found || sameText(m.texts[x], m.texts[y], m.texts[e.x], m.texts[e.y]) {
			return e, key, found
		}
	}
}

// sameText reports whether ab = cd.
func sameText(a, b, c, d string) bool {
	if len(a) > len(c) {
		a, b, c, d = c, d, a, b
	}
	overlap := len(c) - len(a)
	return len(b) == overlap+len(d) && a == c[:len(a)] && b[:overlap] == c[len(a):] && b[overlap:] == d
}

// A request collects the unknown entries of a grid. Its rows and columns are only
// those that its queries use, since a teacher reads every word of a batch.
type request struct {
	rows, columns []term
	queries       []learners.Query
	keys          []uint64 // of each query's entry
	suffixes      []int32  // the place in columns of each column of the grid, counted from 1
}

// add asks for the entry in row x and column y, which is the grid's column j. Rows come in order.
func (r *request) add(x, y term, j int, key uint64) {
	if len(r.rows) == 0 || r.rows[len(r.rows)-1] != x {
		r.rows = append(r.rows, x)
	}
	if r.suffixes[j] == 0 {
		r.columns = append(r.columns, y)
		r.suffixes[j] = int32(len(r.columns))
	}
	r.queries = append(r.queries, learners.Query{Prefix: int32(len(r.rows) - 1), Suffix: r.suffixes[j] - 1})
	r.keys = append(r.keys, key)
}

// grid returns the entries in these rows and columns, row by row. It asks for
// the unknown ones in one batch. After an error the memo is of no further use.
func (m *memo) grid(ctx context.Context, rows, columns []term) ([]field.Element, error) {
	type gap struct{ place, query int32 } // a place in weights, and the query that fills it
	var gaps []gap
	r := request{suffixes: make([]int32, len(columns))}
	weights := make([]field.Element, len(rows)*len(columns))
	for i, x := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for j, y := range columns {
			e, key, found := m.find(x, y)
			if !found {
				r.add(x, y, j, key)
				e = entry{x: x, y: y, pending: int32(len(r.queries))}
				m.known[key] = e
			}
			weights[i*len(columns)+j] = e.weight
			if e.pending > 0 {
				gaps = append(gaps, gap{int32(i*len(columns) + j), e.pending - 1})
			}
		}
	}
	if len(gaps) == 0 {
		return weights, ctx.Err()
	}
	values, err := m.fetch(ctx, r)
	if err != nil {
		return nil, err
	}
	for _, g := range gaps {
		weights[g.place] = values[g.query].Weight()
	}
	return weights, nil
}

// fetch asks the teacher, and records its answers.
func (m *memo) fetch(ctx context.Context, r request) ([]automata.Value, error) {
	batch := learners.Batch{Prefixes: m.spell(r.rows), Suffixes: m.spell(r.columns), Queries: r.queries}
	values, err := m.teacher.Membership(ctx, batch)
	if err != nil {
		return nil, err
	}
	if err := m.CheckAnswers(batch, values); err != nil {
		return nil, err
	}
	for k, q := range r.queries {
		m.known[r.keys[k]] = entry{x: r.rows[q.Prefix], y: r.columns[q.Suffix], weight: values[k].Weight()}
	}
	return values, nil
}

// vector returns one row, or one column, of the matrix.
func (m *memo) vector(ctx context.Context, rows, columns []term) (field.Vector, error) {
	weights, err := m.grid(ctx, rows, columns)
	return m.Field.Vector(weights...), err
}

// weight returns the weight of xy.
func (m *memo) weight(ctx context.Context, x, y term) (field.Element, error) {
	v, err := m.vector(ctx, []term{x}, []term{y})
	return v.At(0), err
}

// remember records a counterexample, whose weight comes with it.
func (m *memo) remember(c *learners.Counterexample) error {
	if err := checkCounterexample(m.Problem, c); err != nil {
		return err
	}
	z := m.term(c.Word)
	e, key, found := m.find(z, epsilon)
	if found && !e.weight.Equal(c.Value.Weight()) {
		first := automata.WeightValue(e.weight)
		return &learners.ConflictError{Word: m.Alphabet.Spell(c.Word), First: first, Second: c.Value}
	}
	m.known[key] = entry{x: z, y: epsilon, weight: c.Value.Weight()}
	return nil
}
