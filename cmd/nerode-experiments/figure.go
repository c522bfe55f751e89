package main

import (
	"bytes"
	"encoding/csv"
	"errors"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/moby/sys/atomicwriter"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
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
	var table, picture bytes.Buffer
	records := [][]string{f.columns}
	for _, row := range f.rows {
		var record []string
		for _, value := range row {
			record = append(record, strconv.FormatFloat(value, 'g', 5, 64))
		}
		records = append(records, record)
	}
	path := filepath.Join(folder, f.name)
	err := errors.Join(csv.NewWriter(&table).WriteAll(records), atomicwriter.WriteFile(path+".csv", table.Bytes(), 0o644))
	if err != nil || len(f.rows) < 2 {
		return err
	}
	return errors.Join(f.draw(&picture), atomicwriter.WriteFile(path+".png", picture.Bytes(), 0o644))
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

func (f figure) draw(out *bytes.Buffer) error {
	p, plain := plot.New(), strings.NewReplacer("₁", "1", "₂", "2", "‖", "||") // for the plot's font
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
	if p.Legend.Top = true; f.linear {
		p.Y.Max *= 1.2
	} else {
		p.Y.Min, p.Y.Max = p.Y.Min/1.1, p.Y.Max*1.1*math.Pow(p.Y.Max/p.Y.Min, 0.09*float64(len(f.columns)-1))
	}
	image, err := p.WriterTo(14*vg.Centimeter, 10*vg.Centimeter, "png")
	if err == nil {
		_, err = image.WriteTo(out)
	}
	return err
}
