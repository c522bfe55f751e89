package formats

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nerode/nerode/automata"
)

// A lineParser fills in a record from one trimmed line.
type lineParser func(line string, r *record) error

// codeFence ends a list that was pasted from a page in Markdown.
const codeFence = "```"

// lineLayout reads a word from each line that is not blank, after so many lines of header.
func lineLayout(header int, values columnRole, parse lineParser) fileLayout {
	read := func(in io.Reader, add func(*record) error) error {
		var r record
		seen := 0
		return eachLine(in, func(number int, line string, _ bool) error {
			seen++
			if seen <= header || line == codeFence {
				return nil
			}
			r.line = number
			if err := parse(line, &r); err != nil {
				return err
			}
			return add(&r)
		})
	}
	return fileLayout{read: read, role: values}
}

func (parse lineParser) fits(line string) bool { return parse(line, new(record)) == nil }

// countsHeader is the first line of Abbadingo and PAutomaC: the numbers of words and of symbols.
// FlexFringe describes attributes after a colon.
var countsHeader = regexp.MustCompile(`^(\d+)(?::\S*)?\s+([1-9]\d*)(?::\S*)?$`)

// findCompetitionLayout tells the files of Abbadingo, PAutomaC and StaMinA.
func findCompetitionLayout(lines []string, o SampleOptions) (l fileLayout, found bool) {
	if mostPass(lines, lineParser(parseStamina).fits) {
		return lineLayout(0, labelRole, parseStamina), true
	}
	counts := countsHeader.FindStringSubmatch(lines[0])
	if counts == nil {
		isAbbadingo := allPass(lines, lineParser(parseAbbadingo).fits)
		return lineLayout(0, labelRole, parseAbbadingo), isAbbadingo
	}
	body := lines[1:]
	labelled := countFunc(body, lineParser(parseAbbadingo).fits)
	alone := countFunc(body, lineParser(parsePautomac).fits)
	if 2*max(labelled, alone) < len(body) { // neither fits half of the lines
		return fileLayout{}, false
	}
	parse := lineParser(parseAbbadingo)
	l = lineLayout(1, labelRole, parse)
	if alone > labelled || alone == labelled && o.Kind == automata.Multiplicity {
		parse = parsePautomac
		l = lineLayout(1, noRole, parse)
	}
	l.count, _ = strconv.Atoi(counts[1])
	l.symbols = numberedSymbols(counts[2], body, parse)
	return l, true
}

// maxDeclaredSymbols keeps one number in a header from asking for any amount of memory.
const maxDeclaredSymbols = 1 << 16

// numberedSymbols returns the symbols 0, 1, 2 and so on that a header counts, unless the lines have others.
func numberedSymbols(count string, lines []string, parse lineParser) []string {
	size, err := strconv.Atoi(count)
	if err != nil || size > maxDeclaredSymbols {
		return nil
	}
	isOther := func(symbol string) bool {
		n, err := strconv.Atoi(symbol)
		return err != nil || n < 0 || n >= size || symbol != strconv.Itoa(n)
	}
	var r record
	for _, line := range lines {
		if parse(line, &r) == nil && slices.ContainsFunc(r.word.list, isOther) {
			return nil
		}
	}
	symbols := make([]string, size)
	for i := range symbols {
		symbols[i] = strconv.Itoa(i)
	}
	return symbols
}

// cutField cuts a trimmed line at its first spaces.
func cutField(line string) (first, rest string) {
	end := strings.IndexFunc(line, unicode.IsSpace)
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimSpace(line[end:])
}

// parseAbbadingo reads a label, a length and the symbols.
func parseAbbadingo(line string, r *record) error {
	label, rest := cutField(line)
	r.value = cell{text: label, missing: label == "-1"}
	return parsePautomac(rest, r)
}

// parsePautomac reads a length and the symbols.
func parsePautomac(line string, r *record) error {
	first, rest := cutField(line)
	length, err := strconv.Atoi(first)
	if err != nil {
		return fmt.Errorf("want the length of the word, not %.40q", first)
	}
	r.word = cell{list: appendFields(r.word.list[:0], rest), isList: true}
	if len(r.word.list) != length {
		return fmt.Errorf("the length is given as %d, and the word has %d symbols", length, len(r.word.list))
	}
	return nil
}

// parseStamina reads +, - or ?, and the symbols.
func parseStamina(line string, r *record) error {
	label, word := cutField(line)
	if label != "+" && label != "-" && label != "?" {
		return errors.New("want +, - or ?, then a space and the word")
	}
	r.value = cell{text: label, missing: label == "?"}
	r.word.text = word
	return nil
}

func parseLabelFirst(line string, r *record) error {
	r.value.text, r.word.text = cutField(line)
	return nil
}

func parseLabelLast(line string, r *record) error {
	word := strings.TrimRightFunc(line, func(r rune) bool { return !unicode.IsSpace(r) })
	r.word.text = strings.TrimSpace(word)
	r.value.text = line[len(word):]
	return nil
}

// parseWordAlone takes off the quotes that a spreadsheet may put around its one column.
func parseWordAlone(line string, r *record) error {
	r.word.text = line
	if quotedCell.MatchString(line) {
		r.word.text = strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
	}
	return nil
}

var quotedCell = regexp.MustCompile(`^"([^"]|"")*"$`)

// isWordHeader reports whether a line can only be the header of a single column. Its other names,
// such as "input", could be words, and so count only in the first line.
func isWordHeader(line string) bool {
	name := strings.Trim(line, `"`)
	return strings.EqualFold(name, "word") || strings.EqualFold(name, "words")
}

// findPlainLayout settles a file with a word on each line, and perhaps a label before or after a space.
func findPlainLayout(lines []string) fileLayout {
	header := 1 + slices.IndexFunc(titleLines(lines), func(line string) bool {
		names := strings.Fields(line)
		return len(names) == 2 && namedColumns(names, SampleOptions{}).areBothKnown()
	})
	if header == 0 && columnOf(lines[:1], wordRole) != automata.None {
		return lineLayout(1, noRole, parseWordAlone)
	}
	for _, parse := range []lineParser{parseLabelLast, parseLabelFirst} {
		if hasLabels(lines[header:], parse) {
			return lineLayout(header, labelRole, parse)
		}
	}
	if header > 0 {
		names := strings.Fields(lines[header-1])
		c := namedColumns(names, SampleOptions{})
		if c.value < c.word {
			return lineLayout(header, c.role, parseLabelFirst)
		}
		return lineLayout(header, c.role, parseLabelLast)
	}
	return lineLayout(0, noRole, parseWordAlone)
}

// hasLabels reports whether every line has a label in one place, which is not just another symbol.
func hasLabels(lines []string, parse lineParser) bool {
	var (
		r                record
		isSpaced         bool // some word has spaces between its symbols
		hasLabelAsSymbol bool
		hasOtherSymbol   bool // some word begins with a symbol that is no label
	)
	for _, line := range lines {
		if parse(line, &r) != nil || !isLabel(r.value.text) {
			return false
		}
		symbols := strings.Fields(r.word.text)
		isSpaced = isSpaced || len(symbols) > 1
		hasLabelAsSymbol = hasLabelAsSymbol || slices.ContainsFunc(symbols, isLabel)
		hasOtherSymbol = hasOtherSymbol || len(symbols) > 0 && !isLabel(symbols[0])
	}
	return hasOtherSymbol && !(isSpaced && hasLabelAsSymbol)
}
