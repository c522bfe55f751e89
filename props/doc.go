// Package props checks automata learners by property-based testing.
//
//	func TestLearner(t *testing.T) {
//		props.Test(t, props.Learner("mine", Learn, automata.DFA), props.Options{})
//	}
//
// A [Subject] is what is checked: a [Learner], a [PassiveLearner], a [StatisticalLearner],
// a [Minimizer], an [EquivalenceTest], a [ConformanceTester], any of those in another process
// ([Exec] and [ExecRole]), or [Claims] about automata themselves.
//
// [With] adds a property of your own. [On] replaces the generator of targets, and
// [TaughtBy], [SampledBy] and [AnsweredBy] those of teachers, samples and oracles. Package
// [github.com/nerode/nerode/props/gen] has the parts from which the usual ones
// are composed. [Machines], [UniformDFAs] and [WeightedAutomata] are the commonest.
//
// There are three runners:
//
//	props.Test(t, mine, props.Options{})     // Nerode's, with fixtures; Check is the same outside go test
//	rapid.Check(t, props.Prop(mine))         // rapid's, with its flags and fail files
//	f.Fuzz(rapid.MakeFuzz(props.Prop(mine))) // guided by coverage
//
// Each runs the subject on generated cases, from every tiny machine up to hundreds of
// states, and records its queries and their answers. A failing [Case] is shrunk,
// and saved with pictures. Under testdata it is a [Fixture], which Test replays.
//
// docs/tutorial.md walks through all this, and docs/checking.md lists the properties.
package props
