package props

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/props/internal/active"
	"github.com/nerode/nerode/props/internal/component"
	"github.com/nerode/nerode/props/internal/distribution"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/passive"
	"github.com/nerode/nerode/props/internal/statistical"
	"github.com/nerode/nerode/props/internal/stored"
)

// A Case is everything that one run of a subject depends on, as it is saved. It has the
// fields Target and Seed. The rest, such as the teacher, depends on the sort of subject.
type Case = stored.Case

// caseKeys lists what each family of subjects adds to a saved case.
func caseKeys() []string {
	return slices.Concat(active.Keys(), statistical.Keys(), component.Keys(), passive.Keys(), distribution.Keys())
}

// A Fixture is a case on disk, with the failure that it once showed.
type Fixture struct {
	Case
	Subject, Property, Cause string
	// Role is the part that the subject played.
	Role protocol.Role
	// NotRepeatable says that the case failed on some runs and passed on others.
	NotRepeatable bool
}

// MarshalJSON writes the content of case.json.
func (f Fixture) MarshalJSON() ([]byte, error) {
	heading := stored.Heading{
		Subject:       f.Subject,
		Property:      f.Property,
		Cause:         f.Cause,
		Role:          f.Role,
		NotRepeatable: f.NotRepeatable,
	}
	return stored.Marshal(heading, f.Case)
}

// UnmarshalJSON reads the content of case.json.
func (f *Fixture) UnmarshalJSON(data []byte) error {
	h, c, err := stored.Unmarshal(data, caseKeys())
	*f = Fixture{
		Case:          c,
		Subject:       h.Subject,
		Property:      h.Property,
		Cause:         h.Cause,
		Role:          h.Role,
		NotRepeatable: h.NotRepeatable,
	}
	return err
}

// ReadFixture reads a case.json.
func ReadFixture(path string) (Fixture, error) {
	var f Fixture
	data, err := stored.ReadText(path)
	if err != nil {
		return f, err
	}
	if err := f.UnmarshalJSON(data); err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// FindFixtures returns the cases below a folder, or the path itself if it is a file. It
// follows links. It passes over a JSON file only if that is plainly something else, so a
// damaged case is found, and then fails to read.
func FindFixtures(root string) ([]string, error) { return stored.Find(root) }

// ErrOtherSubject is wrapped by the error for a fixture that a subject cannot run.
var ErrOtherSubject = stored.ErrOtherSubject

// Replay runs a fixture as it is, and returns its failure if it has one. It judges the
// properties that the options select, and the fixture's own. A fixture that is not
// repeatable is run hundreds of times.
//
// It is an error if the fixture names s, or no subject, and a property that s lacks.
func Replay(ctx context.Context, s Subject, f Fixture, o Options) ([]*Failure, error) {
	if f.Target == nil {
		return nil, errors.New("the fixture has no target")
	}
	plans, err := makePlans(o, s)
	if err != nil {
		return nil, err
	}
	p := plans[0]
	// Subjects in other processes all have one name, whatever their role.
	isOwn := f.Subject == "" || f.Subject == s.name && (s.command == "" || f.Role == s.role)
	claim, hasProperty := s.claim(f.Property)
	if hasProperty && !slices.Contains(o.Waive, f.Property) {
		claim.Required = isOwn || slices.Contains(p.Require, f.Property)
		p.claims = append(slices.DeleteFunc(p.claims, func(c engine.Claim) bool { return c.Name == f.Property }), claim)
	}
	failure, err := s.family.open(p).replay(ctx, f)
	switch {
	case err != nil:
		return nil, err
	case isOwn && f.Property != "" && !hasProperty:
		const format = "the case names the property %.60q, and %s has none of that name. " +
			"Mend the name, or give subjects with different properties different names"
		return nil, fmt.Errorf(format, f.Property, s.name)
	case failure == nil:
		return nil, nil
	}
	return []*Failure{failure}, failure.save(ctx)
}
