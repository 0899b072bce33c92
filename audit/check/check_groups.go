package check

import (
	"regexp"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// These checks look at how groups and rules affect each other.
var groupChecks = []*Check{fusedGroups, groupOverridesWildcard, deadRule, orderDependent}

var fusedGroups = &Check{
	ID:       "fused-groups",
	Severity: result.Warning,
	Title:    "A crawler also gets the rules meant for another",
	Effect:   "The crawler may lose pages that were meant to be open, or read ones that were meant to be closed.",
	Expected: "An Allow or Disallow line in every group",
	Why: "For Google and the standard, only an Allow or Disallow line ends a run of User-agent lines. " +
		"A group with just a Crawl-delay takes on the rules of the next. " +
		"Bing and Yandex were seen to keep them apart. " +
		"It is only info if no search engine or other source of visitors is affected.",
	Fix:   `End the first group with Disallow rules of its own, or with an empty "Disallow:" line.`,
	Needs: NeedsFile,
	Run:   findFusedGroups,
}

var groupOverridesWildcard = &Check{
	ID:       "group-overrides-wildcard",
	Severity: result.Warning,
	Title:    "A search engine can read pages that are closed to other crawlers",
	Effect:   "Those pages can appear in search results.",
	Expected: "Paths closed to all crawlers stay closed to search engines",
	Why: "A crawler that has a group of its own ignores the * group completely. " +
		"Paths that are closed only there are open to it. It is only info if that looks deliberate, " +
		"because the group allows everything or repeats most of the rules, and no path looks private.",
	Fix:   "Copy the Disallow rules of the * group into that crawler's group, or remove its group.",
	Needs: NeedsFile,
	Run:   findDroppedRules,
}

func findDroppedRules(p *Pass) *Finding {
	general := p.File.Rules(robots.NewAgent())
	if !general.Verdict("/").Allowed {
		return nil // a site that is closed to all but a few crawlers is so on purpose
	}
	var dropped cases
	var rules []string
	for _, audience := range p.File.Audiences(p.WatchedEngines()) {
		if audience.Rules == general {
			continue
		}
		isDeliberate := differsOnPurpose(p.File, audience.Rules, general)
		for _, rule := range privateFirst(general) {
			severity := result.Warning
			if isDeliberate && !privatePath.MatchString(rule.Pattern) {
				severity = result.Info
			}
			if f := findDroppedRule(p.Prover, general, rule, audience); f != nil {
				dropped.add(f.withSeverity(severity))
				rules = append(rules, involvedRule(*rule))
			}
		}
	}
	f := dropped.merged()
	if f != nil {
		f.Involves = rules // the evidence points only to the group
	}
	return f
}

// privatePath matches paths that hardly anyone opens to a search engine on purpose.
var privatePath = regexp.MustCompile(
	`(?i)admin|login|account|checkout|\bcart\b|basket|private|secret|\bintern(al)?\b|` +
		`staff|preview|draft|staging|backup|\btmp\b|\btypo3\b|\bsso\b`,
)

// privateFirst returns the Disallow rules, starting with those for private paths.
func privateFirst(rules *robots.Ruleset) []*robots.Rule {
	var private, others []*robots.Rule
	for rule := range rules.All() {
		switch {
		case rule.Allow:
		case privatePath.MatchString(rule.Pattern):
			private = append(private, rule)
		default:
			others = append(others, rule)
		}
	}
	return append(private, others...)
}

// differsOnPurpose reports whether a crawler's own rules show that their author knew that they replace
// the general ones: they repeat at least half of them, or they say to allow everything and
// close only what is closed to all.
func differsOnPurpose(file *robots.File, own, general *robots.Ruleset) bool {
	closesMore := false
	closed := map[string]bool{}
	for rule := range own.All() {
		if !rule.Allow {
			closed[rule.Pattern] = true
			closesMore = closesMore || general.Verdict(rule.Pattern).Allowed
		}
	}
	repeated, total := 0, 0
	for rule := range general.All() {
		if rule.Allow {
			continue
		}
		total++
		if closed[rule.Pattern] {
			repeated++
		}
	}
	return repeated*2 >= total || !closesMore && saysToAllowAll(file, own)
}

// saysToAllowAll reports whether the rules have "Allow: /" or an empty rule.
func saysToAllowAll(file *robots.File, rules *robots.Ruleset) bool {
	for line := range file.Lines() {
		isEmpty := line.Kind == robots.Disallow && line.Value == ""
		allowsAll := line.Kind == robots.Allow && coversEverything(&robots.Rule{Pattern: line.Value})
		if (isEmpty || allowsAll) && slices.ContainsFunc(rules.Groups(), hasLine(line.Number)) {
			return true
		}
	}
	return false
}

// findDroppedRule reports a Disallow of the * group that the audience's own group has nothing in place of.
func findDroppedRule(prover *robots.Prover, general *robots.Ruleset, rule *robots.Rule, own robots.Audience) *Finding {
	example, decides := prover.Decides(general, rule, robots.Region{})
	if !decides {
		return nil
	}
	verdict := own.Rules.Verdict(example.URL)
	// An Allow that names a path opens it on purpose. "Allow: /" does not.
	namesPath := verdict.Rule != nil && !coversEverything(verdict.Rule)
	if !verdict.Allowed || namesPath {
		return nil
	}
	groupLine := lineNaming(verdict.Group, own.Agents[0])
	url := foundBy(example.URL, rule)
	return failed("%s can fetch %s: %s own group (line %d) replaces the * group, and with it %s.",
		words.Agents(own.Agents), url, words.Plural(len(own.Agents), "its", "their"), groupLine, Cite(rule)).
		withFacts(own.Agents).
		withDetails(example.URL, rule).
		withTitle(words.Agents(own.Agents) + " can read pages that are closed to other crawlers").
		withEvidence(url.atLine(own.Agents, groupLine))
}

var deadRule = &Check{
	ID:       "dead-rule",
	Severity: result.Warning,
	Title:    "A rule in robots.txt has no effect",
	Effect:   "Another rule always wins, so the pages are not treated as was meant.",
	Expected: "Rules that do what they say",
	Why: "The longest matching rule wins, and Allow wins a tie. " +
		"This rule loses to an opposite one on every URL it matches. An overruled Allow is only info.",
	Fix:   "Remove whichever of the two rules is not meant.",
	Needs: NeedsFile,
	Run:   findDeadRules,
}

func findDeadRules(p *Pass) *Finding {
	var dead cases
	injected := findInjection(p.File)
	for _, audience := range p.File.Audiences(p.Everyone()) {
		strongestAllow, strongestDisallow := strongestRules(audience.Rules)
		for rule := range audience.Rules.All() {
			strongestOpposite := strongestAllow
			if rule.Allow {
				strongestOpposite = strongestDisallow
			}
			// This test is far cheaper than the proof, and rules out most rules.
			if rule.Implied || !strongestOpposite.Outranks(rule) {
				continue
			}
			if f := findDeadRule(p.Prover, audience, rule, injected); f != nil {
				dead.add(f)
			}
		}
	}
	return dead.merged()
}

func strongestRules(rules *robots.Ruleset) (allow, disallow *robots.Rule) {
	for rule := range rules.All() {
		switch {
		case rule.Allow && rule.Outranks(allow):
			allow = rule
		case !rule.Allow && rule.Outranks(disallow):
			disallow = rule
		}
	}
	return allow, disallow
}

// findDeadRule reports a rule that loses to one opposite rule on every URL that it matches.
func findDeadRule(prover *robots.Prover, audience robots.Audience, rule *robots.Rule, injected injection) *Finding {
	if !rule.CanMatch() {
		return nil // invalid-path reports it
	}
	_, wins := prover.Decides(audience.Rules, rule, robots.Region{})
	if wins || prover.Err() != nil {
		return nil
	}
	url, found := prover.Sample(robots.Region{Match: []string{rule.Pattern}})
	if !found {
		return nil
	}
	winner := audience.Rules.Verdict(url).Rule
	if winner.Allows() == rule.Allow || !rule.Within(winner.Pattern) {
		return nil
	}
	if winner.Allow && injected.has(int(winner.Line)) && crawlers.Contains(audience.Agents, robots.Wildcard) {
		return nil // cdn-managed reports it
	}
	severity := result.Warning
	if rule.Allow {
		severity = result.Info
	}
	return failed("%s never takes effect: %s always wins, on %s for example.", Cite(rule), Cite(winner), url).
		withFacts(rule, winner, winner.Implied, url).
		withSeverity(severity).
		withEvidence(foundBy(url, rule, winner).atLine(audience.Agents, int(rule.Line)))
}

var orderDependent = &Check{
	ID:       "order-dependent",
	Severity: result.Info,
	Title:    "Simpler crawlers would read the rules differently",
	Effect:   "A few older crawlers may treat some pages differently from Google and Bing.",
	Expected: "Specific rules above general ones",
	Why: "Google and Bing obey the longest matching rule. " +
		"Some older crawlers and libraries obey the first, and here the two disagree.",
	Fix:   "Move the longer rule above the shorter one. That changes nothing for Google or Bing.",
	Needs: NeedsFile,
	Run: func(p *Pass) *Finding {
		// Only the crawlers that the file does not name may be of the older kind.
		unnamed := robots.NewAgent()
		d, found := p.Prover.OrderMatters(p.File.Rules(unnamed))
		if !found {
			return nil
		}
		return failed("On %s, %s wins, but a crawler that stops at the first match obeys %s.",
			foundIn(d), Cite(d.Verdict.Rule), Cite(d.Before.Rule)).
			withFacts(d.URL, d.Verdict.Rule, d.Verdict.Rule.Implied, d.Before.Rule).
			withEvidence(foundIn(d).evidence([]robots.Agent{unnamed}, d.Verdict))
	},
}
