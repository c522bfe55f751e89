package distribution

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/numeric"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/page"
)

// A tally is a word, and how often a sample has it.
type tally struct {
	word  automata.Word
	count int
}

// tallies returns the different words, the commonest first.
func tallies(words []automata.Word) (all []tally) {
	for _, w := range slices.SortedFunc(slices.Values(words), slices.Compare) {
		if len(all) == 0 || !slices.Equal(w, all[len(all)-1].word) {
			all = append(all, tally{word: w})
		}
		all[len(all)-1].count++
	}
	slices.SortStableFunc(all, func(a, b tally) int { return cmp.Compare(b.count, a.count) })
	return all
}

func show(_ Case, r Run) report.Exhibit {
	counted := tallies(r.Sample.Words)
	exhibit := report.Exhibit{
		Brief: page.Facts{{Name: "sample", Value: r.listing(counted)}},
		Sections: func(context.Context) []page.Section {
			sections := []page.Section{{Heading: "Sample", Blocks: []page.Block{r.table(counted)}}}
			if r.trend != nil && len(r.trend.pairs) > 0 {
				sections = append(sections, page.Section{Heading: "Convergence", Blocks: []page.Block{r.trend.table()}})
			}
			return sections
		},
	}
	if r.Result != nil {
		exhibit.Hypothesis = r.Result
	}
	return exhibit
}

// maxListed is how many different words a terminal is shown.
const maxListed = 6

func (r Run) listing(counted []tally) string {
	var lines []string
	for _, t := range counted[:min(len(counted), maxListed)] {
		lines = append(lines, fmt.Sprintf("%d × %s", t.count, r.Sample.Alphabet.Format(t.word)))
	}
	if more := len(counted) - maxListed; more > 0 {
		lines = append(lines, fmt.Sprintf("(and %s)", report.Count(more, "other word")))
	}
	return strings.Join(lines, "\n")
}

func (r Run) table(counted []tally) page.Table {
	weight := func(a *automata.Real, w automata.Word) string {
		if a == nil {
			return ""
		}
		return fmt.Sprintf("%.6g", numeric.FunctionOf(a).At(w))
	}
	t := page.Table{
		Title:   "The words of the sample, the commonest first",
		Corner:  "word",
		Columns: page.Headings("count", "frequency", "target", "result"),
		At: func(i, column int) page.Cell {
			w, count := counted[i].word, counted[i].count
			frequency := fmt.Sprintf("%.6g", float64(count)/float64(len(r.Sample.Words)))
			return page.Headings(strconv.Itoa(count), frequency, weight(r.Target, w), weight(r.Result, w))[column]
		},
	}
	for _, row := range counted {
		t.Rows = append(t.Rows, page.Cell{Text: r.Sample.Alphabet.Format(row.word)})
	}
	return t
}

func (t *trend) table() page.Table {
	table := page.Table{
		Title:   "The sum of the errors on short words. A pair in which it did not fall enough is red.",
		Corner:  "pair",
		Columns: page.Headings("small sample", "large sample"),
		At: func(i, column int) page.Cell {
			return page.Cell{Text: fmt.Sprintf("%.3g", [...]float64{t.pairs[i].small, t.pairs[i].large}[column])}
		},
	}
	for i, p := range t.pairs {
		heading := page.Cell{Text: strconv.Itoa(i + 1)}
		if !p.isGood {
			heading.Mark = page.Wrong
		}
		table.Rows = append(table.Rows, heading)
	}
	return table
}
