// Package check has every check and expectation, as values in one table, and runs them.
//
// A check looks at one site through a [Pass] and returns at most one [Finding]. It never
// sees another check's result, so their order changes only the order of the output.
// Checks are added in this package only. docs/architecture.md says how.
package check

import (
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Check is a check or a kind of expectation. It has one of Run, RunLine and RunPortfolio.
type Check struct {
	// ID names it in configs and reports. Finding IDs are made from it, so it never changes.
	ID       string
	Severity result.Severity // by default
	Title    string          // the problem, in a few plain words, without a full stop
	Effect   string          // what that costs, in one short sentence for someone who has never seen a robots.txt
	Expected string          // what a healthy site has instead, without a full stop
	Why      string          // whole sentences
	Fix      string          // whole sentences
	// WhenResolved is what to say of its end, if its last message would mislead. It is optional.
	WhenResolved string

	// Needs is what Run or RunLine looks at.
	Needs Needs

	// Run judges a site. A check returns nil if all is well. An expectation always returns a finding.
	Run func(*Pass) *Finding
	// RunLine judges one line that is not blank. The findings of all lines are merged into one,
	// with the lines as its evidence. It is not called for a web page or a UTF-16 file.
	RunLine func(*Pass, robots.Line) *Finding
	// WithoutHome takes the place of Run for a site that has no home page for checks. It is optional.
	WithoutHome func(*Pass) *Finding
	// RunPortfolio judges the run as a whole.
	RunPortfolio func(*Portfolio) []Notice

	// Expectation is set if this runs only where a policy asks for it.
	Expectation *Expectation

	// OnlyFor, if set, limits a check to some sites. It costs the others no request.
	OnlyFor func(*policy.Site) bool
	// FixFor, if set, gives Fix with the site's name in it. Results can still be shared by file.
	FixFor func(*policy.Site) string

	// YieldsTo lists the IDs that supersede this check. A line check yields the lines
	// that those checks report. Any other check yields the sites that have those expectations.
	YieldsTo []string
	// Outage is the state of robots.txt that this check reports. Results that are unknown
	// because of that state get this check as their cause, and are not findings themselves.
	Outage result.FetchState
	// OnlyAsCause drops the finding unless it is the cause of another result.
	OnlyAsCause bool
	// CauseOf is the ID of a check whose results get this one as their cause, when this one has a finding.
	CauseOf string
	// Incomplete reports that Run leaves out part of its question on this site.
	// If it then finds nothing, that does not resolve an earlier finding.
	Incomplete func(*Pass) bool
}

// Needs says what a check looks at. It alone decides what the [Pass] holds, whether results
// are cached, whether the connection is kept alive, and what happens without a server.
type Needs uint8

const (
	// NeedsFile is the content of robots.txt. If that is unknown, a check is not run and an
	// expectation is unknown. If nothing else is needed, sites with one file share the result.
	NeedsFile Needs = 1 << iota
	// NeedsSite is the site's name and entry, and how its robots.txt was served.
	NeedsSite
	// NeedsServer is further requests to the site, and includes NeedsSite. Without a
	// server that answers, a check is not run and an expectation is unknown.
	NeedsServer
	// NeedsHome is the home page, however its request ended, and includes NeedsSite. A site
	// has none for checks if it is a local file, an alias, meant to be closed, or has an outage.
	NeedsHome
	// NeedsPast is the site's earlier runs and its baseline. Without a history, a check is not run.
	NeedsPast
	// NeedsLogs is what the site's access logs show, and includes NeedsSite apart from how robots.txt was served.
	// It cannot be combined with other needs. Without logs, a check is not run.
	NeedsLogs
)

// Has reports whether any of the given needs is among these.
func (n Needs) Has(needs Needs) bool { return n&needs != 0 }

// FileOnly reports whether the content of robots.txt is all that is needed.
func (n Needs) FileOnly() bool { return n&^NeedsFile == 0 }

// Expectation is the part of a [Check] that only a kind of expectation has.
// Syntax and Describe are required.
type Expectation struct {
	Syntax policy.Syntax
	// Describe says what must hold, in a few words.
	Describe func(*policy.Expectation) string
	// Fault is the title of a failure that has none of its own. By default that is the check's Title.
	Fault func(*policy.Expectation) string
	// AlsoNeeds adds to the check's Needs, where they depend on the target.
	AlsoNeeds func(*policy.Expectation) Needs
	// NeedsSiteFor reports that this file's result depends on the site, although most files' results do not.
	NeedsSiteFor func(*policy.Expectation, *robots.File) bool
	// WithoutServer takes the place of Run when there is no server to ask. It
	// returns a failure that the file alone proves, or nil for unknown.
	WithoutServer func(*Pass) *Finding
	// Closes reports that the site is meant to be closed to a search engine. It is asked only of the target "/".
	Closes func(e *policy.Expectation, engine robots.Agent) bool
	// Exempts gives a further reason why the checks need not keep the site open for a search
	// engine, such as that this expectation reports it. It too is asked only of the target "/".
	Exempts func(p *Pass, engine robots.Agent) bool

	// Goal is what the expectation asks of the rules, for a repair.
	Goal func(*policy.Expectation) repair.Goal
	// OfList takes this value's place for an expectation on a whole file of URLs. Its Syntax is not used.
	OfList *Expectation
	// RunsLast puts its requests after all others to the site.
	RunsLast bool
	// Edits returns the changes to the file that meet the expectation, where no Goal can. There may be none.
	Edits func(e *policy.Expectation, site *policy.Site, file *robots.File) []repair.Edit
	// BeyondRobots is set if no robots.txt can help to meet it.
	BeyondRobots bool
}
