package lsharp

import "github.com/nerode/nerode/learners/internal/deterministic"

// A run is the path below a node that repeats the node's symbol and label. Two states of
// a counter differ only where one's run ends, so the lengths tell them apart without a walk.
type run struct {
	length int32
	end    node // unused if the length is zero
}

// runFrom returns the longest run below n, which has a label. It remembers the result,
// and later goes on from there, since the tree may have grown.
func (t *tree) runFrom(n node) run {
	if lacking := len(t.nodes) - len(t.runs); lacking > 0 {
		t.runs = append(t.runs, make([]run, lacking)...)
	}
	r := t.runs[n]
	if r.length == 0 {
		r.end = n
	}
	if next := t.afterRun(r); next != missing && t.label(next) == t.label(n) {
		rest := t.runFrom(next)
		r = run{r.length + 1 + rest.length, rest.end}
		t.runs[n] = r
	}
	return r
}

// afterRun returns the node that repeats a run's symbol once more, or missing.
func (t *tree) afterRun(r run) node { return t.child(r.end, int(t.nodes[r.end].symbol)) }

// apartByRuns reports whether the label changes below one of two nodes while the other's
// run goes on, which makes them apart. They must have the same last symbol.
func (t *tree) apartByRuns(a, b node) bool {
	label := t.label(a)
	if label == deterministic.Unknown || label != t.label(b) {
		return false
	}
	shorter := t.runFrom(a)
	longer := t.runFrom(b)
	if shorter.length > longer.length {
		shorter, longer = longer, shorter
	}
	next := t.afterRun(shorter)
	return shorter.length < longer.length && next != missing && differ(t.label(next), label)
}
