package learners

import "errors"

var (
	// ErrTeacher is wrapped by errors that are the fault of a teacher or an
	// oracle: a false counterexample, or answers that contradict each other.
	ErrTeacher = errors.New("the teacher is wrong")
	// ErrBudget is wrapped by the error of a query that would pass a budget.
	ErrBudget = errors.New("the budget is spent")
)
