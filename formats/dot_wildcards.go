package formats

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/nerode/nerode/automata"
)

var (
	anyPattern   = whole(`[Σ∑𝚺𝛴]`, `(?i:\\?sigma|anything|any`+symbolNoun+`?)`)
	otherPattern = whole(`(?i:else|otherwise|(any |all )?others?` + symbolNoun + `?|(anything|everything) else)`)
	// Among words these may be names, and among characters they hardly are.
	rareWildcardPattern = whole(
		`(?i:all|rest|everything|wildcard|def|o\.w\.)`,
		`(?i:otros?|outros?|autres?|sonst|altro)`,
	)
)

const symbolNoun = `(?:[ _]?(?:char|character|symbol|input|byte)s?)`

// wildcardFor reads the inputs that match a pattern as a wildcard.
func wildcardFor(kind wildcard, spelling *regexp.Regexp) reader {
	return func(_ *lexicon, input string) (meaning, verdict) {
		if !spelling.MatchString(input) {
			return meaning{}, unrelated
		}
		return meaning{wildcard: kind}, certain
	}
}

// doubtWildcard takes a star or a dot for itself where there is other punctuation, and a dot
// among digits for a decimal point.
func doubtWildcard(l *lexicon, input string) (meaning, verdict) {
	isOnlyMark := l.punctuationMarks == 1
	switch strings.ToLower(input) {
	case "*":
		return doubtIf(isOnlyMark)
	case ".", "?":
		return doubtIf(isOnlyMark && (l.isLoop[input] || !l.hasDigits && l.words == 0))
	case "_":
		return doubtIf(isOnlyMark && l.isLoop[input] && l.words == 0 && !l.has("a-z"))
	case "true":
		return doubtIf(!l.has("false") && !l.has("False") && !l.has("FALSE"))
	case "default", "<default>", "[^]":
		return meaning{}, doubtful
	}
	return doubtIf(l.words <= 1 && rareWildcardPattern.MatchString(input))
}

// allBut matches what comes before the exceptions of a wildcard.
const allBut = `^(?:(?:Σ|∑|Sigma)\s*[-−–∖\\ ]|` +
	`(?i:(?:any|anything|all|everything)` + symbolNoun + `? (?:but|except) ))\s*`

var (
	complementPattern = regexp.MustCompile(`^\[\^(.+)\]$|` + allBut + `(.+)$|^[Σ∑](\{.+\})$`)
	openComplement    = regexp.MustCompile(allBut + `[^({\[]+$`)
)

// readComplement reads "[^ab]", "Σ - {a, b}" and "any except a".
func readComplement(l *lexicon, input string) (meaning, verdict) {
	match := complementPattern.FindStringSubmatch(input)
	if match == nil {
		return meaning{}, unrelated
	}
	if class := match[1]; class != "" {
		return l.allButClass(class)
	}
	return l.allButList(cmp.Or(match[2], match[3]))
}

func (l *lexicon) allButList(list string) (meaning, verdict) {
	list = unbracketed(strings.TrimLeft(list, `-−–∖\ `))
	parts := splitSymbols(list, "")
	except, verdict := l.union(parts)
	if except.isEpsilon || !l.arePlain(parts) {
		return meaning{}, doubtful
	}
	return meaning{wildcard: allSymbols, except: except.symbols}, verdict
}

// allButClass reads the characters after "[^". Among words they may be a word too.
func (l *lexicon) allButClass(class string) (meaning, verdict) {
	except, isClear := classMembers(class)
	isList := len(class) > 1 && strings.Contains(class, ",") || unquoted(class) != class
	if !isClear || l.words > 0 || isList {
		return meaning{}, doubtful
	}
	return meaning{wildcard: allSymbols, except: except}, certain
}

// addWildcards expands entries over the alphabet, which the other entries have settled.
func (d *drawing) addWildcards(s *sketch, l *lexicon, wildcards []entry) error {
	if len(wildcards) == 0 {
		return nil
	}
	if err := checkTable(max(len(s.names), len(wildcards)), len(s.symbols)); err != nil {
		return err
	}
	isTaken := make([]bool, len(s.names)*len(s.symbols))
	for _, m := range s.moves {
		if m.Symbol != automata.None {
			isTaken[m.From*len(s.symbols)+m.Symbol] = true
		}
	}
	for _, e := range wildcards {
		m := l.meanings[e.input]
		before := len(s.moves)
		isExcepted := make([]bool, len(s.symbols))
		for _, name := range m.except {
			isExcepted[s.symbol(name)] = true
		}
		for symbol := range s.symbols {
			isLeft := m.wildcard == allSymbols || !isTaken[e.edge.From*len(s.symbols)+symbol]
			if isLeft && !isExcepted[symbol] {
				s.add(e.edge, symbol, e.output)
			}
		}
		if len(s.moves) == before && e.input != d.Wildcard {
			const format = "the label %.40q is a wildcard for symbols that the drawing never names: " +
				adviseLiteral + ", and --wildcard reads it over the symbols that are named"
			return problemAt(e.edge.Offset, format, e.input)
		}
	}
	d.note(fmt.Sprintf("the wildcard %.40q stands only for symbols that the drawing names", wildcards[0].input))
	return nil
}
