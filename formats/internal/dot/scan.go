package dot

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// A scanner finds the identifiers of DOT, and passes over the space between tokens.
type scanner struct {
	source string
	at     int // the offset of what comes next
}

func (s *scanner) rest() string { return s.source[s.at:] }

// skipSpace passes over white space and comments.
func (s *scanner) skipSpace() {
	for s.at < len(s.source) {
		rest := s.rest()
		switch {
		case isSpace(rest[0]):
			s.at++
		case rest[0] == '#' || strings.HasPrefix(rest, "//"):
			s.skipPast("\n")
		case strings.HasPrefix(rest, "/*") && strings.Contains(rest[len("/*"):], "*/"):
			s.at += len("/*")
			s.skipPast("*/")
		default:
			return
		}
	}
}

// skipPast moves to just after the next occurrence of a text, or else to the end.
func (s *scanner) skipPast(text string) {
	_, after, _ := strings.Cut(s.rest(), text)
	s.at = len(s.source) - len(after)
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isWordByte reports whether a byte can be part of a name without quotes.
func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || isDigit(c) || c == '_' || c >= utf8.RuneSelf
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

// identifier reads a name, a number, a quoted text or an HTML label.
func (s *scanner) identifier() (Text, error) {
	if s.at == len(s.source) {
		return Text{}, errorAt(s.at, "the file ends in mid-statement")
	}
	switch s.source[s.at] {
	case '"':
		return s.joinedStrings()
	case '<':
		return s.htmlLabel()
	}
	return s.bareWord()
}

var numeral = regexp.MustCompile(`^-?(\.\d+|\d+\.?\d*)$`)

// bareWord reads a name or a number. It takes in the letters after a number, so as to refuse
// 1e-3 and the like, of which Graphviz would make two tokens.
func (s *scanner) bareWord() (Text, error) {
	rest := s.rest()
	isNumber := rest[0] == '-' || rest[0] == '.' || isDigit(rest[0])
	length := 0
	if isNumber {
		length = 1
	}
	for length < len(rest) && (isWordByte(rest[length]) || isNumber && rest[length] == '.') {
		length++
	}
	word := rest[:length]
	if word == "" {
		return Text{}, errorAt(s.at, "unexpected %.12q: text with punctuation needs double quotes", rest)
	}
	// Most numbers are digits alone, which spares them the pattern.
	if isNumber && strings.Trim(word, "0123456789") != "" && !numeral.MatchString(word) {
		return Text{}, errorAt(s.at, "%.20q is neither a number nor a name: put it in double quotes", word)
	}
	s.at += length
	return Text{Value: word}, nil
}

// htmlLabel reads from < to the > that matches it.
func (s *scanner) htmlLabel() (Text, error) {
	rest := s.rest()
	depth := 0
	for i := range len(rest) {
		switch rest[i] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth == 0 {
			s.at += i + 1
			return Text{Value: rest[1:i], HTML: true}, nil
		}
	}
	return Text{}, errorAt(s.at, "this HTML label is never closed")
}

// joinedStrings reads "text", or several joined by +.
func (s *scanner) joinedStrings() (Text, error) {
	parts := make([]string, 0, 1) // on the stack, for the usual one
	for {
		part, err := s.quotedString()
		if err != nil {
			return Text{}, err
		}
		parts = append(parts, part)
		s.skipSpace()
		if !strings.HasPrefix(s.rest(), "+") {
			return Text{Value: strings.Join(parts, "")}, nil
		}
		s.at++
		s.skipSpace()
	}
}

// unescaper undoes the escapes that belong to DOT's syntax. The others belong to labels.
var unescaper = strings.NewReplacer(
	`\\`, `\\`, // kept, but its second backslash escapes nothing
	`\"`, `"`,
	"\\\n", "", // a continued line
	"\\\r\n", "",
	"\r\n", "\n",
)

func (s *scanner) quotedString() (string, error) {
	rest := s.rest()
	end := 1
	for end < len(rest) && rest[end] != '"' {
		if rest[end] == '\\' {
			end++
		}
		end++
	}
	if end >= len(rest) || rest[0] != '"' {
		return "", errorAt(s.at, "this quoted text is never closed")
	}
	s.at += end + 1
	text := rest[1:end]
	if strings.Contains(text, `\`) || strings.Contains(text, "\r") {
		text = unescaper.Replace(text)
	}
	return text, nil
}
