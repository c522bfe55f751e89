package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nerode/nerode/props/page"
)

// Printable keeps a subject's text from driving the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' || strconv.IsGraphic(r) {
			return r
		}
		return -1
	}, text)
}

// What a terminal is shown of a long line and of a long text. The report has the rest.
const (
	maxLine  = 500
	maxLines = 12
)

// Shorten returns as much of a text as suits a terminal: the start of each of its last
// lines. It says what it leaves out.
func Shorten(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if omitted := len(lines) - maxLines; omitted > 0 {
		lines = append([]string{fmt.Sprintf("(%d earlier lines are left out)", omitted)}, lines[omitted:]...)
	}
	for i, line := range lines {
		if omitted := utf8.RuneCountInString(line) - maxLine; omitted > 0 {
			lines[i] = fmt.Sprintf("%.*s… (%d more characters)", maxLine, line, omitted)
		}
	}
	return strings.Join(lines, "\n")
}

// Lines writes facts for a terminal, each on a line of its own.
func Lines(facts page.Facts) string {
	const nameWidth = 12
	indent := "\n" + strings.Repeat(" ", 2+nameWidth)
	var text strings.Builder
	for _, fact := range facts {
		if fact.Value != "" {
			fmt.Fprintf(&text, "  %-*s%s\n", nameWidth, fact.Name, strings.ReplaceAll(fact.Value, "\n", indent))
		}
	}
	return text.String()
}
