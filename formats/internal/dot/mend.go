package dot

import (
	"strconv"
	"strings"
)

// A mender rewrites DOT into the part of the language that gographviz parses
// correctly. Every identifier, and every list "a, b" of nodes, becomes a short
// number. Comments, ports and the separators of attributes go. It parses a few
// thousand tokens at a time, so that no syntax tree of a large file is built.
type mender struct {
	scanner
	current *chunk
	parsing []*chunk // full ones that have yet to be built, in order
	build   func(*chunk) error

	depth        int  // of braces
	inAttributes bool // between [ and ]
	last         tokenKind
}

// A tokenKind is as much of a token as the mending of the next depends on.
type tokenKind uint8

const (
	otherToken tokenKind = iota
	identifierToken
	openingBrace
	closingBrace
	statementEnd // ] or ;
)

const (
	// chunkTokens makes the cost of starting a parser negligible, and keeps each syntax tree small.
	chunkTokens = 4096
	// parallelChunks is how many gographviz may be parsing while the next is mended.
	parallelChunks = 3
)

// parseInChunks passes the statements of a graph to build, a chunk at a time and in order.
func parseInChunks(source string, build func(*chunk) error) error {
	m := &mender{source: source, current: &chunk{}, build: build}
	m.skipSpace()
	for m.at < len(source) {
		if err := m.token(); err != nil {
			return err
		}
		m.skipSpace()
	}
	m.startParsing()
	return m.buildAllBut(0)
}

// emit adds a token to the current chunk, given its offset in the source.
func (m *mender) emit(kind tokenKind, text string, offset int) {
	c := m.current
	c.text = append(c.text, text...)
	c.text = append(c.text, '\n')
	c.offsets = append(c.offsets, offset)
	m.last = kind
}

// token mends what comes next in the source.
func (m *mender) token() error {
	if m.depth == 0 && m.last == closingBrace {
		return errorAt(m.at, "there is more after the end of the graph; a file holds one automaton")
	}
	rest := m.rest()
	c := rest[0]
	followsNode := m.last == identifierToken && !m.inAttributes
	switch {
	case strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, "--"):
		m.emit(otherToken, rest[:len("->")], m.at)
		m.at += len("->")
		return nil
	case m.inAttributes && (c == ',' || c == ';'):
		m.at++
		return nil
	case followsNode && c == ',':
		return m.nextInList()
	case followsNode && c == ':':
		_, err := m.identifierAfterMark() // a port, which only says where an edge is drawn
		return err
	case strings.IndexByte("{}[]=;", c) >= 0:
		return m.punctuation()
	}
	return m.word()
}

func (m *mender) identifierAfterMark() (Text, error) {
	m.at++
	m.skipSpace()
	return m.identifier()
}

// nextInList adds a node to the list that the last number stands for.
func (m *mender) nextInList() error {
	start := m.at
	text, err := m.identifierAfterMark()
	if err != nil {
		return err
	}
	ids := m.current.ids
	ids[len(ids)-1].continued = true
	m.current.ids = append(ids, identifier{Text: text, offset: start})
	return nil
}

func (m *mender) punctuation() error {
	mark := m.rest()[:1]
	kind := otherToken
	switch mark {
	case "{":
		kind = openingBrace
		m.depth++
		if m.depth > MaxNesting {
			return errorAt(m.at, "subgraphs pass the limit of %d levels", MaxNesting)
		}
	case "}":
		kind = closingBrace
		m.depth--
		if m.last == openingBrace { // gographviz wants a statement, and this one does nothing
			m.emit(statementEnd, "graph[]", m.at)
		}
	case "[":
		m.inAttributes = true
	case "]":
		kind = statementEnd
		m.inAttributes = false
	case ";":
		kind = statementEnd
	}
	m.emit(kind, mark, m.at)
	m.at++
	return nil
}

// word mends a keyword or an identifier.
func (m *mender) word() error {
	start := m.at
	text, err := m.identifier()
	if err != nil {
		return err
	}
	if len(m.current.offsets) > chunkTokens && m.isBetweenStatements() {
		if err := m.nextChunk(start); err != nil {
			return err
		}
	}
	if written := m.source[start:m.at]; IsKeyword(written) {
		m.emit(otherToken, strings.ToLower(written), start)
		return nil
	}
	c := m.current
	c.text = strconv.AppendInt(c.text, int64(len(c.ids)), 10)
	c.ids = append(c.ids, identifier{Text: text, offset: start})
	m.emit(identifierToken, "", start) // its text is the number just written
	return nil
}

// isBetweenStatements reports whether a word that comes next begins a statement of the graph itself.
func (m *mender) isBetweenStatements() bool {
	mayEndStatement := m.last == identifierToken || m.last == closingBrace || m.last == statementEnd
	return m.depth == 1 && !m.inAttributes && mayEndStatement
}

// nextChunk closes the current chunk as a graph of its own, and opens another.
func (m *mender) nextChunk(offset int) error {
	m.emit(closingBrace, "}", offset)
	m.startParsing()
	m.current = m.current.emptyLike()
	m.emit(openingBrace, "digraph{", offset)
	return m.buildAllBut(parallelChunks)
}

func (m *mender) startParsing() {
	c := m.current
	c.parsed.Go(func() { c.parse(m.source) })
	m.parsing = append(m.parsing, c)
}

// buildAllBut builds the earliest chunks, until at most so many are left.
func (m *mender) buildAllBut(left int) error {
	for len(m.parsing) > left {
		first := m.parsing[0]
		m.parsing = m.parsing[1:]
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
