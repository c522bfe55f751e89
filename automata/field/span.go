package field

// A Span is the space of all combinations of the vectors added to it.
type Span struct {
	f Field
	// A row is at the index of its last entry, its pivot. It is −1 there, and 0 at other
	// pivots. The rows at other indices are zero, so a sparse vector meets only a few.
	rows      []Vector
	dimension int
}

// NewSpan returns the space that holds only zero.
func NewSpan(f Field) *Span { return &Span{f: f} }

// Dimension returns the number of independent vectors added.
func (s *Span) Dimension() int { return s.dimension }

// Add adds v, and reports whether it was outside the space.
func (s *Span) Add(v Vector) bool { return s.insert(s.reduce(v)) }

// reduce returns the one vector that is zero at all pivots and differs from v by
// a member of the space.
func (s *Span) reduce(v Vector) Vector {
	return s.f.AddScaled(v, s.f.Int(1), s.f.Combine(v, s.rows))
}

// insert adds a reduced vector, unless it is zero.
func (s *Span) insert(v Vector) bool {
	pivot := v.Len() - 1
	inverse, err := s.f.Inv(v.At(pivot))
	if err != nil {
		return false
	}
	v = s.f.AddScaled(Vector{}, s.f.Neg(inverse), v)
	for k := pivot + 1; k < len(s.rows); k++ { // earlier rows end too soon to matter
		if c := s.rows[k].At(pivot); !c.IsZero() {
			s.rows[k] = s.f.AddScaled(s.rows[k], c, v)
		}
	}
	if missing := pivot + 1 - len(s.rows); missing > 0 {
		s.rows = append(s.rows, make([]Vector, missing)...)
	}
	s.rows[pivot] = v
	s.dimension++
	return true
}

// Rank returns the rank of a matrix.
func (f Field) Rank(rows []Vector) int {
	s := NewSpan(f)
	for _, row := range rows {
		s.Add(row)
	}
	return s.Dimension()
}

// A Basis writes vectors as combinations of the independent ones that it has
// met. It solves linear systems, a row at a time.
type Basis struct {
	// A row of the span is a combination's coefficients, negated, and from
	// index room on its value.
	span Span
	room int
}

// NewBasis returns an empty basis for vectors of at most this length.
func NewBasis(f Field, length int) *Basis { return &Basis{Span{f: f}, length} }

// Express returns v's coefficients in the basis. If v is independent, it first
// becomes the basis's next vector, and added is true.
func (b *Basis) Express(v Vector) (coefficients Vector, added bool) {
	f := b.span.f
	reduced := b.span.reduce(f.Shift(v, b.room))
	if reduced.Len() <= b.room {
		return reduced, false
	}
	coefficients = f.Unit(b.span.Dimension())
	return coefficients, b.span.insert(f.AddScaled(reduced, f.Int(-1), coefficients))
}
