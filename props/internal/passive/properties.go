package passive

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/characteristic"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/report"
)

func properties() []engine.Property[Run] {
	all := engine.Conduct[Run](engine.NoCrash, engine.WellFormed, engine.Terminates)
	add := func(name string, level engine.Level, check func(Run) error) {
		all = append(all, engine.Property[Run]{Name: name, Level: level, Check: check})
	}
	add("agrees-with-sample", engine.Always, checkAgreement)
	add("identification", engine.OnRequest, checkIdentification)
	add(engine.MinimalResult, engine.OnRequest, checkMinimal)
	for _, v := range variations() {
		add(v.property, engine.OnRequest, v.check)
	}
	return all
}

// got returns the result's value on word i of the sample, and whether that is wrong.
func (r Run) got(i int) (value automata.Value, isWrong bool) {
	value, _ = r.Result.Value(r.Sample.Words[i]) // the result has the sample's alphabet
	return value, !value.Equal(r.Sample.Values[i])
}

func checkAgreement(r Run) error {
	for i, w := range r.Sample.Words {
		value, isWrong := r.got(i)
		switch {
		case !value.Defined():
			err := errors.New("the result lacks a transition that a word of its sample takes")
			return report.OnWord(err, w, r.Result)
		case isWrong:
			return report.OnWord(errors.New("the result contradicts its sample"), w, r.Result)
		}
	}
	return nil
}

func checkIdentification(r Run) error {
	if !r.Characteristic() {
		return engine.ErrOutside
	}
	w, differ, err := automata.Distinguish(r.Context(), r.Target, r.Result)
	if err != nil || !differ {
		return err
	}
	const cause = "the result is not the target, though the sample is characteristic in the order of the alphabet"
	return report.OnWord(errors.New(cause), w, r.Result)
}

func checkMinimal(r Run) error {
	if r.Result.Size() > r.Minimal {
		return fmt.Errorf("the result has size %d, but the target agrees with the sample and needs %d",
			r.Result.Size(), r.Minimal)
	}
	return nil
}

// A variation is a change of the sample that must not change the result's values.
type variation struct {
	property string
	// vary returns the changed words, unless the change does not apply to these.
	vary func([]automata.Word) (varied []automata.Word, applies bool)
	// phrase describes the second run.
	phrase string
}

func variations() []variation {
	same := func(words []automata.Word) ([]automata.Word, bool) { return words, true }
	return []variation{
		{engine.Repeatable, same, "on the same sample again"},
		{"ignores-order", reordered, "with the words in another order"},
		{"ignores-duplicates", recounted, "with other duplicates"},
	}
}

// reordered sorts the words, or reverses them if they are sorted. It draws nothing, so that
// a failure survives shrinking.
func reordered(words []automata.Word) (varied []automata.Word, applies bool) {
	varied = slices.SortedFunc(slices.Values(words), characteristic.Compare)
	if slices.EqualFunc(varied, words, slices.Equal) {
		slices.Reverse(varied)
	}
	return varied, !slices.EqualFunc(varied, words, slices.Equal)
}

// recounted drops the duplicates or, if there are none, adds the later half of the words
// twice more. The words first occur in the same order as before.
func recounted(words []automata.Word) (varied []automata.Word, applies bool) {
	distinct := characteristic.Sorted(words)
	if len(distinct) == len(words) {
		later := words[len(words)/2:]
		return slices.Concat(words, later, later), len(words) > 0
	}
	met := make([]bool, len(distinct))
	for _, w := range words {
		i, _ := slices.BinarySearchFunc(distinct, w, characteristic.Compare)
		if !met[i] {
			met[i] = true
			varied = append(varied, w)
		}
	}
	return varied, true
}

func (v variation) check(r Run) error {
	second, found := r.reruns[v.property]
	switch {
	case !found:
		return engine.ErrOutside
	case !second.guard.Finished():
		return fmt.Errorf("it fails %s: %w", v.phrase, second.guard.Cause())
	}
	w, differ, err := automata.Distinguish(r.Context(), r.Result, second.result)
	if err != nil || !differ {
		return err
	}
	before, _ := r.Result.Value(w)
	after, _ := second.result.Value(w)
	return fmt.Errorf("the result changes %s: on [%s] it gave %s, and then %s",
		v.phrase, r.Target.Alphabet().Format(w), before, after)
}
