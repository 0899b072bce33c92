package config

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
)

// Site is one site to audit, or a robots.txt on its own.
type Site struct {
	fetch.Target
	Labels Labels
	Expect []*Expectation
	// PolicyID is the same for sites that share one list of expectations.
	PolicyID int

	RobotsFile string   // as written; judged in place of the live file
	RobotsPath string   // where that is, from the working directory
	RobotsText string   // its content
	Misplaced  string   // the path of a robots.txt that the entry names and no crawler reads
	Secrets    []string // texts that must not appear in any result

	policies []string
	own      []*Expectation
}

// IsCandidate reports whether something other than the live site is judged.
func (s *Site) IsCandidate() bool { return s.RobotsFile != "" || s.ConnectTo != "" }

// Name is the site's origin, or the path of a file on its own.
func (s *Site) Name() string {
	if s.Origin.IsZero() {
		return s.RobotsFile
	}
	return s.Origin.String()
}

// Key identifies the site from run to run. A candidate has its own.
func (s *Site) Key() string {
	if !s.IsCandidate() {
		return s.Name()
	}
	return s.Name() + " (candidate: " + strings.TrimSpace(s.RobotsFile+" "+s.ConnectTo) + ")"
}
