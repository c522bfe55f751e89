package formats

import (
	"strconv"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// maxShown is the most bytes of a name that a picture shows.
const maxShown = 200

const acceptingShape = "doublecircle"

// shorten cuts a text to at most limit bytes and an ellipsis.
func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// shown returns a name as it is written for Graphviz alone to read.
func shown(name string) string { return dot.Escape(shorten(name, maxShown), false) }

func labelled(escaped string) string { return `label="` + escaped + `"` }

// circleAttributes returns the label and the shape of a state, given its name and its
// final weight, if that is shown, as they are written.
func circleAttributes(name, weight string, final bool) string {
	switch {
	case !final:
		return labelled(name) + ", shape=circle"
	case weight != "":
		name += `\n` + weight
	}
	return labelled(name) + ", shape=" + acceptingShape
}

// mooreAttributes does the same for a Moore state. It is a record unless its text would
// need backslashes in one, which AALpy and LearnLib keep.
func mooreAttributes(name, divider, output string) string {
	shape := "Mrecord"
	if both := name + output; strings.ContainsAny(both, "{}|<>") || strings.Contains(both, "  ") {
		shape = "box"
	}
	return labelled(name+divider+output) + ", shape=" + shape
}

// A labeller gives the attributes of the states and edges of a whole file.
type labeller struct {
	figure
	*speller
}

func newLabeller(f figure, d Dialect) labeller { return labeller{f, newSpeller(f, d)} }

func (l labeller) state(q int) string {
	name := l.name(q)
	output, final := l.output(q)
	divider, _ := dividers(l.Kind())
	reserved := divider
	if l.Kind() == automata.Moore && l.dialect == LearnLib {
		divider = " " + learnLibDivider + " "
		reserved += learnLibDivider
	}
	writtenName := l.spell(stateName, name)
	exact := !readsBack(name, writtenName, reserved)
	writtenOutput := ""
	hasOutput := l.Kind() == automata.Moore || output != ""
	if hasOutput {
		writtenOutput = l.spell(outputName, output)
		exact = exact || !readsBack(output, writtenOutput, reserved)
	}
	var attributes string
	if l.Kind() == automata.Moore {
		attributes = mooreAttributes(writtenName, divider, writtenOutput)
	} else {
		attributes = circleAttributes(writtenName, writtenOutput, final)
	}
	if exact {
		attributes += exactly(keyName, name)
	}
	if exact && hasOutput {
		attributes += exactly(keyOutput, output)
	}
	return attributes
}

func (l labeller) arc(a arc) string {
	input := l.Alphabet().Name(a.symbol)
	_, divider := dividers(l.Kind())
	label := l.spell(symbolName, input)
	exact := !readsBack(input, label, divider)
	hasOutput := l.Kind() == automata.Mealy || a.output != ""
	if hasOutput {
		writtenOutput := l.spell(outputName, a.output)
		exact = exact || !readsBack(a.output, writtenOutput, "")
		if l.Kind() == automata.Multiplicity {
			divider += " "
		}
		label += divider + writtenOutput
	}
	attributes := labelled(label)
	if exact {
		attributes += exactly(keyInput, input)
	}
	if exact && hasOutput {
		attributes += exactly(keyOutput, a.output)
	}
	return attributes
}

// readsBack reports whether Nerode finds a text in the part of a label that is written
// for it, if the label is divided at the reserved characters.
func readsBack(text, written, reserved string) bool {
	awkward := func(r rune) bool { return !strconv.IsGraphic(r) || strings.ContainsRune(reserved, r) }
	return text != "" && text == written && text == strings.TrimSpace(text) && !strings.ContainsFunc(text, awkward)
}

// exactly returns an attribute that holds a text whatever the label shows of it.
func exactly(key, text string) string { return ", " + key + "=" + quoteEncoded(encode(text)) }

// exactWeight returns the attribute that holds an initial weight too long for its label.
func exactWeight(weight string) string {
	if len(weight) <= maxShown {
		return ""
	}
	return exactly(keyOutput, weight)
}
