package supervisor

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	// progressDelay is how long a command is silent before its progress is shown, so that a quick
	// one shows none.
	progressDelay = 500 * time.Millisecond
	// progressInterval is short enough for a counter to look alive.
	progressInterval = 200 * time.Millisecond
	// defaultWidth is that of a terminal which does not tell its own.
	defaultWidth = 80

	eraseLine = "\r\x1b[K"
)

// A progressLine is the last line of a terminal, which says what a command is doing. It makes way
// for all else that the command prints, and for what the user types.
type progressLine struct {
	terminal io.Writer // nil if there is none, and then nothing is drawn
	width    func() int

	mu        sync.Mutex
	isDrawn   bool
	transfers int       // the reads and writes that are under way
	lastUsed  time.Time // when the last of them ended
	isMidLine bool      // the last write left a line unfinished
}

// newProgressLine returns the line of a file, which shows nothing unless that is a terminal.
func newProgressLine(file *os.File) *progressLine {
	if !isTerminal(file) {
		return &progressLine{}
	}
	width := func() int {
		columns, _, err := term.GetSize(int(file.Fd()))
		if err != nil || columns == 0 {
			return defaultWidth
		}
		return columns
	}
	return &progressLine{terminal: file, width: width}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// mayReachTerminal reports whether what is written to a file could be shown, at once or by the
// reader of a pipe.
func mayReachTerminal(file *os.File) bool {
	info, err := file.Stat()
	isPipe := err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0
	return isPipe || isTerminal(file)
}

// show keeps the line up to date, with the time that has passed, until stop erases it. It calls
// text from another goroutine.
func (p *progressLine) show(text func() string) (stop func()) {
	if p.terminal == nil {
		return func() {}
	}
	start := time.Now()
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		ticks := time.Tick(progressInterval)
		for {
			select {
			case <-ticks:
				if elapsed := time.Since(start); elapsed >= progressDelay {
					p.draw(fmt.Sprintf("[%s] %s", elapsed.Truncate(time.Second), text()))
				}
			case <-done:
				return
			}
		}
	})
	return func() {
		close(done)
		drawing.Wait()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.erase()
	}
}

func (p *progressLine) draw(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.transfers > 0 || p.isMidLine || time.Since(p.lastUsed) < progressDelay {
		return
	}
	// A character in the last column would make some terminals begin a new line.
	fmt.Fprintf(p.terminal, "%s%.*s", eraseLine, p.width()-1, text)
	p.isDrawn = true
}

// erase needs the lock to be held.
func (p *progressLine) erase() {
	if p.isDrawn {
		fmt.Fprint(p.terminal, eraseLine)
		p.isDrawn = false
	}
}

// makeWayFor keeps the line erased during a read or a write, which may block for any time.
func (p *progressLine) makeWayFor(transfer func([]byte) (int, error), data []byte) (int, error) {
	p.mu.Lock()
	p.erase()
	p.transfers++
	p.mu.Unlock()

	n, err := transfer(data)

	p.mu.Lock()
	defer p.mu.Unlock()
	p.transfers--
	p.lastUsed = time.Now()
	if n > 0 {
		p.isMidLine = data[n-1] != '\n'
	}
	return n, err
}

// A sharedStream is a stream for which a line of progress makes way.
type sharedStream struct {
	line   *progressLine
	stream io.ReadWriter
}

func (s sharedStream) Read(data []byte) (int, error) { return s.line.makeWayFor(s.stream.Read, data) }

func (s sharedStream) Write(data []byte) (int, error) { return s.line.makeWayFor(s.stream.Write, data) }

// writer returns what to write to in place of w, so that the line does not run into the output.
func (p *progressLine) writer(w io.Writer) io.Writer {
	file, isOpenFile := w.(*os.File)
	if p.terminal == nil || !isOpenFile || !mayReachTerminal(file) {
		return w
	}
	return sharedStream{p, file}
}

// reader returns what to read in place of a file, so that the line does not erase what is typed.
func (p *progressLine) reader(file *os.File) io.Reader {
	if p.terminal == nil || !isTerminal(file) {
		return file
	}
	return sharedStream{p, file}
}
