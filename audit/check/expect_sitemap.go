package check

import (
	"net/url"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

var sitemapExpectations = []*Check{sitemapExpectation}

const sitemapKey = "sitemap"

// The keywords of "sitemap".
const (
	sitemapPresent   = "present"
	sitemapAbsent    = "absent"
	sitemapValid     = "valid"
	sitemapIndexable = "indexable"
)

var sitemapExpectation = &Check{
	ID:       sitemapKey,
	Severity: result.Error,
	Title:    "The sitemap is missing or faulty",
	Effect:   "Search engines may find the site's pages late, or not at all.",
	Expected: "present: a Sitemap line has a full, public URL. absent: none does. " +
		"valid: each is fetched and checked. indexable: a sample of their URLs can be indexed. " +
		"A URL: that one is listed",
	Why: "A sitemap tells search engines which pages exist. " +
		"One that is unreadable, empty, or full of blocked or foreign URLs leaves pages undiscovered.",
	Fix:    addSitemapLine(AnySite),
	FixFor: func(site *policy.Site) string { return addSitemapLine(addressOf(site)) },
	Needs:  NeedsFile,
	Run:    judgeSitemap,
	Expectation: &Expectation{
		Syntax: policy.Syntax{
			Key:      sitemapKey,
			Targets:  policy.URLsOnAnyHost,
			Keywords: []string{sitemapPresent, sitemapAbsent, sitemapValid, sitemapIndexable},
			Options:  []string{policy.OptionSample},
			Samples:  map[string]int{sitemapIndexable: defaultSitemapSample},
		},
		Describe:      describeSitemap,
		Fault:         sitemapFault,
		AlsoNeeds:     sitemapNeeds,
		NeedsSiteFor:  hasDoubtfulSitemapLine,
		WithoutServer: noUsableSitemapLine,
		Edits:         editSitemapLines,
	},
}

// AnySite stands for the site in advice that is not about one site.
const AnySite = "https://YOUR-SITE"

func addressOf(site *policy.Site) string {
	if site.Origin.IsZero() {
		return AnySite
	}
	return site.Origin.String()
}

func addSitemapLine(site string) string {
	return `Add a line such as "Sitemap: ` + site + `/sitemap.xml", with the real path of the sitemap.`
}

func describeSitemap(e *policy.Expectation) string {
	switch e.Target {
	case sitemapPresent:
		return "robots.txt names a sitemap"
	case sitemapAbsent:
		return "robots.txt names no sitemap"
	case sitemapValid:
		return "The sitemaps are valid"
	case sitemapIndexable:
		return "The URLs in the sitemaps answer 200 and can be indexed"
	}
	return "robots.txt names the sitemap " + e.Target
}

func sitemapFault(e *policy.Expectation) string {
	switch e.Target {
	case sitemapPresent:
		return "Search engines cannot use the sitemap's address in robots.txt"
	case sitemapAbsent:
		return "robots.txt names a sitemap, but should not"
	case sitemapValid:
		return "The sitemap has errors"
	case sitemapIndexable:
		return "The sitemap lists pages that cannot appear in search results as they are"
	}
	return "robots.txt does not name the sitemap " + e.Target
}

func sitemapNeeds(e *policy.Expectation) Needs {
	switch e.Target {
	case sitemapPresent, sitemapAbsent:
		return NeedsFile
	case sitemapValid, sitemapIndexable:
		return NeedsServer
	}
	return NeedsSite
}

func judgeSitemap(p *Pass) *Finding {
	switch p.Expectation.Target {
	case sitemapPresent:
		return judgeSitemapPresent(p)
	case sitemapAbsent:
		return judgeSitemapAbsent(p)
	case sitemapValid:
		return judgeSitemapValid(p)
	case sitemapIndexable:
		return judgeSitemapIndexable(p)
	}
	return judgeSitemapNamed(p)
}

// sitemapLines returns the Sitemap lines that have a value.
func sitemapLines(file *robots.File) []robots.Line {
	var lines []robots.Line
	for _, line := range file.Sitemaps() {
		if line.Value != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

const noSitemapTitle = "Search engines are not told where the sitemap is"

// noSitemapLine returns a failure if the file names no sitemap, and otherwise nil.
func noSitemapLine(p *Pass) *Finding {
	switch {
	case p.FileIsMissing:
		return failed("No sitemap is named, as the site has no robots.txt.").
			withFacts("no line").
			withDetails("no file").
			withTitle(noSitemapTitle).
			withFound("No sitemap")
	case len(sitemapLines(p.File)) == 0:
		return failed("robots.txt names no sitemap.").
			withFacts("no line").
			withTitle(noSitemapTitle).
			withFound("No sitemap")
	}
	return nil
}

func sitemapIsNamed(line robots.Line) *Finding {
	const maxURLBytes = 300
	return passed("Line %d names the sitemap %s.", line.Number, words.Clip(line.Value, maxURLBytes)).
		withFacts(line.Value).
		atLine(line.Number)
}

func judgeSitemapAbsent(p *Pass) *Finding {
	lines := sitemapLines(p.File)
	if len(lines) == 0 {
		return passed("robots.txt names no sitemap.").withFacts("no line")
	}
	first := lines[0]
	return failed("Line %d names the sitemap %s.", first.Number, words.Quote(first.Value)).
		withFacts(first.Value).
		withFound("A sitemap is named").
		withFix("Remove the Sitemap lines.").
		atLine(first.Number)
}

func judgeSitemapNamed(p *Pass) *Finding {
	wanted := wantedSitemap(p.Expectation, p.Site)
	lines := sitemapLines(p.File)
	for _, line := range lines {
		if u := origin.AbsoluteURL(line.Value); u != nil && isSameURL(u, wanted) {
			return sitemapIsNamed(line)
		}
	}
	f := noSitemapLine(p)
	if f == nil {
		first := lines[0]
		f = failed("robots.txt does not name the sitemap %s; line %d names %s.",
			wanted, first.Number, words.Quote(first.Value)).
			withFacts("another", first.Value).
			withFound("Another sitemap").
			atLine(first.Number)
	}
	if origin.AbsoluteURL(wanted) != nil {
		f.Fix = "At the end of the file, add:\n  Sitemap: " + wanted
	}
	return f
}

// wantedSitemap returns the URL that an expectation names. For a file on its own, a path stays a path.
func wantedSitemap(e *policy.Expectation, site *policy.Site) string {
	if e.Path != "" && !site.Origin.IsZero() {
		return site.Origin.String() + e.Path
	}
	return e.Target
}

// isSameURL compares only the paths if wanted is a path.
func isSameURL(u *url.URL, wanted string) bool {
	haveOrigin := web.OriginOf(u)
	wantedOrigin, _, _ := origin.Parse(wanted)
	isSameOrigin := strings.HasPrefix(wanted, "/") || haveOrigin == wantedOrigin
	return isSameOrigin && robots.Path(u.RequestURI()) == robots.Path(wanted)
}

func editSitemapLines(e *policy.Expectation, site *policy.Site, file *robots.File) []repair.Edit {
	if e.Target == sitemapAbsent {
		var edits []repair.Edit
		for _, line := range file.Sitemaps() {
			edits = append(edits, repair.Edit{Line: line.Number, Remove: true})
		}
		return edits
	}
	wanted := wantedSitemap(e, site)
	if origin.AbsoluteURL(wanted) == nil {
		return nil
	}
	return []repair.Edit{{Add: []string{"Sitemap: " + wanted}}}
}
