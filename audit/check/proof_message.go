package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// describeViolations words a failed proof. The message is about the first violation, and the evidence lists them all.
func (p *proof) describeViolations(violations []violation) *Finding {
	var agents []robots.Agent
	for _, v := range violations {
		agents = append(agents, v.Agents...)
	}

	var f *Finding
	if folder := p.ruleWithExtraSlash(violations); folder != nil {
		f = failed("The file blocks %[1]s/ (line %[2]d), but not %[1]s itself or longer names such as %[1]s.html. "+
			"Drop the slash from the rule%[3]s.",
			p.expectation.Target, folder.Line, words.OperatorHint("or add it to the expectation")).
			withFacts(extraSlash)
		f.extent = result.ExtentName
	} else {
		f = p.describeFirst(violations[0])
		addOtherAgents(f, agents[len(violations[0].Agents):])
		f.extent = p.extentOf(violations)
	}

	f.Title = p.title(agents, f.Facts[0])
	f.Found = words.Capital(words.Verdict(!p.wantAllowed)) + " for " + words.Agents(agents, p.file)
	if rule := violations[0].examples[0].Verdict.Rule; p.wantAllowed {
		f.reason = f.Found + " by " + Cite(rule)
	}
	for _, v := range violations {
		f.withEvidence(p.evidenceOf(v))
		f.Involves = append(f.Involves, v.alsoInvolves()...)
	}
	return f
}

// The first fact of a failed proof is one of these causes, or else the rule that blocks a URL.
const (
	noRule       = "no rule"
	noFile       = "no file"
	ownGroup     = "own group"
	openedByRule = "opened"
	extraSlash   = "extra slash"
)

var causeInTitle = map[string]string{
	noFile:       ", because the site has no robots.txt",
	ownGroup:     ", despite the rule for other crawlers",
	openedByRule: ", because of an Allow rule",
	extraSlash:   ", though the folder of that name is closed",
}

// withoutCause returns a title for a failure whose real cause turns out to be another.
func withoutCause(title string) string {
	for _, cause := range causeInTitle {
		title = strings.TrimSuffix(title, cause)
	}
	return title
}

// title names at most two of the agents, so that sites with the same mistake share it.
func (p *proof) title(agents []robots.Agent, cause string) string {
	const maxNamed = 2
	e := p.expectation
	var who string
	switch {
	case crawlers.Contains(agents, robots.Wildcard):
		who = "crawlers"
	case len(agents) <= maxNamed:
		who = words.Agents(agents)
	case e.Agents.All:
		who = "some crawlers"
	case len(agents) == len(p.agents):
		who = e.Who
	default:
		who = "some of " + e.Who
	}
	return subjectOf(e) + " is " + wrongState(p.wantAllowed) + " " + who + causeInTitle[cause]
}

func wrongState(wantAllowed bool) string {
	if wantAllowed {
		return "blocked for"
	}
	return "open to"
}

func (p *proof) evidenceOf(v violation) result.Evidence {
	return p.urlOf(v.examples[0]).evidence(v.Agents, v.examples[0].Verdict)
}

// alsoInvolves lists what is at fault but not in the violation's evidence.
func (v violation) alsoInvolves() []string {
	var involved []string
	if v.examples[0].Verdict.Rule == nil {
		for _, agent := range v.Agents {
			involved = append(involved, involvedLackOfRule(agent))
		}
	}
	for _, example := range v.examples[1:] {
		involved = append(involved, involvedRule(*example.Verdict.Rule))
	}
	return involved
}

// describeFirst says why the agents get their verdict on the violation's first URL.
func (p *proof) describeFirst(v violation) *Finding {
	url, verdict := p.urlOf(v.examples[0]), v.examples[0].Verdict
	who := words.AgentsAsSubject(v.Agents, p.file)
	canFetch := func(reason string, args ...any) *Finding {
		return failed("%s can fetch %s: %s.", who, url, fmt.Sprintf(reason, args...))
	}

	var f *Finding
	switch {
	case !verdict.Allowed:
		f = failed("%s cannot fetch %s: %s blocks it.", who, url, Cite(verdict.Rule)).withFacts(verdict.Rule)
	case verdict.Rule != nil && coversEverything(verdict.Rule):
		f = canFetch("%s opens it", Cite(verdict.Rule)).withFacts(p.lackOfRule(url.path)).withDetails(verdict.Rule)
	case verdict.Rule != nil:
		f = canFetch("%s opens it", Cite(verdict.Rule)).withFacts(openedByRule, verdict.Rule, verdict.Rule.Implied)
	case p.fileIsMissing || findInjection(p.file).isOnlyNotice():
		f = canFetch("the site has no robots.txt").withFacts(noFile)
	case verdict.Group == nil && v.Agents[0].IgnoresWildcard:
		f = canFetch("the * group does not bind it, and it has no group of its own").withFacts("ignores *")
	case verdict.Group == nil && crawlers.Contains(v.Agents, robots.Wildcard):
		f = canFetch("the file has no * group").withFacts(noRule).withDetails("no group")
	case verdict.Group == nil:
		f = canFetch("the file has no group for %s", words.Plural(len(v.Agents), "it", "them")).
			withFacts(noRule).
			withDetails("no group")
	case p.lackOfRule(url.path) == ownGroup:
		f = canFetch("%s own group (line %d) replaces the * group and has no rule for it",
			words.Plural(len(v.Agents), "its", "their"), p.evidenceOf(v).Line).withFacts(ownGroup)
	default:
		f = canFetch("no rule in the group at line %d covers it", p.evidenceOf(v).Line).withFacts(noRule)
	}
	return f.withDetails(words.AgentNames(v.Agents, p.file), url.path)
}

// lackOfRule returns the cause for agents whose group does not block the path.
func (p *proof) lackOfRule(path string) string {
	if p.file.Rules(robots.NewAgent()).Verdict(path).Allowed {
		return noRule
	}
	return ownGroup
}

func addOtherAgents(f *Finding, others []robots.Agent) {
	if len(others) == 0 {
		return
	}
	names := crawlers.Names(others)
	f.withDetails(names)
	if i := slices.Index(names, robots.Wildcard); i >= 0 {
		names[i] = "unnamed crawlers"
	}
	f.Message += " It also fails for " + words.List(names) + "."
}

// ruleWithExtraSlash returns the rule for /private/ if its final slash is all
// that keeps "blocked: /private" from holding. Otherwise it returns nil.
func (p *proof) ruleWithExtraSlash(violations []violation) *robots.Rule {
	path := p.expectation.Path
	if p.wantAllowed || strings.HasSuffix(path, "/") || strings.ContainsAny(path, "*$?") {
		return nil
	}
	for _, v := range violations {
		if !p.blocksOnlyTheFolder(v) {
			return nil
		}
	}
	return violations[0].Rules.Verdict(path + "/").Rule
}

func (p *proof) blocksOnlyTheFolder(v violation) bool {
	path := p.expectation.Path
	folder := path + "/"
	if len(v.examples) > 1 || v.examples[0].URL != path {
		return false
	}
	blocker := v.Rules.Verdict(folder).Rule
	if blocker.Allows() || strings.TrimRight(blocker.Pattern, "*") != folder {
		return false
	}
	// An Allow of this length would win even if the slash were dropped.
	if opener := v.examples[0].Verdict.Rule; opener != nil && len(opener.Pattern) >= len(path) {
		return false
	}
	inFolder := robots.Region{Match: []string{folder}, Except: p.expectation.Except}
	openInFolder := p.prover.Find(v.Rules, inFolder, true, 1)
	return len(openInFolder) == 0
}
