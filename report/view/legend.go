package view

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Term is a word that reports use, explained for someone who is new to robots.txt.
type Term struct{ Word, Meaning string }

var glossary = []Term{
	{
		"robots.txt",
		"A public text file on each site that tells crawlers which pages they may read. It is a request, not a lock.",
	},
	{
		"Crawler",
		"A program that reads sites, for a search engine (Googlebot, Bingbot, Baiduspider, YandexBot), " +
			"for AI search (Applebot, OAI-SearchBot, Claude-SearchBot, PerplexityBot) " +
			"or for AI training (GPTBot, ClaudeBot, Google-Extended, CCBot, meta-externalagent). " +
			"* stands for every crawler that the file does not name.",
	},
	{
		"Group",
		"The rules in robots.txt for one crawler or several. A crawler with a group of its own ignores the * group.",
	},
	{"Sitemap", "A file that lists a site's pages for search engines."},
	{"Policy", "What the sites must meet, such as that /admin is closed to crawlers. Each part of it is a clause."},
	{"Problem", "One mistake, on all the sites that have it."},
	{"Finding", "One problem on one site."},
	{"Patch", "The exact lines to change in a site's robots.txt, for its developer."},
	{"Critical", "The whole site is lost in search engines, or a site that should be closed is open. Fix this first."},
	{"Error", "The site breaks the policy, or loses visitors or privacy. A site with an error has the status Fail."},
	{
		"Unknown",
		"Could not be checked: the site did not answer, or crawlers read its rules in different ways. " +
			"It is never counted as a pass.",
	},
	{"Warning", "Probably a mistake, and worth fixing. A site with nothing worse has the status Warn."},
	{"Pass", "The site has no open error or warning. It may have a waived one."},
	{"Waived", "A known problem that has been accepted for now. " +
		"A site has this status if its outage is waived, so it was not seen."},
	{"Open", "The crawler may read the home page and most other pages. Some parts, such as /admin, may be closed."},
	{"Limited", "It may read only a few pages, or may not read the home page."},
	{"Closed", "It may read nothing."},
	{"AI training", "Crawlers that collect pages to train AI models: " + membersOf(crawlers.AITraining) +
		". The first eight are the main ones."},
	{"AI search", "Crawlers that list a site in AI search results: " + membersOf(crawlers.AISearch) + "."},
	{"AI assistants", "Programs that fetch a page when a user asks an AI about it: " +
		membersOf(crawlers.AIAssistants) + "."},
	{"Blocked", "All the AI crawlers of that kind may read no page. For training, the main ones are enough."},
	{"Mixed", "Some AI crawlers of that kind are blocked, or may read only some pages."},
	{"Signal", "A line in robots.txt that says how AI may use the site's content. It blocks nothing."},
	{WhatResolved, "The problem was fixed on the site."},
	{WhatWithdrawn, "The problem is no longer checked. It may still be there."},
	{WhatChanged, "robots.txt was edited, and now does something else. That need not be a problem."},
	{WhatScope, "What is audited has changed: a site, a clause or a waiver was added or removed."},
}

func membersOf(set string) string { return strings.Join(crawlers.Names(crawlers.Sets()[set]), ", ") }

// trafficTerms are for a report with access logs.
var trafficTerms = []Term{
	{"Disallowed", "Every version of robots.txt that the crawler could have known at the time forbade the request."},
	{"Refused", "The server answered the request with 401, 403, 406, 429 or a server error, or closed the connection."},
	{"Not judged", "The request came before the first audit, so the robots.txt of that time is unknown."},
	{"Verified", "The request came from an address that the crawler's operator publishes. " +
		"Any other request only claims to be from that crawler."},
}

// Glossary explains the words that the report uses.
func (v *Report) Glossary() []Term {
	terms := slices.Clone(glossary)
	if !v.ForClient {
		terms = append(terms, Term{"Info", "A remark on something harmless. It is not counted as a finding."})
	}
	if v.Rates != nil {
		terms = append(
			terms,
			Term{StateWord(result.StatePassed), "The site met the clause. A waived site never complies, " +
				"and neither does one that was not seen. " +
				"A site can comply and still have warnings from the standard checks."},
		)
	}
	if v.TrafficRows() != nil {
		terms = append(terms, trafficTerms...)
	}
	if len(v.Candidates) > 0 {
		terms = append(
			terms,
			Term{words.Capital(result.CandidateMark), "A file or server was tested in place of the live site."},
		)
	}
	return terms
}

// legend returns the expectations and checks that have a finding, in the table's order.
func legend(sites []*result.Site) []*check.Check {
	used := map[string]bool{}
	for _, site := range sites {
		for i := range site.Results {
			if r := &site.Results[i]; r.IsFinding() {
				used[r.Check] = true
			}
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
