package gen

import (
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/model"
)

// Names gives a different name to each number from zero on.
type Names func(int) string

// listed returns the names of a list, and plain ones after it.
func listed(names []string) Names {
	return func(i int) string {
		if i < len(names) {
			return names[i]
		}
		return "x" + strconv.Itoa(i)
	}
}

func shuffled(names ...string) *rapid.Generator[Names] {
	return rapid.Map(rapid.Permutation(names), listed)
}

// AwkwardNames generates names that break careless splitting, quoting and conversion,
// with any others that are given among them.
func AwkwardNames(others ...string) *rapid.Generator[Names] {
	return shuffled(append([]string{
		"a", "aa", "a a", "a,a", "A", "0", "1", "01", "10", "-1", "1.0", "true", "None", "null",
		"ε", "é", "日本", "🙂", " ", ",", "/", "a/b", "|", ":", `"`, `\`, `\n`, "\n", "<b>", "&amp;",
		"{x}", "->", "node", "label", "__start0", "%41", "'", "#", "$(x)", "SYN(V,V,0)", "\t", " a",
		"a-z", "\x01",
	}, others...)...)
}

// CollidingNames generates names whose words are the same once they are joined, with
// nothing or a space or a comma between.
func CollidingNames() *rapid.Generator[Names] {
	return rapid.Custom(func(t *rapid.T) Names {
		first := rapid.Permutation([]string{"a", "aa", "a a"}).Draw(t, "names")
		return listed(append(first, "a,a", "A"))
	})
}

// RunTogetherNames generates o, oo, ooo and so on, at times after the empty name. Different
// lists of them are often the same once they are joined, which matters most for outputs.
func RunTogetherNames() *rapid.Generator[Names] {
	const longest = 7
	return rapid.Map(Among(1, 0), func(shortest int) Names {
		return func(i int) string {
			i += shortest
			return strings.Repeat("o", i%(longest+1)) + strings.Repeat("x", i/(longest+1))
		}
	})
}

// renamed generates a with each of the names, given by rename.
func renamed[A automata.Automaton](
	a A,
	names *rapid.Generator[Names],
	rename func(*model.Model, Names),
) *rapid.Generator[A] {
	return rapid.Custom(func(t *rapid.T) A {
		m := model.Of(a)
		rename(&m, names.Draw(t, "names"))
		return build[A](t, m)
	})
}

func (name Names) first(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = name(i)
	}
	return names
}

// WithSymbols generates a with other names for its symbols.
func WithSymbols[A automata.Automaton](a A, names *rapid.Generator[Names]) *rapid.Generator[A] {
	return renamed(a, names, func(m *model.Model, name Names) { m.Symbols = name.first(len(m.Symbols)) })
}

// WithStates generates a with other names for its states.
func WithStates[A automata.Automaton](a A, names *rapid.Generator[Names]) *rapid.Generator[A] {
	return renamed(a, names, func(m *model.Model, name Names) { m.Names = name.first(len(m.States)) })
}

// WithOutputs generates a with other names for its outputs, if it is a Moore or Mealy machine.
func WithOutputs[A automata.Automaton](a A, names *rapid.Generator[Names]) *rapid.Generator[A] {
	return renamed(a, names, func(m *model.Model, name Names) { model.RenameOutputs(name, *m) })
}
