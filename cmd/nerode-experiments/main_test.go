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
	written, err := filepath.Glob(filepath.Join(out, "*.csv"))
	if err != nil || len(written) != len(figureNames) {
		t.Errorf("the tables are %q, and %q were checked beforehand: %v", written, figureNames, err)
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

func TestRefusesABadFileBeforeTheWork(t *testing.T) {
	out := t.TempDir()
	if err := os.Mkdir(filepath.Join(out, "walks.png"), 0o777); err != nil {
		t.Fatal(err)
	}
	var progress strings.Builder
	cmd := command()
	cmd.SetArgs([]string{"--out", out, "--runs", "1", "--states", "16", "--symbols", "2", "--fixed", "16"})
	cmd.SetErr(&progress)
	err := cmd.ExecuteContext(t.Context())
	if err == nil || !strings.Contains(err.Error(), "walks.png: it is a folder") || progress.Len() > 0 {
		t.Errorf("got %v after %q", err, &progress)
	}
}
