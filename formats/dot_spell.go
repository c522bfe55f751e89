package formats

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/nerode/nerode/automata"
)

// A role is what a name is the name of.
type role int

const (
	symbolName role = iota
	outputName
	stateName
	roles // how many there are
)

func (r role) String() string { return [roles]string{"symbol", "output", "state name"}[r] }

// A speller writes names so that a dialect's tool loads the file, and keeps apart the
// names that differ. It remembers those that the tool will not get as they are.
type speller struct {
	dialect Dialect
	kind    automata.Kind
	hasPeer bool // the tools have this kind of automaton

	closingBrace bool                   // some output ends in }
	numerals     [roles]map[string]bool // the symbols and outputs that are all digits
	padded       [roles]map[string]int  // how many of those have leading zeros, by their number

	spellings [roles]map[string]string // of the names that are not simple
	changes   [roles][]change
	unused    []string // the symbols that are on no edge
}

// A change is a name, and what the tool will read in its place.
type change struct{ name, read string }

func newSpeller(f figure, d Dialect) *speller {
	s := &speller{dialect: cmp.Or(d, AALpy), kind: f.Kind()}
	s.hasPeer = s.kind == automata.DFA || s.kind == automata.Moore || s.kind == automata.Mealy
	if !s.hasPeer {
		return s
	}
	for r := range roles {
		s.numerals[r] = map[string]bool{}
		s.padded[r] = map[string]int{}
		s.spellings[r] = map[string]string{}
	}
	used := make([]bool, f.Alphabet().Len())
	for q := range f.Size() {
		output, _ := f.output(q)
		s.observe(outputName, output)
		for _, a := range f.arcs(q) {
			s.observe(outputName, a.output)
			used[a.symbol] = true
		}
	}
	for symbol, name := range f.Alphabet().Names() {
		if used[symbol] {
			s.observe(symbolName, name)
		} else {
			s.unused = append(s.unused, name)
		}
	}
	return s
}

// observe records what bears on the spelling of other names.
func (s *speller) observe(r role, name string) {
	if r == outputName && strings.HasSuffix(name, "}") {
		s.closingBrace = true
	}
	if !isDigits(name) || s.numerals[r][name] {
		return
	}
	s.numerals[r][name] = true
	if unpadded(name) != name {
		s.padded[r][unpadded(name)]++
	}
}

// unpadded returns a numeral without its leading zeros.
func unpadded(numeral string) string { return cmp.Or(strings.TrimLeft(numeral, "0"), "0") }

// maxSpelled is the most bytes that a name takes in a label. Two such names fit in a
// string of Graphviz, and in the 65,535 points that it allows between two nodes.
const maxSpelled = 2000

// spell returns what to write for a name in a label.
func (s *speller) spell(r role, name string) string {
	if !s.hasPeer {
		return shown(name)
	}
	if isSimple(name) {
		return name
	}
	written, known := s.spellings[r][name]
	if known {
		return written
	}
	written = s.escape(r, name)
	s.spellings[r][name] = written
	if read := s.read(r, written); read != name {
		s.changes[r] = append(s.changes[r], change{name, read})
	}
	return written
}

// isSimple reports whether a name is one of the many that no reader could mistake: letters and
// digits, too short to hold the word doublecircle, and without a leading zero.
func isSimple(name string) bool {
	other := func(c rune) bool { return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') }
	if name == "" || len(name) >= len(acceptingShape) || len(name) > 1 && name[0] == '0' {
		return false
	}
	return !strings.ContainsFunc(name, other)
}

// escape spells a name one character at a time.
func (s *speller) escape(r role, name string) string {
	if name == "" && s.dialect == AALpy && !s.sharesLabel(r) {
		return reference('\u200b') // AALpy fails on an empty label, and this space has no width
	}
	var written strings.Builder
	for i := 0; i < len(name); {
		if written.Len() > maxSpelled {
			// The checksum keeps apart the names that begin alike.
			return fmt.Sprintf("%s&hellip;%08x", &written, crc32.ChecksumIEEE([]byte(name)))
		}
		c, size := utf8.DecodeRuneInString(name[i:])
		written.WriteString(s.character(r, name, i, c, size))
		i += size
	}
	if s.isPadded(r) && (name == "" || strings.HasSuffix(name, `\`)) {
		written.WriteByte(' ')
	}
	return written.String()
}

// character spells c, which takes size bytes of the name from byte i.
func (s *speller) character(r role, name string, i int, c rune, size int) string {
	const (
		controlPictures = '␀' // the first of the pictures of the characters below the space
		deletePicture   = '␡'
	)
	switch {
	case c == utf8.RuneError && size == 1:
		return standIn(rune(name[i]))
	case c == '\x7f':
		return standIn(deletePicture)
	case c < ' ' && c != '\t' && c != '\n': // no SVG may hold these
		return standIn(controlPictures + c)
	case c == '&' && beginsReference(name[i:]):
		return "&amp;"
	case c == '\\' && i+size == len(name) && !s.isPadded(r):
		// LearnLib takes \\" for the middle of a string. Graphviz undoes references first.
		return reference(c) + reference(c)
	case c == '\\':
		return `\\`
	case s.misreads(r, name, i, c):
		return reference(c)
	case c == '"':
		return `\"`
	case c == '\n' && s.dialect == AALpy:
		return `\n`
	}
	return string(c)
}

// reference spells a character in ASCII. Graphviz garbles a reference past U+FFFF, so such
// a character is drawn as its code point.
func reference(c rune) string {
	const lastReferable = 0xffff
	if c > lastReferable {
		return fmt.Sprintf("&#85;+%06X", c)
	}
	return "&#" + strconv.Itoa(int(c)) + ";"
}

// standIn spells a character that is drawn in place of a byte that cannot be. It is in
// hexadecimal, to differ from the [reference] to that character itself.
func standIn(c rune) string { return fmt.Sprintf("&#x%x;", c) }

// beginsReference reports whether text that begins with & goes on as &name; or &#number; do.
func beginsReference(text string) bool {
	body := strings.TrimPrefix(text[1:], "#")
	end := strings.IndexFunc(body, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	return end > 0 && body[end] == ';'
}

// sharesLabel reports whether such a name stands in one label with another.
func (s *speller) sharesLabel(r role) bool {
	return r == outputName ||
		r == symbolName && s.kind == automata.Mealy ||
		r == stateName && s.kind == automata.Moore
}

// isPadded reports whether a space can follow such a name, because the tool trims it.
// For LearnLib that saves an empty output, and one that ends in a backslash.
func (s *speller) isPadded(r role) bool { return s.dialect == LearnLib && s.sharesLabel(r) }

// misreads reports whether the tool would drop c, which is at byte i of the name, or
// take it for syntax.
func (s *speller) misreads(r role, name string, i int, c rune) bool {
	if s.dialect == AALpy {
		return s.aalpyMisreads(r, name, i, c)
	}
	isTrimmed := isAtAnEnd(name, i, c) && c <= ' '
	return stopsLearnLib(c) || s.sharesLabel(r) && (c == '/' || isTrimmed)
}

func isAtAnEnd(name string, i int, c rune) bool { return i == 0 || i+utf8.RuneLen(c) == len(name) }

// aalpyMisreads follows AALpy's reader, which looks for words in a whole line, and then cuts up the label.
func (s *speller) aalpyMisreads(r role, name string, i int, c rune) bool {
	rest := name[i:]
	inState := r == stateName || r == outputName && s.kind == automata.Moore
	switch {
	case c == '"':
		return true
	case c == '>':
		return inState && strings.HasSuffix(name[:i], "-")
	case c == '_':
		return inState && strings.HasPrefix(rest, startPrefix+"0") || strings.HasPrefix(rest, startPrefix+"0 ->")
	case c == 'd':
		return s.kind == automata.DFA && inState && strings.HasPrefix(rest, acceptingShape)
	case c == '/':
		return s.kind == automata.Mealy && r == symbolName
	case c == '|':
		return s.kind == automata.Moore && r == stateName
	case c == '{': // it strips a pair of braces
		mayClose := strings.HasSuffix(name, "}")
		if s.sharesLabel(r) {
			mayClose = s.closingBrace
		}
		return i == 0 && r != outputName && mayClose
	case unicode.IsSpace(c):
		isTrimmed := r == outputName && isAtAnEnd(name, i, c) || r == stateName && i == 0
		return s.kind == automata.Moore && isTrimmed && c != '\n'
	}
	return i == 0 && r != stateName && s.isAmbiguousNumber(r, name)
}

// stopsLearnLib reports whether a character is a lexical error to LearnLib. Past ASCII,
// its lexer looks only at the low byte of each UTF-16 unit, and wants that past ASCII too.
func stopsLearnLib(c rune) bool {
	if c < utf8.RuneSelf {
		return false
	}
	return slices.ContainsFunc(utf16.AppendRune(nil, c), func(unit uint16) bool { return byte(unit) < utf8.RuneSelf })
}

// isAmbiguousNumber reports whether AALpy, which turns digits into integers, would
// take a name for another, as 01 for 1, or fail on it, as on ².
func (s *speller) isAmbiguousNumber(r role, name string) bool {
	if isDigits(name) {
		n := unpadded(name)
		return n != name && (s.numerals[r][n] || s.padded[r][n] > 1)
	}
	return !strings.ContainsFunc(name, func(c rune) bool { return !unicode.In(c, unicode.Nd, unicode.No) })
}

// read returns the name that the tool finds in what is written.
func (s *speller) read(r role, written string) string {
	if s.dialect == AALpy {
		if r != stateName && isDigits(written) {
			return unpadded(written)
		}
		return written
	}
	if s.sharesLabel(r) {
		written = strings.TrimSuffix(written, " ")
	}
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(written)
}

// report gives one note for each role in which names change, with the first as an example.
func (s *speller) report(o DOTOptions) {
	const maxQuoted = 60 // bytes, to keep a note near one line
	tool := s.dialect.tool()
	if !s.hasPeer && o.Dialect != "" {
		o.notef("%s has no automata of the kind %s, so it cannot load this as one", tool, s.kind)
	}
	for r := range roles {
		changes := s.changes[r]
		if len(changes) == 0 {
			continue
		}
		name := shorten(changes[0].name, maxQuoted)
		read := shorten(changes[0].read, maxQuoted)
		more := andMore(len(changes)-1, "change")
		o.notef("%s will read the %s %q as %q%s; Nerode reads the file exactly", tool, r, name, read, more)
	}
	if len(s.unused) > 0 {
		o.notef("%s will leave out the symbol %q, which no transition has%s", tool,
			shorten(s.unused[0], maxQuoted), andMore(len(s.unused)-1, "leave out"))
	}
}

func andMore(count int, verb string) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(", and %s %d more", verb, count)
}
