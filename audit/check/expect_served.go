package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var servedExpectations = []*Check{served}

const servedKey = "served"

var served = &Check{
	ID:       servedKey,
	Severity: result.Error,
	Title:    "The site treats search engines differently from other visitors",
	Effect:   "Search engines may be refused, although the site works in a browser.",
	Expected: "With a crawler's name in the User-Agent, the URL and robots.txt get the same kind of answer as without",
	Why: "A filter against bad bots can refuse search engines too, and a browser never shows that. " +
		"A difference is unknown, not a failure, because the server may only refuse impostors.",
	Fix: "Test the URL with the crawler's own tool, such as URL Inspection in Search Console. " +
		"If that is refused too, correct the bot filter.\n" +
		words.ForOperator("If it gets the page, waive this finding."),
	Needs: NeedsFile | NeedsServer,
	Run:   judgeServed,
	Expectation: &Expectation{
		Syntax: policy.Syntax{Key: servedKey, Targets: policy.URLs, DefaultAgents: crawlers.SearchEngines},
		Describe: func(e *policy.Expectation) string {
			return thePage(e.Target) + " is served as usual to a request that claims to be " + e.Who
		},
		// A server that bans impostors would refuse whatever came next.
		RunsLast: true,
	},
}

// publishedUserAgents are by lower-case token. Those for desktops are used, because some sites redirect phones.
var publishedUserAgents = map[string]string{
	"googlebot":     "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
	"bingbot":       "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)",
	"baiduspider":   "Mozilla/5.0 (compatible; Baiduspider/2.0; +http://www.baidu.com/search/spider.html)",
	"yandexbot":     "Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots)",
	"duckduckbot":   "DuckDuckBot/1.1; (+http://duckduckgo.com/duckduckbot.html)",
	"gptbot":        likeGecko + "; compatible; GPTBot/1.1; +https://openai.com/gptbot",
	"oai-searchbot": likeGecko + "; compatible; OAI-SearchBot/1.0; +https://openai.com/searchbot",
}

const likeGecko = "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko)"

// userAgentOf gives any other crawler the usual form. Filters look for the name.
func userAgentOf(agent robots.Agent) string {
	return cmp.Or(
		publishedUserAgents[strings.ToLower(agent.String())],
		"Mozilla/5.0 (compatible; "+agent.String()+"/1.0)",
	)
}

// verifyingFirewalls tell a real crawler from an impostor by its address.
var verifyingFirewalls = []string{
	"Akamai", "AWS WAF", "Cloudflare", "DataDome", "Imperva", "PerimeterX", "Vercel", "Wordfence",
}

func judgeServed(p *Pass) *Finding {
	e := p.Expectation
	fetchPlainPages(p)
	plain := p.Server.Page(e.Path, web.WithCredentials)
	if plain.Failure != nil || plain.IsRefusal() || plain.IsServerError() {
		return pageUnknown(p, e.Path, plain)
	}
	neverFetches := func(agent robots.Agent) bool { return crawlers.Of(agent).NeverFetches }
	agents := slices.DeleteFunc(e.Agents.Among(p.SearchEngines()), neverFetches)
	if len(agents) == 0 {
		return unknown("Nothing was requested, because none of these names is sent in a User-Agent: %s.", e.Who).
			withFacts("no agent").
			withFix("Name a crawler that fetches pages, such as Googlebot.")
	}

	var differences []difference
	for _, agent := range agents {
		differences = append(differences, findDifferences(p, plain, agent)...)
	}
	if len(differences) > 0 {
		return describeDifferences(e.Path, differences)
	}
	what := thePage(e.Path) + " and robots.txt get"
	if p.Site.LocalFile != nil {
		what = thePage(e.Path) + " gets"
	}
	return passed("%s the usual kind of answer when the request claims to be %s.", what, words.Agents(agents)).
		withFacts(e.Identity)
}

// fetchPlainPages has the server remember the page of each "served". No plain
// request may follow one with a crawler's name.
func fetchPlainPages(p *Pass) {
	for _, e := range p.Site.Expect {
		if e.Key == servedKey {
			p.Server.Page(e.Path, web.WithCredentials)
		}
	}
}

// difference is how the answer to a crawler's name differs.
type difference struct {
	agent    robots.Agent
	clause   string
	firewall string
}

// findDifferences asks for robots.txt even if the page differs, because a firewall's page must not excuse other rules.
func findDifferences(p *Pass, plain *web.Page, agent robots.Agent) []difference {
	var found []difference
	path := p.Expectation.Path
	page := p.Server.PageAs(path, userAgentOf(agent))
	if predicate := comparePages(p, plain, page, agent); predicate != "" {
		found = append(
			found,
			difference{agent: agent, clause: pageName(path) + " " + predicate, firewall: page.Firewall},
		)
	}
	if p.Site.LocalFile != nil { // the file that is served now is not the one being judged
		return found
	}
	robotsTxt := p.Server.RobotsTxtAs(userAgentOf(agent))
	isRefusedAlike := found != nil && !web.IsSuccess(page.Status) && robotsTxt.Status == page.Status
	if predicate := compareRules(p, robotsTxt, agent); predicate != "" && !isRefusedAlike {
		found = append(found, difference{agent: agent, clause: "robots.txt " + predicate, firewall: robotsTxt.Firewall})
	}
	return found
}

// comparePages says what is different about the page, or returns "". Its text may differ, as it does on every visit.
func comparePages(p *Pass, plain, page *web.Page, agent robots.Agent) string {
	noindex := func(page *web.Page) string {
		return cmp.Or(page.Noindex(agent, p.Now), page.UnclearNoindex(agent, p.Now))
	}
	switch {
	case !page.WasAnswered() || page.Status != plain.Status || page.TooManyRedirects != plain.TooManyRedirects:
		return page.Describe()
	case withoutQuery(page.URL) != withoutQuery(plain.URL):
		return "ends at " + withoutQuery(page.URL) + " and not at " + withoutQuery(plain.URL)
	case noindex(page) != "" && noindex(plain) == "":
		return "has " + noindex(page)
	case page.IsBlank && !plain.IsBlank:
		return "is empty"
	case page.TooLarge && !plain.TooLarge:
		return "is too large to read"
	}
	for _, reference := range page.Canonicals {
		other := findOtherHost(p, page.Resolve(page.URL, reference))
		if other != nil && !slices.Contains(plain.Canonicals, reference) {
			return "names " + other.host + " as canonical"
		}
	}
	return ""
}

// compareRules says what is different about robots.txt for the agent, or returns "".
func compareRules(p *Pass, robotsTxt *web.RobotsTxt, agent robots.Agent) string {
	if robotsTxt.State != p.Robots.State {
		return robotsTxt.Describe()
	}
	if len(p.Prover.Diff(p.File, robotsTxt.File, []robots.Agent{agent}, 1)) > 0 {
		return "has other rules"
	}
	return ""
}

func describeDifferences(path string, differences []difference) *Finding {
	var agents []robots.Agent
	var clauses []string
	isVerifying := true
	for _, d := range differences {
		agents = crawlers.Union(agents, []robots.Agent{d.agent})
		isVerifying = isVerifying && slices.Contains(verifyingFirewalls, d.firewall)
		if !slices.Contains(clauses, d.clause) {
			clauses = append(clauses, d.clause)
		}
	}
	who := words.Agents(agents)
	f := unknown("It is unknown whether %s can use the site: only with %s in the User-Agent, %s.",
		who, words.Plural(len(agents), "that name", "their names"), strings.Join(clauses, "; or "))
	if isVerifying {
		f.Severity = result.Warning
		f.Message += " That firewall knows real crawlers by their address, so it may refuse only impostors."
	}
	return f.withFacts(who, clauses).
		withFound("Another answer for " + who).
		withEvidence(result.Evidence{Agents: crawlers.Names(agents), URL: path})
}
