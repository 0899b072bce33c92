package audit

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Term is a word that reports use, explained for someone new to robots.txt.
type Term struct{ Word, Meaning string }

// Glossary explains the reports' words.
var Glossary = []Term{
	{"robots.txt", "A public text file on each site that tells crawlers which pages they may fetch. It is a request, not a lock."},
	{"Crawler", "A program that reads sites, for a search engine (Googlebot, Bingbot, Baiduspider, YandexBot), for AI search (Applebot, OAI-SearchBot, Claude-SearchBot, PerplexityBot) or for AI training (GPTBot, ClaudeBot, Google-Extended, CCBot, meta-externalagent). * stands for every crawler that the file does not name."},
	{"Error", "Costs the site visitors or privacy. A site with an error has the status Fail."},
	{"Unknown", "Could not be checked, usually because the site did not answer. It is never counted as a pass."},
	{"Warning", "Probably a mistake, and worth mending. A site with nothing worse has the status Warn."},
	{"Info", "Harmless, or a matter of tidiness."},
	{"Pass", "Proven for every crawler and URL that the expectation covers."},
	{"Waived", "A known problem that has been accepted for now."},
	{"Open", "The crawler may fetch every page."},
	{"Partly", "It may fetch some pages and not others, as on most sites."},
	{"Closed", "It may fetch nothing."},
	{words.Capital(CandidateMark), "A file or server was tested in place of the live site."},
}

// Legend returns the docs of the expectations and checks that the report mentions.
func (r *Report) Legend() []lint.Doc {
	used := map[string]bool{}
	for _, site := range r.WithRun() {
		for _, result := range site.Results {
			used[result.Check] = true
		}
	}
	return slices.DeleteFunc(Docs(), func(doc lint.Doc) bool { return !used[doc.ID] })
}
