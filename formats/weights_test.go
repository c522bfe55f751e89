package formats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// FuzzRealWeight requires any finite float64 to read back the same, from JSON and from DOT.
func FuzzRealWeight(f *testing.F) {
	for _, x := range []float64{0, 1, -1, 0.1, 1 + 0x1p-52, 1e21, 1e-7, math.MaxFloat64, math.SmallestNonzeroFloat64} {
		f.Add(x)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		f.Add(math.Float64frombits(rng.Uint64()))
	}
	f.Fuzz(func(t *testing.T, x float64) {
		a, err := automata.NewReal(automata.RealWeights{
			Alphabet: automata.Letters(1), Initial: []float64{x}, Final: []float64{x},
			Matrices: []*mat.Dense{mat.NewDense(1, 1, []float64{x})},
		})
		if (err != nil) != (math.IsNaN(x) || math.IsInf(x, 0)) {
			t.Fatalf("%v: the error is %v", x, err)
		}
		if err != nil {
			return
		}
		var dot strings.Builder
		if err := formats.WriteDOT(&dot, a, formats.DOTOptions{}); err != nil {
			t.Fatal(err)
		}
		for _, file := range []string{asJSON(a), dot.String()} {
			back := must(formats.Read(t.Context(), strings.NewReader(file), formats.ReadOptions{}))
			w := back.(*automata.Real).Weights()
			got := []float64{w.Initial[0], w.Matrices[0].At(0, 0), w.Final[0]}
			if !slices.Equal(got, []float64{x, x, x}) {
				t.Errorf("%v reads back as %v from %s", x, got, file)
			}
		}
	})
}

func TestRealWeightsAsPeopleWriteThem(t *testing.T) {
	for weight, want := range map[string]string{
		`1E-3`:       "final [0.001]",
		`" 1/4 "`:    "final [0.25]",
		`-0.0`:       "final [0]",
		`1e999`:      `final[0]: "1e999" is not a finite float64`,
		`"NaN"`:      "not a finite float64",
		`"-Inf"`:     "not a finite float64",
		`"Infinity"`: "not a finite float64",
		`NaN`:        "not valid JSON",
		`"0,5"`:      "is not a number",
		`"1_0"`:      "is not a number",
	} {
		source := `{"format": "nerode/1", "kind": "multiplicity", "field": "r", "alphabet": [],
			"initial": [1], "matrices": {}, "final": [` + weight + `]}`
		var got string
		if a, err := formats.Read(t.Context(), strings.NewReader(source), formats.ReadOptions{}); err != nil {
			got = err.Error()
		} else {
			got = a.(*automata.Real).String()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", weight, got, want)
		}
	}
}
