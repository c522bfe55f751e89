package protocol_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
)

// Basis messages, and how watch records them.
const (
	emptyBasis = `{"type": "basis", "rows": [], "columns": []}`
	emptyShown = "{[] []}"
	wideBasis  = `{"type": "basis", "rows": [["b", "a"]], "columns": [[], ["b"]]}`
	wideShown  = "{[[1 0]] [[] [1]]}"
	// foreignBasis is over another alphabet than the zeroTeacher's.
	foreignBasis = `{"type": "basis", "rows": [["z"]], "columns": [[]]}`
)

// watch runs a learner, and returns the bases that it showed.
func watch(ctx context.Context, learn learners.Learner, t learners.Teacher) (shown []string, err error) {
	ctx = learners.WatchBasis(ctx, func(b learners.Basis) { shown = append(shown, fmt.Sprint(b)) })
	_, err = learn(ctx, t)
	return shown, err
}

func expectShown(t *testing.T, remote *protocol.Remote, wantErr error, want ...string) {
	t.Helper()
	shown, err := watch(t.Context(), remote.Learn, zeroTeacher())
	if !errors.Is(err, wantErr) || !slices.Equal(shown, want) {
		t.Errorf("got %q and %v, want %q and %v", shown, err, want, wantErr)
	}
}

func TestBasisGetsNoReplyAndMayComeAtAnyTime(t *testing.T) {
	remote := scripted(t,
		hear, say(emptyBasis), say(wideBasis),
		say(askEmptyWord), say(emptyBasis), hear,
		`case "$line" in *answers*) ;; *) exit 1;; esac`,
		say(wideBasis), say(zeroResult))
	expectShown(t, remote, nil, emptyShown, wideShown, emptyShown, wideShown)
}

func TestBasisJustBeforeACrashIsShown(t *testing.T) {
	t.Run("as the first line", func(t *testing.T) {
		expectShown(t, scripted(t, say(wideBasis), "exit 1"), protocol.ErrExited, wideShown)
	})
	t.Run("with an answer unread", func(t *testing.T) {
		remote := scripted(t, hear, "exec <&-", say(askEmptyWord), say(wideBasis), "exit 1")
		expectShown(t, remote, protocol.ErrExited, wideShown)
	})
	t.Run("as the first line of a later case", func(t *testing.T) {
		remote := scripted(t, hear, say(emptyBasis), say(zeroResult), hear, say(wideBasis), "exit 1")
		expectShown(t, remote, nil, emptyShown)
		expectShown(t, remote, protocol.ErrExited, wideShown)
	})
}

func TestBasisAfterTheEndOfACaseIsDropped(t *testing.T) {
	for name, c := range map[string]struct {
		steps []string
		want  []string
	}{
		"after equivalent":      {[]string{say(zeroEquivalence), hear, say(wideBasis)}, nil},
		"after a result":        {[]string{say(zeroResult), say(wideBasis), say(wideBasis)}, nil},
		"over another alphabet": {[]string{say(zeroResult), say(foreignBasis)}, nil},
		"before an opening basis": {
			[]string{say(emptyBasis), say(zeroResult), say(foreignBasis)},
			[]string{emptyShown},
		},
		"before a basis that follows a question": {
			[]string{say(askEmptyWord), hear, say(emptyBasis), say(zeroResult), say(wideBasis)},
			[]string{emptyShown},
		},
	} {
		t.Run(name, func(t *testing.T) {
			remote := scripted(t, eachCase(c.steps...))
			for range 3 {
				expectShown(t, remote, nil, c.want...)
			}
		})
	}
}

func TestLateBasisDoesNotHideAnExitBetweenCases(t *testing.T) {
	remote := scripted(t, hear, say(zeroResult), say(wideBasis))
	expectShown(t, remote, nil)
	shown, err := watch(t.Context(), remote.Learn, zeroTeacher())
	if shown != nil || err == nil || !strings.Contains(err.Error(), "between two cases") {
		t.Errorf("got %q and %v", shown, err)
	}
}

func TestMalformedBasisNamesItsKey(t *testing.T) {
	for keys, want := range map[string]string{
		`"columns": []`:                    "basis.rows: the key is missing",
		`"rows": []`:                       "basis.columns: the key is missing",
		`"rows": ["ab"], "columns": []`:    `basis.rows: ["ab"] is not a list`,
		`"rows": [], "columns": [[0]]`:     "basis.columns: [[0]] is not a list",
		`"rows": [[]], "columns": [["z"]]`: `basis.columns: symbol "z" is not in the alphabet`,
	} {
		basis := say(`{"type": "basis", ` + keys + `}`)
		for _, before := range [][]string{{hear}, {hear, say(askEmptyWord), hear}} {
			remote := scripted(t, append(before, basis, say(zeroResult))...)
			_, err := remote.Learn(t.Context(), zeroTeacher())
			expectMalformed(t, err, want)
		}
	}
}

const startZero = `{"type": "start", "kind": "multiplicity", "field": "Q", "alphabet": ["a", "b"]}` + "\n"

func TestServeSendsABasisAtOnceAndOnlyWithinItsCase(t *testing.T) {
	const want = `{"type":"basis","rows":[["b","a"]],"columns":[[]]}` + "\n"
	basis := learners.Basis{Rows: []automata.Word{{1, 0}}, Columns: []automata.Word{{}}}
	var out strings.Builder
	var showLate func()
	learn := func(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
		showLate = func() { learners.ShowBasis(ctx, basis) }
		learners.ShowBasis(ctx, basis)
		if out.String() != want {
			t.Errorf("sent %q, want %q", out.String(), want)
		}
		return zeroFunction(), nil
	}
	if err := protocol.Serve(t.Context(), strings.NewReader(startZero), &out, learn); err != nil {
		t.Fatal(err)
	}
	showLate()
	if strings.Count(out.String(), want) != 1 {
		t.Errorf("sent a basis after the result:\n%s", &out)
	}
}

func TestServeFailsOnABasisOutsideTheAlphabet(t *testing.T) {
	var out strings.Builder
	learn := func(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
		learners.ShowBasis(ctx, learners.Basis{Columns: []automata.Word{{2}}})
		_, _ = learners.Ask(ctx, teacher, nil) // a learner may take no notice of errors
		return zeroFunction(), nil
	}
	err := protocol.Serve(t.Context(), strings.NewReader(startZero), &out, learn)
	if err == nil || !strings.Contains(err.Error(), "columns of the basis") || out.Len() > 0 {
		t.Errorf("got %v, and sent %q", err, &out)
	}
}
