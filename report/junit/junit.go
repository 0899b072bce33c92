// Package junit writes a report as the XML that Jenkins and GitLab read: a suite for
// the decision, then a suite for each site, with a test case for each item of its checklist.
//
// GitLab shows only test cases, so every fact is in one, and not only in a suite's name or properties.
package junit

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"

	"github.com/robotsaudit/robotsaudit/report/view"
)

type document struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	counts
	Suites []suite
}

type suite struct {
	XMLName   xml.Name `xml:"testsuite"`
	Name      string   `xml:"name,attr"`
	Timestamp string   `xml:"timestamp,attr"`
	Hostname  string   `xml:"hostname,attr,omitempty"`
	counts
	Cases  []testCase `xml:"testcase"`
	Output string     `xml:"system-out,omitempty"`
}

type testCase struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	File    string   `xml:"file,attr,omitempty"`
	Failure *outcome `xml:"failure"`
	Error   *outcome `xml:"error"`
	Skipped *outcome `xml:"skipped"`
	Output  string   `xml:"system-out,omitempty"`
}

type outcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Detail  string `xml:",chardata"`
}

type counts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

func (c *counts) add(cases []testCase) {
	for _, test := range cases {
		c.Tests++
		switch {
		case test.Failure != nil:
			c.Failures++
		case test.Error != nil:
			c.Errors++
		case test.Skipped != nil:
			c.Skipped++
		}
	}
}

// Write renders the report. A case fails only if it would fail the run.
func Write(w io.Writer, v *view.Report) error {
	doc := document{Name: "robotsaudit"}
	timestamp := v.Started.UTC().Format("2006-01-02T15:04:05")
	doc.addSuite(suite{Name: decisionSuite, Timestamp: timestamp, Cases: []testCase{decisionCase(v)}})
	for _, site := range v.Sections {
		doc.addSuite(suite{
			Name:      site.Title(),
			Timestamp: timestamp,
			Hostname:  site.Robots.Server,
			Cases:     casesOf(v, site),
			Output:    view.FileText(site.Robots),
		})
	}

	out := bufio.NewWriter(w)
	fmt.Fprint(out, xml.Header)
	encoder := xml.NewEncoder(out)
	encoder.Indent("", "  ")
	if err := encoder.Encode(doc); err != nil {
		return err
	}
	fmt.Fprintln(out)
	return out.Flush()
}

// addSuite leaves out a suite that has no cases.
func (d *document) addSuite(s suite) {
	if len(s.Cases) == 0 {
		return
	}
	s.add(s.Cases)
	d.add(s.Cases)
	d.Suites = append(d.Suites, s)
}
