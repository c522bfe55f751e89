package main

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestWritesEveryFigure(t *testing.T) {
	out := t.TempDir()
	cmd := command()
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
		"figure1.csv":     "n,least squares,",
		"figure2.csv":     "s,least squares,",
		"figure3.csv":     ",64\n",     // 32·2·log₂ 2
		"figure4.csv":     ",152.16\n", // 32·3·log₂ 3
		"figure4.png":     "PNG",
		"rank-n.csv":      "\n32,1,1\n",
		"rank-s.png":      "PNG",
		"corollary-n.png": "PNG",
		"corollary-s.csv": "\n3,1,0.0",
		"recovery.csv":    ",1\n0.03,",
		"recovery.png":    "PNG",
		"walks.csv":       "\n32,",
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

func TestOnlyRunsWhatItNames(t *testing.T) {
	for _, test := range []struct {
		only, refusal string
		want          []string
	}{
		{only: "rank", want: []string{"rank-n.csv", "rank-s.csv"}},
		{only: "rank,ranks", refusal: "--only takes paper, rank,"},
		{only: "", refusal: "--only takes paper, rank,"},
	} {
		out := t.TempDir()
		cmd := command()
		cmd.SetArgs([]string{"--out", out, "--only", test.only, "--states", "8", "--symbols", "2", "--fixed", "8"})
		cmd.SetErr(io.Discard)
		err := cmd.ExecuteContext(t.Context())
		if (err != nil) != (test.refusal != "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("--only %q: got %v, want %q", test.only, err, test.refusal)
		}
		if got, err := fs.Glob(os.DirFS(out), "*"); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("--only %q wrote %q, want %q: %v", test.only, got, test.want, err)
		}
	}
}
