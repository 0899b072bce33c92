package lint

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var fusedGroups = &Check{
	Doc: Doc{
		ID: "fused-groups", Severity: Warning,
		Title:    "Two groups are read as one",
		Expected: "An Allow or Disallow line in every group",
		Why:      "For Google and the standard, only an Allow or Disallow line ends a run of User-agent lines. A group with just a Crawl-delay takes on the rules of the next. Bing and Yandex were seen to keep them apart.",
		Fix:      "Add an empty \"Disallow:\" line to the first group.",
	},
	file: func(p *pass) *Finding {
		split := p.File.SplitReading()
		if split == p.File {
			return nil
		}
		for _, change := range p.prover.Diff(split, p.File, p.Everyone, MaxEvidence) {
			if group := change.Verdict.Group; change.Verdict.Rule != nil && group.FusedAt > 0 {
				return &Finding{
					Message: fmt.Sprintf("Only line %d parts two groups, so Google reads them as one: %s also applies to %s, on %s for example.",
						group.FusedAt, Cite(change.Verdict.Rule), words.Agents(change.Agents, p.File), change.URL),
					Fix:      fmt.Sprintf("Add an empty \"Disallow:\" line after line %d.", group.FusedAt),
					Evidence: []Evidence{Witness(change.Agents, change.URL, change.Verdict), {Line: group.FusedAt}},
				}
			}
		}
		return nil
	},
}

var groupOverridesWildcard = &Check{
	Doc: Doc{
		ID: "group-overrides-wildcard", Severity: Warning,
		Title:    "A search engine's own group drops the general rules",
		Expected: "Paths closed to all crawlers stay closed to search engines",
		Why:      "A crawler that has a group of its own ignores the * group completely. Paths that are closed only there are open to it.",
		Fix:      "Copy the Disallow rules of the * group into that crawler's group, or remove its group.",
	},
	file: func(p *pass) *Finding {
		general := p.File.Rules(robots.NewAgent())
		if !general.Verdict("/").Allowed {
			return nil // a site closed to all but a few is so on purpose
		}
		var dropped folded
		for _, audience := range p.File.Audiences(p.Engines) {
			if audience.Rules == general {
				continue
			}
			for rule := range general.All() {
				if rule.Allow || dropped.count == MaxEvidence {
					continue
				}
				example, ok := p.prover.Decides(general, rule, robots.Region{})
				// An Allow that names a path opens it on purpose.
				if own := audience.Rules.Verdict(example.URL); ok && own.Allowed && (own.Rule == nil || strings.Trim(own.Rule.Pattern, "/*") == "") {
					own.Rule = nil
					evidence := Witness(audience.Agents, example.URL, own)
					dropped.add(&Finding{
						Message: fmt.Sprintf("%s can fetch %s: %s own group (line %d) replaces the * group, and with it %s.", words.Agents(audience.Agents),
							example.URL, words.Plural(len(audience.Agents), "its", "their"), evidence.Line, Cite(rule)),
						Evidence: []Evidence{evidence},
					})
				}
			}
		}
		return dropped.finding()
	},
}

var deadRule = &Check{
	Doc: Doc{
		ID: "dead-rule", Severity: Warning,
		Title:    "A rule never takes effect",
		Expected: "Rules that do what they say",
		Why:      "The longest matching rule wins, and Allow wins a tie. This rule loses to an opposite one on every URL it matches. An overruled Allow is only info.",
		Fix:      "Remove whichever of the two rules is not meant.",
	},
	file: func(p *pass) *Finding {
		var dead folded
		for _, audience := range p.File.Audiences(p.Everyone) {
			var strongestAllow, strongestDisallow *robots.Rule
			for rule := range audience.Rules.All() {
				if rule.Allow && rule.Outranks(strongestAllow) {
					strongestAllow = rule
				} else if !rule.Allow && rule.Outranks(strongestDisallow) {
					strongestDisallow = rule
				}
			}
			for rule := range audience.Rules.All() {
				if !rule.Implied && (rule.Allow && strongestDisallow.Outranks(rule) || !rule.Allow && strongestAllow.Outranks(rule)) {
					dead.add(p.overruled(audience, rule))
				}
			}
		}
		return dead.finding()
	},
}

// overruled returns a finding if the rule loses to an opposite one everywhere.
func (p *pass) overruled(audience robots.Audience, rule *robots.Rule) *Finding {
	if _, wins := p.prover.Decides(audience.Rules, rule, robots.Region{}); wins || p.prover.Err() != nil {
		return nil
	}
	url, usable := p.prover.Sample(robots.Region{Match: []string{rule.Pattern}})
	verdict := audience.Rules.Verdict(url)
	if !usable || verdict.Allowed == rule.Allow || !robots.Contains(verdict.Rule.Pattern, rule.Pattern) {
		return nil
	}
	finding := &Finding{
		Severity: Warning,
		Message:  fmt.Sprintf("%s never takes effect: %s always wins, on %s for example.", Cite(rule), Cite(verdict.Rule), url),
		Evidence: []Evidence{{Agents: crawlers.Names(audience.Agents), URL: url, Line: int(rule.Line)}},
	}
	if rule.Allow {
		finding.Severity = Info
	}
	return finding
}

var orderDependent = &Check{
	Doc: Doc{
		ID: "order-dependent", Severity: Info,
		Title:    "Simpler crawlers would read the rules differently",
		Expected: "Specific rules above general ones",
		Why:      "Google and Bing obey the longest matching rule. Some older crawlers and libraries obey the first, and here the two disagree.",
		Fix:      "Move the longer rule above the shorter one. That changes nothing for Google or Bing.",
	},
	file: func(p *pass) *Finding {
		// Only crawlers that the file does not single out are of unknown make.
		anyone := robots.NewAgent()
		d, found := p.prover.OrderMatters(p.File.Rules(anyone))
		if !found {
			return nil
		}
		return &Finding{
			Message:  fmt.Sprintf("On %s, %s wins, but a crawler that stops at the first match obeys %s.", d.URL, Cite(d.Verdict.Rule), Cite(d.Before.Rule)),
			Evidence: []Evidence{Witness([]robots.Agent{anyone}, d.URL, d.Verdict)},
		}
	},
}
