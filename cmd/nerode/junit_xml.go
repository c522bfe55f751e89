package main

import (
	"encoding/xml"
	"io"
	"strconv"
	"time"
)

// A junitDocument is the JUnit XML that CI servers read.
type junitDocument struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Properties *junitProperties `xml:"properties"`
	Cases      []junitCase      `xml:"testcase"`
}

type junitCounts struct {
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Skipped  int          `xml:"skipped,attr"`
	Time     junitSeconds `xml:"time,attr"`
}

// junitProperties are facts about a suite, and have nothing to do with a subject's properties.
type junitProperties struct {
	List []junitProperty `xml:"property"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

// A junitCase has passed if it has no Failure, Error or Skipped.
type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    junitSeconds  `xml:"time,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type junitSeconds time.Duration

// MarshalText writes seconds to the millisecond, which is all that some schemas allow.
func (s junitSeconds) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, time.Duration(s).Seconds(), 'f', 3, 64), nil
}

// newSuite adds a suite that took some time beside that of its cases, and returns its index.
func (d *junitDocument) newSuite(name string, elapsed time.Duration, facts *junitProperties) int {
	suite := junitSuite{Name: name, Properties: facts}
	suite.Time = junitSeconds(elapsed)
	d.Time += suite.Time
	d.Suites = append(d.Suites, suite)
	return len(d.Suites) - 1
}

// add adds a case to the last suite of a name, or to a new one.
func (d *junitDocument) add(suiteName string, c junitCase) {
	i := len(d.Suites) - 1
	for i >= 0 && d.Suites[i].Name != suiteName {
		i--
	}
	if i < 0 {
		i = d.newSuite(suiteName, 0, nil)
	}
	c.Class = suiteName
	d.Suites[i].Cases = append(d.Suites[i].Cases, c)
	d.Suites[i].count(c)
	d.count(c)
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	n.Time += c.Time
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

func (n *junitCounts) isGreen() bool { return n.Failures+n.Errors == 0 }

// write escapes all text, and replaces the characters that XML cannot hold.
func (d *junitDocument) write(w io.Writer) error {
	body, err := xml.MarshalIndent(d, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(body)+"\n")
	return err
}
