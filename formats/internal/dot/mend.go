package dot

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/awalterschulze/gographviz"
	"github.com/awalterschulze/gographviz/ast"
)

// A mender rewrites DOT into the part of the language that gographviz parses
// correctly. Every identifier, and every list "a, b" of nodes, becomes a short
// number. Comments, ports and the separators of attributes go. It parses a few
// thousand tokens at a time, so that no syntax tree of a large file is built.
type mender struct {
	source string
	at     int
	// The chunk under way has a token on each line, so that a line number in
	// gographviz's errors leads back to the source.
	chunk   []byte
	offsets []int
	ids     []identifier

	depth     int
	inList    bool // between [ and ]
	last      byte // the last token: punctuation, 'i' for an identifier, 'k' for a keyword
	statement func(*ast.Graph) error
}

// An identifier may be followed by others of the same list of nodes.
type identifier struct {
	Text
	offset    int
	continued bool
}

const chunkTokens = 4096

func (m *mender) run() error {
	for m.skipSpace(); m.at < len(m.source); m.skipSpace() {
		if err := m.token(); err != nil {
			return err
		}
	}
	return m.flush()
}

func (m *mender) skipSpace() {
	for m.at < len(m.source) {
		end := ""
		switch rest := m.source[m.at:]; {
		case rest[0] == ' ' || '\t' <= rest[0] && rest[0] <= '\r':
			m.at++
			continue
		case rest[0] == '#' || strings.HasPrefix(rest, "//"):
			end = "\n"
		case strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
			m.at, end = m.at+2, "*/"
		default:
			return
		}
		_, rest, _ := strings.Cut(m.source[m.at:], end)
		m.at = len(m.source) - len(rest)
	}
}

func (m *mender) emit(kind byte, text string, offset int) {
	m.chunk, m.offsets, m.last = append(append(m.chunk, text...), '\n'), append(m.offsets, offset), kind
}

func (m *mender) token() error {
	start, rest := m.at, m.source[m.at:]
	if m.depth == 0 && m.last == '}' {
		return errorAt(start, "there is more after the end of the graph; a file holds one automaton")
	}
	switch c := rest[0]; {
	case strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, "--"):
		m.at += 2
		m.emit('>', rest[:2], start)
	case m.inList && (c == ',' || c == ';'):
		m.at++
	case !m.inList && m.last == 'i' && (c == ',' || c == ':'):
		m.at++
		m.skipSpace()
		text, err := m.identifier()
		if c == ',' {
			m.ids[len(m.ids)-1].continued = true
			m.ids = append(m.ids, identifier{Text: text, offset: start})
		}
		return err
	case strings.IndexByte("{}[]=;", c) >= 0:
		m.at++
		return m.punctuation(c, start)
	default:
		return m.word(start)
	}
	return nil
}

func (m *mender) punctuation(c byte, offset int) error {
	switch c {
	case '{':
		if m.depth++; m.depth > MaxNesting {
			return errorAt(offset, "subgraphs pass the limit of %d levels", MaxNesting)
		}
	case '}':
		if m.depth--; m.last == '{' {
			m.emit(']', "graph[]", offset)
		}
	case '[', ']':
		m.inList = c == '['
	}
	m.emit(c, m.source[offset:offset+1], offset)
	return nil
}

func (m *mender) word(start int) error {
	text, err := m.identifier()
	if err != nil {
		return err
	}
	if len(m.offsets) > chunkTokens && m.depth == 1 && !m.inList && strings.IndexByte("i]};", m.last) >= 0 {
		m.emit('}', "}", start)
		if err := m.flush(); err != nil {
			return err
		}
		m.emit('{', "digraph{", start)
	}
	if bare := m.source[start:m.at]; IsKeyword(bare) {
		m.emit('k', strings.ToLower(bare), start)
		return nil
	}
	m.chunk = strconv.AppendInt(m.chunk, int64(len(m.ids)), 10)
	m.emit('i', "", start)
	m.ids = append(m.ids, identifier{Text: text, offset: start})
	return nil
}

// IsKeyword reports whether a bare word is one of DOT's own.
func IsKeyword(word string) bool {
	for _, keyword := range [...]string{"node", "edge", "graph", "digraph", "subgraph", "strict"} {
		if len(word) == len(keyword) && strings.EqualFold(word, keyword) {
			return true
		}
	}
	return false
}

var (
	numeral   = regexp.MustCompile(`^-?(\.\d+|\d+\.?\d*)$`)
	unescaper = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, "\\\n", "", "\\\r\n", "", "\r\n", "\n")
)

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9'
}

func (m *mender) identifier() (Text, error) {
	start, rest := m.at, m.source[m.at:]
	switch {
	case rest == "":
		return Text{}, errorAt(start, "the file ends in mid-statement")
	case rest[0] == '"':
		return m.quoted()
	case rest[0] == '<':
		for i, depth := 0, 0; i < len(rest); i++ {
			if rest[i] == '<' {
				depth++
			} else if rest[i] == '>' {
				if depth--; depth == 0 {
					m.at += i + 1
					return Text{rest[1:i], true}, nil
				}
			}
		}
		return Text{}, errorAt(start, "this HTML label is never closed")
	}
	isNumber, n := rest[0] == '-' || rest[0] == '.' || '0' <= rest[0] && rest[0] <= '9', 0
	for n < len(rest) && (isWordByte(rest[n]) || isNumber && (n == 0 || rest[n] == '.')) {
		n++
	}
	switch m.at += n; {
	case n == 0:
		return Text{}, errorAt(start, "unexpected %.12q: text with punctuation needs double quotes", rest)
	case isNumber && strings.Trim(rest[:n], "0123456789") != "" && !numeral.MatchString(rest[:n]):
		return Text{}, errorAt(start, "%.20q is neither a number nor a name: put it in double quotes", rest[:n])
	}
	return Text{Value: rest[:n]}, nil
}

// quoted reads "text", or several joined by +.
func (m *mender) quoted() (Text, error) {
	var parts []string
	for parts = make([]string, 0, 1); ; {
		start, end := m.at, m.at+1
		for ; end < len(m.source) && m.source[end] != '"'; end++ {
			if m.source[end] == '\\' {
				end++
			}
		}
		if end >= len(m.source) || m.source[start] != '"' {
			return Text{}, errorAt(start, "this quoted text is never closed")
		}
		part := m.source[start+1 : end]
		if strings.ContainsAny(part, "\\\r") {
			part = unescaper.Replace(part)
		}
		parts, m.at = append(parts, part), end+1
		if m.skipSpace(); !strings.HasPrefix(m.source[m.at:], "+") {
			return Text{Value: strings.Join(parts, "")}, nil
		}
		m.at++
		m.skipSpace()
	}
}

var errorLine = regexp.MustCompile(`line=(\d+)`)

func (m *mender) flush() error {
	tree, err := gographviz.Parse(m.chunk)
	if err == nil {
		err = m.statement(tree)
		m.chunk, m.offsets, m.ids = m.chunk[:0], m.offsets[:0], m.ids[:0]
		return err
	}
	match := errorLine.FindStringSubmatch(err.Error())
	if match == nil {
		return fmt.Errorf("not valid DOT: %w", err)
	}
	if line, _ := strconv.Atoi(match[1]); line >= 1 && line <= len(m.offsets) {
		rest, _, _ := strings.Cut(m.source[m.offsets[line-1]:], "\n")
		return errorAt(m.offsets[line-1], "not valid DOT: unexpected %.24q", strings.TrimSpace(rest))
	}
	return errorAt(len(m.source), "the file ends before the graph is closed")
}

// lookup returns the identifiers that a number in the syntax tree stands for. It
// returns none for what gographviz makes up: anonymous subgraphs, missing values.
func (m *mender) lookup(id ast.ID) []identifier {
	first, err := strconv.Atoi(string(id))
	if err != nil {
		return nil
	}
	last := first
	for m.ids[last].continued {
		last++
	}
	return m.ids[first : last+1]
}
