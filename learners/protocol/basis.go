package protocol

import (
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

func encodeBasis(b learners.Basis, alphabet automata.Alphabet) (message, error) {
	rows, err := encodeWords(alphabet, learners.Words(b.Rows...))
	if err != nil {
		return message{}, fmt.Errorf("the rows of the basis: %w", err)
	}
	columns, err := encodeWords(alphabet, learners.Words(b.Columns...))
	if err != nil {
		return message{}, fmt.Errorf("the columns of the basis: %w", err)
	}
	return message{Type: typeBasis, Rows: rows, Columns: columns}, nil
}

// decodeBasis takes any two lists of words. Whether they make a square, non-singular
// matrix is for the properties to judge.
func decodeBasis(m message, alphabet automata.Alphabet) (learners.Basis, error) {
	rows, err := decodeWords("basis.rows", alphabet, m.Rows)
	if err != nil {
		return learners.Basis{}, err
	}
	columns, err := decodeWords("basis.columns", alphabet, m.Columns)
	if err != nil {
		return learners.Basis{}, err
	}
	return learners.Basis{Rows: rows, Columns: columns}, nil
}
