package formats

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A division is how the text of a cell falls into symbols.
type division uint8

const (
	byCharacter    division = iota
	byAnyCharacter          // spaces too, and nothing is taken for a spreadsheet's work
	bySpaces
	bySeparator
	byListInBrackets // as Python prints a list or a tuple
)

// A splitter divides the words of one file, or its outputs.
type splitter struct {
	division  division
	separator string
	empty     []string // the spellings of the empty word
	exponents bool     // a word such as 1.5E+10 is meant
	symbols   []string // reused
}

// emptyWords are the spellings of the empty word, besides a blank.
var emptyWords = []string{"ε", "ϵ", "λ", "eps", "epsilon", "<eps>", "<empty>", "(empty)"}

var (
	// scientific is how a spreadsheet shows a long word of digits, and decimal how a data frame shows any.
	scientific = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
	decimal    = regexp.MustCompile(`^\d+[.,]0+$`)
	// formulaErrors are what a spreadsheet makes of a word that starts with +, - or =.
	formulaErrors = []string{"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#ERROR!"}
)

// findSplitter chooses how to divide the words of a file from its first records.
func findSplitter(first []record, o SampleOptions) splitter {
	var texts, known []string
	for _, r := range first {
		if text := strings.TrimSpace(r.word.text); text != "" {
			texts = append(texts, text)
		}
	}
	if o.Model != nil {
		known = o.Model.Alphabet().Names()
	}
	s := splitterFor(texts, o.Separator, known)
	if s.division == bySeparator && o.Separator == "" {
		const format = "took %q to divide the symbols of a word: if it is a symbol, pass --separator none"
		o.note(fmt.Sprintf(format, s.separator))
	}
	if s.division == byCharacter && o.Separator == "" {
		noteNumbers(texts, o)
	}
	return s
}

// splitterFor chooses how to divide these texts. The separator and the known symbols may be empty.
func splitterFor(texts []string, separator string, known []string) splitter {
	s := splitter{separator: separator}
	for _, spelling := range emptyWords {
		isWithin := func(text string) bool { return text != spelling && hasPart(text, spelling) }
		if !slices.Contains(known, spelling) && !slices.ContainsFunc(texts, isWithin) {
			s.empty = append(s.empty, spelling)
		}
	}
	texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return slices.Contains(s.empty, text) })
	s.exponents = slices.ContainsFunc(texts, func(text string) bool {
		hasEAndDigit := strings.ContainsAny(text, "eE") && strings.ContainsAny(text, decimalDigits)
		return hasEAndDigit && !scientific.MatchString(text)
	})
	hasLongSymbols := slices.ContainsFunc(known, hasSeveralCharacters)
	hasListMarks := func(text string) bool { return strings.ContainsAny(text, `,'"`) }
	switch {
	case separator == NoSeparator:
		s.division = byAnyCharacter
	case separator != "" && isBlank(separator):
		s.division = bySpaces
	case separator != "":
		s.division = bySeparator
	case allPass(texts, isBracketed) && slices.ContainsFunc(texts, hasListMarks):
		s.division = byListInBrackets
	case slices.Contains(known, " ") && !hasLongSymbols:
		s.division = byAnyCharacter
	case findSeparator(texts, known) != "":
		s.division = bySeparator
		s.separator = findSeparator(texts, known)
	case slices.ContainsFunc(texts, hasSpace) || hasLongSymbols:
		s.division = bySpaces
	}
	return s
}

// hasPart reports whether a spelling is a symbol of a text: a character, or a name between spaces.
func hasPart(text, spelling string) bool {
	if !strings.Contains(text, spelling) {
		return false
	}
	return utf8.RuneCountInString(spelling) == 1 || slices.Contains(strings.Fields(text), spelling)
}

func isBracketed(text string) bool {
	isList := strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
	isTuple := strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")")
	return isList || isTuple
}

// findSeparator returns a mark that most words have, and always between two symbols. A symbol of
// random words would also stand at an end, or twice in a row.
func findSeparator(texts, known []string) string {
	for _, mark := range []string{",", ";", "|", "->", "→"} {
		divides := func(text string) bool { return strings.Contains(text, mark) && !scientific.MatchString(text) }
		if slices.Contains(known, mark) || !mostPass(texts, divides) {
			continue
		}
		isMisplaced := func(text string) bool {
			return slices.ContainsFunc(strings.Split(text, mark), func(part string) bool {
				return isBlank(part) || hasSpace(part) || strings.Count(part, "(") != strings.Count(part, ")")
			})
		}
		if !slices.ContainsFunc(texts, isMisplaced) {
			return mark
		}
	}
	return ""
}

// minNumbersToSuspect is so many random binary words that one in a thousand such sets has no leading zero.
const minNumbersToSuspect = 10

// noteNumbers warns of words of digits that a spreadsheet seems to have changed. They may also be
// numerals, so they are not refused.
func noteNumbers(texts []string, o SampleOptions) {
	if len(texts) >= minNumbersToSuspect && allPass(texts, decimal.MatchString) {
		o.note("every word ends in a decimal point and zeros: if they were saved as numbers, save them as text")
		return
	}
	long := slices.DeleteFunc(slices.Clone(texts), func(text string) bool {
		return len(text) < 2 || slices.Contains(emptyWords, text)
	})
	hasZero := slices.ContainsFunc(long, func(text string) bool { return strings.Contains(text, "0") })
	isNumeral := func(text string) bool { return isDigits(text) && text[0] != '0' }
	if len(long) >= minNumbersToSuspect && hasZero && allPass(long, isNumeral) {
		o.note("no word of several digits starts with 0: " +
			"if a spreadsheet has dropped leading zeros, format the column as text and enter the words again")
	}
}

// split returns the symbols of a cell, which are valid until the next call.
func (s *splitter) split(c cell) (symbols []string, err error) {
	if c.isList {
		if slices.ContainsFunc(c.list, func(symbol string) bool { return !utf8.ValidString(symbol) }) {
			return nil, errNotUTF8
		}
		return c.list, nil
	}
	text := c.text
	if s.division != byAnyCharacter {
		text = strings.TrimSpace(text)
	}
	s.symbols = s.symbols[:0]
	switch {
	case !utf8.ValidString(text):
		return nil, errNotUTF8
	case text == "" || slices.Contains(s.empty, text):
		return s.symbols, nil
	case s.division != byAnyCharacter && text[0] == '#' && slices.Contains(formulaErrors, text):
		const format = "a spreadsheet has taken a word for a formula, and left %s: format the column as text"
		return nil, fmt.Errorf(format, text)
	}
	switch s.division {
	case bySpaces:
		s.symbols = appendFields(s.symbols, text)
	case bySeparator:
		err = s.splitAtSeparator(text)
	case byListInBrackets:
		err = s.splitList(text)
	default:
		err = s.splitCharacters(text)
	}
	return s.symbols, err
}

func (s *splitter) splitCharacters(text string) error {
	switch {
	case s.division == byAnyCharacter:
	case strings.Contains(text, " "):
		return fmt.Errorf("%.40q has spaces, but the earlier words have one character for each symbol: "+
			"if spaces divide all symbols, pass --separator ' '", text)
	case !s.exponents && strings.Contains(text, "+") && scientific.MatchString(text):
		return fmt.Errorf("a spreadsheet has turned a word into the number %.40s: format the column as text, "+
			"or if the word is meant, pass --separator none", text)
	}
	for i, character := range text {
		s.symbols = append(s.symbols, text[i:i+utf8.RuneLen(character)])
	}
	return nil
}

func (s *splitter) splitAtSeparator(text string) error {
	for part := range strings.SplitSeq(text, s.separator) {
		if isBlank(part) {
			return fmt.Errorf("%.40q has no symbol on one side of a %q", text, s.separator)
		}
		s.symbols = append(s.symbols, strings.TrimSpace(part))
	}
	return nil
}

// listItem is the next item of a list, in either kind of quotes or in none.
var listItem = regexp.MustCompile(`^\s*(?:'([^'\\]*)'|"([^"\\]*)"|([^\s,'"]+))\s*,?`)

func (s *splitter) splitList(text string) error {
	if !isBracketed(text) {
		return fmt.Errorf("%.40q is not a list in brackets, as the earlier ones are", text)
	}
	for rest := text[1 : len(text)-1]; isFilled(rest); {
		item := listItem.FindStringSubmatch(rest)
		if item == nil {
			return fmt.Errorf("cannot read the list %.40q: write JSON Lines", text)
		}
		s.symbols = append(s.symbols, item[1]+item[2]+item[3])
		rest = rest[len(item[0]):]
	}
	return nil
}

// appendFields is [strings.Fields] into a slice that is used again.
func appendFields(fields []string, text string) []string {
	for field := range strings.FieldsSeq(text) {
		fields = append(fields, field)
	}
	return fields
}
