package lsharp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
)

// compare learns a target with L# and, as a yardstick, with L*.
func compare(b *testing.B, name string, target automata.Automaton) {
	b.Run(name+"/lsharp", func(b *testing.B) { measure(b, lsharp.Learn, target) })
	b.Run(name+"/lstar", func(b *testing.B) { measure(b, lstar.Learn, target) })
}

func measure(b *testing.B, learner learners.Learner, target automata.Automaton) {
	b.ReportAllocs()
	var counts learners.Counts
	for b.Loop() {
		_, counts = learn(b, learner, target, learners.Examples{})
	}
	b.ReportMetric(float64(counts.Queries), "queries")
	b.ReportMetric(float64(counts.Symbols), "symbols")
	b.ReportMetric(float64(counts.Rounds), "rounds")
}

func BenchmarkShapes(b *testing.B) {
	for _, kind := range []automata.Kind{automata.DFA, automata.Mealy} {
		compare(b, fmt.Sprint(kind, "-lock-n300"), lock(b, kind, 300, 2))
		compare(b, fmt.Sprint(kind, "-counter-n300-s2"), counter(b, kind, 300, 2))
		compare(b, fmt.Sprint(kind, "-counter-n1000-s1"), counter(b, kind, 1000, 1))
		compare(b, fmt.Sprint(kind, "-uniform-n20-s4000"), uniform(b, kind, 20, 4000))
	}
}

// BenchmarkFiles learns the targets that lie beside the corpus.
func BenchmarkFiles(b *testing.B) {
	corpus := os.Getenv("NERODE_CORPUS")
	if corpus == "" {
		b.Skip("NERODE_CORPUS is not set")
	}
	for _, file := range []string{
		"lock-n300.json",
		"wiki/1_learnresult_MasterCard_fix.json",
		"wiki/GnuTLS_3.3.8_server_full.json",
		"wiki/QUICprotocolwith0RTT.json",
		"wiki/m106.json",
		"wiki/m182.json",
	} {
		target, err := formats.ReadFile(b.Context(), filepath.Join(corpus, "../targets", file), formats.ReadOptions{})
		if err != nil {
			b.Fatal(err)
		}
		compare(b, filepath.Base(file), target)
	}
}
