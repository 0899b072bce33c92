package check

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// sitemapReview says what a site's sitemaps mean for search engines. "sitemap: valid" and
// sitemap-defect each make their own, from the one reading that the server keeps.
type sitemapReview struct {
	*web.Sitemaps
	sitemapNotes
	site     string // the address that the advice names
	evidence []result.Evidence
	harm     harm
}

func reviewSitemaps(p *Pass) *sitemapReview {
	sitemaps := readSitemaps(p)
	r := &sitemapReview{Sitemaps: sitemaps, site: sitemaps.Scope.Home.String()}
	for _, address := range r.BadAddresses {
		r.noteBadAddress(address)
	}
	for _, file := range r.Files {
		r.noteFile(file)
	}
	r.notePages()
	r.noteBudget()
	r.noteOtherSites()
	// Each file may be empty on its own, but not all of them.
	if r.Pages.Own == 0 && r.isSoundSoFar() {
		r.harm = max(r.harm, harmToWhole)
		r.add(rejected, "Search engines learn of no page: the sitemaps list no URLs",
			"Make the sitemaps list the pages of "+r.site+".", "no URLs")
	}
	return r
}

func (r *sitemapReview) isSoundSoFar() bool { return len(r.at(rejected))+len(r.at(unseen)) == 0 }

func (r *sitemapReview) noteBadAddress(address web.BadAddress) {
	r.harm = harmByAnswer
	text := words.Quote(address.Text)
	if address.Index == nil {
		r.add(rejected, fmt.Sprintf(unreachableLine, address.Line, text, address.Reason),
			correctSitemapLine(r.site), "unreachable", address.Text)
		r.evidence = append(r.evidence, result.Evidence{Line: address.Line})
		return
	}
	index := shortURL(address.Index.URL)
	sentence := fmt.Sprintf("Search engines cannot fetch a sitemap that the index %s lists: %s %s",
		index, text, address.Reason)
	r.add(rejected, sentence, r.listOwnSitemaps(), "invalid child", index, address.Text)
}

func (r *sitemapReview) listOwnSitemaps() string {
	return "Make each address in the index start with " + r.site + "/."
}

func (r *sitemapReview) notePages() {
	pages := r.Pages
	r.noteSample(rejected, pages.Blocked, "The sitemaps list %s that robots.txt blocks",
		"Take the blocked URLs out of the sitemaps of "+r.site+", or change the rule if they should be crawled.")
	for _, block := range pages.Blocks {
		r.addEvidence(block)
	}
	r.noteSample(rejected, pages.OnTwin, `Search engines ignore %s with the wrong scheme or "www." in the sitemaps`,
		"Set the site's address to "+r.site+" in the program that writes the sitemaps. "+
			"Behind a proxy, make it trust the forwarded scheme and host.")
	r.noteSample(rejected, pages.Foreign, "Search engines ignore %s on another host or port in the sitemaps",
		"List only URLs that start with "+r.site+"/. Look for an old or a staging address in the site's settings.")
	r.noteSample(harmless, pages.OutsideFolder, "Search engines may ignore %s outside the folder of the sitemap",
		"Move the sitemap to the root of "+r.site+", or submit it in Search Console.")
}

// noteOtherSites tolerates another site's sitemap beside the site's own, because sites often share one robots.txt.
func (r *sitemapReview) noteOtherSites() {
	w := tolerated
	if r.Pages.Own == 0 && len(r.at(unseen)) == 0 {
		w = rejected
	}
	r.noteSample(w, r.Pages.Neighbour, "A Sitemap line does nothing for this site: it leads to %s on another host",
		"Name only sitemaps that list the pages of "+r.site+". The other host can name its own in its robots.txt.")
}

// noteSample puts the number of URLs into the format, and adds examples.
func (r *sitemapReview) noteSample(w weight, sample web.URLSample, format, fix string) {
	if sample.Count == 0 {
		return
	}
	sentence := fmt.Sprintf(format, words.Count(sample.Count, "URL")) + ", such as " + words.List(sample.Examples)
	r.add(w, sentence, fix, format, sample.Count, sample.Examples)
}

// addEvidence leaves out another host's rules, because evidence points to lines of the site's own file.
func (r *sitemapReview) addEvidence(block *web.Block) {
	if block.InOwnFile {
		r.evidence = append(r.evidence, verdictEvidence(block.Agents, block.Path, block.Verdict))
	}
}

func (r *sitemapReview) noteBudget() {
	if r.Skipped == 0 {
		return
	}
	sentence := fmt.Sprintf("Not all sitemaps were checked: the budget for one site ended after %s and %s, "+
		"with %s still unread",
		words.Count(len(r.Files), "file"), words.Count(r.Pages.Own, "URL"), words.Count(r.Skipped, "more file"))
	r.add(unseen, sentence, "Check the other sitemaps of "+r.site+" in Search Console.",
		len(r.Files), r.Pages.Own, r.Skipped)
}

func (r *sitemapReview) withSite(fix string) string { return strings.ReplaceAll(fix, "SITE", r.site) }

func shortURL(u *url.URL) string { return words.Clip(u.String(), 300) }
