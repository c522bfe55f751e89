package formats_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

func randomPattern(rng *rand.Rand, depth int) string {
	pick := func(choices string) string {
		list := strings.Split(choices, " ")
		return list[rng.IntN(len(list))]
	}
	if depth == 0 {
		return pick(`a a b b A k é \n - ab  . [ab] [^a] [^\n-] [a-c] \W \pL [^\x00-\x{10FFFF}] ^ $ \A \z \b \B`)
	}
	left := randomPattern(rng, depth-1)
	switch rng.IntN(6) {
	case 0:
		return pick("( (?: (?i: (?m: (?s: (?U: (?ims:") + left + ")"
	case 1, 2:
		return "(?:" + left + ")" + pick("* * + ? *? +? {0} {2} {1,} {0,2}")
	case 3:
		return left + "|" + randomPattern(rng, depth-1)
	}
	return left + randomPattern(rng, depth-1)
}

// checkAgainstRegexp compares a pattern's DFA with package regexp: on the shortest words,
// and on a word through each transition, so that long matches are tried too.
func checkAgainstRegexp(t *testing.T, pattern string, m *automata.Machine) {
	t.Helper()
	const maxWords = 600 // of each sort
	judge := regexp.MustCompile(pattern)
	judge.Longest() // so that a match of the whole text is found, if there is one
	short := []automata.Word{{}}
	for i := 0; i < len(short) && len(short) < maxWords; i++ {
		for symbol := range m.Alphabet().Len() {
			short = append(short, append(slices.Clone(short[i]), symbol))
		}
	}
	cover := []automata.Word{{}}
	seen := map[int]bool{}
	for i := 0; i < len(cover) && len(cover) < maxWords; i++ {
		q := m.Reach(m.Start(), cover[i])
		for symbol := 0; symbol < m.Alphabet().Len() && !seen[q]; symbol++ {
			cover = append(cover, append(slices.Clone(cover[i]), symbol))
		}
		seen[q] = true
	}
	for _, w := range slices.Concat(short, cover) {
		text := strings.Join(m.Alphabet().Spell(w), "")
		want := slices.Equal(judge.FindStringIndex(text), []int{0, len(text)})
		if got := must(m.Value(w)).Accepted(); got != want {
			t.Fatalf("%#q on %q: got %t, want %t", pattern, text, got, want)
		}
	}
	if minimal := must(automata.Minimize(t.Context(), m)); asJSON(minimal) != asJSON(m) {
		t.Fatalf("%#q: got %v, whose minimal form is %v", pattern, m, minimal)
	}
}

var regexAlphabets = [][]string{{"a", "b"}, {"a", "A", "\n", "-"}, {"b", "\u212a", "É", " "}, {"ab", "a-", "", "\nb"}}

func TestRegexAgreesWithRegexp(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 1500 {
		pattern := randomPattern(rng, i%6)
		alphabet := must(automata.NewAlphabet(regexAlphabets[rng.IntN(len(regexAlphabets))]...))
		m, err := formats.Regex(t.Context(), pattern, formats.RegexOptions{Alphabet: alphabet, Extend: true})
		if err != nil {
			t.Fatalf("%#q: %v", pattern, err)
		}
		checkAgainstRegexp(t, pattern, m)
	}
}

func TestRegexAlphabet(t *testing.T) {
	for _, c := range []struct {
		pattern, given string
		extend         bool
		want, note     string
	}{
		{``, "", false, "", ""},
		{`(ba)*c|x{0}`, "", false, "a b c", ""},
		{`(?i)k[r-s]`, "", false, "K R S k r s", ""},
		{`\x{212A}`, "", false, "\u212a", ""},
		{`.*a`, "b a", false, "b a", ""},
		{`(?i)a`, "a", false, "a", "leaves out"},
		{`\d+`, "0 1", false, "0 1", "leaves out"},
		{`[^c]*a`, "b a", true, "b a", "ranges only over"},
		{`a|b|c`, "b a", true, "b a c", ""},
		{`a[^ab]`, "a b", true, "a b !", "ranges only over"},
		{`(open(close)?)*`, "open close", true, "open close", ""},
		{`.*close`, "open close", true, "open close", "ranges only over"},
		{`open|.+nope`, "open", true, "open e n o p", "ranges only over"},
		{`ack2?`, "ack2", true, "ack2 a c k", ""},
	} {
		notes := ""
		m := must(formats.Regex(t.Context(), c.pattern, formats.RegexOptions{
			Alphabet: must(automata.NewAlphabet(strings.Fields(c.given)...)),
			Extend:   c.extend,
			Note:     func(note string) { notes += note },
		}))
		if got := strings.Join(m.Alphabet().Names(), " "); got != c.want {
			t.Errorf("%#q: got the symbols %q, want %q", c.pattern, got, c.want)
		}
		if !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%#q: got the note %q, want %q", c.pattern, notes, c.note)
		}
		checkAgainstRegexp(t, c.pattern, m)
	}
}

func TestRegexRefusals(t *testing.T) {
	for _, c := range []struct{ pattern, given, want string }{
		{`(a`, "", "missing closing )"},
		{`(a)\1`, "", "invalid escape"},
		{`a.`, "", `"." stands for too many`},
		{`[^a]`, "", "[^a] stands for too many"},
		{`abc`, "a b", "'c', which is not in the alphabet"},
		{`[ab]*a[ab]{40}`, "", "limit of 100000 states"},
		{strings.Repeat(`(a?){1000}`, 20), "", "steps"},
		{strings.Repeat("a", 100_001), "", "limit of 100000 bytes"},
	} {
		o := formats.RegexOptions{Alphabet: must(automata.NewAlphabet(strings.Fields(c.given)...))}
		if _, err := formats.Regex(t.Context(), c.pattern, o); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%#.40q: got the error %v, want %s", c.pattern, err, c.want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := formats.Regex(ctx, "a", formats.RegexOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v after a cancellation", err)
	}
}

func FuzzRegex(f *testing.F) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 20 {
		f.Add(randomPattern(rng, i%5), strings.Join(regexAlphabets[i%len(regexAlphabets)], ","))
	}
	f.Fuzz(func(t *testing.T, pattern, symbols string) {
		alphabet, err := automata.NewAlphabet(strings.Split(symbols, ",")...)
		if err != nil {
			t.Skip()
		}
		_, invalid := regexp.Compile(pattern)
		m, err := formats.Regex(t.Context(), pattern, formats.RegexOptions{Alphabet: alphabet, Extend: true})
		switch {
		case err == nil:
			checkAgainstRegexp(t, pattern, m)
		case invalid == nil && !strings.Contains(err.Error(), "limit"):
			t.Errorf("%#q: %v", pattern, err)
		}
	})
}

func ExampleRegex() {
	m, err := formats.Regex(context.Background(), `(ab)*c`, formats.RegexOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Alphabet(), m.Size())
	// Output: [a b c] 4
}
