// Package props checks automata learners by property-based testing.
//
// A [Subject] is what is checked: a [Learner], a [StatisticalLearner], a learner
// in another process ([Exec]), a [Minimizer], an [EquivalenceTest] or a
// [ConformanceTester]. [Test] checks one under go test, and [Check] anywhere:
//
//	func TestLearner(t *testing.T) {
//		props.Test(t, props.Learner("mine", Learn, automata.DFA), props.Options{})
//	}
//
// Both run it on generated cases, from every tiny machine up to hundreds of
// states, and watch its conversation with the teacher. A failing [Case] is shrunk,
// and saved with pictures. Under testdata it is a fixture, which Test replays.
//
// [Machines], [UniformDFAs] and [WeightedAutomata] are rapid generators for
// properties of your own. docs/checking.md lists the properties.
package props
