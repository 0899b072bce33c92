package view

import (
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Term is a word that reports use, explained for someone who is new to robots.txt.
type Term struct{ Word, Meaning string }

// Glossary explains the reports' words.
var Glossary = []Term{
	{
		"robots.txt",
		"A public text file on each site that tells crawlers which pages they may fetch. It is a request, not a lock.",
	},
	{
		"Crawler",
		"A program that reads sites, for a search engine (Googlebot, Bingbot, Baiduspider, YandexBot), " +
			"for AI search (Applebot, OAI-SearchBot, Claude-SearchBot, PerplexityBot) " +
			"or for AI training (GPTBot, ClaudeBot, Google-Extended, CCBot, meta-externalagent). " +
			"* stands for every crawler that the file does not name.",
	},
	{"Critical", "An error that loses the whole site in search engines, or leaves open a site that should be closed."},
	{"Error", "Costs the site visitors or privacy. A site with an error has the status Fail."},
	{"Unknown", "Could not be checked, usually because the site did not answer. It is never counted as a pass."},
	{"Warning", "Probably a mistake, and worth fixing. A site with nothing worse has the status Warn."},
	{"Info", "A remark on something harmless. It is not counted as a finding."},
	{
		"Pass",
		"Proven for every crawler and URL that the expectation covers. " +
			"A site passes if all its expectations do, and no check finds an error or a warning.",
	},
	{"Waived", "A known problem that has been accepted for now. " +
		"A site has this status if its outage is waived, so it was not seen."},
	{"Open", "The crawler may fetch every page."},
	{"Partly", "It may fetch some pages and not others, as on most sites."},
	{"Closed", "It may fetch nothing."},
	{words.Capital(result.CandidateMark), "A file or server was tested in place of the live site."},
}

// legend returns the expectations and checks that have a result, in the table's order.
func legend(sites []*result.Site) []*check.Check {
	used := map[string]bool{}
	for _, site := range sites {
		for i := range site.Results {
			used[site.Results[i].Check] = true
		}
	}
	var checks []*check.Check
	for _, c := range check.All() {
		if used[c.ID] {
			checks = append(checks, c)
		}
	}
	return checks
}
