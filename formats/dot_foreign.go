package formats

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	stackLabel = regexp.MustCompile(`/\s*(push|pop)\(|^[^,/()]+,[^/]*(→|->)|^[^,/()]+(→|->).*,\s*[LRS]$`)
	omegaTitle = anyOf(
		`(?i)b(ü|ue?|&uuml;)chi|rabin|streett|muller|ω-|omega-`,
		`(?i)\[parity|parity (min|max)|\b[nd]g?ba\b|\b(inf|fin)\(`,
	)
	// These share a name with an acceptance condition, and concern finite words.
	finiteName = regexp.MustCompile(`(?i)rabin.?(karp|scott)`)
	countLabel = regexp.MustCompile(`#\d+\s+fin:`)
)

// refuseForeign names the kinds of automaton that Nerode lacks, and that would
// otherwise pass for a DFA or a Mealy machine with odd symbols.
func (d *drawing) refuseForeign(labels []string) error {
	if err := d.refuseOmega(); err != nil {
		return err
	}
	for _, arrow := range d.arrows {
		if edgeLabel(arrow) == "IN" {
			return refuse(arrow.Offset, "IN", "a Ragel machine with character ranges and actions")
		}
	}
	for _, n := range d.states {
		if label := n.Get("label"); strings.Contains(label, "fin:") && countLabel.MatchString(nodeLabel(n)) {
			return refuse(n.Offset, label, "a frequency or probabilistic DFA from FlexFringe")
		}
	}
	if what := d.stochastic(labels); what != "" {
		return refuse(d.edges[0].Offset, labels[0], what)
	}
	isFromOpenFst := len(d.arrows) == 0 && len(d.bold()) == 1 && slices.ContainsFunc(d.states, accepting)
	for _, n := range d.states {
		if isFromOpenFst && strings.HasPrefix(nodeLabel(n), n.ID+"/") {
			return refuse(n.Offset, nodeLabel(n), "an OpenFst automaton with weights in a tropical or other semiring")
		}
	}
	return d.refuseForeignEdges(labels, isFromOpenFst)
}

func refuse(offset int, label, what string) error {
	const format = "the label %.40q shows %s, which Nerode does not support (--kind reads such labels as plain text)"
	return problemAt(offset, format, label, what)
}

// refuseOmega finds an automaton on infinite words by its title. Its name counts only beside
// accepting states, since a Mealy machine may be named after Muller too.
func (d *drawing) refuseOmega() error {
	const what = "a Büchi or other automaton on infinite words"
	if omegaTitle.MatchString(d.title) {
		return refuse(0, d.title, what)
	}
	name := d.nameAsWords()
	if omegaTitle.MatchString(name) && !finiteName.MatchString(name) && d.acceptingStates() != nil {
		const format = "the graph's name %.40q shows %s, which Nerode does not support (--kind dfa reads it as a DFA)"
		return problemAt(0, format, d.name, what)
	}
	return nil
}

// refuseForeignEdges finds weights, and the moves of a stack or a tape.
func (d *drawing) refuseForeignEdges(labels []string, isFromOpenFst bool) error {
	const shortest = len("a:b") // a mark with something on either side
	seen := map[string]bool{}
	for i, label := range labels {
		if len(label) < shortest || seen[label] {
			continue
		}
		seen[label] = true
		switch {
		case isFromOpenFst && strings.ContainsAny(label, ":/"):
			return refuse(d.edges[i].Offset, label, "an OpenFst transducer, or weights in a tropical or other semiring")
		case stackLabel.MatchString(label):
			return refuse(d.edges[i].Offset, label, "a pushdown or Turing machine")
		}
	}
	return nil
}

// nameAsWords returns the graph's name with spaces for the underscores that an id has in their place.
func (d *drawing) nameAsWords() string { return strings.ReplaceAll(d.name, "_", " ") }

// roundingSlack lets probabilities that were rounded to two places still add up to one.
const roundingSlack = 0.05

// stochastic names the kind of model if every label ends in a probability, and
// those of each state and input add up to one, or some input has several.
func (d *drawing) stochastic(labels []string) string {
	type choice struct {
		state int
		input string
	}
	totals := map[choice]float64{}
	areWhole := true
	branches := false
	what := "a Markov chain"
	for i, label := range labels {
		colon := strings.LastIndexByte(label, ':')
		p, err := strconv.ParseFloat(strings.TrimSpace(label[colon+1:]), 64)
		if err != nil || !(p >= 0 && p <= 1) {
			return ""
		}
		input, _, isMealy := strings.Cut(label[:colon+1], "/")
		key := choice{d.edges[i].From, input}
		branches = branches || colon >= 0 && totals[key] > 0
		totals[key] += p
		switch {
		case isMealy:
			what = "a stochastic Mealy machine"
		case colon >= 0:
			what = "a Markov decision process (MDP)"
		}
		areWhole = areWhole && (label == "0" || label == "1")
	}
	for _, total := range totals {
		if math.Abs(total-1) > roundingSlack && !branches {
			return ""
		}
	}
	if areWhole { // a DFA over 0 and 1, or a graph without edges
		return ""
	}
	return what
}
