package formats

import (
	"regexp"

	"github.com/nerode/nerode/automata"
)

var (
	epsilonPattern = whole(`[εɛϵƐєℇ𝜀𝜖𝛆𝛜λΛ𝜆]`, `(?i:\\?(eps|epsilon|varepsilon|lambda))`, `""`, `''`)
	// These may be an empty move in any drawing: an internal action, a slip, or ε among other words.
	likelyEpsilonPattern = anyOf(
		`^(τ|∈|∊|Îµ|@0@)$`,
		`(?i)^(tau|<empty>|<e>|ep|eps\.|[eé]p[is]{2,3}l\w{1,3}|la?mb?da?|lmb)$`,
		`(?i)^(e|ε|λ|eps|epsilon|lambda|empty|null)[ _-](move|transition|edge|string|word|\(\w+\))$`,
		`^@_EPSILON`,
	)
	// These are ordinary symbols, but for an NFA that has no other spelling.
	rareEpsilonPattern = anyOf(
		`^([eE $#&_~@^%!-]|\\[e0]|-1|\(\)|<>|\[\])$`,
		`(?i)^(empty|nil|null|none|lam|vide|vazio|vac[ií]o|leer)$`,
	)
)

func readEpsilon(l *lexicon, input string) (meaning, verdict) {
	if l.Epsilon != "" || !epsilonPattern.MatchString(input) {
		return meaning{}, unrelated
	}
	return meaning{isEpsilon: true}, certain
}

// doubtEpsilon finds the spellings that may be an empty move, and may be a symbol.
func doubtEpsilon(l *lexicon, input string) (meaning, verdict) {
	if l.Epsilon != "" || l.Kind != automata.DFA {
		return meaning{}, unrelated
	}
	namesAreExact := l.isLearned && !l.Determinize
	if likelyEpsilonPattern.MatchString(input) && !namesAreExact {
		return meaning{}, doubtful
	}
	mayBeNFA := l.Determinize || l.isNamedNFA
	return doubtIf(mayBeNFA && !l.hasEpsilon && l.isRareEpsilon(input))
}

// isRareEpsilon reports whether an NFA with no usual spelling of the empty move may use this one.
func (l *lexicon) isRareEpsilon(input string) bool {
	followsD := input == "e" && l.has("d") || input == "E" && l.has("D")
	if followsD && !l.forks(input) || anyPattern.MatchString(input) {
		return false
	}
	isOnlyNonASCII := isNonASCIICharacter(input) && l.nonASCIICharacters == 1
	return isOnlyNonASCII || rareEpsilonPattern.MatchString(input)
}

var nfaName = regexp.MustCompile(`(?i)\b(e|eps|epsilon)?nfa\d*\b`)
