package props_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/props"
)

const smallCase = `{"format": "nerode-case/1", "subject": "mine", "property": "right-result", "seed": 1, "target":
	{"format": "nerode/1", "kind": "dfa", "alphabet": ["a"], "start": 0, "transitions": [[0]], "accepting": []}}`

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestNoCaseIsPassedOver(t *testing.T) {
	for name, content := range map[string]string{
		"misspelt format":  strings.Replace(smallCase, "nerode-case", "nerode-cse", 1),
		"misspelt key":     strings.Replace(smallCase, "format", "fromat", 1),
		"escaped format":   strings.Replace(smallCase, "nerode-case/1", `nerode\u002dcase\/1`, 1),
		"empty file":       "",
		"cut short":        smallCase[:12],
		"merge conflict":   "<<<<<<< HEAD\n" + smallCase,
		"upper-case names": strings.ToUpper(smallCase),
	} {
		folder := t.TempDir()
		writeFile(t, filepath.Join(folder, "case.json"), content)
		if paths, err := props.FindFixtures(folder); err == nil && len(paths) != 1 {
			t.Errorf("%s: found %v", name, paths)
		}
	}
}

func TestLinkedFoldersAreSearchedOnce(t *testing.T) {
	folder, elsewhere := t.TempDir(), t.TempDir()
	writeFile(t, filepath.Join(elsewhere, "case.json"), smallCase)
	writeFile(t, filepath.Join(elsewhere, "settings.json"), `{"colour": "red"}`)
	for link, to := range map[string]string{folder + "/linked": elsewhere, elsewhere + "/back": folder} {
		if err := os.Symlink(to, link); err != nil {
			t.Skip(err)
		}
	}
	for _, root := range []string{folder, folder + "/linked"} {
		if paths := must(props.FindFixtures(root)); len(paths) != 1 {
			t.Errorf("below %s found %v", root, paths)
		}
	}
}

func TestAMisspeltPropertyIsAnError(t *testing.T) {
	path := writeFile(t, t.TempDir()+"/case.json", strings.Replace(smallCase, "right-result", "grwoth", 1))
	subject := props.Learner("mine", lstar.Learn, automata.DFA)
	_, err := props.Replay(t.Context(), subject, must(props.ReadFixture(path)), props.Options{})
	if err == nil || !strings.Contains(err.Error(), "grwoth") {
		t.Errorf("got %v", err)
	}
}
