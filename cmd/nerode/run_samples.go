package main

import (
	"bufio"
	"context"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// A score says how well a model agrees with a sample.
type score struct {
	Words    int     `json:"words"`
	Wrong    int     `json:"wrong"`
	Accuracy float64 `json:"accuracy"`
	// Foreign counts the words that have a symbol which the model lacks.
	Foreign  int       `json:"with_unknown_symbols,omitempty"`
	Mistakes []mistake `json:"mistakes,omitzero"`
}

// A mistake is a word on which a model and a sample differ. Of a trace, it is the shortest such prefix.
type mistake struct {
	Line   int        `json:"line"`
	Word   []string   `json:"word"`
	Sample jsonValue  `json:"sample"`
	Model  *jsonValue `json:"model"` // nil if it is undefined
}

func newMistake(e *formats.Example, values prefixValues) mistake {
	m := mistake{Line: e.Line, Word: append([]string{}, e.Word[:values.length]...), Sample: jsonValue{values.sample}}
	if values.model.Kind() != 0 {
		m.Model = &jsonValue{values.model}
	}
	return m
}

func formatWord(names []string) string {
	if len(names) == 0 {
		return "ε"
	}
	return automata.MealyValue(names).String() // which quotes names as a word does
}

func (m mistake) String() string {
	word := formatWord(m.Word)
	model := "is undefined"
	if m.Model != nil {
		model = "gives " + m.Model.String()
	}
	return fmt.Sprintf("line %d: on %.200s the sample has %.200s, and the model %.200s",
		m.Line, word, m.Sample, model)
}

// scoreModel prints the words of a sample that a model gets wrong.
func scoreModel(in *input, operand, path string, asJSON bool) error {
	in.needsOnlyTransitions = true
	model, err := in.read(operand)
	if err != nil {
		return err
	}
	ctx := in.cmd.Context()
	file, err := openSamples(ctx, in, path, formats.SampleOptions{Model: model})
	if err != nil {
		return err
	}
	defer file.Close()
	if in.lacksAcceptance && file.Kind() != automata.Semiautomaton {
		return fmt.Errorf("%s: %w", operand, formats.ErrNoAccepting)
	}
	if file.Kind() == automata.Multiplicity && model.Kind() == automata.Multiplicity {
		return printLikelihood(in.cmd, model, file, asJSON)
	}
	s, err := scoreOn(ctx, model, file, asJSON)
	if err != nil {
		return fmt.Errorf("%s: %w", file.name, err)
	}
	if asJSON {
		err = printJSON(in.cmd, s)
	} else {
		err = s.print(bufio.NewWriter(in.cmd.OutOrStdout()))
	}
	if err == nil && s.Wrong > 0 {
		return errReported
	}
	return err
}

func scoreOn(ctx context.Context, model automata.Automaton, file *sampleFile, listAll bool) (*score, error) {
	compare, err := comparisonFor(model, file.Kind())
	if err != nil {
		return nil, err
	}
	s := &score{Mistakes: []mistake{}}
	var word automata.Word
	err = file.Each(ctx, func(e *formats.Example) error {
		s.Words++
		word = word[:0]
		for _, name := range e.Word {
			symbol, known := model.Alphabet().Symbol(name)
			if !known {
				symbol = automata.None
			}
			word = append(word, symbol)
		}
		if slices.Contains(word, automata.None) {
			s.Foreign++
		}
		d := compare(word, e)
		if d.sample.Equal(d.model) {
			return nil
		}
		s.Wrong++
		if listAll || len(s.Mistakes) < maxListed {
			s.Mistakes = append(s.Mistakes, newMistake(e, d))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.Accuracy = float64(s.Words-s.Wrong) / float64(s.Words)
	return s, nil
}

func (s score) print(out *bufio.Writer) error {
	for _, m := range s.Mistakes {
		fmt.Fprintln(out, m)
	}
	if omitted := s.Wrong - len(s.Mistakes); omitted > 0 {
		fmt.Fprintf(out, "and %d more, which --json lists\n", omitted)
	}
	s.Mistakes = nil
	if err := printFigures(out, s, false); err != nil {
		return err
	}
	return out.Flush()
}
