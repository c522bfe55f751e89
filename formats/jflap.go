package formats

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// A jflapFile is what Nerode reads of a .jff file. Before JFLAP 6, states and transitions
// stood directly in the root.
type jflapFile struct {
	XMLName        xml.Name          `xml:"structure"`
	Type           string            `xml:"type"`
	States         []jflapState      `xml:"automaton>state"`
	Transitions    []jflapTransition `xml:"automaton>transition"`
	OldStates      []jflapState      `xml:"state"`
	OldTransitions []jflapTransition `xml:"transition"`
}

type jflapState struct {
	offset  int
	ID      string    `xml:"id,attr"`
	Name    string    `xml:"name,attr"`
	Initial *struct{} `xml:"initial"`
	Final   *struct{} `xml:"final"`
	Output  string    `xml:"output"`
}

type jflapTransition struct {
	offset int
	From   string  `xml:"from"`
	To     string  `xml:"to"`
	Read   string  `xml:"read"`
	Output *string `xml:"transout"`
}

// UnmarshalXML notes where the state stands, for messages.
func (s *jflapState) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	type fields jflapState
	s.offset = int(d.InputOffset())
	return d.DecodeElement((*fields)(s), &start)
}

// UnmarshalXML notes where the transition stands, for messages.
func (t *jflapTransition) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	type fields jflapTransition
	t.offset = int(d.InputOffset())
	return d.DecodeElement((*fields)(t), &start)
}

// A jflapReader turns a file into a sketch.
type jflapReader struct {
	ReadOptions
	sketch
	stateOf map[string]int // by id
}

func readJFLAP(ctx context.Context, source string, o ReadOptions) (*automata.Machine, error) {
	var file jflapFile
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if err := decoder.Decode(&file); err != nil {
		return nil, fmt.Errorf("this is not a valid JFLAP file: %w", err)
	}
	r := &jflapReader{ReadOptions: o, stateOf: map[string]int{}}
	if err := r.setKind(file.Type); err != nil {
		return nil, err
	}
	if err := r.addStates(append(file.States, file.OldStates...)); err != nil {
		return nil, err
	}
	for _, t := range append(file.Transitions, file.OldTransitions...) {
		if err := r.addTransition(t); err != nil {
			return nil, problemAt(t.offset, "%v", err)
		}
	}
	return r.build(ctx, o.Determinize)
}

func (r *jflapReader) setKind(name string) error {
	const supported = "Nerode reads its finite automata, Moore and Mealy machines"
	name = strings.ToLower(strings.TrimSpace(name))
	switch name {
	case "fa":
		r.kind = automata.DFA
	case "moore":
		r.kind = automata.Moore
	case "mealy":
		r.kind = automata.Mealy
	case "pda":
		return errors.New("this JFLAP file has a pushdown automaton: " + supported)
	case "turing":
		return errors.New("this JFLAP file has a Turing machine: " + supported)
	default:
		return fmt.Errorf("this JFLAP file has the type %.40q: %s", name, supported)
	}
	return nil
}

func (r *jflapReader) addStates(states []jflapState) error {
	statesNamed := map[string]int{}
	for _, s := range states {
		statesNamed[s.Name]++
	}
	// JFLAP lets states share a name, or have none. They then all go by their ids.
	areNamed := len(statesNamed) == len(states) && statesNamed[""] == 0
	for q, s := range states {
		id := strings.TrimSpace(s.ID)
		if _, isTaken := r.stateOf[id]; isTaken || id == "" {
			return problemAt(s.offset, "each state needs an id of its own, and %.40q is not one", id)
		}
		r.stateOf[id] = q
		name := "q" + id
		if areNamed {
			name = s.Name
		}
		r.addState(name, s.offset)
		r.accepting[q] = s.Final != nil
		r.outputs = append(r.outputs, s.Output)
		if r.Start == "" && s.Initial != nil || r.Start == name {
			r.starts = append(r.starts, q)
		}
	}
	switch {
	case r.starts != nil:
		return nil
	case r.Start != "":
		return fmt.Errorf("the start %q is not the name of a state", r.Start)
	}
	return errors.New("no state is initial: choose one with --start")
}

func (r *jflapReader) addState(name string, offset int) int {
	r.names = append(r.names, name)
	r.offsets = append(r.offsets, offset)
	r.accepting = append(r.accepting, false)
	return len(r.names) - 1
}

func (r *jflapReader) addTransition(t jflapTransition) error {
	from, hasFrom := r.stateOf[strings.TrimSpace(t.From)]
	to, hasTo := r.stateOf[strings.TrimSpace(t.To)]
	if !hasFrom || !hasTo {
		return fmt.Errorf("the transition from %.40q to %.40q does not join the ids of two states", t.From, t.To)
	}
	output := ""
	if t.Output != nil {
		output = *t.Output
	}
	if r.kind == automata.Moore && t.Output != nil && output != r.outputs[to] {
		const format = "the transition gives %q the output %.40q, and the state itself has %.40q"
		return fmt.Errorf(format, r.names[to], output, r.outputs[to])
	}
	words, err := r.wordsOf(t.Read)
	if err != nil {
		return err
	}
	for _, word := range words {
		r.addPath(dot.Edge{From: from, To: to, Offset: t.offset}, word, output)
	}
	return checkTable(len(r.moves), 1)
}

// addPath adds the moves that spell a word along an edge, with a new state between each two.
func (r *jflapReader) addPath(edge dot.Edge, word []string, output string) {
	if len(word) == 0 {
		r.add(edge, automata.None, output)
	}
	part := edge
	for i, name := range word {
		part.To = edge.To
		if i < len(word)-1 {
			part.To = r.addState(fmt.Sprintf("%s (step %d)", r.names[edge.From], len(r.names)), edge.Offset)
		}
		r.add(part, r.symbol(name), output)
		part.From = part.To
	}
}

var (
	jflapRange = regexp.MustCompile(`^\[(.)-(.)\]$`)
	// A text such as "a|b" or "a-z" is seldom meant as JFLAP reads it.
	jflapList = regexp.MustCompile(`,|^\w(?:\s*[|+;/ -]\s*\w)+$`)
)

// wordsOf returns the words on which a transition is taken. JFLAP reads a text character by
// character, but people also write lists and the names of events there.
func (r *jflapReader) wordsOf(text string) (words [][]string, err error) {
	inputs := []string{text}
	if r.Separator != "" {
		inputs = splitSymbols(text, r.Separator)
	}
	for _, input := range inputs {
		more, err := r.wordsOfInput(input)
		if err != nil {
			return nil, err
		}
		words = append(words, more...)
	}
	return words, nil
}

func (r *jflapReader) wordsOfInput(input string) ([][]string, error) {
	ends := jflapRange.FindStringSubmatch(input)
	switch {
	case r.isEmptyMove(input):
		return [][]string{nil}, nil
	case r.Literal:
		return [][]string{{input}}, nil
	case r.Epsilon == "" && epsilonPattern.MatchString(input):
		const advice = "say so with --epsilon, or pass --literal"
		return nil, fmt.Errorf("JFLAP takes %.40q for text, but it may be meant as an empty move: %s", input, advice)
	case isCharacter(input):
		return [][]string{{input}}, nil
	case ends != nil:
		characters, isClear := charactersFrom(firstRune(ends[1]), firstRune(ends[2]))
		if !isClear {
			return nil, fmt.Errorf("the range %q is unclear, or has over %d symbols", input, maxRange)
		}
		return slices.Collect(slices.Chunk(characters, 1)), nil
	case r.Separator == "" && jflapList.MatchString(input):
		const advice = "give what divides symbols with --separator, or pass --separator none"
		return nil, fmt.Errorf("JFLAP takes %.40q for one text, but it may be meant as a list: %s", input, advice)
	case r.Determinize && r.kind == automata.DFA:
		return [][]string{strings.Split(input, "")}, nil
	}
	const advice = "--literal makes it one symbol, and in a finite automaton --determinize reads it as JFLAP does"
	return nil, fmt.Errorf("JFLAP takes %.40q for several symbols in a row: %s", input, advice)
}
