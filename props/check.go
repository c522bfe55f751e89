package props

import (
	"context"
	"errors"
	"time"
)

// Check runs the subjects one after another, and shrinks and saves their failures.
// A failing property is in the report and is not an error. With an error, the
// report holds what was done before it.
func Check(ctx context.Context, o Options, subjects ...Subject) (*Report, error) {
	report := &Report{Seed: o.Seed, Unfinished: true}
	plans, err := makePlans(o, subjects...)
	if err != nil {
		return report, err
	}
	plans, report.Skipped, err = shareTargets(plans, o.Require)
	if err != nil {
		return report, err
	}
	left := o.Time
	for i, p := range plans {
		report.Seed = p.Seed
		if o.Time > 0 {
			p.Time = max(left/time.Duration(len(plans)-i), minShare)
		}
		tally, failures, err := p.family.open(p).check(ctx)
		left -= min(tally.Time, p.Time)
		report.Subjects = append(report.Subjects, tally)
		report.Failures = append(report.Failures, failures...)
		for _, f := range failures {
			err = errors.Join(err, f.save(ctx))
		}
		if err != nil {
			return report, err
		}
	}
	report.Unfinished = false
	return report, nil
}

// minShare keeps a subject's share of a budget above zero, which would mean no limit.
const minShare = time.Nanosecond
