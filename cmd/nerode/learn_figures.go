package main

import (
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/page"
)

// learned holds the figures of a run. Those that don't apply stay nil.
type learned struct {
	Learner            string  `json:"learner"`
	Finished           bool    `json:"finished"`
	States             int     `json:"states"`
	Rank               *int    `json:"rank,omitempty"`
	Seconds            float64 `json:"seconds"`
	Correct            *bool   `json:"correct,omitempty"`
	CorrectMeans       string  `json:"correct_means,omitempty"`
	MembershipQueries  *int    `json:"membership_queries,omitempty"`
	QuerySymbols       *int    `json:"query_symbols,omitempty"`
	EquivalenceQueries *int    `json:"equivalence_queries,omitempty"`
	QueriesToResult    *int    `json:"queries_to_result,omitempty"`
	SymbolsToResult    *int    `json:"symbols_to_result,omitempty"`
	*boxFigures
	*mergingFigures
	*distributionFigures
	StatisticalQueries *int     `json:"statistical_queries,omitempty"`
	Tolerance          *float64 `json:"tolerance,omitempty"`
	Certain            *bool    `json:"certain,omitempty"`
	ErrorBound         *float64 `json:"error_bound,omitempty"`
	Pairs              *int     `json:"pairs,omitempty"`
	Checked            *int     `json:"checked,omitempty"`
	Unexplained        *int     `json:"unexplained,omitempty"`
	LeastSupport       *int     `json:"least_support,omitempty"`
	pairFigures
	// Support gives, by state and symbol, the words that depend on a transition.
	Support    map[string]map[string]int `json:"support,omitempty"`
	Unresolved [][2]string               `json:"unresolved,omitempty"`
	Doubts     []string                  `json:"doubts,omitempty"`

	result  automata.Automaton
	stop    error          // why the run is not finished
	fault   string         // how the result differs from the target
	working []page.Section // for --report
}

// abridged returns the figures for people, without the long lists.
func (r *learned) abridged() learned {
	short := *r
	short.Support = nil
	if omitted := len(r.Unresolved) - maxListed; omitted > 0 {
		note := [2]string{fmt.Sprintf("and %d more,", omitted), "which --json lists"}
		short.Unresolved = append(slices.Clone(r.Unresolved[:maxListed]), note)
	}
	if r.mergingFigures != nil && len(r.Undecided) > maxListed {
		figures := *r.mergingFigures
		note := fmt.Sprintf("and %d more, which --json lists", len(r.Undecided)-maxListed)
		figures.Undecided = append(slices.Clone(r.Undecided[:maxListed]), note)
		short.mergingFigures = &figures
	}
	return short
}

// setMachine records a result that may lack transitions, and lists those.
func (r *learned) setMachine(m *automata.Machine, doubts []string) {
	r.result = m
	r.Doubts = doubts
	for q := range m.Size() {
		for symbol := range m.Alphabet().Len() {
			if m.Next(q, symbol) == automata.None {
				r.Unresolved = append(r.Unresolved, [2]string{m.Name(q), m.Alphabet().Name(symbol)})
			}
		}
	}
}

// setSupport records, by state and symbol, the words that support each transition that isListed.
func (r *learned) setSupport(m *automata.Machine, support [][]int, isListed func(q, symbol int) bool) {
	r.Support = map[string]map[string]int{}
	for q, row := range support {
		bySymbol := map[string]int{}
		for symbol, words := range row {
			if !isListed(q, symbol) {
				continue
			}
			bySymbol[m.Alphabet().Name(symbol)] = words
			if r.LeastSupport == nil || words < *r.LeastSupport {
				r.LeastSupport = new(words)
			}
		}
		r.Support[m.Name(q)] = bySymbol
	}
}
