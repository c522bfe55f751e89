package passive

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/model"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/page"
)

// A row is a word of the sample as a report shows it. Got is empty without a result.
type row struct {
	word, want, got string
	mark            page.Mark
}

func (r Run) rows() []row {
	rows := make([]row, len(r.Sample.Words))
	for i, w := range r.Sample.Words {
		rows[i] = row{word: r.Sample.Alphabet.Format(w), want: r.Sample.Values[i].String()}
		if r.Result == nil {
			continue
		}
		got, isWrong := r.got(i)
		rows[i].got = got.String()
		if isWrong {
			rows[i].mark = page.Wrong
		}
	}
	return rows
}

func show(_ Case, r Run) report.Exhibit {
	rows := r.rows()
	return report.Exhibit{
		Hypothesis: r.Result,
		Brief:      page.Facts{{Name: "sample", Value: listing(rows)}},
		Sections: func(ctx context.Context) []page.Section {
			sample := page.Section{Heading: "Sample", Blocks: []page.Block{table(rows)}}
			return append([]page.Section{sample}, r.otherResults(ctx)...)
		},
	}
}

// maxListed is how many words a terminal is shown. A fact has room for one more line than that.
const maxListed = 11

// listing writes a line for each word. Of too many it keeps the wrong ones, and then the first.
func listing(rows []row) string {
	shown := model.UpTo(len(rows))
	slices.SortStableFunc(shown, func(i, j int) int { return int(rows[j].mark) - int(rows[i].mark) })
	shown = shown[:min(len(shown), maxListed)]
	slices.Sort(shown)
	var lines []string
	for _, row := range model.Select(rows, shown) {
		line := row.word + " → " + row.want
		switch { // the mark comes first, since a long line is cut
		case row.mark == page.Wrong:
			line = "✗ " + line + ", but the result gives " + row.got
		case row.got != "":
			line = "✓ " + line
		}
		lines = append(lines, line)
	}
	if len(shown) < len(rows) {
		lines = append(lines, fmt.Sprintf("(and %d more)", len(rows)-len(shown)))
	}
	return strings.Join(lines, "\n")
}

func table(rows []row) page.Table {
	t := page.Table{
		Title:   "The words in the order given. Any that the result gets wrong are red.",
		Corner:  "word",
		Columns: page.Headings("sample", "result"),
		At: func(i, column int) page.Cell {
			if column == 0 {
				return page.Cell{Text: rows[i].want}
			}
			return page.Cell{Text: rows[i].got, Mark: rows[i].mark}
		},
	}
	for _, row := range rows {
		t.Rows = append(t.Rows, page.Cell{Text: row.word, Mark: row.mark})
	}
	return t
}

// otherResults draws each result of a further run that differs from the first, with its sample.
func (r Run) otherResults(ctx context.Context) (sections []page.Section) {
	for _, v := range variations() {
		other := r.reruns[v.property].result
		if other == nil {
			continue
		}
		w, differ, err := automata.Distinguish(ctx, r.Result, other)
		if err != nil || !differ {
			continue
		}
		second := Run{Result: other}
		words, _ := v.vary(r.Sample.Words)
		second.Sample = gen.Labelled(r.Target.(*automata.Machine), words)
		sections = append(sections, page.Section{
			Heading: "The result " + v.phrase,
			Blocks: []page.Block{
				page.Figures{
					{Title: "First result", Automaton: r.Result, Word: w},
					{Title: "Second result", Automaton: other, Word: w},
				},
				table(second.rows()),
			},
		})
	}
	return sections
}
