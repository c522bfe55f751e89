package formats

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

const logFormat = "nerode-log/1"

// findLogLayout reads the first line of a query log, whose answers come after so many lines.
func findLogLayout(first string, headerLines int, o SampleOptions) (fileLayout, error) {
	var header struct {
		Kind     automata.Kind `json:"kind"`
		Field    string        `json:"field"`
		Alphabet []string      `json:"alphabet"`
	}
	if err := json.Unmarshal([]byte(first), &header); err != nil {
		return fileLayout{}, fmt.Errorf("the first line of the log: %w", err)
	}
	kind := header.Kind
	if kind == automata.Multiplicity && header.Field == field.GF2().String() {
		kind = automata.DFA // its weights are labels
	}
	switch {
	case kind != automata.DFA && kind != automata.Moore && kind != automata.Mealy:
		return fileLayout{}, errors.New("only the log of a DFA, a Moore or a Mealy machine is a sample")
	case o.Kind != 0 && o.Kind != kind:
		return fileLayout{}, fmt.Errorf("the log declares the kind %s, not %s", kind, o.Kind)
	}
	read := func(in io.Reader, add func(*record) error) error {
		tree := answerTree{kind: kind, nodes: []answerNode{{}}, children: map[answerEdge]int{}}
		if err := tree.read(in, headerLines, o); err != nil {
			return err
		}
		return tree.each(add, o)
	}
	return fileLayout{read: read, kind: kind, symbols: header.Alphabet}, nil
}

// An answerTree counts the answers to each word of a log. The outputs of a Mealy machine count for
// each prefix, so that words which share one agree on it.
type answerTree struct {
	kind     automata.Kind
	nodes    []answerNode // the empty word is first
	children map[answerEdge]int
	asked    []int // nodes, in the order of their first lines
	names    map[string]string
}

type answerEdge struct {
	parent int
	symbol string
}

type answerNode struct {
	answerEdge
	line  int // where the word was first asked, or 0
	votes []vote
}

type vote struct {
	answer string
	count  int
}

// maxAnswers bounds the search among one word's answers. A system with more is not a machine.
const maxAnswers = 1000

func (t *answerTree) read(in io.Reader, headerLines int, o SampleOptions) error {
	t.names = map[string]string{}
	seen := 0
	return eachLine(in, func(number int, line string, complete bool) error {
		seen++
		if seen <= headerLines || line == codeFence {
			return nil
		}
		word, answers, err := t.parse(line)
		if err != nil && !complete {
			o.note(fmt.Sprintf("passed over line %d, which was cut off", number))
			return nil
		}
		if err != nil {
			return err
		}
		return t.add(number, word, answers)
	})
}

// parse returns the word of a line with its answer, or with a Mealy machine's outputs.
func (t *answerTree) parse(line string) (word, answers []string, err error) {
	var logged struct {
		Word   []string         `json:"word"`
		Values []jsontext.Value `json:"values"`
	}
	if err := json.Unmarshal([]byte(line), &logged); err != nil {
		return nil, nil, err
	}
	if len(logged.Values) != 1 || logged.Values[0].Kind() == jsontext.KindNull {
		return nil, nil, errors.New(`want "values" with one answer`)
	}
	value := logged.Values[0]
	switch {
	case t.kind == automata.Mealy:
		err = json.Unmarshal(value, &answers)
		if err == nil && len(answers) != len(logged.Word) {
			err = errOutputCount(len(logged.Word), len(answers))
		}
	case t.kind == automata.Moore || value.Kind() == jsontext.KindString:
		answers = make([]string, 1)
		err = json.Unmarshal(value, &answers[0])
	default:
		answers = []string{string(value)}
	}
	return logged.Word, answers, err
}

// intern returns one copy of each name, which does not hold on to its line.
func (t *answerTree) intern(name string) string {
	kept, found := t.names[name]
	if !found {
		kept = strings.Clone(name)
		t.names[kept] = kept
	}
	return kept
}

func (t *answerTree) add(line int, word, answers []string) error {
	node := 0
	for i, symbol := range word {
		node = t.child(node, symbol)
		if t.kind != automata.Mealy {
			continue
		}
		if err := t.vote(node, answers[i]); err != nil {
			return err
		}
	}
	if t.nodes[node].line == 0 {
		t.nodes[node].line = line
		t.asked = append(t.asked, node)
	}
	if t.kind == automata.Mealy {
		return nil
	}
	return t.vote(node, answers[0])
}

func (t *answerTree) child(parent int, symbol string) int {
	node, found := t.children[answerEdge{parent, symbol}]
	if !found {
		edge := answerEdge{parent, t.intern(symbol)}
		node = len(t.nodes)
		t.children[edge] = node
		t.nodes = append(t.nodes, answerNode{answerEdge: edge})
	}
	return node
}

func (t *answerTree) vote(node int, answer string) error {
	n := &t.nodes[node]
	i := slices.IndexFunc(n.votes, func(v vote) bool { return v.answer == answer })
	switch {
	case i >= 0:
		n.votes[i].count++
	case len(n.votes) == maxAnswers:
		return fmt.Errorf("one word has more than %d different answers", maxAnswers)
	default:
		n.votes = append(n.votes, vote{t.intern(answer), 1})
	}
	return nil
}

// commonest returns the answer that was given most often, unless two tie.
func (n *answerNode) commonest() (answer string, decided bool) {
	best := 0
	for _, v := range n.votes {
		if v.count == best {
			decided = false
		}
		if v.count > best {
			best = v.count
			answer = v.answer
			decided = true
		}
	}
	return answer, decided
}

// each passes on every word once, with its commonest answer. A tie leaves a word unknown, and
// cuts a Mealy machine's word short.
func (t *answerTree) each(add func(*record) error, o SampleOptions) error {
	var (
		r    record
		path []int
	)
	disputed := countFunc(t.nodes, func(n answerNode) bool { return len(n.votes) > 1 })
	if disputed > 0 {
		o.note(fmt.Sprintf("words with different answers, of which the commonest counts unless two tie: %d", disputed))
	}
	for _, last := range t.asked {
		path = path[:0]
		for node := last; node != 0; node = t.nodes[node].parent {
			path = append(path, node)
		}
		slices.Reverse(path)
		t.fill(&r, last, path)
		if err := add(&r); err != nil {
			return atLine(r.line, err)
		}
	}
	return nil
}

func (t *answerTree) fill(r *record, last int, path []int) {
	r.line = t.nodes[last].line
	r.word = cell{list: r.word.list[:0], isList: true}
	r.value = cell{list: r.value.list[:0], isList: t.kind == automata.Mealy}
	for _, node := range path {
		if t.kind == automata.Mealy {
			output, decided := t.nodes[node].commonest()
			if !decided {
				return
			}
			r.value.list = append(r.value.list, output)
		}
		r.word.list = append(r.word.list, t.nodes[node].symbol)
	}
	if t.kind != automata.Mealy {
		answer, decided := t.nodes[last].commonest()
		r.value.text = answer
		r.value.missing = !decided
	}
}
