package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWritesEveryFigure(t *testing.T) {
	out, cmd := t.TempDir(), command()
	cmd.SetArgs([]string{"--out", out, "--runs", "3", "--states", "16,32", "--symbols", "2,3", "--fixed", "32"})
	cmd.SetErr(io.Discard)
	if err := cmd.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"figure1.csv": "n,least squares,", "figure2.csv": "s,least squares,", "figure3.csv": ",44.361\n", "figure4.png": "PNG",
		"recovery.csv": ",1\n0.03,", "recovery.png": "PNG", "walks.csv": "\n32,",
	} {
		if content, err := os.ReadFile(filepath.Join(out, name)); !strings.Contains(string(content), want) {
			t.Errorf("%s lacks %q: %.300q, %v", name, want, content, err)
		}
	}
}
