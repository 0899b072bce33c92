package audit

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
	"github.com/robotsaudit/robotsaudit/robots/words"
)

// waive applies the config's waivers to the site's results.
func (v *visit) waive() {
	for _, w := range v.Waivers {
		if !w.AppliesTo(v.site) {
			continue
		}
		for _, r := range v.out.Results {
			if r.Status == Pass || !covers(w, r) {
				continue
			}
			v.used.Store(w, true)
			v.apply(w, r)
			for _, dependant := range v.out.Results {
				if dependant.Cause == r.Check {
					v.apply(w, dependant)
				}
			}
		}
		if v.own.file == nil {
			v.used.Store(w, true) // an outage hides what it is for
		}
	}
}

func (a *auditor) apply(w *config.Waiver, r *Result) {
	if r.Status == Waived {
		return
	}
	r.Waiver = &Waiver{Reason: words.Visible(w.Reason), Until: w.Until, Expired: w.Expired(a.now), Hides: r.Status}
	if !r.Waiver.Expired {
		r.Status = Waived
	}
}

// covers reports whether the waiver accepts all of the result. One for some
// agents does not cover a result that fails for others too.
func covers(w *config.Waiver, r *Result) bool {
	isTarget := func(target string) bool {
		return strings.EqualFold(target, r.Target) && !strings.Contains(target, "/") || robots.Escape(target) == robots.Escape(r.Target) ||
			strings.Contains(target+r.Target, "://") && robots.Path(target) == robots.Path(r.Target) ||
			r.Target == "" && target == r.Example().URL
	}
	if !slices.Contains(w.Checks, r.Check) || w.Targets != nil && !slices.ContainsFunc(w.Targets, isTarget) {
		return false
	}
	var agents []string
	for _, evidence := range r.Evidence {
		agents = append(agents, evidence.Agents...)
	}
	return w.Agents == nil || agents != nil && !slices.ContainsFunc(agents, func(agent string) bool { return !crawlers.Contains(w.Agents, agent) })
}
