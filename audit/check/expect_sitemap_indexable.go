package check

import (
	"fmt"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// defaultSitemapSample is enough to notice a fault in one part of a site.
const defaultSitemapSample = 25

// readSitemaps asks for the same sample for every check, so that the sitemaps are read only once.
func readSitemaps(p *Pass) *web.Sitemaps {
	sample := 0
	for _, e := range p.Site.Expect {
		if e.Key == sitemapKey {
			sample = max(sample, e.Sample)
		}
	}
	return p.Server.Sitemaps(p.Robots, p.SearchEngines(), sample)
}

func judgeSitemapIndexable(p *Pass) *Finding {
	const notTried = "No page of the sitemaps could be tried, because %s."
	if len(sitemapLines(p.File)) == 0 {
		return unknown(notTried, "robots.txt names no sitemap").withFacts("no line")
	}
	review := reviewSitemaps(p)
	var urls []*listedURL
	for _, address := range review.Sample() {
		site, _, _ := origin.Parse(address) // it was found to be on the site
		path := robots.Path(address)
		urls = append(urls, &listedURL{url: site.URL(path), path: path})
	}
	if len(urls) == 0 {
		return unknown(notTried, "they list no readable URL of this site").
			withFacts("no URL").
			withFix(`Repair the sitemaps first. "sitemap: valid" says what is wrong with them.`)
	}

	followURLs(p, urls, p.SearchEngines())
	for _, u := range urls {
		if u.isRedirected() {
			u.warn("Redirects", "is in a sitemap, but redirects to "+withoutQuery(u.page.URL),
				"List each page under its final URL.")
		}
	}
	summary := urlSummary{
		noun:    "sitemap URL",
		who:     words.Agents(p.SearchEngines()),
		warning: "may not be listed as submitted",
		fix:     "Take each URL out of the sitemap, or make it answer 200.",
	}
	f := summary.finding(p, urls)
	if review.Pages.Own > len(urls) {
		f.Message += fmt.Sprintf(
			" That is a sample of the %s that the sitemaps list.",
			words.Count(review.Pages.Own, "URL"),
		)
	}
	f.Message += credentialsCaveat(p)
	return withUnreadSitemaps(f, review.missingFromSample())
}

// missingFromSample returns the notes that say why the sample may lack the pages of a sitemap.
func (r *sitemapReview) missingFromSample() []*sitemapNote {
	notes := r.at(unseen)
	if r.harm > harmToPart { // search engines cannot use a whole file
		notes = append(notes, r.at(rejected)...)
	}
	return notes
}

// withUnreadSitemaps makes a finding that is no error unknown, if the sample lacks some files.
func withUnreadSitemaps(f *Finding, unread []*sitemapNote) *Finding {
	if len(unread) == 0 || f.level() <= result.LevelUnknown {
		return f
	}
	rest := fromSitemapNotes(unknown, unread)
	rest.Message += " Of the other sitemaps: " + f.Message
	rest.URLs = f.URLs
	rest.parts = f.parts
	return rest
}
