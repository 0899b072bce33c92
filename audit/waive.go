package audit

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

func (a *auditor) waiversFor(site *policy.Site) []*policy.Waiver {
	var waivers []*policy.Waiver
	for _, waiver := range a.policy.Waivers {
		if waiver.AppliesTo(site) {
			waivers = append(waivers, waiver)
		}
	}
	return waivers
}

// applyWaivers waives the outcomes in place, and returns the waivers that matched one.
// The checker may be nil if no outcome is of an expectation.
func (a *auditor) applyWaivers(waivers []*policy.Waiver, outcomes []check.Outcome, c *check.Checker) []*policy.Waiver {
	var used []*policy.Waiver
	for i := range outcomes {
		for _, waiver := range a.waiveOutcome(waivers, &outcomes[i], outcomes, c) {
			if !slices.Contains(used, waiver) {
				used = append(used, waiver)
			}
		}
	}
	return used
}

// waiveOutcome returns the waivers that match the outcome. Each may cover only some of its agents or URLs.
func (a *auditor) waiveOutcome(
	waivers []*policy.Waiver, outcome *check.Outcome, all []check.Outcome, c *check.Checker,
) (matching []*policy.Waiver) {
	var waivedAgents []robots.Agent
	var waivedTargets []string
	for _, waiver := range waivers {
		if !matches(waiver, outcome) {
			continue
		}
		matching = append(matching, waiver)
		agents := crawlers.Union(waivedAgents, waiver.Agents)
		targets := slices.Concat(waivedTargets, waiver.Targets)
		if !waiver.Expired(a.now) {
			waivedAgents = agents
			waivedTargets = targets
		}
		coversAgents := waiver.Agents == nil || passesWithout(agents, outcome, c)
		coversTargets := waiver.Targets == nil || len(without(outcome.Targets, targets)) == 0
		if coversAgents && coversTargets {
			a.waiveWithEffects(waiver, &outcome.Result, all)
		}
	}
	outcome.WaivedAgents = waivedAgents
	// The message may be about a URL that is waived, so it must say why the finding is open.
	open := without(outcome.Targets, waivedTargets)
	if outcome.Result.Status != result.Waived && waivedTargets != nil && len(open) > 0 {
		outcome.Result.Message += " No waiver covers " + words.List(open) + "."
	}
	return matching
}

// without returns the URLs that are not among the targets of waivers.
func without(urls, targets []string) []string {
	return slices.DeleteFunc(slices.Clone(urls), func(url string) bool {
		return slices.ContainsFunc(targets, func(target string) bool { return robots.Escape(target) == url })
	})
}

// waiveWithEffects waives a result, and all the results that it is the cause of.
func (a *auditor) waiveWithEffects(waiver *policy.Waiver, r *result.Result, all []check.Outcome) {
	grant := a.grants[waiver]
	r.Waive(grant, a.now)
	if !r.Outage {
		return
	}
	for i := range all {
		if effect := &all[i].Result; effect.IsEffectOf(r) {
			effect.Waive(grant, a.now)
		}
	}
}

// matches reports whether the waiver names the outcome's check, its target, and one of its agents.
func matches(waiver *policy.Waiver, outcome *check.Outcome) bool {
	r := &outcome.Result
	if r.Status == result.Pass || !slices.Contains(waiver.Checks, r.Check) {
		return false
	}
	isTarget := func(target string) bool { return hasTarget(outcome, target) }
	if waiver.Targets != nil && !slices.ContainsFunc(waiver.Targets, isTarget) {
		return false
	}
	isWaived := func(agent string) bool { return crawlers.Contains(waiver.Agents, agent) }
	return waiver.Agents == nil || slices.ContainsFunc(agentsInEvidence(r), isWaived)
}

func hasTarget(outcome *check.Outcome, target string) bool {
	e, own := outcome.Expectation, outcome.Result.Target
	switch {
	case e == nil:
		return slices.Contains(outcome.Targets, robots.Escape(target))
	case outcome.Path != "": // one URL of a list, which a waiver for the whole list covers too
		return origin.CheckURL(target) == nil && robots.Path(target) == outcome.Path ||
			strings.EqualFold(target, e.Target)
	case e.Listed.In != nil && strings.EqualFold(target, e.Listed.In.Target):
		return true
	case robots.Escape(target) == robots.Escape(own):
		return true
	case e.Path == "": // a keyword
		return strings.EqualFold(target, own)
	}
	// One of the two may be a full URL, and the other its path.
	hasFullURL := strings.Contains(target, "://") || strings.Contains(own, "://")
	return hasFullURL && robots.Path(target) == e.Path
}

// passesWithout reports whether nothing is wrong for any other agent. An
// expectation is judged again, because its evidence may stop at the first fault.
func passesWithout(agents []robots.Agent, outcome *check.Outcome, c *check.Checker) bool {
	if outcome.Path != "" {
		return c.URLHoldsExceptFor(outcome.Expectation, outcome.Path, agents)
	}
	if outcome.Expectation != nil {
		return c.HoldsExceptFor(outcome.Expectation, agents)
	}
	for _, agent := range agentsInEvidence(&outcome.Result) {
		if !crawlers.Contains(agents, agent) {
			return false
		}
	}
	return true
}

func agentsInEvidence(r *result.Result) []string {
	var agents []string
	for _, evidence := range r.Evidence {
		agents = append(agents, evidence.Agents...)
	}
	return agents
}
