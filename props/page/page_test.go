package page_test

import (
	"context"
	"encoding/base64"
	"html"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/page"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func render(ctx context.Context, sections ...page.Section) string {
	return string(must(page.Page{Title: "Title", Sections: sections}.HTML(ctx)))
}

func blocks(list ...page.Block) page.Section { return page.Section{Blocks: list} }

// read returns the words that a reader sees. A marked cell starts with "wrong:" or "new:".
func read(source string) string {
	_, body, _ := strings.Cut(source, "</style>")
	body = regexp.MustCompile(`<t[dh] class="(\w+)">`).ReplaceAllString(body, " $1:")
	body = regexp.MustCompile(`<[^>]*>`).ReplaceAllString(body, " ")
	return strings.Join(strings.Fields(html.UnescapeString(body)), " ")
}

// wantText renders sections without Graphviz, and requires some texts, in order.
func wantText(t *testing.T, sections []page.Section, wants ...string) string {
	t.Helper()
	t.Setenv("PATH", "")
	text := read(render(t.Context(), sections...))
	rest := text
	for _, want := range wants {
		_, after, found := strings.Cut(rest, want)
		if !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", want, text)
		}
		rest = after
	}
	return text
}

func machine(names string, next ...int) *automata.Machine {
	states := strings.Fields(names)
	table := automata.Table{Alphabet: automata.Letters(2), States: len(states), Names: states, Next: next}
	return must(automata.NewSemiautomaton(table))
}

// toy is the example in Angluin and Chen's appendix.
func toy() *automata.Machine { return machine("q1 q2 q3", 1, 1, 0, 2, 0, 1) }

func uniform(states, symbols int) *automata.Machine {
	rng := rand.New(rand.NewPCG(1, 0))
	table := automata.Table{Alphabet: automata.Letters(symbols), States: states}
	for range states * symbols {
		table.Next = append(table.Next, rng.IntN(states))
	}
	return must(automata.NewDFA(table, make([]bool, states)))
}

func TestUsersTextStaysText(t *testing.T) {
	const text = `</pre><script>alert("x")</script>`
	m := must(automata.NewMealy(automata.Table{
		Alphabet: must(automata.NewAlphabet(text)), States: 1, Names: []string{text}, Next: []int{0},
	}, []string{text}))
	source := string(must(page.Page{Title: text, Sections: []page.Section{{Heading: text, Blocks: []page.Block{
		page.Text(text), page.Code(text), page.Facts{{text, text}}, page.Figures{{Title: text, Automaton: m}},
	}}}}.HTML(t.Context())))
	if strings.Contains(source, "<script") || strings.Count(read(source), text) != 10 {
		t.Error(source)
	}
}

func TestWhatIsEmptyIsNotShown(t *testing.T) {
	nothing := []page.Block{
		nil, page.Text(""), page.Facts{{"hidden", ""}}, page.Table{Title: "hidden"},
		page.Figures{{Title: "hidden"}, {Title: "hidden", Automaton: (*automata.Machine)(nil)}},
	}
	source := render(t.Context(), page.Section{Heading: "hidden", Blocks: nothing}, blocks(page.Text("shown")))
	if got := read(source); got != "Title shown" || strings.Contains(source, "<h2") {
		t.Error(got)
	}
}

func TestACutTableKeepsWhatIsMarked(t *testing.T) {
	large := page.Figure{Automaton: uniform(100, 20), Transitions: []automata.Transition{{State: 99, Symbol: 19}}}
	wantText(t, []page.Section{blocks(page.Figures{large})},
		"no picture: it has 100 states", "wrong:t", "wrong:99 / reject",
		"wrong:"+strconv.Itoa(uniform(100, 20).Next(99, 19)),
		"leaves out 60 of its 100 rows and 8 of its 20 columns")
	wantText(t, []page.Section{blocks(page.Figures{{Automaton: uniform(30, 20)}})}, "edges, and at most 160")
}

func TestEachDistinctPictureIsDrawnOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for Graphviz is a shell script")
	}
	folder := t.TempDir()
	log := filepath.Join(folder, "log")
	script := "#!/bin/sh\necho drawn >> '" + log + "'\necho '<svg/>'\n"
	if err := os.WriteFile(filepath.Join(folder, "dot"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder)
	figures := blocks(page.Figures{{Automaton: toy()}, {Automaton: toy()}, {Automaton: toy(), States: []int{0}}})
	images := strings.Count(render(t.Context(), figures), "<img")
	if drawn := strings.Count(string(must(os.ReadFile(log))), "drawn"); images != 3 || drawn != 2 {
		t.Errorf("%d images took %d drawings", images, drawn)
	}

	stopped, stop := context.WithCancel(t.Context())
	stop()
	if text := read(render(stopped, figures)); strings.Count(text, "the time for drawing ran out") != 3 {
		t.Error(text)
	}
	wantText(t, []page.Section{figures}, "With Graphviz installed", "q2 q1 q3")
}

// numeral gives a word its value in binary, with a for 0 and b for 1.
func numeral() *automata.Weighted {
	q := field.Q()
	return must(automata.NewWeighted(automata.Weights{
		Field: q, Alphabet: automata.Letters(2), Dimension: 2, Initial: q.Ints(1, 0), Final: q.Ints(0, 1),
		Matrices: [][]field.Vector{{q.Ints(1, 0), q.Ints(0, 2)}, {q.Ints(1, 1), q.Ints(0, 2)}},
	}))
}

// refuted returns the round in which the zero function is refuted on b.
func refuted(b *learners.Basis) learners.Round {
	zero := automata.Weights{Field: field.Q(), Alphabet: automata.Letters(2)}
	w := automata.Word{1}
	return learners.Round{
		Hypothesis:     must(automata.NewWeighted(zero)),
		Counterexample: &learners.Counterexample{Word: w, Value: must(numeral().Value(w))},
		Basis:          b,
	}
}

func TestRoundsShowTheHankelMatrix(t *testing.T) {
	words := []automata.Word{{}, {1}, {0}}
	rounds := []learners.Round{
		refuted(&learners.Basis{}),
		refuted(&learners.Basis{Rows: words[1:2], Columns: words[:1]}),
		{Hypothesis: numeral(), Basis: &learners.Basis{Rows: words[:2], Columns: words[:2]}},
	}
	singular := &learners.Basis{Rows: words, Columns: []automata.Word{{}, {1}, {1, 1}}}
	wants := []string{
		"Round 1 H is 0×0", "dimension 0 counterexample b target gives 1 hypothesis gives 0",
		"Round 3 H is 2×2. It has rank 2 over Q, which is full.",
		`x \ y ε new:b new:ε new:0 new:1 b 1 new:3`, "b · a 2 5 b · b 3 7", "none was given",
		"The last basis shown", "It has rank 2 over Q, so it is singular.", "row 3 (a)", "column 3 (b b)",
		"ε b wrong:b b ε 0 1 wrong:3 b 1 3 wrong:7 wrong:a wrong:0 wrong:1 wrong:3",
	}
	wantText(t, page.Rounds(t.Context(), numeral(), rounds, singular), wants...)

	box := must(learners.Simulate(numeral(), learners.Examples{}))
	text := wantText(t, page.BlackBoxRounds(t.Context(), box, rounds, singular), wants...)
	if strings.Contains(text, "Target") {
		t.Error("a black box is drawn")
	}
}

func TestALongRunKeepsItsLastRounds(t *testing.T) {
	rounds := slices.Repeat([]learners.Round{refuted(nil)}, 30)
	wantText(t, page.Rounds(t.Context(), numeral(), rounds, nil),
		"Round 6 ", "Rounds 7 to 24 The page leaves out 18 of the 30", "Round 25 ", "Round 30 ")
	text := wantText(t, page.Rounds(t.Context(), numeral(), rounds[:12], nil))
	if strings.Contains(text, "leaves out") {
		t.Error("twelve rounds are cut")
	}
}

func TestRoundsThatAreNonsenseAreSaidToBe(t *testing.T) {
	outside := []automata.Word{{9}}
	bad := refuted(&learners.Basis{Rows: outside, Columns: outside})
	bad.Counterexample.Word = outside[0]
	wantText(t, page.Rounds(t.Context(), numeral(), []learners.Round{bad, {}}, nil),
		"is not shown: symbol 9 is outside", "not a word of the hypothesis", "The hypothesis is nil")
	wantText(t, page.Rounds(t.Context(), nil, nil, nil), "The rounds cannot be shown")
}

func solve(t *testing.T, target *automata.Machine) (learners.Oracle, *learners.Recovery) {
	oracle := must(statistical.Simulate(t.Context(), target, statistical.Settings{Tolerance: 1e-9}))
	return oracle, must(statistical.LeastSquares(t.Context(), oracle))
}

func TestTheToyExampleHasThePapersNumbers(t *testing.T) {
	oracle, r := solve(t, toy())
	text := wantText(t, page.Recovery(t.Context(), toy(), oracle, r),
		"The result is the closed component.", "‖P̂†‖∞, by the learner", "‖P̂†‖∞, from the oracle's answers",
		"P̂: the estimate", "ε 0.3333 0.4444 0.2222",
		"a a 0.3333 0.6667 0.0000 a b 0.0000 0.6667 0.3333 b a 1.0000 0.0000 0.0000 b b 0.0000 0.4444 0.5556",
		"The symbol a B̂", "a a 0.6667", "a b 1.0000", "b a 0.0000", "b b 1.0000",
		"Ẑ: the learner's", "q1 0.0000 1.0000 0.0000",
		"rounded", "q1 0 1 0 q2 1 0 0 q3 1 0 0", "Z: the truth", "q1 0 1 0 q2 1 0 0 q3 1 0 0",
		"‖z‖₁ 2 1 0", "τ·(1 + ‖z‖₁)·‖P̂†‖∞", "the learner's own bound", "The symbol b")
	if strings.Contains(text, "wrong:") {
		t.Error("a right fit has a mark:", text)
	}
}

func TestEntriesAtFaultAreMarked(t *testing.T) {
	oracle, r := solve(t, toy())
	show := func() []page.Section { return page.Recovery(t.Context(), toy(), oracle, r) }
	r.Fit.Solution[1][2] = 0.75
	r.Fit.Solution[1][3] = 0.001
	wantText(t, show(), "The symbol b", "break a bound 2 of 9", "round wrongly 1 of 9",
		"wrong:0.75", "wrong:0.001", "wrong:q1 0 1 wrong:1 wrong:q2 0 0 1", "‖∞ wrong:0.001", "wrong:0.75")

	r.Fit.Solution[0][0] = math.NaN()
	wantText(t, show(), "The fit is malformed", "wrong:NaN")
	r.Fit.Solution[0] = nil
	wantText(t, show(), "wrong shape", "P̂: the estimate", "no solution Ẑ", "B̂")
	r.Fit.FullRank = false
	wantText(t, show(), "does not apply, because the learner found P̂ rank-deficient")
	r.Fit.States[0] = 99
	wantText(t, show(), "The matrices are not shown")
	r = nil
	wantText(t, show(), "returned no result", "closed component")
}

func TestALargeFitKeepsItsFault(t *testing.T) {
	target := uniform(60, 8)
	oracle, r := solve(t, target)
	last := r.Fit.Solution[7]
	last[len(last)-1] = 0.25
	wantText(t, page.Recovery(t.Context(), target, oracle, r),
		"leaves out 33 of its 73 rows", "leaves out 2 of the 8 symbols", "The symbol h", "wrong:0.25")
}

func TestDifferencesAreNamedAndDrawn(t *testing.T) {
	result := &learners.Recovery{Machine: machine("q1 q2 ghost", 1, 0, 0, automata.None, 0, 0)}
	sections := page.Recovery(t.Context(), toy(), nil, result)
	if _, err := exec.LookPath("dot"); err == nil {
		images := regexp.MustCompile(`base64,([^"]*)`).FindAllStringSubmatch(render(t.Context(), sections...), -1)
		svg := must(base64.StdEncoding.DecodeString(html.UnescapeString(images[1][1])))
		red := regexp.MustCompile(`<title>([^<]*)</title>\s*<path[^>]*stroke="#d1242f"`).FindAllSubmatch(svg, -1)
		if len(red) != 1 || html.UnescapeString(string(red[0][1])) != "q1->q1" {
			t.Errorf("the red edges are %q", red)
		}
	}
	wantText(t, sections, `missing states "q3" (φ = 0.222)`, `transient states in the result "ghost"`,
		"Wrong transitions", "q1 b q2 wrong:q1", "Unresolved transitions", "q2 b q3 (unresolved)")
}
