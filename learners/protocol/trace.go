package protocol

import "context"

// A Trace holds hooks that a [Remote] calls as it runs a case. Any of them may be
// nil. They run one at a time, in the goroutine that called the Remote.
type Trace struct {
	// Launched is called if the case has to start a new process, just before it does.
	Launched func()
	// Ready is called when that new process has sent its first line.
	Ready func()
	// Stderr is called at the end of each case, with the last 16 KB that the process
	// wrote to standard error since the case before.
	Stderr func(text string)
}

type traceKey struct{}

// WithTrace returns a context under which a [Remote] calls the hooks of trace, in
// place of any that ctx has.
func WithTrace(ctx context.Context, trace Trace) context.Context {
	return context.WithValue(ctx, traceKey{}, trace)
}

// traceOf returns the hooks of a context, none of which is nil.
func traceOf(ctx context.Context) Trace {
	trace, _ := ctx.Value(traceKey{}).(Trace)
	if trace.Launched == nil {
		trace.Launched = func() {}
	}
	if trace.Ready == nil {
		trace.Ready = func() {}
	}
	if trace.Stderr == nil {
		trace.Stderr = func(string) {}
	}
	return trace
}
