package check

import (
	"time"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Pass is what one check is given about one site. Each check gets its own, and must not
// change what it points to. A field that comes with a need is zero unless the check's [Needs] include that.
type Pass struct {
	// Expectation is the one to judge. It is nil for a check.
	Expectation *policy.Expectation
	// File is the robots.txt. It is empty if the site has none, and nil if its rules
	// are unknown. With NeedsFile it is never nil.
	File *robots.File
	// FileIsMissing is set if the site has no robots.txt.
	FileIsMissing bool
	// Prover answers questions about all URLs. If it runs out of work, a Run that finds nothing is unknown.
	Prover *robots.Prover

	// Site is the site's entry in the policy. It comes with NeedsSite.
	Site *policy.Site
	// Robots is how robots.txt was served. It comes with NeedsSite.
	Robots *web.RobotsTxt
	// Now is the time of the run. It comes with NeedsSite.
	Now time.Time

	// Server fetches pages and other files, each at most once. It comes with NeedsServer and NeedsHome.
	Server *web.Server

	// Home is the home page. It comes with NeedsHome.
	Home *web.Page

	// History comes with NeedsPast.
	History *SiteHistory

	// Logs come with NeedsLogs.
	Logs Logs

	agents    *agentLists
	intent    *intent
	portfolio PublicSites
	// signalFindings are worked out for the whole file, because its signals must agree.
	signalFindings map[int]*Finding
	// waivedPaths are the URLs that the site's waivers name, for an expectation on a sample.
	waivedPaths map[string]bool
}

// Everyone returns an agent for each way in which the file can be read: "*", and each crawler that it names.
func (p *Pass) Everyone() []robots.Agent { return p.agents.everyone() }

// SearchEngines returns the policy's search engines.
func (p *Pass) SearchEngines() []robots.Agent { return p.agents.engines }

// IntendedEngines returns the search engines that this site is meant to be open to.
func (p *Pass) IntendedEngines() []robots.Agent { return p.agents.intended }

// isPublic reports whether the site is meant to be open to any search engine.
func (p *Pass) isPublic() bool { return len(p.IntendedEngines()) > 0 }

// WatchedEngines returns the intended engines, apart from those for which an expectation reports that it is not.
func (p *Pass) WatchedEngines() []robots.Agent { return p.agents.watched() }

// agentLists are worked out once for a site. The costly ones wait until a check asks for them.
type agentLists struct {
	engines  []robots.Agent
	intended []robots.Agent
	everyone func() []robots.Agent
	watched  func() []robots.Agent
}

// Portfolio is what a check on the whole run is given.
type Portfolio struct {
	Policy *policy.Policy
	Past   Past
	// UnusedWaivers are those that matched no result.
	UnusedWaivers []*policy.Waiver
	// Unreachable says, for each site that could not be reached, how the fetch ended.
	Unreachable []string
}

// Notice is a finding about the run as a whole.
type Notice struct {
	*Finding
	// Identity tells it apart from the check's other notices. Its ID is made from it, so it never changes.
	Identity string
	Labels   result.Labels // of the list row that it is about
}
