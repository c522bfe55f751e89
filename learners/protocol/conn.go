package protocol

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"encoding/json/v2"
)

// maxLine stops a flood without line ends from filling memory.
const maxLine = 128 << 20

// A conn carries messages, one to a line.
type conn struct {
	lines *bufio.Scanner
	out   io.Writer
}

func newConn(in io.Reader, out io.Writer) conn {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, bufio.MaxScanTokenSize), maxLine)
	searched := 0 // a pipe gives a long line in many pieces, and each is searched once
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	})
	return conn{lines, out}
}

func (c conn) send(m message) error { return writeMessage(c.out, m) }

func writeMessage(out io.Writer, m message) error {
	line, err := json.Marshal(m)
	if err != nil {
		return err
	}
	_, err = out.Write(append(line, '\n'))
	return err
}

// receive returns the next message, or io.EOF. It passes over empty lines.
func (c conn) receive() (m message, err error) {
	for c.lines.Scan() {
		line := bytes.TrimSpace(c.lines.Bytes())
		if len(line) == 0 {
			continue
		}
		if line[0] != '{' {
			const advice = "standard output is for messages; print to standard error"
			return m, fmt.Errorf("%w: %.100q is not a JSON object (%s)", ErrMalformed, line, advice)
		}
		if err := json.Unmarshal(line, &m); err != nil {
			return m, fmt.Errorf("%w: %.100q: %w", ErrMalformed, line, err)
		}
		return m, nil
	}
	switch err := c.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return m, fmt.Errorf("%w: a line passes the limit of %d MB", ErrMalformed, maxLine>>20)
	case err != nil:
		return m, err
	}
	return m, io.EOF
}
