package props_test

import (
	"context"
	"fmt"
	"log"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
)

func ExampleCheck() {
	subject := props.Learner("hasty", hasty, automata.DFA)
	report, err := props.Check(context.Background(), props.Options{Seed: 1}, subject)
	if err != nil {
		log.Fatal(err)
	}
	f := report.Failures[0]
	fmt.Printf("%s fails on %d states, at the word %s\n", f.Fixture.Property, f.Fixture.Target.Size(), f.Witness.Word)
	// Output: right-result fails on 4 states, at the word a a a a a
}

func ExampleWith() {
	mine := props.Learner("mine", lstar.Learn, automata.DFA)
	mine = props.With(mine, "one-round", func(r props.Run) error {
		if r.Target.Alphabet().Len() > 1 {
			return props.ErrOutside
		}
		if len(r.Rounds) > 1 {
			return fmt.Errorf("it needed %d rounds", len(r.Rounds))
		}
		return nil
	})
	report, err := props.Check(context.Background(), props.Options{Seed: 1}, mine)
	if err != nil {
		log.Fatal(err)
	}
	f := report.Failures[0].Fixture
	fmt.Println(report.Verdict(), "on", f.Target.Size(), "states:", f.Cause)
	// Output: FAIL on 3 states: it needed 2 rounds
}

func ExampleOn() {
	size := gen.Size{MaxStates: 12, MaxSymbols: 3}
	targets := rapid.OneOf(gen.Locks(automata.Mealy, size), gen.Counters(automata.Mealy, size))
	mine := props.On(props.Learner("mine", lstar.Learn, automata.Mealy), targets, nil)
	report, err := props.Check(context.Background(), props.Options{Cases: 200}, mine)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Verdict(), "up to", report.Subjects[0].Coverage.MaxSize, "states")
	// Output: PASS up to 12 states
}

func ExampleClaims() {
	claims := props.With(props.Claims("dfas", automata.DFA), "minimising-never-adds", func(s props.Sample) error {
		minimal, err := automata.Minimize(s.Context(), s.Target)
		if err == nil && minimal.Size() > s.Target.Size() {
			return fmt.Errorf("the minimal DFA has %d states", minimal.Size())
		}
		return err
	})
	report, err := props.Check(context.Background(), props.Options{Seed: 1}, claims)
	if err != nil {
		log.Fatal(err)
	}
	// The claim forgets that a partial DFA gains a sink.
	fmt.Println(report.Failures[0].Fixture.Target)
	// Output: dfa{alphabet [a], start 0, accepting [0], states [0: a→∅]}
}
