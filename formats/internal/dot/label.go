package dot

import (
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// Divider stands in the result of [Text.Shown] where a picture has a dividing
// line: between the fields of a record, the cells of an HTML table's row, and
// the lines of an HTML label.
const Divider = "\x00"

var (
	escape = regexp.MustCompile(`\\u[0-9a-fA-F]{4}|(?s:\\.)`)
	entity = regexp.MustCompile(`&(#?\w+;)`)
	// The marks of a record are its braces, bars and ports. In HTML, < opens a tag and not a port.
	recordMark     = regexp.MustCompile(`(?s)\\.|[|{}]|<(\\.|[^\\<>|{}])*>`)
	htmlRecordMark = regexp.MustCompile(`(?s)\\.|[|{}]`)
)

// Shown returns the text that Graphviz draws for a label, given the id of its
// node and whether that is a record.
func (t Text) Shown(id string, record bool) string {
	text := strings.TrimSpace(t.Value)
	if !t.HTML && !record && !strings.ContainsAny(text, `\&`) {
		return text
	}
	of := owner{node: id}
	if t.owner != nil {
		of = *t.owner
	}
	show := of.plain
	marks := recordMark
	if t.HTML {
		show = of.html
		marks = htmlRecordMark
	}
	if !record {
		return show(text)
	}
	fields := splitRecord(text, marks)
	for i, field := range fields {
		fields[i] = show(field)
	}
	return strings.Join(fields, Divider)
}

// splitRecord returns the fields of a record, without braces and ports.
func splitRecord(label string, marks *regexp.Regexp) []string {
	divided := marks.ReplaceAllStringFunc(label, func(mark string) string {
		switch mark[0] {
		case '\\':
			return mark
		case '|':
			return Divider
		}
		return ""
	})
	return strings.Split(divided, Divider)
}

// plain resolves names, then entities, then the other escapes, which is Graphviz's order.
func (o owner) plain(text string) string {
	text = escape.ReplaceAllStringFunc(text, func(match string) string {
		if name, ok := o.name(match); ok {
			return name
		}
		return match
	})
	return escape.ReplaceAllStringFunc(decodeEntities(text, false), func(match string) string {
		switch {
		case match == `\n` || match == `\l` || match == `\r`:
			return "\n"
		case len(match) == len(`\u0000`): // as brics writes punctuation
			code, _ := strconv.ParseUint(match[2:], 16, 16)
			return string(rune(code))
		}
		return match[1:]
	})
}

func (o owner) html(source string) string {
	var shown strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(source))
	tokens.AllowCDATA(true)
	cells := 0
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			shown.WriteString(o.htmlText(string(tokens.Raw())))
			continue
		}
		tag, _ := tokens.TagName()
		switch {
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

// htmlText resolves the text between two tags. Graphviz drops its control characters,
// and knows no escapes there but those of names and of the backslash.
func (o owner) htmlText(raw string) string {
	text, literal := strings.CutPrefix(raw, "<![CDATA[")
	if literal {
		text = strings.TrimSuffix(text, "]]>")
	} else {
		text = decodeEntities(text, true)
	}
	text = strings.Map(func(r rune) rune {
		if r < ' ' {
			return -1
		}
		return r
	}, text)
	return escape.ReplaceAllStringFunc(text, func(match string) string {
		if name, ok := o.name(match); ok {
			return decodeEntities(name, false)
		}
		if match == `\\` {
			return `\`
		}
		return match
	})
}

// decodeEntities resolves numbered characters and the entities of HTML 4, which are
// those that Graphviz knows. Any other stays as it is written.
func decodeEntities(text string, inHTML bool) string {
	return entity.ReplaceAllStringFunc(text, func(match string) string {
		name := match[1 : len(match)-1]
		if character, known := xml.HTMLEntity[name]; known {
			return character
		}
		if name == "apos" && inHTML {
			return "'"
		}
		digits, numbered := strings.CutPrefix(strings.ToLower(name), "#")
		digits, hexadecimal := strings.CutPrefix(digits, "x")
		base := 10
		if hexadecimal {
			base = 16
		}
		code, err := strconv.ParseInt(digits, base, 32)
		if !numbered || err != nil || code == 0 || !utf8.ValidRune(rune(code)) {
			return match
		}
		return string(rune(code))
	})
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
			escaped = append(escaped, '\\')
			escaped = append(escaped, quoted[1:len(quoted)-1]...)
		default:
			escaped = append(escaped, string(r)...)
		}
	}
	if !strings.Contains(text, "&") {
		return string(escaped)
	}
	return entity.ReplaceAllString(string(escaped), "&amp;$1")
}
