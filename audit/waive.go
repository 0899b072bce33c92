package audit

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// waive applies the config's waivers to the site's results.
func (v *visit) waive() {
	waivers := slices.DeleteFunc(slices.Clone(v.Waivers), func(w *config.Waiver) bool { return !w.AppliesTo(v.site) })
	for _, r := range v.out.Results {
		var excused []robots.Agent // several waivers may share out a result's agents
		for _, w := range waivers {
			if v.own.file == nil {
				v.used.Store(w, true) // an outage hides what it is for
			}
			if r.Status == Pass || !isAbout(w, r) {
				continue
			}
			v.used.Store(w, true)
			agents := crawlers.Union(slices.Clone(excused), w.Agents)
			if !w.Expired(v.now) {
				excused = agents
			}
			if w.Agents == nil || v.holdsWithout(r, agents) {
				v.waiveWithDependants(w, r)
			}
		}
	}
}

func (v *visit) waiveWithDependants(w *config.Waiver, r *Result) {
	if v.apply(w, r); IsOutage(r.Check) {
		for _, dependant := range v.out.Results {
			if dependant.Cause == r.Check {
				v.apply(w, dependant)
			}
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

// isAbout reports whether the waiver names the result's check and target, and
// one of its agents.
func isAbout(w *config.Waiver, r *Result) bool {
	isTarget := func(target string) bool {
		if r.of == nil {
			return target == r.Example().URL
		}
		return strings.EqualFold(target, r.Target) && r.of.Path == "" || robots.Escape(target) == robots.Escape(r.Target) || r.of.Path != "" && strings.Contains(target+r.Target, "://") && robots.Path(target) == r.of.Path
	}
	return slices.Contains(w.Checks, r.Check) && (w.Targets == nil || slices.ContainsFunc(w.Targets, isTarget)) &&
		(w.Agents == nil || slices.ContainsFunc(r.agents(), func(agent string) bool { return crawlers.Contains(w.Agents, agent) }))
}

// holdsWithout reports whether nothing is wrong but for these agents. A failed
// expectation is judged again, as its evidence may stop at the first fault.
func (v *visit) holdsWithout(r *Result, agents []robots.Agent) bool {
	if r.of == nil {
		return !slices.ContainsFunc(r.agents(), func(agent string) bool { return !crawlers.Contains(agents, agent) })
	}
	others := *r.of
	others.Agents.Except = slices.Concat(others.Agents.Except, agents)
	return others.Syntax.Agents != "" && (len(others.Agents.Among(v.everyone())) == 0 || kindOf(r.of).judge(v, &others).Status == Pass)
}

func (r *Result) agents() (all []string) {
	for _, evidence := range r.Evidence {
		all = append(all, evidence.Agents...)
	}
	return all
}
