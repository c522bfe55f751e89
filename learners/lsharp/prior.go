package lsharp

import (
	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// A prior guesses where a transition of a Mealy machine leads, from where the identified ones do.
type prior struct {
	inDegree map[state]int
	arrivals map[arrival]int
}

type inputOutput struct {
	input  int32
	output deterministic.Label
}

// An arrival is a transition without its source.
type arrival struct {
	inputOutput
	target state
}

// sameArrivalWeight is how many other transitions into a state count as much as one with the
// same input and output. In a protocol those mostly lead to the same state. The figure was
// tuned on models of TLS, TCP and MQTT.
const sameArrivalWeight = 100

func newPrior() prior {
	return prior{inDegree: map[state]int{}, arrivals: map[arrival]int{}}
}

// weight is proportional to the chance that a transition leads to q. It is at least 1.
func (p prior) weight(io inputOutput, q state) float32 {
	return float32(1 + p.inDegree[q] + sameArrivalWeight*p.arrivals[arrival{io, q}])
}

// move notes that a transition has changed its target. Either may be None.
func (p prior) move(io inputOutput, from, to state) {
	if from != automata.None {
		p.inDegree[from]--
		p.arrivals[arrival{io, from}]--
	}
	if to != automata.None {
		p.inDegree[to]++
		p.arrivals[arrival{io, to}]++
	}
}
