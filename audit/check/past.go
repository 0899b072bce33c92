package check

import (
	"math/bits"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/traffic"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Past is what the checks know of earlier runs. The zero value means that there is no history.
type Past struct {
	// Sites has each site of the policy, by its [policy.Site.Key].
	Sites map[string]*SitePast
	// OpenIDs has the IDs of the open findings. A key URL that passes has a result of its own only if it is among them.
	OpenIDs map[string]bool
	// Files has the approved files.
	Files result.Files
	// Listed is the number of sites in the last run without a filter. Dropped names those that have left since.
	Listed  int
	Dropped []string
}

// SitePast is what the checks know of one site's earlier runs.
type SitePast struct {
	// Key is the history's name for the site. It stays the same when the site moves to https or to another server.
	Key        string
	Outages    Outages
	IsFlapping bool
	Baseline   Baseline
	// Versions are there only if the site has access logs.
	Versions traffic.Versions
}

// Baseline is the version of a site's robots.txt that someone has approved.
type Baseline struct {
	At     time.Time // zero if there is none
	Digest string    // empty if the site had no file
}

// Outages says in which of its recent runs a site was down. The lowest bit is the latest run.
type Outages uint16

// recentRuns is how many runs count for flapping.
const recentRuns = 10

// Add returns the outages after one more run.
func (o Outages) Add(isDown bool) Outages {
	// One run more is kept, to tell whether the oldest outage began in a run that counts.
	o = o << 1 & (1<<(recentRuns+1) - 1)
	if isDown {
		o |= 1
	}
	return o
}

// Count returns how many times the site has gone down in its recent runs.
func (o Outages) Count() int {
	starts := o &^ (o >> 1)
	return bits.OnesCount16(uint16(starts & (1<<recentRuns - 1)))
}

// Length returns how many runs the present outage has lasted.
func (o Outages) Length() int { return bits.TrailingZeros16(uint16(^o)) }

// IsDown reports whether the site fails to answer in this run. home is nil if it was not requested.
func IsDown(p *policy.Policy, site *policy.Site, robotsTxt *web.RobotsTxt, home *web.Page) bool {
	switch robotsTxt.State {
	case result.Unreachable, result.ServerError:
		return true
	case result.Refused: // a site that is meant to be closed refuses on purpose
		return len(enginesNotClosedOut(site, p.Engines())) > 0
	}
	return home != nil && (home.Failure != nil || home.IsServerError())
}

// SiteHistory is a site's past, up to and including this run.
type SiteHistory struct {
	SitePast
	// Approved is the baseline's file, and Present is today's in the same form, with its secrets hidden.
	// Both are nil if there is no baseline, if the file is unchanged, or if it was not seen.
	Approved, Present *robots.File
}
