package policy

import (
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Waiver accepts a finding for a stated reason.
type Waiver struct {
	Sites   []SitePattern // nil for any
	Labels  result.Labels // nil for any
	Checks  []string
	Targets []string       // nil for any
	Agents  []robots.Agent // nil for any
	Reason  string
	Until   time.Time // the last day on which it holds; zero for no end
	Line    int       // in the config
}

// AppliesTo reports whether the waiver is about the site.
func (w *Waiver) AppliesTo(site *Site) bool {
	if !site.Labels.Match(w.Labels) {
		return false
	}
	return w.Sites == nil || slices.ContainsFunc(w.Sites, func(p SitePattern) bool { return p.Match(site.Origin) })
}

// Expired reports whether the waiver's last day has ended.
func (w *Waiver) Expired(now time.Time) bool {
	return !w.Until.IsZero() && !now.Before(w.Until.AddDate(0, 0, 1))
}
