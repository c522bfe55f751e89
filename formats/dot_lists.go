package formats

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	listEndPattern = regexp.MustCompile(`^(or|and) \S+$`)
	barsPattern    = regexp.MustCompile(`^\|\s*[\pL\d].*\|`)
	// Spot writes the acceptance sets of an edge as {0}.
	setPattern = regexp.MustCompile(`^\{(.+,.+|\d)\}$|^\[\pL\pL+,.+\]$`)
)

var memberMark = regexp.MustCompile(`\s*[,|+]\s*|\s+`)

// readSet reads "{a, b}" and "[a-z, 0-9]" where the members are ranges, or symbols on other
// edges. Otherwise the whole may be one symbol, such as a tuple.
func readSet(l *lexicon, input string) (meaning, verdict) {
	inner := unbracketed(input)
	isClass := input[0] == '[' && !strings.Contains(inner, ",")
	if inner == input || isClass {
		return meaning{}, unrelated
	}
	members := splitOutside(inner, memberMark)
	known := 0
	for _, member := range members {
		if l.has(unquoted(member)) || l.has(member) || isRange(member) {
			known++
		}
	}
	mayBeClass := input[0] == '[' && !strings.Contains(inner, ", ") && slices.ContainsFunc(members, isRange)
	switch {
	case known == 0 || l.isBeside(input, members):
		return meaning{}, unrelated
	case known < len(members) || input[0] == '(' || mayBeClass || strings.ContainsAny(inner, `'"`):
		return meaning{}, doubtful
	}
	return l.union(members)
}

// readClass reads "[abc]". A word in brackets is a guard.
func readClass(l *lexicon, input string) (meaning, verdict) {
	inner, isBracketed := inBrackets(input)
	if !isBracketed || strings.Contains(inner, ",") { // "[0, 1]" is a tuple
		return meaning{}, unrelated
	}
	members, isClear := classMembers(inner)
	spellsAWord := strings.ContainsFunc(inner, unicode.IsLetter) && !l.hasAll(members) && !isRun(members)
	if !isClear || spellsAWord || hasRepeats(members) {
		return meaning{}, doubtful
	}
	return meaning{symbols: members}, certain
}

// A likelihood says how often a separator divides a list, rather than the words of one name.
type likelihood uint8

const (
	always likelihood = iota
	usually
	seldom
)

// listOf reads lists whose separator matches a pattern.
func listOf(separator string, isList likelihood) reader {
	mark := regexp.MustCompile(separator)
	return func(l *lexicon, input string) (meaning, verdict) {
		if l.Separator != "" || !mark.MatchString(input) {
			return meaning{}, unrelated
		}
		parts := unframed(splitOutside(input, mark))
		if len(parts) < 2 || slices.Contains(parts, "") {
			return meaning{}, unrelated
		}
		if isList == always {
			return l.union(parts)
		}
		if l.isBeside(input, parts) {
			return meaning{}, unrelated
		}
		areShort := every(parts, isShort)
		areKnown := every(parts, func(part string) bool { return l.has(part) || isRange(part) })
		switch {
		case areShort && (isList == usually || areKnown):
			return l.union(parts)
		case l.isCompleteMealy():
			return meaning{}, unrelated
		}
		return doubtIf(isList == usually || areKnown || areShort)
	}
}

// isShort reports whether the part of a list is a character or a range, and so no word of a name.
func isShort(part string) bool { return isCharacter(part) || isRange(part) }

// arePlain reports whether the parts of a list are short, or symbols on other edges.
func (l *lexicon) arePlain(parts []string) bool {
	return every(parts, func(part string) bool { return isShort(part) || l.has(part) })
}

// union reads the parts of a list.
func (l *lexicon) union(parts []string) (all meaning, _ verdict) {
	isListed := map[string]bool{}
	for _, part := range parts {
		m, err := l.meaning(part)
		if err != nil || m.wildcard != noWildcard {
			return meaning{}, doubtful
		}
		for _, name := range m.symbols {
			if !isListed[name] {
				isListed[name] = true
				all.symbols = append(all.symbols, name)
			}
		}
		all.isEpsilon = all.isEpsilon || m.isEpsilon
	}
	return all, certain
}

// minSpelledRun is the length from which characters in order, as in "abcdef", are no name
// or code.
const minSpelledRun = 6

// doubtSpelling finds "ab" among "a" and "b", "01" where only 0 and 1 are symbols, and "0123456789".
func doubtSpelling(l *lexicon, input string) (meaning, verdict) {
	letters := strings.Split(input, "")
	mayBeSpelled := isWord(input) || input == "01" && !l.has("10")
	isSpelled := mayBeSpelled && l.hasAll(letters) && !l.isBeside(input, letters)
	isLongRun := len(letters) >= minSpelledRun && isRun(letters) && letters[0] != letters[1]
	return doubtIf(isSpelled || isLongRun)
}
