package statistical

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func randomMatrix(rows, columns int) *mat.Dense {
	rng := rand.New(rand.NewPCG(uint64(rows), uint64(columns)))
	entries := make([]float64, rows*columns)
	for i := range entries {
		entries[i] = rng.NormFloat64()
	}
	return mat.NewDense(rows, columns, entries)
}

// The sizes are on both sides of a block, and of the first panel.
func TestPseudoinverseAgreesWithGonum(t *testing.T) {
	for _, k := range []int{1, 2, blockSize, blockSize + 1, maxLastPanel, maxLastPanel + 1, 230} {
		p := randomMatrix(k+k/2, k)
		b := randomMatrix(k+k/2, 3)
		inverse, sigmaMin, err := pseudoinverse(t.Context(), p)
		if err != nil || inverse == nil {
			t.Fatalf("%d columns: no pseudoinverse: %v", k, err)
		}
		got, err := times(t.Context(), inverse, b)
		var want mat.Dense
		if err := errors.Join(err, want.Solve(p, b)); err != nil {
			t.Fatal(err)
		}
		if !mat.EqualApprox(got, &want, 1e-12) {
			t.Errorf("%d columns: the solutions differ", k)
		}
		var svd mat.SVD
		svd.Factorize(p, mat.SVDNone)
		if smallest := svd.Values(nil)[k-1]; sigmaMin > smallest*(1+1e-12) || sigmaMin < smallest/float64(k+1) {
			t.Errorf("%d columns: the bound on the singular value %g is %g", k, smallest, sigmaMin)
		}
	}
}

func TestDependentColumnsHaveNoPseudoinverse(t *testing.T) {
	p := randomMatrix(200, 150)
	for name, column := range map[string][]float64{"zero": make([]float64, 200), "repeated": mat.Col(nil, 3, p)} {
		p.SetCol(140, column)
		if inverse, _, err := pseudoinverse(t.Context(), p); inverse != nil || err != nil {
			t.Errorf("a %s column is not noticed: %v", name, err)
		}
	}
}

func TestTimesSpansSeveralTiles(t *testing.T) {
	a := randomMatrix(blockSize+1, 2*tileRows+1)
	b := randomMatrix(2*tileRows+1, tileColumns+1)
	var want mat.Dense
	want.Mul(a, b)
	if got, err := times(t.Context(), a, b); err != nil || !mat.EqualApprox(got, &want, 1e-12) {
		t.Errorf("the products differ: %v", err)
	}
}

// A countdown is a context that ends when it has been looked at a number of times.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

// A factorisation that is cut off must never pass for a solution, or for a rank-deficient system.
func TestPseudoinverseStopsAtEachBlock(t *testing.T) {
	p := randomMatrix(maxLastPanel+2, maxLastPanel+1)
	whole := &countdown{Context: t.Context()}
	const plenty = 1000
	whole.left.Store(plenty)
	if _, _, err := pseudoinverse(whole, p); err != nil {
		t.Fatal(err)
	}
	looks := plenty - whole.left.Load()
	// There is a block in each of R, R⁻¹ and Q, and three rows of three blocks in P†.
	if looks < 3+3*3 {
		t.Errorf("the context is looked at only %d times", looks)
	}
	for allowed := range looks {
		ctx := &countdown{Context: t.Context()}
		ctx.left.Store(allowed)
		if _, _, err := pseudoinverse(ctx, p); !errors.Is(err, context.Canceled) {
			t.Errorf("after %d of %d looks: got %v", allowed, looks, err)
		}
	}
}
