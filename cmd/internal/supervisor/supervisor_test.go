package supervisor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on the fake clock of synctest, so their times are exact under any load.

var errOfWork = errors.New("the work failed")

// A screen plays a terminal that knows only how to erase its last line.
type screen struct {
	mu   sync.Mutex
	text string
}

func (s *screen) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, piece := range strings.Split(string(data), eraseLine) {
		if i > 0 {
			s.text = s.text[:strings.LastIndex(s.text, "\n")+1]
		}
		s.text += piece
	}
	return len(data), nil
}

// Read plays a user who takes a minute to type a line.
func (s *screen) Read(data []byte) (int, error) {
	fmt.Fprint(s, "ab")
	time.Sleep(time.Minute)
	fmt.Fprint(s, "\n")
	return copy(data, "ab\n"), nil
}

// showsAfter lets some time pass, and then compares the screen.
func (s *screen) showsAfter(t *testing.T, wait time.Duration, want string) {
	t.Helper()
	time.Sleep(wait)
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.text != want {
		t.Errorf("the screen shows %q, want %q", s.text, want)
	}
}

func supervisorOn(s *screen) *supervisor {
	return &supervisor{line: &progressLine{terminal: s, width: func() int { return defaultWidth }}}
}

func TestProgressFollowsTheWorkAndIsErased(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s screen
		err := supervisorOn(&s).run(t.Context(), "job", func(ctx context.Context) error {
			s.showsAfter(t, progressDelay-time.Millisecond, "")
			s.showsAfter(t, time.Second, "[1s] job")
			stop := ShowStep(ctx, strings.Repeat("x", 2*defaultWidth))
			s.showsAfter(t, time.Second, "[2s] "+strings.Repeat("x", defaultWidth-len("[2s] ")-1))
			stop()
			s.showsAfter(t, time.Second, "[3s] job")
			return errOfWork
		})
		if !errors.Is(err, errOfWork) {
			t.Errorf("got %v, want the error of the work", err)
		}
		s.showsAfter(t, time.Second, "")
	})
}

func TestProgressMakesWayForOutputAndTyping(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s screen
		line := supervisorOn(&s).line
		defer line.show(fixedText("job"))()
		shared := sharedStream{line, &s}
		s.showsAfter(t, time.Second, "[1s] job")
		fmt.Fprint(shared, "half")
		s.showsAfter(t, time.Second, "half")
		fmt.Fprint(shared, " a line\n")
		s.showsAfter(t, time.Second, "half a line\n[3s] job")
		go shared.Read(make([]byte, defaultWidth))
		s.showsAfter(t, time.Second, "half a line\nab")
		s.showsAfter(t, time.Minute, "half a line\nab\n[1m4s] job")
	})
}

func TestAnInterruptWaitsOnlyForWorkThatAsks(t *testing.T) {
	const workTime = time.Hour
	for _, test := range []struct {
		asks bool
		time time.Duration
		err  error
	}{
		{asks: false, time: time.Second + stoppingTime, err: context.DeadlineExceeded},
		{asks: true, time: workTime, err: errOfWork},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			var s screen
			start := time.Now()
			err := supervisorOn(&s).run(ctx, "job", func(ctx context.Context) error {
				if test.asks {
					FinishTidily(ctx)
					s.showsAfter(t, 2*time.Second, "[2s] "+stoppingText)
				}
				time.Sleep(workTime - time.Since(start))
				return errOfWork
			})
			if !errors.Is(err, test.err) || time.Since(start) != test.time {
				t.Errorf("got %v after %v, want %v after %v", err, time.Since(start), test.err, test.time)
			}
			s.showsAfter(t, workTime, "")
		})
	}
}
