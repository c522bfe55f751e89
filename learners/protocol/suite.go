package protocol

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// errStopped is what a served learner gets from its teacher after "stop".
var errStopped = errors.New("the suite stopped the case")

// A suite is the checking side of one case, as a served program sees it.
type suite struct {
	conn
	alphabet automata.Alphabet

	mu   sync.Mutex // a learner may show a basis from any goroutine
	over bool
	// basisErr says why a basis could not be sent. ShowBasis returns nothing, so the
	// learner's next question fails with it, and so does the case.
	basisErr error
}

func (s *suite) ask(_ context.Context, question message) (message, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.over {
		return message{}, errStopped
	}
	if s.basisErr != nil {
		return message{}, s.basisErr
	}
	if err := s.send(question); err != nil {
		return message{}, err
	}
	reply, err := s.receive()
	s.over = reply.Type == typeStop || reply.Type == typeEquivalent
	if reply.Type == typeStop {
		return reply, errStopped
	}
	return reply, err
}

// showBasis sends nothing once the case is over, since the next case would read it.
func (s *suite) showBasis(b learners.Basis) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.over || s.basisErr != nil {
		return
	}
	m, err := encodeBasis(b, s.alphabet)
	if err == nil {
		err = s.send(m)
	}
	s.basisErr = err
}

// finish ends the case with what the learner returned, unless the suite has ended it.
func (s *suite) finish(result message, err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.over {
		return nil
	}
	s.over = true
	if err := cmp.Or(s.basisErr, err); err != nil {
		return err
	}
	return s.send(result)
}
