package dot

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A mender rewrites DOT into the part of the language that gographviz parses
// correctly. Every identifier, and every list "a, b" of nodes, becomes a short
// number. Comments, ports and the separators of attributes go. It parses a few
// thousand tokens at a time, so that no syntax tree of a large file is built.
type mender struct {
	source  string
	at      int
	chunk   // under way
	parsing []*chunk

	depth  int
	inList bool // between [ and ]
	last   byte // the last token: punctuation, 'i' for an identifier, 'k' for a keyword
	build  func(*chunk) error
}

// An identifier may be followed by others of the same list of nodes.
type identifier struct {
	Text
	offset    int
	continued bool
}

const (
	chunkTokens    = 4096
	parallelChunks = 3 // that gographviz may be parsing while the next is mended
)

func (m *mender) run() error {
	for m.skipSpace(); m.at < len(m.source); m.skipSpace() {
		if err := m.token(); err != nil {
			return err
		}
	}
	return m.flush(0)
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
	m.text, m.offsets, m.last = append(append(m.text, text...), '\n'), append(m.offsets, offset), kind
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
		m.depth++
		if m.depth > MaxNesting {
			return errorAt(offset, "subgraphs pass the limit of %d levels", MaxNesting)
		}
	case '}':
		m.depth--
		if m.last == '{' {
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
		if err := m.flush(parallelChunks); err != nil {
			return err
		}
		m.emit('{', "digraph{", start)
	}
	if bare := m.source[start:m.at]; IsKeyword(bare) {
		m.emit('k', strings.ToLower(bare), start)
		return nil
	}
	m.text = strconv.AppendInt(m.text, int64(len(m.ids)), 10)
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
				depth--
				if depth == 0 {
					m.at += i + 1
					return Text{Value: rest[1:i], HTML: true}, nil
				}
			}
		}
		return Text{}, errorAt(start, "this HTML label is never closed")
	}
	isNumber, n := rest[0] == '-' || rest[0] == '.' || '0' <= rest[0] && rest[0] <= '9', 0
	for n < len(rest) && (isWordByte(rest[n]) || isNumber && (n == 0 || rest[n] == '.')) {
		n++
	}
	m.at += n
	switch {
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
		m.skipSpace()
		if !strings.HasPrefix(m.source[m.at:], "+") {
			return Text{Value: strings.Join(parts, "")}, nil
		}
		m.at++
		m.skipSpace()
	}
}

// flush starts parsing the chunk under way, and builds earlier ones, in order, until
// at most so many are left.
func (m *mender) flush(left int) error {
	full := m.chunk
	m.chunk = chunk{text: make([]byte, 0, len(full.text)), offsets: make([]int, 0, len(full.offsets)), ids: make([]identifier, 0, len(full.ids))}
	m.parsing = append(m.parsing, &full)
	full.parsed = new(sync.WaitGroup)
	full.parsed.Go(func() { full.parse(m.source) })
	for ; len(m.parsing) > left; m.parsing = m.parsing[1:] {
		first := m.parsing[0]
		first.parsed.Wait()
		if first.err != nil {
			return first.err
		}
		if err := m.build(first); err != nil {
			return err
		}
	}
	return nil
}
