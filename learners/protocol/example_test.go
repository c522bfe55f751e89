package protocol_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/learners/protocol"
)

// A program would pass os.Stdin.
func ExampleServe() {
	suite := strings.NewReader(`{"type": "start", "kind": "dfa", "alphabet": ["a"], "max_states": 1}
		{"type": "answers", "values": [true]}
		{"type": "answers", "values": [true]}
		{"type": "equivalent"}`)
	if err := protocol.Serve(context.Background(), suite, os.Stdout, lstar.Learn); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"type":"membership","words":[[]]}
	// {"type":"membership","words":[["a"]]}
	// {"type":"equivalence","hypothesis":{"format":"nerode/1","kind":"dfa","alphabet":["a"],"start":0,"transitions":[[0]],"accepting":[0]}}
}
