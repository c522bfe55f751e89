package field

import "math/bits"

// binaryKernel packs 64 elements of GF(2) into a word.
type binaryKernel struct{}

// wordBits is the number of elements in a word.
const wordBits = 64

func wordsFor(elements int) int { return (elements + wordBits - 1) / wordBits }

func bit(words []uint64, i int) uint64 {
	if uint(i)/wordBits >= uint(len(words)) {
		return 0
	}
	return words[uint(i)/wordBits] >> (uint(i) % wordBits) & 1
}

func (binaryKernel) pack(_ Field, elements []Element) Vector {
	words := make([]uint64, wordsFor(len(elements)))
	for i, e := range elements {
		words[uint(i)/wordBits] |= uint64(e.n) << (uint(i) % wordBits)
	}
	return fromWords(2, words)
}

func (binaryKernel) shift(v Vector, n int) Vector {
	words := make([]uint64, n/wordBits+len(v.words)+1)
	for i, word := range v.words {
		words[n/wordBits+i] |= word << (n % wordBits)
		words[n/wordBits+i+1] = word >> (wordBits - n%wordBits)
	}
	return fromWords(2, words)
}

func (binaryKernel) dot(v, w Vector) Element {
	n := min(len(v.words), len(w.words))
	var sum uint64
	for i, other := range w.words[:n] {
		sum ^= v.words[i] & other
	}
	return Element{n: int64(bits.OnesCount64(sum) & 1)}
}

func (binaryKernel) addScaled(v Vector, _ Element, w Vector) Vector {
	sum := make([]uint64, max(len(v.words), len(w.words)))
	copy(sum, v.words)
	xor(sum, w.words)
	return fromWords(2, sum)
}

func (binaryKernel) combine(c Vector, rows []Vector) Vector {
	var sum []uint64
	for block, word := range c.words {
		for ; word != 0; word &= word - 1 {
			i := wordBits*block + bits.TrailingZeros64(word)
			if i >= len(rows) {
				break
			}
			if more := len(rows[i].words) - len(sum); more > 0 {
				sum = append(sum, make([]uint64, more)...)
			}
			xor(sum, rows[i].words)
		}
	}
	return fromWords(2, sum)
}

func xor(sum, words []uint64) {
	sum = sum[:len(words)]
	for i, word := range words {
		sum[i] ^= word
	}
}
