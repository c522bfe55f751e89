package statistical

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"
)

// blockSize is the side of the blocks in which gonum inverts and multiplies matrices.
const blockSize = 64

// A span is the rows or columns from one index up to, and without, another.
type span struct{ from, to int }

func upTo(n int) span { return span{0, n} }

func (s span) len() int { return s.to - s.from }

// split cuts s into spans of this length, of which the last may be shorter.
func (s span) split(length int) (parts []span) {
	for from := s.from; from < s.to; from += length {
		parts = append(parts, span{from, min(from+length, s.to)})
	}
	return parts
}

// block returns a view of a part of m.
func block(m *mat.Dense, rows, columns span) blas64.General {
	return m.Slice(rows.from, rows.to, columns.from, columns.to).(*mat.Dense).RawMatrix()
}

// inParallel calls work on each span, until the context ends.
func inParallel(ctx context.Context, spans []span, work func(span)) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range spans {
		group.Go(func() error {
			if ctx.Err() == nil {
				work(s)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// triangleTimesTranspose returns U·Qᵀ for an upper triangular U. It passes over the blocks of zeros.
func triangleTimesTranspose(ctx context.Context, u, q *mat.Dense) (*mat.Dense, error) {
	m, k := q.Dims()
	product := mat.NewDense(k, m, nil)
	for _, rows := range upTo(k).split(blockSize) {
		nonzero := span{rows.from, k}.split(blockSize)
		err := inParallel(ctx, upTo(m).split(blockSize), func(columns span) {
			c := block(product, rows, columns)
			for _, inner := range nonzero {
				blas64.Gemm(blas.NoTrans, blas.Trans, 1, block(u, rows, inner), block(q, columns, inner), 1, c)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return product, nil
}

// A tile of the right factor of a product takes 256 KB, and stays in a core's cache.
const (
	tileRows    = 32
	tileColumns = 1024
)

// times returns A·B. It multiplies each row of A by a tile of B with Gemv, which adds in the same
// order as gonum's Gemm, and on amd64 is twice as fast.
func times(ctx context.Context, a, b *mat.Dense) (*mat.Dense, error) {
	height, depth := a.Dims()
	_, width := b.Dims()
	product := mat.NewDense(height, width, nil)
	for _, columns := range upTo(width).split(tileColumns) {
		err := inParallel(ctx, upTo(height).split(blockSize), func(rows span) {
			for _, inner := range upTo(depth).split(tileRows) {
				tile := block(b, inner, columns)
				for i := rows.from; i < rows.to; i++ {
					blas64.Gemv(blas.Trans, 1, tile, partOfRow(a, i, inner), 1, partOfRow(product, i, columns))
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return product, nil
}

func partOfRow(m *mat.Dense, i int, columns span) blas64.Vector {
	return blas64.Vector{N: columns.len(), Inc: 1, Data: m.RawRowView(i)[columns.from:columns.to]}
}
