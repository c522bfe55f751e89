// Package protocol lets learners, teachers and black boxes live in different
// processes, and so in different languages.
//
// The two sides exchange one JSON object a line over the child's standard input
// and output. docs/protocol.md defines the messages. A [Remote] presents a
// child as a learner, and [Serve] makes a Go learner into such a child.
package protocol
