package audit

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var blocked = kind{
	Doc: lint.Doc{
		ID: "blocked", Title: "Open to crawlers, but should be closed",
		Expected: "Every URL under the pattern is blocked, for every crawler",
		Why:      "A rule for * does not bind a crawler that has its own group, and a longer Allow reopens part of it. This is proven for all URLs, not sampled. A blocked URL can still be listed in search results, and robots.txt is no access control: see hidden and protected.",
		Fix:      "Add the Disallow to every group that lacks it. \"robotsaudit fix\" writes the lines.",
	},
	syntax:   config.Syntax{Targets: config.Patterns, Agents: "all", Options: []string{"except"}},
	expected: func(e *config.Expectation) string { return words.Capital(subject(e)) + " is blocked for " + e.Who },
	judge:    func(v *visit, e *config.Expectation) *Result { return v.prove(e, false) },
	fileOnly: func(*config.Expectation) bool { return true },
	goal:     func(e *config.Expectation) repair.Goal { return goalOf(e, false) },
	excuses: func(r *Result, engine robots.Agent, homeOpen bool) bool {
		return r.of.Agents.Covers(engine) && (homeOpen || r.of.Region().Has("/"))
	},
}

var allowed = kind{
	Doc: lint.Doc{
		ID: "allowed", Title: "Closed to crawlers, but should be open",
		Expected: "The URL is allowed for search engines; with a *, every URL that it matches",
		Why:      "A page that search engines may not fetch loses its place in their results.",
		Fix:      "Remove or narrow the rule that blocks it, or add a longer Allow. \"robotsaudit fix\" writes the lines.",
	},
	syntax:   config.Syntax{Targets: config.URLsOrPattern, Agents: crawlers.SearchEngines, Options: []string{"except"}},
	expected: func(e *config.Expectation) string { return words.Capital(subject(e)) + " is allowed for " + e.Who },
	judge:    func(v *visit, e *config.Expectation) *Result { return v.prove(e, true) },
	fileOnly: func(*config.Expectation) bool { return true },
	goal:     func(e *config.Expectation) repair.Goal { return goalOf(e, true) },
	excuses: func(r *Result, engine robots.Agent, homeOpen bool) bool {
		return r.Status == Fail && !homeOpen && r.of.Agents.Covers(engine) && r.of.Region().Has("/")
	},
}

func goalOf(e *config.Expectation, allow bool) repair.Goal {
	goal := repair.Goal{Pattern: e.Path, Except: e.Except, Allowed: allow, Agents: e.Agents}
	if e.Exact {
		goal.Pattern, goal.Except = e.Path+"$", nil
	}
	return goal
}

// subject names the URLs that an expectation covers.
func subject(e *config.Expectation) string {
	if e.Exact {
		return pageName(e.Target)
	}
	text := "every URL under " + e.Target
	if strings.ContainsAny(e.Path, "*$") {
		text = "every URL matching " + e.Target
	}
	if len(e.Except) > 0 {
		text += " except " + words.List(e.Except)
	}
	return text
}

// briefly names what an expectation covers, for a heading.
func briefly(e *config.Expectation) string {
	what := strings.TrimPrefix(e.Label, e.Key+": ")
	switch {
	case e.Target != "/":
		return what
	case e.WholeSite:
		return "the whole site"
	case e.Exact:
		return "the home page" + strings.TrimPrefix(what, "/")
	}
	return "the whole site" + strings.TrimPrefix(what, "/")
}

// pageName names a URL in a sentence.
func pageName(url string) string {
	if url == "/" {
		return "the home page (/)"
	}
	return "the URL " + url
}

// breach is some agents that get the wrong verdict, and a URL for each rule that gives it.
type breach struct {
	robots.Audience
	examples []robots.Example
}

// proof looks for breaches of one expectation.
type proof struct {
	*config.Expectation
	prover *robots.Prover
	allow  bool // the verdict that is expected
}

func (p proof) breaches(file *robots.File, agents []robots.Agent) (found []breach) {
	for _, audience := range file.Audiences(agents) {
		var examples []robots.Example
		if !p.Exact {
			examples = p.prover.Find(audience.Rules, p.Region(), !p.allow, lint.MaxEvidence)
		} else if verdict := audience.Rules.Verdict(p.Path); verdict.Allowed != p.allow {
			examples = []robots.Example{{URL: p.Path, Verdict: verdict}}
		}
		if len(examples) > 0 {
			found = append(found, breach{audience, examples})
		}
	}
	return found
}

// prove judges whether all of the expectation's URLs get a verdict.
func (v *visit) prove(e *config.Expectation, allow bool) *Result {
	file := v.own.file
	if file == nil {
		return v.blind()
	}
	p := proof{e, robots.NewProver(), allow}
	agents := e.Agents.Among(v.everyone())
	disputed, dispute := p.dispute(file)
	breaches := p.breaches(file, slices.DeleteFunc(slices.Clone(agents), func(a robots.Agent) bool { return crawlers.Contains(disputed, a.String()) }))
	switch err := p.prover.Err(); {
	case len(breaches) > 0:
		return v.breached(p, breaches)
	case err != nil:
		return unknown("Whether %s is %s could not be proven: %s.", subject(e), verdictWord(allow), err).advise(lint.UndecidedFix)
	case dispute != nil:
		return dispute
	case e.Exact:
		return passed("%s is allowed for %s. Only this one URL was checked.", words.Capital(subject(e)), e.Who)
	case allow:
		return passed("%s is allowed for %s.", words.Capital(subject(e)), e.Who)
	}
	return passed("%s is blocked for %s.%s", words.Capital(subject(e)), e.Who, p.caveats(file, agents))
}

func verdictWord(allowed bool) string {
	if allowed {
		return "allowed"
	}
	return "blocked"
}

// dispute returns the agents for which the two ways of grouping lines disagree
// on the expectation, and the result that says so.
func (p proof) dispute(file *robots.File) (agents []robots.Agent, result *Result) {
	split := file.SplitReading()
	if split == file {
		return nil, nil
	}
	for _, agent := range p.Agents.Splitters() {
		asGoogle, asOwn := p.breaches(file, []robots.Agent{agent}), p.breaches(split, []robots.Agent{agent})
		if len(asGoogle) == len(asOwn) {
			continue
		}
		if agents = append(agents, agent); result == nil {
			example := append(asGoogle, asOwn...)[0].examples[0]
			googles := file.Rules(agent).Verdict(example.URL)
			result = unknown("For %s, %s is %s if the file is read as Google does, and %s if a line such as Crawl-delay ends a group, as Bing and Yandex were seen to read it.",
				agent, example.URL, verdictWord(googles.Allowed), verdictWord(!googles.Allowed)).
				with(lint.Witness([]robots.Agent{agent}, example.URL, example.Verdict)).
				advise("Give every group an Allow or Disallow line of its own, so that all crawlers read the file alike.")
		}
	}
	return agents, result
}

// caveats says who may get in although "blocked" holds.
func (p proof) caveats(file *robots.File, judged []robots.Agent) (text string) {
	enter := func(test func(crawlers.Crawler) bool) (names []string) {
		for _, b := range p.breaches(file, crawlers.Where(test)) {
			names = append(names, crawlers.Names(b.Agents)...)
		}
		return names
	}
	if p.Agents.All {
		ads := enter(func(c crawlers.Crawler) bool {
			return c.IgnoresWildcard && c.Set != "" && !crawlers.Contains(p.Agents.Except, c.String())
		})
		if ads != nil {
			text += " Ad crawlers are not bound by the * group: " + words.List(ads) + " can still get in."
		}
		followers := enter(func(c crawlers.Crawler) bool { return c.Follows(p.Agents.Except) && p.Agents.Covers(c.Agent) })
		if followers != nil {
			text += " " + words.List(followers) + " can get in too, by obeying the group of an excepted crawler."
		}
	}
	strangers := slices.DeleteFunc(crawlers.Names(p.Agents.Agents), func(name string) bool {
		_, known := crawlers.Find(name)
		return known || file.Names(name)
	})
	if len(strangers) > 0 {
		text += " The * group decided for " + words.List(strangers) + ", which neither the file nor the list of known crawlers names."
	}
	if ignoring := slices.DeleteFunc(slices.Clone(judged), func(a robots.Agent) bool { return !crawlers.Of(a).MayIgnore }); len(ignoring) > 0 {
		text += " " + words.List(crawlers.Names(ignoring)) + " may ignore robots.txt, according to " + words.Plural(len(ignoring), "its operator.", "their operators.")
	}
	return text
}
