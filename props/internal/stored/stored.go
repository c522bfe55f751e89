// Package stored is the form in which the cases of every family are saved.
package stored

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners/protocol"
)

// ErrOtherSubject is wrapped by the error for a case that a subject cannot run.
var ErrOtherSubject = errors.New("the case is not one for this subject")

// A Case is everything that one run of a subject depends on.
type Case struct {
	Target automata.Automaton
	// Seed is that of the teacher or the oracle.
	Seed uint64
	// parts holds what a family adds, by its key in the file.
	parts map[string]jsontext.Value
}

// With returns c with one more part.
func With[T any](c Case, key string, part T) Case {
	c.parts = maps.Clone(c.parts)
	if c.parts == nil {
		c.parts = map[string]jsontext.Value{}
	}
	c.parts[key], _ = json.Marshal(part) // parts are plain data
	return c
}

// Part reads one part. It returns the zero T if that is missing.
func Part[T any](c Case, key string) (part T, err error) {
	if raw, found := c.parts[key]; found {
		err = json.Unmarshal(raw, &part, json.RejectUnknownMembers(true))
	}
	if err != nil {
		return part, fmt.Errorf("%s: %w", key, err)
	}
	return part, nil
}

// Expect returns [ErrOtherSubject] unless c has the parts that are needed, and no
// others but those that are allowed.
func Expect(c Case, needed, allowed []string) error {
	for _, key := range needed {
		if c.parts[key] == nil {
			return fmt.Errorf("%w: it has no %q", ErrOtherSubject, key)
		}
	}
	for key := range c.parts {
		if !slices.Contains(needed, key) && !slices.Contains(allowed, key) {
			return fmt.Errorf("%w: it has the key %q", ErrOtherSubject, key)
		}
	}
	return nil
}

// The keys of the parts that more than one family knows.
const (
	TeacherKey = "teacher"
	OracleKey  = "oracle"
)

// Kind returns the kind of subject that the case is for: that of its target, or
// Semiautomaton if it has a statistical oracle.
func (c Case) Kind() automata.Kind {
	if c.parts[OracleKey] != nil {
		return automata.Semiautomaton
	}
	return c.Target.Kind()
}

// Format is the version of case.json.
const Format = "nerode-case/1"

// A Heading is what a file says of the failure that its case once showed.
type Heading struct {
	Subject  string        `json:"subject,omitzero"`
	Property string        `json:"property,omitzero"`
	Cause    string        `json:"cause,omitzero"`
	Role     protocol.Role `json:"role,omitzero"`
	// NotRepeatable says that the case failed on some runs and passed on others.
	NotRepeatable bool `json:"not_repeatable,omitzero"`
}

type file struct {
	Format string `json:"format"`
	Heading
	Seed   uint64                    `json:"seed"`
	Target *formats.JSON             `json:"target"`
	Parts  map[string]jsontext.Value `json:",embed"`
}

// Marshal returns the content of case.json.
func Marshal(h Heading, c Case) ([]byte, error) {
	f := file{Format, h, c.Seed, &formats.JSON{Automaton: c.Target}, c.parts}
	return json.Marshal(f, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
}

// Unmarshal reads the content of case.json, whose parts must have these keys.
func Unmarshal(data []byte, keys []string) (Heading, Case, error) {
	var f file
	err := json.Unmarshal(data, &f)
	switch {
	case f.Format != Format && (err == nil || f.Format != ""):
		err = fmt.Errorf("the format is %.40q, and a case has the format %q", f.Format, Format)
	case err == nil && f.Target == nil:
		err = errors.New(`the key "target" is missing`)
	}
	if err != nil {
		return Heading{}, Case{}, err
	}
	for key, raw := range f.Parts {
		if !slices.Contains(keys, key) {
			return Heading{}, Case{}, fmt.Errorf("a case has no key %.40q", key)
		}
		if raw.Kind() == 'n' {
			delete(f.Parts, key)
		}
	}
	return f.Heading, Case{Target: f.Target.Automaton, Seed: f.Seed, parts: f.Parts}, nil
}
