package check

import (
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/robots"
)

func (c *Check) isFor(site *policy.Site) bool { return c.OnlyFor == nil || c.OnlyFor(site) }

// NeedsOn returns all that the expectations need to judge this file, which may be nil.
func NeedsOn(file *robots.File, expectations ...*policy.Expectation) Needs {
	needs := NeedsOf(expectations...)
	if file == nil {
		return needs
	}
	for _, e := range expectations {
		needsSite := KindOf(e).NeedsSiteFor
		if needsSite != nil && needsSite(e, file) {
			return needs | NeedsSite
		}
	}
	return needs
}

// NameSite puts the site's name into general advice. It is a step of its own,
// because other sites may share what CheckRules gave.
func (c *Checker) NameSite(outcomes []Outcome) {
	for i := range outcomes {
		r := &outcomes[i].Result
		if r.Fix == "" {
			continue
		}
		check := ByID(r.Check)
		if check.FixFor != nil && r.Fix == check.Fix {
			r.Fix = check.FixFor(c.in.Site)
		}
	}
}
