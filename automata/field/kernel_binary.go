package field

import "math/bits"

// binaryKernel packs 64 elements of GF(2) into a word.
type binaryKernel struct{}

func bit(words []uint64, i int) uint64 {
	if uint(i)/64 >= uint(len(words)) {
		return 0
	}
	return words[uint(i)/64] >> (uint(i) % 64) & 1
}

func (binaryKernel) pack(_ Field, elements []Element) Vector {
	words := make([]uint64, (len(elements)+63)/64)
	for i, e := range elements {
		words[i>>6] |= uint64(e.n) << (i & 63)
	}
	return fromWords(2, words)
}

func (binaryKernel) gather(v Vector, indices []int) Vector {
	words := make([]uint64, (len(indices)+63)/64)
	for block := range words {
		var word uint64
		for i, from := range indices[64*block : min(64*block+64, len(indices))] {
			word |= bit(v.words, from) << (i & 63)
		}
		words[block] = word
	}
	return fromWords(2, words)
}

func (binaryKernel) shift(v Vector, n int) Vector {
	words := make([]uint64, n/64+len(v.words)+1)
	for i, word := range v.words {
		words[n/64+i] |= word << (n % 64)
		words[n/64+i+1] = word >> (64 - n%64)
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
			i := 64*block + bits.TrailingZeros64(word)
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
