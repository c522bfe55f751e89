package report

import (
	"os/exec"
	"runtime"
	"testing"
)

var quotings = []struct{ word, forCmd string }{
	{``, `""`},
	{`minimal-result,few-rounds`, `minimal-result,few-rounds`},
	{`nerode-failures\exec-1\case.json`, `nerode-failures\exec-1\case.json`},
	{`python learner.py`, `"python learner.py"`},
	{`it's $HOME`, `"it's $HOME"`},
	{`a && b | c > d ^ (e)`, `"a && b | c > d ^ (e)"`},
	{`C:\my cases\`, `"C:\my cases\\"`},
	{`"C:\Program Files (x86)\a.exe" & b`, `^"\^"C:\Program Files ^(x86^)\a.exe\^" ^& b^"`},
	{`a\"b`, `^"a\\\^"b^"`},
	{`%JAVA_HOME%\java <in`, `^"%^JAVA_HOME%^\java ^<in^"`},
	{`%PATH:a=b%`, `^"%^PATH:a=b%^"`},
	{`é ^%`, `^"é ^^%^"`},
}

func TestQuoteForCmd(t *testing.T) {
	for _, q := range quotings {
		if got := quoteForCmd(q.word); got != q.forCmd {
			t.Errorf("%s is quoted as %s, want %s", q.word, got, q.forCmd)
		}
	}
}

func TestShReadsAQuotedWordBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no sh")
	}
	words := []string{"a\n", "*", "~", "`b`"}
	for _, q := range quotings {
		words = append(words, q.word)
	}
	for _, word := range words {
		script := "set -- " + Quote(word) + `; printf '%s' "$#:$1"`
		got, err := exec.CommandContext(t.Context(), "sh", "-c", script).Output()
		if err != nil || string(got) != "1:"+word {
			t.Errorf("%s printed %q (%v), want the one word %q", script, got, err, word)
		}
	}
}
