package audit

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/sitemap"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

const (
	sitemapPresent = "present"
	sitemapAbsent  = "absent"
	sitemapValid   = "valid"
)

var sitemaps = kind{
	Doc: lint.Doc{
		ID: "sitemap", Title: "The sitemap is missing or faulty",
		Expected: "present: an absolute Sitemap line exists. absent: none does. valid: each is fetched and checked. A URL: that one is listed",
		Why:      "A sitemap tells search engines which pages exist. One that is unreadable, empty, or full of blocked or foreign URLs leaves pages undiscovered.",
		Fix:      "Add a line such as \"Sitemap: https://example.com/sitemap.xml\", with the site's own sitemap.",
	},
	syntax: config.Syntax{Targets: config.AnyURLs, Keywords: []string{sitemapPresent, sitemapAbsent, sitemapValid}},
	expected: func(e *config.Expectation) string {
		return cmp.Or(map[string]string{
			sitemapPresent: "robots.txt names a sitemap", sitemapAbsent: "robots.txt names no sitemap", sitemapValid: "The sitemaps are valid",
		}[e.Target], "robots.txt names the sitemap "+e.Target)
	},
	fileOnly: func(e *config.Expectation) bool { return e.Target == sitemapPresent || e.Target == sitemapAbsent },
	edit:     (*visit).editSitemaps,
	judge:    (*visit).judgeSitemap,
}

func (v *visit) judgeSitemap(e *config.Expectation) *Result {
	if v.own.file == nil {
		return v.blind()
	}
	lines := slices.DeleteFunc(slices.Clone(v.own.file.Sitemaps()), func(line robots.Line) bool { return line.Value == "" })
	switch {
	case e.Target == sitemapAbsent && len(lines) == 0:
		return passed("robots.txt names no sitemap.")
	case e.Target == sitemapAbsent:
		return failed("A sitemap is named", "Line %d names the sitemap %s.", lines[0].Number, words.Quote(lines[0].Value)).
			with(lint.Evidence{Line: lines[0].Number}).advise("Remove the Sitemap lines.")
	case e.Target == sitemapValid && len(lines) > 0:
		return v.judgeSitemapContent(lines)
	}
	wanted := v.wantedSitemap(e)
	for _, line := range lines {
		if u := lint.AbsoluteURL(line.Value); u != nil && (wanted == "" || sameURL(u, wanted)) {
			return passed("Line %d names the sitemap %s.", line.Number, words.Clip(line.Value, 300)).with(lint.Evidence{Line: line.Number})
		}
	}
	var r *Result
	switch {
	case v.own.State == fetch.Missing:
		r = failed("No sitemap", "No sitemap is named, as the site has no robots.txt.")
	case len(lines) == 0:
		r = failed("No sitemap", "robots.txt names no sitemap.")
	case wanted == "":
		r = failed("No full URL", "Line %d names the sitemap %s, which is not a full URL.", lines[0].Number, words.Quote(lines[0].Value))
	default:
		r = failed("Another sitemap", "robots.txt does not name the sitemap %s; line %d names %s.", wanted, lines[0].Number, words.Quote(lines[0].Value))
	}
	if len(lines) > 0 {
		r.with(lint.Evidence{Line: lines[0].Number})
	}
	if lint.AbsoluteURL(wanted) != nil {
		r.Fix = "At the end of the file, add:\n  Sitemap: " + wanted
	}
	return r
}

func (v *visit) editSitemaps(e *config.Expectation, text string) string {
	if e.Target == sitemapAbsent {
		return repair.DropSitemaps(text)
	} else if wanted := v.wantedSitemap(e); lint.AbsoluteURL(wanted) != nil {
		return repair.Apply(text, []repair.Edit{{Lines: []string{"Sitemap: " + wanted}}})
	}
	return text
}

// wantedSitemap returns the URL that an expectation names, or "" for a keyword.
// For a file on its own, a path stays a path.
func (v *visit) wantedSitemap(e *config.Expectation) string {
	switch {
	case slices.Contains(e.Keywords, e.Target):
		return ""
	case e.Path != "" && !v.site.Origin.IsZero():
		return v.site.Origin.String() + e.Path
	}
	return e.Target
}

func sameURL(u *url.URL, wanted string) bool {
	have, _ := origin.Of(u)
	want, _, _ := origin.Parse(wanted)
	return (have == want || wanted[0] == '/') && robots.Path(u.RequestURI()) == robots.Path(wanted)
}

func (v *visit) judgeSitemapContent(lines []robots.Line) *Result {
	if r := v.noServer(); r != nil {
		return r
	}
	listed := listing{audiences: v.own.file.Audiences(v.Engines), hosts: []string{v.site.Origin.Authority()}}
	base := v.site.Origin.URL("/robots.txt")
	if v.own.URL != nil {
		base = v.own.URL
		listed.hosts = append(listed.hosts, base.Host) // a site that redirects lives there
	}
	var declared []*url.URL
	var problems, remarks []string
	for _, line := range lines {
		u, err := base.Parse(line.Value)
		if err != nil {
			problems = append(problems, fmt.Sprintf("Line %d names %s, which is not a URL", line.Number, words.Quote(line.Value)))
			continue
		}
		if declared = append(declared, u); lint.AbsoluteURL(line.Value) == nil {
			remarks = append(remarks, fmt.Sprintf("Line %d is not a full URL, and was read as %s", line.Number, u))
		}
	}
	outcome := sitemap.Walk(v.ctx, v.session, declared, listed.add)
	problems = slices.Concat(problems, outcome.Problems, listed.blockedFiles(outcome.Read), listed.problems())
	remarks = append(remarks, outcome.Remarks...)
	switch {
	case len(problems) > 0:
		return failed(words.Count(len(problems), "problem"), "%s", strings.TrimSpace(sentences(problems)+" "+sentences(outcome.Doubts))).
			with(listed.evidence...).advise("Regenerate the sitemap so that it lists only this site's crawlable pages, or correct the Sitemap line or the rule that blocks them.")
	case len(outcome.Doubts) > 0:
		return unknown("%s", sentences(outcome.Doubts)).advise("Open the sitemap in a browser. If it is only slow, raise fetch.timeout.")
	}
	summary := fmt.Sprintf("The sitemaps are valid: %s in %s, none of them blocked", words.Count(outcome.URLs, "URL"), words.Count(len(outcome.Read), "file"))
	return passed("%s", sentences(append([]string{summary}, remarks...)))
}

// sentences joins the first few, and counts the rest.
func sentences(list []string) string {
	const most = 3
	if len(list) > most+1 {
		list = append(slices.Clone(list[:most]), "There are "+words.Number(len(list)-most)+" more like these")
	}
	if len(list) == 0 {
		return ""
	}
	return strings.Join(list, ". ") + "."
}
