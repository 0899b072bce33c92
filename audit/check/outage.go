package check

import (
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// OutageCheck returns the one check that reports why a site's robots.txt could not be read.
// It returns nil if the file was read, or if that check is turned off.
func OutageCheck(p *policy.Policy, site *policy.Site, robotsTxt *web.RobotsTxt) *Check {
	if certificateFault(site, robotsTxt) != "" && p.Enabled(Certificate.ID) {
		return Certificate
	}
	for _, check := range table {
		if check.Outage == robotsTxt.State && p.Enabled(check.ID) {
			return check
		}
	}
	return nil
}

func (c *Checker) outageCheck() *Check { return OutageCheck(c.in.Policy, c.in.Site, c.in.Robots) }
