// Package junit writes a report as the XML that Jenkins and GitLab read: a
// suite for each site, and a test case for each result.
package junit

import (
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit"
)

type suite struct {
	XMLName   xml.Name `xml:"testsuite"`
	Name      string   `xml:"name,attr"`
	Timestamp string   `xml:"timestamp,attr"`
	counts
	Cases []testCase `xml:"testcase"`
}

type counts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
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

// Write renders the report. A case fails just when it would fail the run.
func Write(w io.Writer, r *audit.Report) error {
	var document struct {
		XMLName xml.Name `xml:"testsuites"`
		Name    string   `xml:"name,attr"`
		counts
		Suites []suite
	}
	document.Name = "robotsaudit"
	for _, site := range r.WithRun() {
		if s := suiteOf(r, site); s.Tests > 0 {
			document.Suites = append(document.Suites, s)
			document.counts = counts{document.Tests + s.Tests, document.Failures + s.Failures, document.Errors + s.Errors, document.Skipped + s.Skipped}
		}
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

func suiteOf(r *audit.Report, site *audit.Site) suite {
	s := suite{Name: site.Title(), Timestamp: r.Started.UTC().Format("2006-01-02T15:04:05")}
	for _, result := range slices.Concat(site.Results, site.Resolved) {
		c := testCase{Name: result.Name(), Class: site.Title(), File: site.Robots.File}
		if result.Trend == audit.Resolved {
			c.Name += " (resolved)"
		}
		detail := &outcome{Message: result.Message, Type: result.Severity.String(), Detail: strings.TrimSpace(result.Message + "\n" + result.Fix + "\n" + result.History())}
		switch gates := result.Severity >= r.FailOn; {
		case result.Status == audit.Fail && gates:
			c.Failure, s.Failures = detail, s.Failures+1
		case result.Status == audit.Unknown && gates:
			c.Error, s.Errors = detail, s.Errors+1
		case result.Status == audit.Waived || result.Status == audit.Unknown:
			c.Skipped, s.Skipped = &outcome{Message: strings.TrimSpace(result.Message + " " + result.WaiverText())}, s.Skipped+1
		default:
			c.Output = result.Word() + ": " + detail.Detail
		}
		s.Cases = append(s.Cases, c)
	}
	if len(site.Changes) > 0 {
		c := testCase{Name: "changes since the last run", Class: site.Title()}
		for _, change := range site.Changes {
			c.Output += change.Message + "\n"
		}
		s.Cases = append(s.Cases, c)
	}
	s.Tests = len(s.Cases)
	return s
}
