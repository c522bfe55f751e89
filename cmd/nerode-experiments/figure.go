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
	name, title string
	columns     []string
	rows        [][]float64
	linear      bool
}

func (f figure) save(folder string) error {
	var table bytes.Buffer
	records := [][]string{f.columns}
	for _, row := range f.rows {
		var record []string
		for _, value := range row {
			record = append(record, strconv.FormatFloat(value, 'g', 5, 64))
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

func (f figure) draw(out io.Writer) error {
	p := plot.New()
	plain := strings.NewReplacer("₁", "1", "₂", "2", "‖", "||") // for the plot's font
	p.Title.Text, p.X.Label.Text = f.title, f.columns[0]
	p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, plot.TickerFunc(roundTicks)
	if !f.linear {
		p.Y.Scale, p.Y.Tick.Marker = p.X.Scale, p.X.Tick.Marker
	}
	p.Add(plotter.NewGrid())
	for column := 1; column < len(f.columns); column++ {
		var points plotter.XYs
		for _, row := range f.rows {
			if y := row[column]; !math.IsInf(y, 0) && (y > 0 || f.linear) {
				points = append(points, plotter.XY{X: row[0], Y: y})
			}
		}
		line, marks, err := plotter.NewLinePoints(points)
		if err != nil {
			return err
		}
		line.Color, line.Width, line.Dashes = plotutil.DarkColors[(2*column)%7], 1.5, plotutil.Dashes(column-1)
		marks.Color, marks.Shape = line.Color, plotutil.Shape(column-1)
		p.Add(line, marks)
		p.Legend.Add(plain.Replace(f.columns[column]), line, marks)
	}
	// Leave room for the legend above the curves.
	p.Legend.Top = true
	if f.linear {
		p.Y.Min = 0
		p.Y.Max *= 1.2
	} else {
		p.Y.Max *= 1.1 * math.Pow(p.Y.Max/p.Y.Min, 0.09*float64(len(f.columns)-1))
		p.Y.Min /= 1.1
	}
	image, err := p.WriterTo(14*vg.Centimeter, 10*vg.Centimeter, "png")
	if err == nil {
		_, err = image.WriteTo(out)
	}
	return err
}
