// Package junit writes a report as the XML that Jenkins and GitLab read: a
// suite for each site, and a test case for each result.
package junit

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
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
	counts
	Cases []testCase `xml:"testcase"`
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
	for _, site := range v.Sections {
		cases := casesOf(v, site)
		if len(cases) == 0 {
			continue
		}
		s := suite{Name: site.Title(), Timestamp: v.Started.UTC().Format("2006-01-02T15:04:05"), Cases: cases}
		s.add(cases)
		doc.add(cases)
		doc.Suites = append(doc.Suites, s)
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

func casesOf(v *view.Report, site *result.Site) []testCase {
	var cases []testCase
	for _, r := range slices.Concat(site.Results, site.Resolved) {
		cases = append(cases, resultCase(site, &r, v.Gates(&r)))
	}
	if len(site.Changes) > 0 {
		var messages strings.Builder
		for _, change := range site.Changes {
			fmt.Fprintln(&messages, change.Message)
		}
		changes := testCase{Name: "changes since the last run", Class: site.Title(), Output: messages.String()}
		cases = append(cases, changes)
	}
	return cases
}

func resultCase(site *result.Site, r *result.Result, gatesRun bool) testCase {
	test := testCase{Name: r.Name(), Class: site.Title(), File: site.Robots.File}
	if r.Trend == result.Resolved {
		test.Name += " (resolved)"
	}
	detail := strings.TrimSpace(r.Message + "\n" + r.Fix + "\n" + view.TrendText(r))
	switch {
	case r.Status == result.Fail && gatesRun:
		test.Failure = &outcome{Message: r.Message, Type: r.Severity.String(), Detail: detail}
	case r.Status == result.Unknown && gatesRun:
		test.Error = &outcome{Message: r.Message, Type: r.Severity.String(), Detail: detail}
	case r.Status == result.Waived || r.Status == result.Unknown:
		test.Skipped = &outcome{Message: strings.TrimSpace(r.Message + " " + view.WaiverText(r))}
	default:
		test.Output = view.LevelWord(r.Level()) + ": " + detail
	}
	return test
}
