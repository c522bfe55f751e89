package learners_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/kv"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
)

func corpus(tb testing.TB) string {
	if os.Getenv("NERODE_CORPUS") == "" {
		tb.Skip("NERODE_CORPUS is not set")
	}
	return os.Getenv("NERODE_CORPUS")
}

// learn runs a learner as "nerode learn" does, and returns what it asked.
func learn(tb testing.TB, learner learners.Learner, target automata.Automaton, isCached bool) (automata.Automaton, learners.Counts) {
	teacher, err := learners.Simulate(target, learners.Examples{})
	if err != nil {
		tb.Fatal(err)
	}
	meter := learners.NewMeter(teacher, learners.Budget{})
	teacher = meter
	if target.Kind() == automata.Mealy && isCached {
		teacher = learners.NewCache(meter)
	}
	learned, err := learner(tb.Context(), teacher)
	if err != nil {
		tb.Fatal(err)
	}
	return learned, meter.Counts()
}

func benchmark(b *testing.B, learner learners.Learner, isCached bool, files ...string) {
	for _, file := range files {
		b.Run(filepath.Base(file), func(b *testing.B) {
			target, err := formats.ReadFile(b.Context(), filepath.Join(corpus(b), file), formats.ReadOptions{})
			if err != nil {
				b.Fatal(err)
			}
			var counts learners.Counts
			for b.Loop() {
				_, counts = learn(b, learner, target, isCached)
			}
			b.ReportMetric(float64(counts.Queries), "queries")
			b.ReportMetric(float64(counts.Symbols), "symbols")
			b.ReportMetric(float64(counts.Rounds), "rounds")
		})
	}
}

var dfas = []string{"../targets/dfa-n100-s2.json", "../targets/dfa-n1000-s2.json", "../targets/dfa-n1000-s25.json", "../targets/dfa-n10000-s10.json", "../targets/dfa-n100000-s2.json"}

func BenchmarkLStar(b *testing.B) { benchmark(b, lstar.Learn, true, dfas...) }

func BenchmarkKV(b *testing.B) {
	benchmark(b, kv.Learn, false, "../targets/mealy-n5000-s10.json", "../targets/wiki/m106.json", "../targets/wiki/m182.json", "learnlib/BitVise.dot")
}

func BenchmarkLSharp(b *testing.B) {
	benchmark(b, lsharp.Learn, true, dfas[:3]...)
	benchmark(b, lsharp.Learn, true, "aalpy/tcp_server_bsd_trans.dot", "aalpy/mosquitto__two_client_will_retain.dot", "aalpy/TCP_Linux_Client.dot",
		"aalpy/NSS_3.17.4_server_regular.dot", "aalpy/OpenSSL_1.0.2_server_regular.dot", "learnlib/BitVise.dot", "model-learning-comparison/ABP_Channel_Frame.flat_0_10.dot")
}
