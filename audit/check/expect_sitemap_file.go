package check

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/sitemap"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

func (r *sitemapReview) noteFile(file *web.SitemapFile) {
	if !file.Arrived() {
		meaning := meaningOfAnswer(file.Response)
		if meaning.weight == rejected {
			r.harm = harmByAnswer
		}
		r.noteAbout(file, meaning, file.Response.Describe(), file.Response.Facts()...)
		return
	}
	r.noteAccess(file)
	if file.Index != nil {
		r.notePlaceInIndex(file)
	}
	for _, flaw := range file.Document.Flaws {
		r.noteAbout(file, meaningOfFlaw(file, flaw.Kind), flaw.Text, flaw.Text)
	}
}

func (r *sitemapReview) noteAbout(file *web.SitemapFile, meaning flawMeaning, predicate string, facts ...any) {
	if meaning.weight == rejected {
		r.harm = max(r.harm, harmToWhole)
	}
	sentence := fmt.Sprintf("%s %s: it %s", meaning.effect, shortURL(file.URL), predicate)
	r.add(meaning.weight, sentence, r.withSite(meaning.fix), append([]any{file.URL}, facts...)...)
}

// meaningOfAnswer is for an answer that is not the file.
func meaningOfAnswer(response *web.Response) flawMeaning {
	const (
		cannotFetch = "Search engines cannot fetch the sitemap"
		notChecked  = "This audit could not check the sitemap"
	)
	switch {
	case response.Failure != nil && response.Failure.NoServer:
		return flawMeaning{rejected, cannotFetch, "Correct the host in the sitemap's address. The site is at SITE."}
	case response.Failure != nil:
		return flawMeaning{unseen, notChecked,
			"Open the sitemap of SITE in a browser. If it is only slow, raise fetch.timeout."}
	case response.IsRefusal():
		return flawMeaning{unseen, notChecked,
			"Let this audit's user agent fetch the sitemaps of SITE, or check them in Search Console."}
	case response.TooManyRedirects:
		return flawMeaning{rejected, cannotFetch,
			"Correct the redirects on SITE, and name the sitemap by its final address."}
	case response.IsGone():
		return flawMeaning{rejected, cannotFetch,
			"Publish the sitemap of SITE at that address, or correct the Sitemap line or the index that names it."}
	case response.Status == http.StatusUnauthorized:
		return flawMeaning{rejected, cannotFetch, "Serve the sitemap of SITE without a password."}
	}
	return flawMeaning{rejected, cannotFetch, "Look in the server log of SITE for the cause of this answer."}
}

func isEmptySitemap(file *web.SitemapFile) bool {
	return file.Document.Has(sitemap.NoEntries) || file.Document.Has(sitemap.Blank)
}

// meaningOfFlaw forgives an empty file where that is normal: a section of an index may have
// no pages yet, and a news sitemap lists only the last two days.
func meaningOfFlaw(file *web.SitemapFile, kind sitemap.Kind) flawMeaning {
	const findNothing = "Search engines find nothing in the sitemap"
	meaning := flawMeanings[kind]
	isNews := file.Document.IsNews || strings.Contains(strings.ToLower(file.URL.Path), "news")
	mayBeEmpty := file.Index != nil || isNews
	switch {
	case mayBeEmpty && kind == sitemap.NoEntries && !file.Document.Has(sitemap.UnknownTag):
		return flawMeaning{harmless, findNothing, "Nothing needs doing, unless this part of SITE should have pages."}
	case mayBeEmpty && kind == sitemap.Blank: // a program that crashes gives this too
		return flawMeaning{tolerated, findNothing, meaning.fix}
	}
	return meaning
}

func (r *sitemapReview) noteAccess(file *web.SitemapFile) {
	address := shortURL(file.URL)
	block, rules := file.Block, file.UnknownRules
	switch {
	case block != nil:
		robotsTxt := block.Origin.String() + "/robots.txt"
		sentence := fmt.Sprintf("%s cannot fetch the sitemap %s: in %s, %s blocks the sitemap itself",
			words.AgentsAsSubject(block.Agents), address, robotsTxt, Cite(block.Verdict.Rule))
		fix := "Add an Allow rule for the sitemap's path to " + robotsTxt +
			", or move the sitemap to an open path on " + r.site + "."
		r.add(rejected, sentence, fix, "blocked sitemap", file.URL, block.Origin, block.Agents, block.Verdict.Rule)
		r.addEvidence(block)
		r.harm = max(r.harm, harmToWhole)
	case rules != nil:
		sentence := fmt.Sprintf("It is not known whether search engines may fetch the sitemap %s: "+
			"the robots.txt of its host %s", address, rules.Describe())
		fix := "Make that host answer for /robots.txt with a file or a 404, or move the sitemap to " + r.site + "."
		r.add(unseen, sentence, fix, "unknown rules", file.URL, rules.Facts())
	}
}

func (r *sitemapReview) notePlaceInIndex(file *web.SitemapFile) {
	index := shortURL(file.Index.URL)
	if file.Document.IsIndex {
		meaning := flawMeaning{rejected, "Google does not follow the sitemap",
			"List only plain sitemaps in an index. Give each index its own Sitemap line in SITE/robots.txt."}
		r.noteAbout(file, meaning, "is an index itself, inside the index "+index, "nested index", index)
	}
	host := web.OriginOf(file.URL)
	isBesideIndex := host == web.OriginOf(file.Index.Response.URL)
	isNamedHost := slices.ContainsFunc(r.Files, func(other *web.SitemapFile) bool {
		return other.Line.Number > 0 && web.OriginOf(other.URL) == host
	})
	switch {
	case isBesideIndex || r.Scope.IsOwn(host) || file.Line.Number > 0:
	case r.Scope.IsTwin(host):
		meaning := flawMeaning{rejected, "Search engines ignore the sitemap", r.listOwnSitemaps()}
		r.noteAbout(file, meaning, `has another scheme or "www." than its index `+index, "twin child", index)
	case !isNamedHost:
		// Google accepts this from an owner of both hosts, which cannot be seen from outside.
		meaning := flawMeaning{tolerated, "Search engines may ignore the sitemap",
			"Name that sitemap in SITE/robots.txt too, or verify both hosts in Search Console."}
		r.noteAbout(file, meaning, "is on another host than its index "+index, "foreign child", index)
	}
}
