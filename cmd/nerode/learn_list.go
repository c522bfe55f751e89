package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/distribution"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/kv"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/learners/merging"
	"github.com/nerode/nerode/learners/statistical"
)

// A material is what a learner learns from.
type material uint8

const (
	queries material = iota + 1
	statisticalQueries
	statePairs
	labelledWords
	wordsAlone
)

func (m material) String() string {
	return [...]string{
		queries:            "a target file or a black box",
		statisticalQueries: "a target file's statistical oracle",
		statePairs:         "(word, state) pairs",
		labelledWords:      "words with labels or outputs",
		wordsAlone:         "words alone",
	}[m]
}

// isSample reports whether the material comes from --samples.
func (m material) isSample() bool { return m == statePairs || m == labelledWords || m == wordsAlone }

// advice tells someone who gave other material how to give this one.
func (m material) advice() string {
	if m.isSample() {
		return "so it needs --samples FILE"
	}
	return "not from --samples"
}

// A learnerEntry describes a learner that --learner can name.
type learnerEntry struct {
	name  string
	from  material
	kinds []automata.Kind
	// flags are those that only the learners which list them take.
	flags []string

	// defaultFor has the kinds for which it is the default, though an earlier entry learns them too.
	defaultFor []automata.Kind
	// defaultForBoxes marks the learner that asks the fewest queries, which a black box makes costly.
	defaultForBoxes bool
	// seldomRepeats marks a learner that asks too few words twice to gain from a cache.
	seldomRepeats bool
	// needsExactField marks a learner that tests weights for equality.
	needsExactField bool
	// onlyFinalResult marks a learner that has no hypothesis to give when it is stopped.
	onlyFinalResult bool

	// The algorithm, in the field that suits the material.
	ask      learners.Learner
	estimate func(*learning) learners.StatisticalLearner
	merge    merging.Method
	fit      distribution.Method
}

var (
	machineKinds      = []automata.Kind{automata.DFA, automata.Moore, automata.Mealy}
	weightedKinds     = []automata.Kind{automata.Multiplicity, automata.DFA}
	distributionKinds = []automata.Kind{automata.Multiplicity}
	componentKinds    = []automata.Kind{automata.Semiautomaton}

	hankelFlags = []string{"field", "as-dfa"}
	oracleFlags = []string{"tolerance", "noise", "word-length"}
	sieveFlags  = append([]string{"max-suffix"}, oracleFlags...)
)

// learnerList has every learner of learn. The first that suits the material and the kind is the
// default, unless another's entry claims that place.
var learnerList = []learnerEntry{
	{name: "lstar", from: queries, kinds: machineKinds, ask: lstar.Learn},
	{
		name: "kv", from: queries, kinds: machineKinds, ask: kv.Learn,
		defaultFor: []automata.Kind{automata.Mealy}, seldomRepeats: true,
	},
	{name: "lsharp", from: queries, kinds: machineKinds, ask: lsharp.Learn, defaultForBoxes: true},
	{name: "hankel", from: queries, kinds: weightedKinds, flags: hankelFlags, ask: hankel.Learn},
	{
		name: "hankel-textbook", from: queries, kinds: weightedKinds, flags: hankelFlags, ask: hankel.Textbook,
		needsExactField: true,
	},
	{
		name: "sieve", from: statisticalQueries, kinds: componentKinds, flags: sieveFlags,
		estimate: func(l *learning) learners.StatisticalLearner { return l.sieve.Learn },
	},
	{
		name: "least-squares", from: statisticalQueries, kinds: componentKinds, flags: oracleFlags,
		estimate:        func(*learning) learners.StatisticalLearner { return statistical.LeastSquares },
		onlyFinalResult: true,
	},
	{name: "samples", from: statePairs, kinds: componentKinds, onlyFinalResult: true},
	{name: "edsm", from: labelledWords, kinds: machineKinds, flags: []string{"effort"}, merge: merging.EvidenceDriven},
	{name: "rpni", from: labelledWords, kinds: machineKinds, merge: merging.InOrder},
	{name: "best", from: wordsAlone, kinds: distributionKinds, fit: distribution.Best},
	{name: "em", from: wordsAlone, kinds: distributionKinds, fit: distribution.EM},
	{name: "alergia", from: wordsAlone, kinds: distributionKinds, fit: distribution.Alergia},
	{name: "spectral", from: wordsAlone, kinds: distributionKinds, fit: distribution.Spectral},
}

func (e learnerEntry) learns(kind automata.Kind) bool { return slices.Contains(e.kinds, kind) }

// learnerNamed returns the zero entry for a name that is not listed.
func learnerNamed(name string) learnerEntry {
	for _, e := range learnerList {
		if e.name == name {
			return e
		}
	}
	return learnerEntry{}
}

// learnersWhere returns the names of the learners that pass a test.
func learnersWhere(test func(learnerEntry) bool) (names []string) {
	for _, e := range learnerList {
		if test(e) {
			names = append(names, e.name)
		}
	}
	return names
}

func allLearners() string {
	return strings.Join(learnersWhere(func(learnerEntry) bool { return true }), ", ")
}

// firstLearner returns the name of the first learner that passes a test, or "".
func firstLearner(test func(learnerEntry) bool) string {
	i := slices.IndexFunc(learnerList, test)
	if i < 0 {
		return ""
	}
	return learnerList[i].name
}

// defaultLearner returns the name of the default learner of a kind from a material, or "".
func defaultLearner(from material, kind automata.Kind) string {
	return cmp.Or(
		firstLearner(func(e learnerEntry) bool { return e.from == from && slices.Contains(e.defaultFor, kind) }),
		firstLearner(func(e learnerEntry) bool { return e.from == from && e.learns(kind) }),
	)
}

// checkOwnFlags refuses the flags that belong to other learners.
func (e learnerEntry) checkOwnFlags(cmd *cobra.Command) error {
	for _, other := range learnerList {
		for _, flag := range other.flags {
			owners := learnersWhere(func(e learnerEntry) bool { return slices.Contains(e.flags, flag) })
			where := "to " + strings.Join(owners, " and ")
			if err := onlyWith(cmd, slices.Contains(e.flags, flag), where, flag); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e learnerEntry) kindNames() string {
	names := make([]string, len(e.kinds))
	for i, kind := range e.kinds {
		names[i] = kind.String()
	}
	return strings.Join(names, ", ")
}

// learnerTable lists the learners for the help.
func learnerTable() string {
	var text strings.Builder
	table := newTable(&text)
	fmt.Fprint(table, "  Learner\tLearns\tFrom")
	for _, e := range learnerList {
		fmt.Fprintf(table, "\n  %s\t%s\t%s", e.name, e.kindNames(), e.from)
	}
	table.Flush()
	return text.String()
}

// completeLearner offers the learners that suit the flags given so far.
func (l *learning) completeLearner(
	*cobra.Command, []string, string,
) ([]cobra.Completion, cobra.ShellCompDirective) {
	var choices []cobra.Completion
	for _, e := range learnerList {
		if l.samples != "" && !e.from.isSample() || l.box.command != "" && e.from != queries {
			continue
		}
		choices = append(choices, cobra.CompletionWithDesc(e.name, fmt.Sprintf("%s from %s", e.kindNames(), e.from)))
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}
