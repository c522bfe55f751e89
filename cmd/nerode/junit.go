package main

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nerode/nerode/formats/outfile"
)

const junitFlagName = "junit"

// A junitFile is the value of --junit. It collects a command's results, and is never
// left green by a run that does not exit with 0.
type junitFile struct {
	junitDocument
	path  string
	begun bool

	// mu guards the document, since a command that was abandoned may still add to it.
	mu sync.Mutex
}

// record changes the document.
func (j *junitFile) record(change func(*junitDocument)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.junitDocument)
}

func junitFlag(cmd *cobra.Command) *junitFile {
	j := new(junitFile)
	cmd.Flags().Var(j, junitFlagName, "also write the results to this `file` as JUnit XML")
	return j
}

// Set refuses a path that could only be a mistake.
func (j *junitFile) Set(path string) error {
	switch {
	case !isFile(path):
		return errors.New("it needs the name of a file")
	case holdsOtherData(path):
		// In "replay --junit testdata/*.json", the path is that of a case.
		return errors.New("the file exists and is not XML from a test run, so it is left alone")
	}
	j.path = path
	return nil
}

func (j *junitFile) String() string { return j.path }

func (*junitFile) Type() string { return "file" }

// holdsOtherData reports whether a write would replace a file that is neither blank nor JUnit XML.
func holdsOtherData(path string) bool {
	if info, err := os.Stat(path); err != nil || info.IsDir() || outfile.IsStream(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const maxProlog = 64 << 10 // far more than comes before the root of any report
	decoder := xml.NewDecoder(io.LimitReader(file, maxProlog))
	// The root's name is ASCII, so any character set will do.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		token, err := decoder.Token()
		if err != nil {
			return err != io.EOF
		}
		switch token := token.(type) {
		case xml.StartElement:
			return token.Name.Local != "testsuites" && token.Name.Local != "testsuite"
		case xml.CharData:
			if len(bytes.Trim(token, "\ufeff \t\r\n")) > 0 {
				return true
			}
		}
	}
}

// begin checks the path before any work, and leaves there the result of a run that is killed.
func (j *junitFile) begin(cmd *cobra.Command, inputs []string) error {
	if j.path == "" {
		return nil
	}
	if err := checkOutput("--junit", j.path, inputs...); err != nil {
		j.path = "" // so that finishJUnit does not say the same again
		return err
	}
	j.begun = true
	yieldStdout(cmd, j.path)
	if outfile.IsStream(j.path) {
		return nil // a stream can take only one document
	}
	var unfinished junitDocument
	unfinished.addRunError("the run was killed, or is still going on")
	return outfile.Write(j.path, unfinished.write)
}

// finishJUnit writes the file of a command that has ended, if it was given --junit.
// The arguments are those of the program.
func finishJUnit(cmd *cobra.Command, args []string, end ending) error {
	flag := cmd.Flags().Lookup(junitFlagName)
	if flag == nil {
		return nil
	}
	j := flag.Value.(*junitFile)
	if !flag.Changed && end.status != 0 {
		j.findPath(cmd, args)
	}
	onlyHelped := !j.begun && end.status == 0
	if j.path == "" || onlyHelped {
		return nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	switch {
	case end.message != "":
		j.addRunError(end.message)
	case end.status != 0 && j.isGreen():
		j.addRunError(fmt.Sprintf("exit status %d", end.status))
	}
	return outfile.Write(j.path, j.write)
}

// findPath looks for --junit past a bad flag, at which parsing has stopped.
func (j *junitFile) findPath(cmd *cobra.Command, args []string) {
	flags := cmd.Flags()
	flags.ParseErrorsAllowlist.UnknownFlags = true
	// The first error has been reported, and is enough.
	_ = flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		if flag.Name != junitFlagName {
			return nil
		}
		return j.Set(value)
	})
}
