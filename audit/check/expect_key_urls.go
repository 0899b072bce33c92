package check

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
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
	Fault:     func(*policy.Expectation) string { return "Key URLs may lose their place in search results" },
	AlsoNeeds: func(*policy.Expectation) Needs { return NeedsFile },
}

// maxAdvisedRedirects is how long a chain may be before it is worth shortening. Googlebot gives up at ten.
const maxAdvisedRedirects = 5

func judgeKeyURLs(p *Pass) *Finding {
	e := p.Expectation
	list := e.KeyURLsOn(p.Site.Origin)
	if len(list.Ranked) == 0 {
		return unknown("No key URL was checked: %s has none for this site that \"except\" leaves in.", e.Target).
			withFacts("no URL").
			withFix(words.ForOperator("Make the exception narrower."))
	}
	sample := list.Ranked[:min(len(list.Ranked), e.Sample)]
	onSite := make([]*listedURL, len(sample))
	for i, u := range sample {
		onSite[i] = keyURLOn(p.Site.Origin, u)
	}
	addresses := newOtherAddresses(p)
	asListed := addresses.asListed(sample)
	// These come first, because the server may start to refuse us during the list.
	home := p.Server.Page("/", web.WithCredentials)
	madeUp := p.Server.Page(madeUpPageIn("/"), web.WithCredentials)
	for _, urls := range [][]*listedURL{onSite, asListed} {
		followURLs(p, urls, pageAgents(p))
		warnOfSoft404s(urls, home, madeUp)
		warnOfBrokenCanonicals(p, urls, home)
		warnOfWeakRedirects(urls, home)
	}
	urls := withWorseOf(onSite, asListed)

	summary := urlSummary{
		noun:    "key URL",
		unit:    list.Unit,
		who:     e.Who,
		warning: "may lose ranking",
		fix: "Make each URL answer 200 with a page that search engines may read and list, " +
			"or redirect it with status 301 to the page that replaces it.",
	}
	f := summary.finding(p, urls)
	sentHome := slices.DeleteFunc(sentToHome(urls, home), func(u *listedURL) bool { return u.fault != nil })
	if len(sentHome) > 0 {
		f.Message += fmt.Sprintf(" The home page takes the place of %s.", summary.nameURLs(sentHome))
	}
	f.Message += describeScope(e, list, summary) + addresses.describeUnchecked() + credentialsCaveat(p)
	switch {
	case f.Status != result.Pass:
	case isMostlyOfOldDomain(p, list):
		f.makeWarning("Most of the file was not checked, because it is about "+list.MainHost+".",
			"If that is the old domain, take this site's URLs out of the file, so that the old paths are requested.")
	case len(addresses.unchecked) > 0 && !p.Site.IsCandidate():
		f.makeWarning("Visitors may not reach the site from the listed addresses.",
			"Make each listed address answer, and redirect it to the same path on the site.")
	}
	return f
}

func keyURLOn(at origin.Origin, u policy.KeyURL) *listedURL {
	path := robots.Path(u.URL)
	return &listedURL{url: at.URL(path), path: path, value: u.Value}
}

// makeWarning turns a pass into a warning. The sentence goes before the message.
func (f *Finding) makeWarning(sentence, fix string) {
	f.Status = result.Fail
	f.Message = sentence + " " + f.Message
	f.withSeverity(result.Warning).withFound("Could not be checked in full").withFix(fix).withFacts(sentence)
}

// isMostlyOfOldDomain reports whether a few URLs of the site have made most of the file look like a stranger's.
func isMostlyOfOldDomain(p *Pass, list policy.KeyURLs) bool {
	isOtherDomain := list.MainHost != "" && registeredDomain(list.MainHost) != registeredDomain(p.Site.Origin.Host)
	_, isAudited := p.portfolio[list.MainHost]
	return list.OnOtherHosts > 0 && isOtherDomain && !isAudited
}

// warnOfWeakRedirects warns of those that reach a page, but may not pass the old URL's ranking on.
func warnOfWeakRedirects(urls []*listedURL, home *web.Page) {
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
}

// describeScope says which URLs of the file were not requested, and which column was read.
func describeScope(e *policy.Expectation, list policy.KeyURLs, summary urlSummary) string {
	var text string
	if left := list.Ranked[min(len(list.Ranked), e.Sample):]; len(left) > 0 {
		text = fmt.Sprintf(" The sample of %s leaves out %s.", words.Number(e.Sample), describeLeftOut(left, summary))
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

func describeLeftOut(left []policy.KeyURL, summary urlSummary) string {
	count := words.Count(len(left), "URL")
	if summary.unit == "" {
		return "the last " + count
	}
	value := 0
	for _, u := range left {
		value += u.Value
	}
	return "the " + count + " of least value, with " + summary.amount(value)
}
