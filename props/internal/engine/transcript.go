package engine

// maxTranscript keeps a transcript short enough to read.
const maxTranscript = 400

// Transcribes (for use in Answer) reports whether the transcript has room for another
// line. If it has not, it counts the line as left out.
func (g *Guard) Transcribes() bool {
	if len(g.record.Transcript) < maxTranscript {
		return true
	}
	g.record.Omitted++
	return false
}

// Transcribe (for use in Answer) adds a line for which there is room.
func (g *Guard) Transcribe(line func() string) {
	g.record.Transcript = append(g.record.Transcript, line)
}
