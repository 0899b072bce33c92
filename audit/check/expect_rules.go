package check

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/access"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// These expectations are about verdicts, and are proven for every URL that they cover.
var ruleExpectations = []*Check{Blocked, allowed}

// Blocked is the expectation that some URLs are closed to crawlers.
var Blocked = &Check{
	ID:       "blocked",
	Severity: result.Error,
	Title:    "A part of the site is open to crawlers, but should be closed",
	Effect:   "Crawlers can read pages that the policy keeps from them.",
	Expected: "Every URL under the pattern is blocked, for every crawler",
	Why: "A rule for * does not bind a crawler that has its own group, and a longer Allow reopens part of it. " +
		"This is proven for all URLs, not sampled. A blocked URL can still be listed in search results, " +
		"and robots.txt is no access control: see hidden and protected.",
	Fix:   `Add the Disallow to every group that lacks it. The site's patch has the lines.`,
	Needs: NeedsFile,
	Run:   proveBlocked,
	Expectation: &Expectation{
		Syntax: policy.Syntax{
			Key:           "blocked",
			Targets:       policy.Patterns,
			DefaultAgents: policy.AllAgents,
			Options:       []string{policy.OptionExcept},
		},
		Describe: func(e *policy.Expectation) string { return words.Capital(urlsOf(e)) + " is blocked for " + e.Who },
		Fault:    faultOfSubject("is open to crawlers"),
		Goal:     blockedGoal,
		Closes: func(e *policy.Expectation, engine robots.Agent) bool {
			return e.Agents.Covers(engine) && e.Region().Has("/")
		},
		Exempts: func(p *Pass, engine robots.Agent) bool {
			// Where the home page is an exception, a closed home page is still worth a finding.
			return p.Expectation.Agents.Covers(engine) && homeIsOpen(p.File, engine)
		},
	},
}

var allowed = &Check{
	ID:       "allowed",
	Severity: result.Error,
	Title:    "A part of the site is blocked, but should be open",
	Effect:   "Pages that search engines cannot read lose their place in search results.",
	Expected: "The URL is allowed for search engines; with a *, every URL that it matches",
	Why:      "A page that search engines may not fetch loses its place in their results.",
	Fix:      `Remove or narrow the rule that blocks it, or add a longer Allow. The site's patch has the lines.`,
	Needs:    NeedsFile,
	Run:      proveAllowed,
	Expectation: &Expectation{
		Syntax: policy.Syntax{
			Key:           "allowed",
			Targets:       policy.URLsOrPatterns,
			DefaultAgents: crawlers.SearchEngines,
			Options:       []string{policy.OptionExcept},
			Lists:         policy.EachURL,
		},
		Describe: func(e *policy.Expectation) string { return words.Capital(urlsOf(e)) + " is allowed for " + e.Who },
		Fault:    faultOfSubject("is blocked"),
		Goal:     allowedGoal,
		Exempts: func(p *Pass, engine robots.Agent) bool {
			e := p.Expectation
			coversHome := e.Agents.Covers(engine) && e.Region().Has("/")
			return coversHome && !homeIsOpen(p.File, engine) && proveAllowed(p).Status == result.Fail
		},
	},
}

// enginesAmong returns the search engines that the expectation is about.
func (p *Pass) enginesAmong(e *policy.Expectation) []robots.Agent {
	isOther := func(engine robots.Agent) bool { return !e.Agents.Covers(engine) }
	return slices.DeleteFunc(slices.Clone(p.SearchEngines()), isOther)
}

func homeIsOpen(file *robots.File, agent robots.Agent) bool {
	return file.Rules(agent).Verdict("/").Allowed
}

func blockedGoal(e *policy.Expectation) repair.Goal {
	return repair.Goal{Pattern: e.Path, Except: e.Except, Agents: e.Agents}
}

func allowedGoal(e *policy.Expectation) repair.Goal {
	if e.Exact {
		return repair.Goal{Pattern: e.Path + "$", Allowed: true, Agents: e.Agents}
	}
	return repair.Goal{Pattern: e.Path, Except: e.Except, Allowed: true, Agents: e.Agents}
}

func proveAllowed(p *Pass) *Finding {
	e := p.Expectation
	if f := newProof(p, true).objection(); f != nil {
		if isAboutRoot(e) && e.Region().Has("/") {
			p.markIfClosed(f, p.enginesAmong(e))
		}
		return f
	}
	if closedOut := closedToAISearch(e, p.File); closedOut != nil {
		return onlyHomeIsOpen(p.File, closedOut)
	}
	f := passed("%s is allowed for %s.", words.Capital(urlsOf(e)), e.Who).withFacts(e.Identity)
	if e.Exact {
		f.Message += " Only this one URL was checked."
	}
	return f
}

// closedToAISearch returns the AI search crawlers that "allowed: /" names, and that may fetch no other page.
// For search engines, site-blocked reports that.
func closedToAISearch(e *policy.Expectation, file *robots.File) []robots.Agent {
	if !e.Exact || e.Path != "/" {
		return nil
	}
	var closedOut []robots.Agent
	for _, agent := range e.Agents.Agents {
		isAISearch := crawlers.Of(agent).Set == crawlers.AISearch && e.Agents.Covers(agent)
		if isAISearch && access.BlocksAllPages(robots.NewProver(), file.Rules(agent)) {
			closedOut = append(closedOut, agent)
		}
	}
	return closedOut
}

func onlyHomeIsOpen(file *robots.File, agents []robots.Agent) *Finding {
	verdict := file.Rules(agents[0]).Verdict(access.SomePage)
	who := words.Agents(agents)
	return failed("%s can fetch no page but the home page: %s blocks the rest.", who, Cite(verdict.Rule)).
		withTitle("AI search can read only the home page").
		withFacts("only home", verdict.Rule).
		withDetails(agents).
		withSeverity(result.Warning).
		withEvidence(foundBy(access.SomePage).evidence(agents, verdict)).
		withFix(removeTheRule)
}

func proveBlocked(p *Pass) *Finding {
	e := p.Expectation
	proof := newProof(p, false)
	if f := proof.objection(); f != nil {
		isClosed := func(engine robots.Agent) bool { return access.BlocksAllPages(p.Prover, p.File.Rules(engine)) }
		f.Critical = isAboutRoot(e) && p.losesSite(slices.DeleteFunc(p.enginesAmong(e), isClosed))
		return f
	}
	f := passed("%s is blocked for %s.", words.Capital(urlsOf(e)), e.Who).withFacts(e.Identity)
	addCaveats(f, proof)
	return f
}

// addCaveats says who may get in although "blocked" holds.
func addCaveats(f *Finding, p *proof) {
	selection := p.expectation.Agents
	var ads, followers, unnamed, ignoring []string
	if selection.All {
		ads = p.violators(func(c crawlers.Crawler) bool {
			return c.IgnoresWildcard && c.Set != "" && !crawlers.Contains(selection.Except, c.String())
		})
		followers = p.violators(func(c crawlers.Crawler) bool {
			return c.Follows(selection.Except) && selection.Covers(c.Agent)
		})
		followers = append(followers, p.copiersLetIn()...)
	}
	for _, name := range crawlers.Names(selection.Agents) {
		if _, known := crawlers.Find(name); !known && !p.file.Names(name) {
			unnamed = append(unnamed, name)
		}
	}
	for _, agent := range p.agents {
		if crawlers.Of(agent).MayIgnore {
			ignoring = append(ignoring, agent.String())
		}
	}

	if len(ads) > 0 {
		f.Message += " Ad crawlers are not bound by the * group: " + words.List(ads) + " can still get in."
	}
	if len(followers) > 0 {
		f.Message += " " + words.List(followers) + " can get in too, by obeying the group of an excepted crawler."
	}
	if len(unnamed) > 0 {
		f.Message += " The * group decided for " + words.List(unnamed) +
			", which neither the file nor the list of known crawlers names."
	}
	if len(ignoring) > 0 {
		f.Message += " " + words.List(ignoring) + " may ignore robots.txt, according to " +
			words.Plural(len(ignoring), "its operator.", "their operators.")
	}
	f.withFacts(ads, followers, unnamed, ignoring)
}

// urlsOf names the URLs that an expectation covers, in a sentence.
func urlsOf(e *policy.Expectation) string {
	if e.Exact {
		return pageName(e.Target)
	}
	urls := "every URL under " + e.Target
	if strings.ContainsAny(e.Path, "*$") {
		urls = "every URL matching " + e.Target
	}
	if len(e.Except) > 0 {
		urls += " except " + words.List(e.Except)
	}
	return urls
}

// pageName names a URL in a sentence.
func pageName(url string) string {
	if url == "/" {
		return "the home page (/)"
	}
	if strings.HasSuffix(url, madeUpPage) {
		return "the made-up URL " + url
	}
	return "the URL " + url
}

// thePage names a URL at the start of a sentence.
func thePage(url string) string { return words.Capital(pageName(url)) }
