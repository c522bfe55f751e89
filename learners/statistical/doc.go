// Package statistical recovers the closed component of a DFA from Angluin and
// Chen's statistical queries. [LeastSquares] is their algorithm, and [Sieve] is
// one that is never wrong and asks far less.
//
// Both rest on p_y·M_σ = p_yσ, where p_y is the distribution of the state after a
// long uniform word that ends in y, and M_σ is the transition matrix of σ.
package statistical
