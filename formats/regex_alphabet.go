package formats

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nerode/nerode/automata"
)

// maxNamedClass is the size of the largest class that lists its characters, rather than
// standing for "any other". It lets in every range of bytes, and no negated class.
const maxNamedClass = 256

// characters is a set of characters.
type characters map[rune]bool

func charactersOf(names ...string) characters {
	set := characters{}
	for _, r := range strings.Join(names, "") {
		set[r] = true
	}
	return set
}

// symbols returns a symbol for each character, in order.
func (c characters) symbols() (names []string) {
	for _, r := range slices.Sorted(maps.Keys(c)) {
		names = append(names, string(r))
	}
	return names
}

// A vocabulary is what a pattern says of its characters.
type vocabulary struct {
	named    characters
	literals []string         // each is the spellings of one character, which differ in case
	wide     []*syntax.Regexp // the classes of more than maxNamedClass characters
}

// regexAlphabet returns the symbols of a pattern's DFA.
func regexAlphabet(ctx context.Context, tree *syntax.Regexp, o RegexOptions) (automata.Alphabet, error) {
	v := vocabulary{named: characters{}}
	v.collect(tree)
	given := o.Alphabet.Names()
	if len(given) == 0 && len(v.wide) > 0 && !o.Extend {
		const format = "%s stands for too many characters to be an alphabet: list the symbols with --alphabet"
		return automata.Alphabet{}, fmt.Errorf(format, describeClass(v.wide[0]))
	}
	lacking, err := v.lacking(ctx, tree, given)
	if err != nil {
		return automata.Alphabet{}, err
	}
	if len(given) == 0 || o.Extend {
		symbols := append(given, lacking...)
		if len(v.wide) > 0 && o.Note != nil {
			class := describeClass(v.wide[0])
			o.Note(fmt.Sprintf("%s ranges only over the symbols %.200s", class, automata.MealyValue(symbols)))
		}
		return automata.NewAlphabet(symbols...)
	}
	if err := v.checkLiterals(given); err != nil {
		return automata.Alphabet{}, err
	}
	if len(lacking) > 0 && o.Note != nil {
		left := automata.MealyValue(lacking)
		o.Note(fmt.Sprintf("the alphabet leaves out what the pattern matches with %.200s", left))
	}
	return automata.NewAlphabet(given...)
}

func (v *vocabulary) collect(tree *syntax.Regexp) {
	switch {
	case tree.Op == syntax.OpRepeat && tree.Max == 0:
		return
	case isWide(tree):
		v.wide = append(v.wide, tree)
	case tree.Op == syntax.OpCharClass:
		var members []rune
		for span := range slices.Chunk(tree.Rune, 2) {
			for r := span[0]; r <= span[1]; r++ {
				members = append(members, r)
			}
		}
		v.name(members)
	case tree.Op == syntax.OpLiteral:
		for _, r := range tree.Rune {
			cases := []rune{r}
			if tree.Flags&syntax.FoldCase != 0 {
				cases = casesOf(r)
			}
			v.name(cases)
			v.literals = append(v.literals, string(cases))
		}
	}
	for _, sub := range tree.Sub {
		v.collect(sub)
	}
}

// casesOf returns a character, and the others that case folding takes for it.
func casesOf(r rune) []rune {
	cases := []rune{r}
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		cases = append(cases, other)
	}
	return cases
}

// name adds the characters of one class. Case folding brings the Kelvin sign along with k
// and the long s along with s, and whoever writes (?i)[a-z] means neither.
func (v *vocabulary) name(members []rune) {
	const kelvin, longS = '\u212a', '\u017f'
	isAbsent := func(r rune) bool { return !slices.Contains(members, r) }
	for _, r := range members {
		folded := (r == kelvin || r == longS) && !slices.ContainsFunc(casesOf(r), isAbsent)
		if !folded && utf8.ValidRune(r) {
			v.named[r] = true
		}
	}
}

// spans returns the first and last character of each range of a class, and nil for what is no class.
func spans(class *syntax.Regexp) []rune {
	switch class.Op {
	case syntax.OpAnyChar:
		return []rune{0, unicode.MaxRune}
	case syntax.OpAnyCharNotNL:
		return []rune{0, '\n' - 1, '\n' + 1, unicode.MaxRune}
	case syntax.OpCharClass:
		return class.Rune
	}
	return nil
}

func isWide(tree *syntax.Regexp) bool {
	size := 0
	for span := range slices.Chunk(spans(tree), 2) {
		size += int(span[1]-span[0]) + 1
	}
	return size > maxNamedClass
}

func describeClass(class *syntax.Regexp) string {
	if class.Op != syntax.OpCharClass {
		return `"."`
	}
	const shown = 30
	text := class.String()
	if utf8.RuneCountInString(text) > shown {
		return fmt.Sprintf("the class %.*s…]", shown, text)
	}
	return "the class " + text
}

func (v *vocabulary) checkLiterals(symbols []string) error {
	present := charactersOf(symbols...)
	for _, cases := range v.literals {
		if !strings.ContainsFunc(cases, func(r rune) bool { return present[r] }) {
			return fmt.Errorf("the pattern has %q, which is not in the alphabet", []rune(cases)[0])
		}
	}
	return nil
}

// lacking returns the symbols that the pattern needs beside these: the characters that it
// names and no symbol has, one of each wide class that would be empty, and those of a
// match that the symbols cannot spell.
func (v *vocabulary) lacking(ctx context.Context, tree *syntax.Regexp, symbols []string) ([]string, error) {
	present := charactersOf(symbols...)
	needed := maps.Clone(v.named)
	maps.DeleteFunc(needed, func(r rune, _ bool) bool { return present[r] })
	available := slices.Sorted(maps.Keys(present))
	for _, class := range v.wide {
		if !meets(class, available) {
			needed[example(class)] = true
		}
	}
	if slices.ContainsFunc(symbols, hasSeveralCharacters) {
		text, err := unspellable(ctx, tree, slices.Concat(symbols, needed.symbols()))
		if err != nil {
			return nil, err
		}
		maps.Copy(needed, charactersOf(text))
	}
	return slices.DeleteFunc(needed.symbols(), func(name string) bool {
		return present[[]rune(name)[0]] && slices.Contains(symbols, name)
	}), nil
}

// meets reports whether a class has any of some sorted characters.
func meets(class *syntax.Regexp, sorted []rune) bool {
	for span := range slices.Chunk(spans(class), 2) {
		i, _ := slices.BinarySearch(sorted, span[0])
		if i < len(sorted) && sorted[i] <= span[1] {
			return true
		}
	}
	return false
}

// example returns the first character of a class that can be seen, or else its first.
func example(class *syntax.Regexp) rune {
	for span := range slices.Chunk(spans(class), 2) {
		for r := span[0]; r <= min(span[1], span[0]+maxNamedClass); r++ {
			if r != ' ' && unicode.IsPrint(r) {
				return r
			}
		}
	}
	return spans(class)[0]
}

// anySymbol is a noncharacter, which takes the place of a wide class in [unspellable].
const anySymbol = '\uffff'

// unspellable returns the characters of a shortest match that is not a series of symbols,
// or nothing. Where symbols are words, "open" has all the letters of "nope", and cannot
// spell it. A wide class counts as a symbol of its own, since it asks for none in particular.
func unspellable(ctx context.Context, tree *syntax.Regexp, symbols []string) (string, error) {
	symbols = append(slices.Clone(symbols), string(anySymbol))
	letters, err := automata.NewAlphabet(charactersOf(symbols...).symbols()...)
	if err != nil {
		return "", err
	}
	for i, name := range symbols {
		symbols[i] = regexp.QuoteMeta(name)
	}
	series, err := syntax.Parse("(?:"+strings.Join(symbols, "|")+")*", syntax.Perl)
	if err != nil {
		return "", err
	}
	spelled, err := regexDFA(ctx, series, letters)
	if err != nil {
		return "", err
	}
	union := &syntax.Regexp{Op: syntax.OpAlternate, Sub: []*syntax.Regexp{series, withoutWide(tree)}}
	spelledOrMatched, err := regexDFA(ctx, union, letters)
	if err != nil {
		return "", err
	}
	w, _, err := automata.Distinguish(ctx, spelled, spelledOrMatched)
	return strings.ReplaceAll(strings.Join(letters.Spell(w), ""), string(anySymbol), ""), err
}

// withoutWide returns a copy of a pattern, with anySymbol for each wide class.
func withoutWide(tree *syntax.Regexp) *syntax.Regexp {
	if isWide(tree) {
		return &syntax.Regexp{Op: syntax.OpLiteral, Rune: []rune{anySymbol}}
	}
	changed := *tree
	changed.Sub = nil
	for _, sub := range tree.Sub {
		changed.Sub = append(changed.Sub, withoutWide(sub))
	}
	return &changed
}
