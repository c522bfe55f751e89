package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// A Spectrum plots singular values, largest first, on a logarithmic scale. Those within the
// rank are in blue.
type Spectrum struct {
	Values []float64
	Rank   int
}

// A spectrumView is in the coordinates of the layout's drawing.
type spectrumView struct {
	Points        []point
	Ranks, Powers []tick
}

type point struct {
	X, Y   float64
	IsKept bool
	Title  string
}

type tick struct {
	At    float64
	Label string
}

// The plot's frame in the drawing.
const (
	plotLeft, plotWidth = 60, 560
	plotTop, plotHeight = 10, 240
)

// A float64 has about 16 digits, so values further below the largest are drawn at the bottom.
const maxDecades = 17

// An axis has at most so many ticks.
const maxTicks = 10

func (s Spectrum) view(*gallery) blockView {
	if len(s.Values) == 0 || s.Values[0] <= 0 {
		return blockView{}
	}
	top := math.Ceil(math.Log10(s.Values[0]))
	bottom := min(top-1, max(math.Floor(math.Log10(slices.Min(s.Values))), top-maxDecades))
	x := func(rank int) float64 { return math.Round(plotLeft + plotWidth*float64(rank)/float64(len(s.Values)+1)) }
	y := func(power float64) float64 {
		return math.Round(plotTop + plotHeight*(top-max(power, bottom))/(top-bottom))
	}

	v := &spectrumView{}
	for i, value := range s.Values {
		title := fmt.Sprintf("%d: %.3g", i+1, value)
		v.Points = append(v.Points, point{X: x(i + 1), Y: y(math.Log10(value)), IsKept: i < s.Rank, Title: title})
	}
	step := (len(s.Values) + maxTicks - 1) / maxTicks
	for rank := step; rank <= len(s.Values); rank += step {
		v.Ranks = append(v.Ranks, tick{x(rank), strconv.Itoa(rank)})
	}
	for power := top; power >= bottom; power -= math.Ceil((top - bottom) / maxTicks) {
		v.Powers = append(v.Powers, tick{y(power), fmt.Sprintf("%.3g", math.Pow(10, power))})
	}
	return blockView{Spectrum: v}
}
