package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"

	"github.com/nerode/nerode/formats/outfile"
)

// A figure is a table whose first column is the x axis. Axes are logarithmic, but
// for a linear y axis.
type figure struct {
	name    string
	title   string
	columns []string
	rows    [][]float64
	linear  bool
}

// savedDigits is more than the runs of an experiment can settle.
const savedDigits = 5

func (f figure) save(folder string) error {
	var table bytes.Buffer
	records := [][]string{f.columns}
	for _, row := range f.rows {
		var record []string
		for _, value := range row {
			record = append(record, strconv.FormatFloat(value, 'g', savedDigits, 64))
		}
		records = append(records, record)
	}
	path := filepath.Join(folder, f.name)
	if err := csv.NewWriter(&table).WriteAll(records); err != nil {
		return err
	}
	if err := outfile.WriteOrKeep(path+".csv", table.Bytes()); err != nil {
		return err
	}
	if len(f.rows) < 2 {
		return nil
	}
	return outfile.Write(path+".png", f.draw)
}

// figureNames are those of all figures, so that their files can be checked before the work.
var figureNames = []string{
	"figure1", "figure2", "figure3", "figure4", "rank-n", "rank-s", "corollary-n", "corollary-s", "recovery", "walks",
}

// prepareFolder makes the folder, and checks that every figure can be saved in it.
func prepareFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, name := range figureNames {
		path := filepath.Join(folder, name)
		if err := cmp.Or(outfile.Check(path+".csv"), outfile.Check(path+".png")); err != nil {
			return err
		}
	}
	return nil
}

// roundTicks marks 1, 2 and 5 times each power of ten.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	for power := math.Pow(10, math.Floor(math.Log10(low))); power <= high; power *= 10 {
		for _, value := range []float64{power, 2 * power, 5 * power} {
			ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'g', 6, 32)})
		}
	}
	return ticks
}

// The look of a plot.
const (
	plotWidth  = 14 * vg.Centimeter
	plotHeight = 10 * vg.Centimeter
	lineWidth  = 1.5 // points

	// An axis is stretched by these factors, so that no curve meets the frame or the legend.
	linearHeadroom = 1.2
	logMargin      = 1.1
	// legendRow is the share of a logarithmic axis that each curve's entry in the legend takes.
	legendRow = 0.09
)

func (f figure) draw(out io.Writer) error {
	p := plot.New()
	p.Title.Text = f.title
	p.X.Label.Text = f.columns[0]
	p.X.Scale = plot.LogScale{}
	p.X.Tick.Marker = plot.TickerFunc(roundTicks)
	if !f.linear {
		p.Y.Scale = p.X.Scale
		p.Y.Tick.Marker = p.X.Tick.Marker
	}
	p.Add(plotter.NewGrid())
	for column := 1; column < len(f.columns); column++ {
		if err := f.addCurve(p, column); err != nil {
			return err
		}
	}
	f.placeLegend(p)
	image, err := p.WriterTo(plotWidth, plotHeight, "png")
	if err != nil {
		return err
	}
	_, err = image.WriteTo(out)
	return err
}

// addCurve plots those values of a column that the y axis can show.
func (f figure) addCurve(p *plot.Plot, column int) error {
	var points plotter.XYs
	for _, row := range f.rows {
		y := row[column]
		if !math.IsInf(y, 0) && (y > 0 || f.linear) {
			points = append(points, plotter.XY{X: row[0], Y: y})
		}
	}
	line, marks, err := plotter.NewLinePoints(points)
	if err != nil {
		return err
	}
	line.Color = plotutil.DarkColors[2*column%len(plotutil.DarkColors)] // every other one, for contrast
	line.Width = lineWidth
	line.Dashes = plotutil.Dashes(column - 1)
	marks.Color = line.Color
	marks.Shape = plotutil.Shape(column - 1)
	p.Add(line, marks)
	plain := strings.NewReplacer("₁", "1", "₂", "2", "‖", "||") // for the plot's font
	p.Legend.Add(plain.Replace(f.columns[column]), line, marks)
	return nil
}

// placeLegend leaves room for the legend above the curves.
func (f figure) placeLegend(p *plot.Plot) {
	p.Legend.Top = true
	if f.linear {
		p.Y.Min = 0
		p.Y.Max *= linearHeadroom
		return
	}
	curves := len(f.columns) - 1
	p.Y.Max *= logMargin * math.Pow(p.Y.Max/p.Y.Min, legendRow*float64(curves))
	p.Y.Min /= logMargin
}
