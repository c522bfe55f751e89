package main

import (
	"slices"
	"testing"

	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/selfcheck"
)

func TestEveryLearnerIsCheckedUnderItsName(t *testing.T) {
	// The suite has no family for (word, state) pairs, and best only chooses between two subjects.
	checkedByOwnTests := []string{"samples", "best"}
	subjects := selfcheck.Learners()
	for _, entry := range learnerList {
		isSubject := slices.ContainsFunc(subjects, func(s props.Subject) bool { return s.Name() == entry.name })
		if isSubject == slices.Contains(checkedByOwnTests, entry.name) {
			t.Errorf("%s: is a subject of nerode check: %t", entry.name, isSubject)
		}
	}
}
