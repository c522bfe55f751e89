// Package gen has the rapid generators from which the suite draws its cases. Each can
// be drawn from, filtered and mixed like any other:
//
//	size := gen.Size{MaxStates: 20, MaxSymbols: 3}
//	mostlyLocks := rapid.OneOf(gen.Locks(automata.DFA, size), gen.Machines(automata.DFA, size))
//	subject = props.On(subject, mostlyLocks, nil)
//
// Machines of one shape: [Connected], [Uniform], [Sinks], [Locks], [Counters],
// [Permutations], [Periodic], [Components], [Acyclic], [Registers] and [SelfLoops].
// [Machines] mixes them, by [MachineShapes].
//
// Multiplicity automata of one shape: [SmallWeights], [Dense], [ZeroOnEmpty], [Sparse],
// [Nilpotent], [Triangular], [Diagonal], [OneWord], [Deterministic] and [NonMinimal].
// [Weighted] mixes them, by [WeightedShapes], and [Fields] draws their field.
// [IdlingCounters] and [Tiny] give automata of any kind.
//
// Well-conditioned automata over R: [SignedPermutations], [RealDeterministic], [RealFinite],
// [RealDense] and [Faint]. [Reals] mixes them, by [RealShapes]. Probabilistic automata:
// [FiniteDistributions], [DeterministicDistributions] and [HiddenDistributions].
// [Distributions] mixes them, by [DistributionShapes].
//
// Variations on an automaton: [Twins], [Mutants], [Partial], [Renumbered] and
// [Neighbours]. [Disguised] mixes those that a learner's targets get.
//
// Names: [AwkwardNames], [CollidingNames] and [RunTogetherNames]. [WithSymbols],
// [WithOutputs] and [WithStates] give them to an automaton.
//
// Teachers: [ShortestTeachers], [RandomTeachers], [LongTeachers], [PaddedTeachers] and
// [LateTeachers]. [Teachers] and [LengthyTeachers] mix them. [Oracles] is for statistical learners.
//
// Samples, for passive learners: [CharacteristicSamples], [SparseSamples], [PrefixClosedSamples],
// [CompleteSamples], [OneSidedSamples] and [EmptySamples]. [WithEmptyWord], [WithDuplicates] and
// [Shuffled] vary one, and [Untidy] mixes those. [Samples] mixes everything, by [SampleShapes].
// [Labelled] makes a sample of your own words.
//
// Faults of a black box: [OneWrongAnswer], [WrongAnswers] and [CoinTosses]. [Fault.Wrap] gives
// one to a teacher.
//
// All structure is drawn from rapid, so rapid can shrink it and a fuzzer can steer it.
// Only the entries of a large table come from a PCG, whose seed is drawn.
package gen
