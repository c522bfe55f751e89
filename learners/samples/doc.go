// Package samples recovers the transitions of a DFA from (word, state) pairs.
//
// Long uniform words are Angluin and Chen's setting, with real counts in place of an
// oracle. Expectation-maximisation on the counts of short suffixes gives a first guess, and
// the ends of the words repair it. A transition is kept only if enough words depend on it,
// and if no other state could have stood in for its source or its target.
//
// Short or biased words are a Moore sample, whose outputs are the names of the states. They
// are learned by merging states, and a transition is kept only if words witness it.
package samples
