package check

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

func judgeSitemapValid(p *Pass) *Finding {
	if f := noSitemapLine(p); f != nil {
		return f
	}
	listed := &listedURLs{
		engines:  p.File.Audiences(p.SearchEngines()),
		ownHosts: []string{p.Site.Origin.Authority()},
	}
	base := p.Site.Origin.URL("/robots.txt")
	if p.Robots.URL != nil {
		// A site that redirects its robots.txt lives at that host.
		base = p.Robots.URL
		listed.ownHosts = append(listed.ownHosts, base.Host)
	}

	declared, faults, remarks := declaredSitemaps(p.File, base)
	sitemaps := p.Server.Sitemaps(declared, listed.addPage)
	for _, file := range sitemaps.Files {
		listed.addSitemap(file)
	}
	faults = slices.Concat(faults, sitemaps.Faults, listed.faults())

	switch {
	case len(faults) > 0:
		f := fromNotes(failed, faults)
		if len(sitemaps.Unread) > 0 {
			unread := fromNotes(unknown, sitemaps.Unread)
			f.Message += " " + unread.Message
			f.withFacts(unread.Facts)
		}
		return f.withFound(words.Count(len(faults), "problem")).
			withEvidence(listed.evidence...).
			withFix("Regenerate the sitemap so that it lists only this site's crawlable pages, " +
				"or correct the Sitemap line or the rule that blocks them.")
	case len(sitemaps.Unread) > 0:
		return fromNotes(unknown, sitemaps.Unread).
			withFix("Open the sitemap in a browser. If it is only slow, raise fetch.timeout.")
	}
	summary := web.Note{
		Sentence: fmt.Sprintf("The sitemaps are valid: %s in %s, none of them blocked",
			words.Count(sitemaps.URLs, "URL"), words.Count(len(sitemaps.Files), "file")),
		Facts: []any{sitemaps.URLs, len(sitemaps.Files)},
	}
	return fromNotes(passed, slices.Concat([]web.Note{summary}, remarks, sitemaps.Remarks))
}

// declaredSitemaps returns the URLs of the Sitemap lines, with a note on each line that is not a full URL.
func declaredSitemaps(file *robots.File, base *url.URL) (urls []*url.URL, faults, remarks []web.Note) {
	for _, line := range sitemapLines(file) {
		u, err := base.Parse(line.Value)
		if err != nil {
			faults = append(faults, web.Note{
				Sentence: fmt.Sprintf("Line %d names %s, which is not a URL", line.Number, words.Quote(line.Value)),
				Facts:    []any{"no URL", line.Value},
			})
			continue
		}
		urls = append(urls, u)
		if origin.AbsoluteURL(line.Value) == nil {
			remarks = append(remarks, web.Note{
				Sentence: fmt.Sprintf("Line %d is not a full URL, and was read as %s", line.Number, u),
				Facts:    []any{"not absolute", u},
			})
		}
	}
	return urls, faults, remarks
}

// listedURLs checks the URLs of a site's sitemaps one at a time, without keeping them.
type listedURLs struct {
	engines  []robots.Audience
	ownHosts []string // each with its port
	// ownPrefix is the scheme and host of the last URL that was on the site.
	ownPrefix string

	blockedSitemaps, blockedPages, foreignPages urlSample
	evidence                                    []result.Evidence
}

// urlSample counts URLs and keeps the first few.
type urlSample struct {
	count    int
	examples []string
}

const (
	maxExamples     = 3
	maxExampleBytes = 200
)

func (s *urlSample) add(url string) {
	s.count++
	if s.count <= maxExamples {
		s.examples = append(s.examples, words.Clip(url, maxExampleBytes))
	}
}

func (l *listedURLs) addPage(url string) {
	if l.isOwn(url) {
		l.addIfBlocked(&l.blockedPages, url)
	} else {
		l.foreignPages.add(url)
	}
}

func (l *listedURLs) addSitemap(url string) {
	if l.isOwn(url) {
		l.addIfBlocked(&l.blockedSitemaps, url)
	}
}

func (l *listedURLs) isOwn(url string) bool {
	// Nearly every URL starts like the one before, which saves parsing it.
	if l.ownPrefix != "" && strings.HasPrefix(url, l.ownPrefix) {
		return true
	}
	site, path, err := origin.Parse(url)
	if err != nil || !slices.Contains(l.ownHosts, site.Authority()) {
		return false
	}
	l.ownPrefix = strings.TrimSuffix(url, path) + "/"
	return true
}

// addIfBlocked adds a URL that some search engine may not fetch.
func (l *listedURLs) addIfBlocked(sample *urlSample, url string) {
	for _, audience := range l.engines {
		verdict := audience.Rules.Verdict(url)
		if verdict.Allowed {
			continue
		}
		path := robots.Path(url)
		sample.add(path)
		if sample.count <= maxExamples {
			l.evidence = append(l.evidence, verdictEvidence(audience.Agents, path, verdict))
		}
		return
	}
}

func (l *listedURLs) faults() []web.Note {
	var faults []web.Note
	if s := l.blockedSitemaps; s.count > 0 {
		faults = append(faults, web.Note{
			Sentence: fmt.Sprintf("Search engines cannot read %s, because robots.txt blocks the sitemap itself",
				words.List(s.examples)),
			Facts: []any{"blocked sitemaps", s.examples},
		})
	}
	if s := l.blockedPages; s.count > 0 {
		faults = append(faults, web.Note{
			Sentence: fmt.Sprintf("The sitemaps list %s that robots.txt blocks, such as %s",
				words.Count(s.count, "URL"), words.List(s.examples)),
			Facts: []any{"blocked pages", s.count, s.examples},
		})
	}
	if s := l.foreignPages; s.count > 0 {
		faults = append(faults, web.Note{
			Sentence: fmt.Sprintf("The sitemaps list %s on another host, such as %s",
				words.Count(s.count, "URL"), words.List(s.examples)),
			Facts: []any{"foreign pages", s.count, s.examples},
		})
	}
	return faults
}
