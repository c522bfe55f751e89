package formats_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

func needGraphviz(tb testing.TB) {
	tb.Helper()
	if _, err := exec.LookPath("dot"); err != nil {
		tb.Skip("Graphviz is not installed")
	}
}

func tableOf(states, symbols int, next func(q, symbol int) int) automata.Table {
	table := automata.Table{Alphabet: automata.Letters(symbols), States: states}
	for i := range states * symbols {
		table.Next = append(table.Next, next(i/symbols, i%symbols))
	}
	return table
}

func randomDFA(states, symbols int) *automata.Machine {
	return must(automata.RandomMachine(rand.New(rand.NewPCG(1, 1)), automata.DFA, automata.Letters(symbols), states, 0))
}

// pathDFA accepts at the end of a path of a's. The symbol b leads where back says.
func pathDFA(states int, back func(q int) int) *automata.Machine {
	accepting := make([]bool, states)
	accepting[states-1] = true
	return must(automata.NewDFA(tableOf(states, 2, func(q, symbol int) int {
		if symbol == 0 {
			return min(q+1, states-1)
		}
		return back(q)
	}), accepting))
}

func chainDFA(states int) *automata.Machine { return pathDFA(states, func(q int) int { return q }) }

func lockDFA(states int) *automata.Machine { return pathDFA(states, func(int) int { return 0 }) }

func allUnresolved(states int) *automata.Machine {
	return must(automata.NewSemiautomaton(tableOf(states, 2, func(int, int) int { return automata.None })))
}

func TestLayersOnlyWhereTheyAreQuick(t *testing.T) {
	twoLayers := must(automata.NewSemiautomaton(tableOf(60, 30, func(q, symbol int) int {
		if q < 30 {
			return 30 + symbol
		}
		return q
	})))
	for name, c := range map[string]struct {
		machine *automata.Machine
		layered bool
	}{
		"random 50":      {randomDFA(50, 2), true},
		"random 300":     {randomDFA(300, 2), false},
		"many symbols":   {randomDFA(5, 1000), true},
		"lock 40":        {lockDFA(40), true},
		"lock 100":       {lockDFA(100), false},
		"chain 100":      {chainDFA(100), true},
		"chain 1000":     {chainDFA(1000), false},
		"two full":       {twoLayers, false},
		"few unresolved": {allUnresolved(5), true},
	} {
		text, _ := asDOT(t, c.machine, formats.DOTOptions{Tidy: true})
		if layered := !strings.Contains(text, "layout=sfdp"); layered != c.layered {
			t.Errorf("%s: layered is %t", name, layered)
		}
	}
}

func TestLargePictureIsWholeAndRepeatable(t *testing.T) {
	needGraphviz(t)
	var first, second bytes.Buffer
	for _, svg := range []*bytes.Buffer{&first, &second} {
		if err := formats.Render(t.Context(), svg, lockDFA(300), formats.SVG, formats.DOTOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	if edges := strings.Count(first.String(), `class="edge"`); edges != 2*300+1 {
		t.Errorf("%d edges are drawn", edges)
	}
	if !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Error("the second picture differs")
	}
}

func TestUnresolvedTransitionsMakeNoFan(t *testing.T) {
	needGraphviz(t)
	var picture, svg bytes.Buffer
	err := errors.Join(
		formats.Render(t.Context(), &picture, allUnresolved(60), formats.PNG, formats.DOTOptions{}),
		formats.Render(t.Context(), &svg, allUnresolved(60), formats.SVG, formats.DOTOptions{}),
	)
	if err != nil {
		t.Fatal(err)
	}
	if size := must(png.DecodeConfig(&picture)); max(size.Width, size.Height) > 2000 {
		t.Errorf("the picture is %d by %d pixels", size.Width, size.Height)
	}
	for _, text := range []string{">?<", ">a, b<"} {
		if count := strings.Count(svg.String(), text); count != 60 {
			t.Errorf("%s is drawn %d times", text, count)
		}
	}
}

func TestCrowdedLabelsAreAbridgedWithANote(t *testing.T) {
	table := tableOf(200, 5, func(q, _ int) int { return (q + 1) % 200 })
	var outputs []string
	for i := range table.Next {
		outputs = append(outputs, fmt.Sprint(i%5))
	}
	text, notes := asDOT(t, must(automata.NewMealy(table, outputs)), formats.DOTOptions{Tidy: true})
	const want = `[label="a / 0\nb / 1\nc / 2\n…", labeltooltip="a / 0\nb / 1\nc / 2\nd / 3\ne / 4"]`
	if !strings.Contains(text, want) || !strings.Contains(notes, "200 of its labels") {
		t.Errorf("the notes are %q, for\n%.500s", notes, text[len(text)/2:])
	}
}

func TestPicturesPastTheLimitsAreRefused(t *testing.T) {
	for want, m := range map[string]*automata.Machine{"3000 states": chainDFA(3001), "5000 edges": chainDFA(2501)} {
		err := formats.Render(t.Context(), io.Discard, m, formats.SVG, formats.DOTOptions{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the limit of %s", err, want)
		}
	}
}

func TestParallelEdgesCountOnceTowardsTheLimit(t *testing.T) {
	needGraphviz(t)
	err := formats.Render(t.Context(), io.Discard, randomDFA(3, 10_000), formats.SVG, formats.DOTOptions{})
	if err != nil {
		t.Error(err)
	}
}

func TestRenderReportsCancellation(t *testing.T) {
	needGraphviz(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := formats.Render(ctx, io.Discard, lockDFA(3), formats.SVG, formats.DOTOptions{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkRender draws the largest machines that each layout is given.
func BenchmarkRender(b *testing.B) {
	needGraphviz(b)
	for _, c := range []struct {
		name    string
		machine *automata.Machine
	}{
		{"random=70", randomDFA(70, 2)},
		{"lock=58", lockDFA(58)},
		{"random=2500", randomDFA(2500, 2)},
		{"lock=2500", lockDFA(2500)},
		{"chain=2500", chainDFA(2500)},
		{"unresolved=3000", allUnresolved(3000)},
	} {
		for _, image := range []formats.Image{formats.SVG, formats.PNG} {
			b.Run(c.name+"/"+string(image), func(b *testing.B) {
				for b.Loop() {
					err := formats.Render(b.Context(), io.Discard, c.machine, image, formats.DOTOptions{})
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
