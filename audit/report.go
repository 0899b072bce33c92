package audit

import (
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Schema is the version of the report's JSON form.
const Schema = 1

// Report is the result of an audit. It carries all that any format shows.
type Report struct {
	Schema   int       `json:"schema"`
	Started  time.Time `json:"started"`
	Previous time.Time `json:"previous_run,omitzero"`
	Partial  bool      `json:"partial,omitempty"` // a filter left sites out
	Sites    []*Site   `json:"sites"`             // in the config's order
	// Notices are findings about the run rather than about one site.
	Notices []*Result `json:"notices,omitempty"`
	// Crawlers names the entries of each site's Access.
	Crawlers []string `json:"crawlers"`
	// Runs is the recent runs of the whole portfolio, oldest first.
	Runs []Tally `json:"runs,omitempty"`

	// FailOn is the severity from which a result decides between go and no-go.
	FailOn lint.Severity `json:"-"`
	// Notes is what reviewers have typed.
	Notes review.Notes `json:"-"`
	// ForOutsiders is set on a part of a report that holds nothing internal.
	ForOutsiders bool `json:"-"`
	// Scope says which part of the portfolio that is.
	Scope string `json:"-"`
}

// Status is the outcome of a result or of a site.
type Status string

// A result is Pass, Fail, Unknown or Waived; a site is Pass, Fail, Unknown or Warn.
const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Unknown Status = "unknown"
	Waived  Status = "waived"
	Warn    Status = "warn"
)

// CandidateMark is how every format marks a site that is not the live one.
const CandidateMark = "candidate, not live"

// Site is the audit of one site.
type Site struct {
	Site      string        `json:"site"` // its origin, or the path of a file on its own
	Candidate string        `json:"candidate,omitempty"`
	Labels    config.Labels `json:"labels"`
	Status    Status        `json:"status"`
	Robots    Robots        `json:"robots"`
	Results   []*Result     `json:"results"`
	Resolved  []*Result     `json:"resolved,omitempty"` // since the last run
	Changes   []Change      `json:"changes"`            // since the last good fetch
	Access    []Access      `json:"access,omitempty"`

	Key string `json:"-"` // identifies it from run to run
	// Skipped is the checks whose silence does not mean that all is well.
	Skipped []string `json:"-"`
}

// Title is the site's name, marked if it is a candidate.
func (s *Site) Title() string {
	if s.Candidate != "" {
		return s.Site + " (" + s.Candidate + ")"
	}
	return s.Site
}

// Titles returns the sites' titles.
func Titles(sites []*Site) []string {
	titles := make([]string, len(sites))
	for i, site := range sites {
		titles[i] = site.Title()
	}
	return titles
}

// Robots is what fetching robots.txt gave.
type Robots struct {
	State      fetch.State `json:"state"`
	HTTPStatus int         `json:"http_status,omitempty"`
	URL        string      `json:"url,omitempty"`  // after redirects
	File       string      `json:"file,omitempty"` // the local file judged in its place
	Redirects  []fetch.Hop `json:"redirects,omitempty"`
	Source     *Source     `json:"-"` // nil unless the state is found
}

// Word says in plain words what the fetch gave.
func (r Robots) Word() string {
	if r.File != "" {
		return "Local file"
	}
	return words.Capital(strings.ReplaceAll(string(r.State), "-", " "))
}
