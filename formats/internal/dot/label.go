package dot

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// Divider stands in the result of [Text.Shown] where a picture has a dividing
// line: between the fields of a record, the cells of an HTML table's row, and
// the lines of an HTML label.
const Divider = "\x00"

var (
	escape = regexp.MustCompile(`\\u[0-9a-fA-F]{4}|(?s:\\.)|&#?\w+;|[|{}]|<\w*>`)
	entity = regexp.MustCompile(`&(#?\w+;)`)
)

// Shown returns the text that Graphviz draws for a label, given the id of its
// node and whether that is a record.
func (t Text) Shown(id string, record bool) string {
	if t.HTML {
		return shownHTML(t.Value)
	}
	if !strings.ContainsAny(t.Value, `\&`) && !record {
		return strings.TrimSpace(t.Value)
	}
	return escape.ReplaceAllStringFunc(strings.TrimSpace(t.Value), func(match string) string {
		switch {
		case match[0] == '&':
			return html.UnescapeString(match)
		case match[0] != '\\' && !record:
			return match
		case match == "|":
			return Divider
		case match[0] != '\\':
			return "" // a record's braces and ports
		case match == `\n` || match == `\l` || match == `\r`:
			return "\n"
		case match == `\N`:
			return id
		case len(match) == len(`\u0000`): // as brics writes punctuation
			code, _ := strconv.ParseUint(match[2:], 16, 16)
			return string(rune(code))
		}
		return match[1:]
	})
}

func shownHTML(source string) string {
	var shown strings.Builder
	tokens, cells := html.NewTokenizer(strings.NewReader(source)), 0
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			shown.WriteString(strings.ReplaceAll(string(tokens.Text()), "\n", " "))
			continue
		}
		switch tag, _ := tokens.TagName(); {
		case kind == html.EndTagToken:
		case string(tag) == "tr":
			cells = 0
			shown.WriteByte('\n')
		case string(tag) == "br" || string(tag) == "td" && cells > 0:
			shown.WriteString(Divider)
		case string(tag) == "td":
			cells++
		}
	}
	return strings.TrimSpace(shown.String())
}

// Escape returns what to write between double quotes so that Graphviz draws the
// text as it is. Characters that cannot be drawn appear as Go writes them.
func Escape(text string, record bool) string {
	var escaped []byte
	for _, r := range text {
		switch {
		case r == '\n':
			escaped = append(escaped, `\n`...)
		case r == '"' || r == '\\' || record && strings.ContainsRune("{}|<> ", r):
			escaped = append(escaped, '\\', byte(r))
		case !strconv.IsGraphic(r):
			quoted := strconv.QuoteRune(r)
			escaped = append(append(escaped, '\\'), quoted[1:len(quoted)-1]...)
		default:
			escaped = append(escaped, string(r)...)
		}
	}
	if !strings.Contains(text, "&") {
		return string(escaped)
	}
	return entity.ReplaceAllString(string(escaped), "&amp;$1")
}
