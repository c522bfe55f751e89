package process

import (
	"errors"
	"testing"
)

func TestACrashQuotesItsException(t *testing.T) {
	for stderr, want := range map[string]string{
		"":                   "ended",
		"log\nout of luck\n": "ended; its last words were: out of luck",
		"Traceback (most recent call last):\n  File \"l.py\", line 3, in f\n    x[1]\nIndexError: list index out of range\n": "it crashed with IndexError: list index out of range, at File \"l.py\", line 3, in f; ended",
		"Exception in thread \"main\" java.lang.AssertionError: no\r\n\tat A.b(A.java:3)\r\n\tat A.main(A.java:9)\r\n":       "it crashed with java.lang.AssertionError: no, at A.b(A.java:3); ended",
		"panic: boom\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:4 +0x25\nexit status 2\n":                        "it crashed with panic: boom, at main.go:4; ended",
	} {
		if got := crash(errors.New("ended"), stderr).Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
