package check

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// findFusedGroups reports the worst difference between Google's way of grouping lines and Bing's.
func findFusedGroups(p *Pass) *Finding {
	split := p.File.SplitReading()
	if split == p.File {
		return nil
	}
	var harmless *Finding
	for _, change := range p.Prover.Diff(split, p.File, p.Everyone(), robots.Unlimited) {
		if change.Verdict.Rule == nil || change.Verdict.Group.FusedAt == 0 {
			continue
		}
		fusion := fusion{Change: change, file: p.File, split: split}
		if f := fusion.harm(p.WatchedEngines()); f != nil {
			return f
		}
		if harmless == nil {
			harmless = fusion.sharedRule(change.Agents).withSeverity(result.Info)
		}
	}
	if p.Prover.Err() != nil {
		return nil // the harm may be in what was not compared
	}
	return harmless
}

// fusion is a rule that some crawlers get only because their group is read as part of the next.
type fusion struct {
	robots.Change
	file, split *robots.File
}

// harm returns a finding if the site loses or exposes something.
func (f fusion) harm(engines []robots.Agent) *Finding {
	if f.Verdict.Allowed {
		matters := func(a robots.Agent) bool { return bringsVisitors(a) || isKnownCrawler(a.String()) }
		return f.sharedRule(f.agentsWhere(matters))
	}
	// A crawler that gets the rules for everyone loses nothing, but one that keeps the groups apart misses them.
	if !f.split.Rules(robots.NewAgent()).Verdict(f.URL).Allowed && !coversEverything(f.Verdict.Rule) {
		missesRule := func(a robots.Agent) bool { return splitsRuns(a) && crawlers.Contains(engines, a.String()) }
		missing := f.agentsWhere(missesRule)
		if len(missing) == 0 {
			return nil
		}
		return f.finding(missing, "may fetch "+foundIn(f.Difference).String()+" despite "+Cite(f.Verdict.Rule)).
			withFacts("misses", f.URL)
	}
	// Other crawlers may keep the groups apart, so that risk counts only where the whole site is at stake.
	losers := f.agentsWhere(func(a robots.Agent) bool { return readsAsGoogle(a) || f.URL == "/" && bringsVisitors(a) })
	return f.sharedRule(losers)
}

// readsAsGoogle reports whether the agent stands for one of Google's crawlers, as "*" does too.
func readsAsGoogle(agent robots.Agent) bool {
	return agent.String() == robots.Wildcard || crawlers.Of(agent).Operator == "Google"
}

func (f fusion) agentsWhere(test func(robots.Agent) bool) []robots.Agent {
	return slices.DeleteFunc(slices.Clone(f.Agents), func(agent robots.Agent) bool { return !test(agent) })
}

// sharedRule says that the agents get another's rule. It returns nil if there are none.
func (f fusion) sharedRule(agents []robots.Agent) *Finding {
	if len(agents) == 0 {
		return nil
	}
	verb := "may also get "
	if readsAsGoogle(agents[0]) {
		verb = "will also get "
	}
	owner := "another crawler"
	for _, group := range f.split.Groups() {
		if group.Line() < int(f.Verdict.Rule.Line) && group.Names[0].Whole != "" {
			owner = group.Names[0].Whole
		}
	}
	if owner == robots.Wildcard {
		owner = "the * group"
	}
	return f.finding(agents, verb+Cite(f.Verdict.Rule)+", which is meant for "+owner).withFacts(owner)
}

func (f fusion) finding(agents []robots.Agent, what string) *Finding {
	own := "their"
	if len(agents) == 1 && agents[0].String() != robots.Wildcard {
		own = "its"
	}
	rule := f.Verdict.Rule
	line := lineNaming(f.Verdict.Group, agents[0])
	finding := failed("%s %s: %s own group (line %d) has no Allow or Disallow line to end it.",
		f.subject(agents), what, own, line)
	return finding.withFacts(rule, rule.Implied, words.AgentNames(agents, f.file)).
		withFix(endGroupFix(f.file, agents[0])).
		withEvidence(foundIn(f.Difference).evidence(agents, f.Verdict)).
		atLine(line)
}

// subject does not name Bingbot among the crawlers of the * group, because it may keep that group apart.
func (f fusion) subject(agents []robots.Agent) string {
	if crawlers.Contains(agents, robots.Wildcard) && !f.file.Names("Googlebot") {
		return "Googlebot and other crawlers"
	}
	return words.AgentsAsSubject(agents, f.file)
}

// endGroupFix is the advice for a crawler whose group runs into the next.
func endGroupFix(file *robots.File, agent robots.Agent) string {
	for _, group := range file.SplitReading().Rules(agent).Groups() {
		if group.Closed {
			continue
		}
		if group.Names[0].Is(robots.Wildcard) {
			return fmt.Sprintf(`End the * group: add an empty "Disallow:" line after line %d.`, group.LastLine)
		}
		return fmt.Sprintf("End the group of %s: after line %d, add the Disallow rules that it should obey, "+
			`such as those of the * group, or an empty "Disallow:" line.`, agent, group.LastLine)
	}
	return "Give every group an Allow or Disallow line of its own, so that all crawlers read the file alike."
}
