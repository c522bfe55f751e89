package process

import (
	"errors"
	"testing"
)

func TestACrashQuotesItsException(t *testing.T) {
	const (
		python = "Traceback (most recent call last):\n  File \"l.py\", line 3, in f\n    x[1]\n" +
			"IndexError: list index out of range\n"
		java = "Exception in thread \"main\" java.lang.AssertionError: no\r\n" +
			"\tat A.b(A.java:3)\r\n\tat A.main(A.java:9)\r\n"
		golang = "panic: boom\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:4 +0x25\nexit status 2\n"
	)
	for stderr, want := range map[string]string{
		"":                   "ended",
		"log\nout of luck\n": "ended; its last words were: out of luck",

		python: `it crashed with IndexError: list index out of range, at File "l.py", line 3, in f; ended`,
		java:   "it crashed with java.lang.AssertionError: no, at A.b(A.java:3); ended",
		golang: "it crashed with panic: boom, at main.go:4; ended",
	} {
		if got := crash(errors.New("ended"), stderr).Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
