package check

import (
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// OutageCheck returns the one check that reports why a site's rules are unknown.
// It returns nil if they are known, or if that check is turned off.
func OutageCheck(p *policy.Policy, site *policy.Site, robotsTxt *web.RobotsTxt) *Check {
	if robotsTxt.File != nil {
		return nil
	}
	// These know more than the state of the fetch says.
	switch {
	case certificateFault(site, robotsTxt) != "" && p.Enabled(Certificate.ID):
		return Certificate
	case robotsTxt.Parking != "" && p.Enabled(HomeError.ID):
		return HomeError
	case robotsTxt.SourceLine != nil:
		return NotRobots
	}
	for _, check := range table {
		if check.Outage == robotsTxt.State && p.Enabled(check.ID) {
			return check
		}
	}
	return nil
}
