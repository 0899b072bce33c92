package check

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// This file has "indexable" on a file of key URLs.

// indexableList takes the place of Indexable's own Expectation. It has no goal, because a list is not one URL.
var indexableList = &Expectation{
	Describe: func(e *policy.Expectation) string {
		return "The URLs in " + e.Target + " end in pages that can be indexed by " + e.Who
	},
	AlsoNeeds: func(*policy.Expectation) Needs { return NeedsFile },
}

const (
	// minSentHome is how many URLs must end on the home page to look like a rule for everything that was not mapped.
	minSentHome = 3
	// maxAdvisedRedirects is the longest chain that Google's guide to site moves accepts.
	maxAdvisedRedirects = 5
)

func judgeKeyURLs(p *Pass) *Finding {
	e := p.Expectation
	list := e.KeyURLsOn(p.Site.Origin)
	if len(list.Ranked) == 0 {
		return unknown("No key URL was checked: %s has none for this site that \"except\" leaves in.", e.Target).
			withFacts("no URL").
			withFix("Make the exception narrower.")
	}
	sample := list.Ranked[:min(len(list.Ranked), e.Sample)]
	urls := make([]*listedURL, len(sample))
	for i, u := range sample {
		path := robots.Path(u.URL)
		urls[i] = &listedURL{url: p.Site.Origin.URL(path), path: path, value: u.Value}
	}
	// It is requested first, so that a server which tires of the list has still given it.
	home := p.Server.Page("/", web.WithCredentials)
	followURLs(p, urls, pageAgents(p))
	sentHome := warnOfRedirects(urls, home)

	summary := urlSummary{
		noun:    "key URL",
		unit:    list.Unit,
		who:     e.Who,
		warning: "may lose ranking",
		fix:     "Make each URL answer 200, or redirect it with status 301 to the page that replaces it.",
	}
	f := summary.finding(p, urls)
	if 0 < len(sentHome) && len(sentHome) < minSentHome {
		f.Message += fmt.Sprintf(" The home page takes the place of %s.", summary.nameURLs(sentHome))
	}
	f.Message += describeScope(e, list, summary) + credentialsCaveat(p)
	return f
}

// warnOfRedirects warns of those that reach a page, but may not pass the old URL's
// ranking on. It returns the URLs that end on the home page.
func warnOfRedirects(urls []*listedURL, home *web.Page) (sentHome []*listedURL) {
	sentHome = slices.DeleteFunc(slices.Clone(urls), func(u *listedURL) bool { return !u.isSentTo(home) })
	if len(sentHome) >= minSentHome {
		for _, u := range sentHome {
			u.warn(
				"Leads to the home page",
				"leads to the home page, which Google may treat as a missing page",
				"Lead each URL to the page that replaces it. Google may treat the home page as a soft 404.",
			)
		}
	}
	for _, u := range urls {
		// A home page often picks a language with a temporary redirect.
		if u.hasTemporaryRedirect() && !isHomeURL(u.url, home) {
			u.warn("Has a temporary redirect", "has a temporary redirect, so search engines may keep the old URL",
				"Use status 301 or 308 for a page that has moved for good.")
		}
		if u.isRedirected() && len(u.page.Redirects) > maxAdvisedRedirects {
			u.warn("Has a long chain of redirects", "takes "+words.Count(len(u.page.Redirects), "redirect"),
				"Redirect each URL straight to its final page.")
		}
	}
	return sentHome
}

// describeScope says which URLs of the file were not requested, and which column was read.
func describeScope(e *policy.Expectation, list policy.KeyURLs, summary urlSummary) string {
	var text string
	if left := list.Ranked[min(len(list.Ranked), e.Sample):]; len(left) > 0 {
		value := 0
		for _, u := range left {
			value += u.Value
		}
		if list.Unit == "" {
			text += fmt.Sprintf(" The sample of %s leaves out the last %s.",
				words.Number(e.Sample), words.Count(len(left), "URL"))
		} else {
			text += fmt.Sprintf(" The sample of %s leaves out the %s of least value, with %s.",
				words.Number(e.Sample), words.Count(len(left), "URL"), summary.amount(value))
		}
	}
	if list.OnOtherHosts > 0 {
		text += fmt.Sprintf(" The file also has %s on other hosts, which %s skipped.",
			words.Count(list.OnOtherHosts, "URL"), words.Plural(list.OnOtherHosts, "was", "were"))
	}
	if len(e.List.Columns) > 1 {
		text += " The URLs are those in the column " + words.Quote(list.Header) + "."
	}
	return text
}
