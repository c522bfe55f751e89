package samples

import (
	"fmt"
	"math"
)

const (
	// Words are biased if two symbols in a row miss their expected count both by this
	// share of it and by this many standard deviations.
	biasShare      = 0.2
	biasDeviations = 7
	// A symbol hardly occurs if it is in strayBigrams, where its share is commonBigrams.
	strayBigrams  = 4
	commonBigrams = 400
)

// countBigrams counts each two symbols in a row in the end of a word.
func (s *Set) countBigrams(end []uint16) {
	if more := len(s.symbols.list)*maxSymbols - len(s.bigrams); more > 0 {
		s.bigrams = append(s.bigrams, make([]int, more)...)
	}
	for i := 1; i < len(end); i++ {
		s.bigrams[int(end[i-1])*maxSymbols+int(end[i])]++
	}
}

// strayRow finds a symbol that occurs only once or twice among many that are common.
func (s *Set) strayRow() error {
	total := s.totalBigrams()
	for a, symbol := range s.symbols.list {
		count := 0
		for b := range s.symbols.list {
			count += s.bigrams[a*maxSymbols+b] + s.bigrams[b*maxSymbols+a]
		}
		if count <= strayBigrams && total >= commonBigrams*float64(len(s.symbols.list)) {
			return fmt.Errorf("the symbol %q hardly occurs (is there a row that is not a pair, such as a total?)",
				symbol)
		}
	}
	return nil
}

func (s *Set) totalBigrams() (total float64) {
	for _, count := range s.bigrams {
		total += float64(count)
	}
	return total
}

// bias says how the words are plainly not uniform, or is empty.
func (s *Set) bias() string {
	symbols := s.symbols.list
	total := s.totalBigrams()
	expected := total / float64(len(symbols)*len(symbols))
	allowed := max(biasShare*expected, biasDeviations*(math.Sqrt(2*expected)+1))
	for a := range symbols {
		for b := range symbols {
			count := s.bigrams[a*maxSymbols+b]
			if math.Abs(float64(count)-expected) > allowed {
				return fmt.Sprintf("the words are not uniform: %q is followed by %q %d times, "+
					"where uniform words would have that about %.0f times", symbols[a], symbols[b], count, expected)
			}
		}
	}
	return ""
}
