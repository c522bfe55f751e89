package numbering

import (
	"encoding/binary"

	"github.com/nerode/nerode/automata"
)

// Spelling returns different bytes for each word, to serve as a key. Those of xy are those of x
// and then those of y.
func Spelling(w automata.Word) []byte {
	text := make([]byte, 0, len(w))
	for _, symbol := range w {
		text = binary.AppendUvarint(text, uint64(symbol))
	}
	return text
}
