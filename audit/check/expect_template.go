package check

import (
	"net/url"

	"github.com/robotsaudit/robotsaudit/audit/change"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// This expectation holds many sites to one file.
var templateExpectations = []*Check{SameAs}

// SameAs compares a file with a template.
var SameAs = &Check{
	ID:       "same_as",
	Severity: result.Error,
	Title:    "robots.txt differs from its template",
	Effect:   "Crawlers get other rules here than on the sites that follow the template.",
	Expected: "The rules and signals do just what the template's do",
	Why: "Sites that share a template should treat crawlers alike. The files are compared by effect, for every " +
		"crawler and URL, so comments and order do not count. Sitemap lines count only if the template has some, " +
		"and then with the site's own host.",
	Fix: "Deploy the template again, or put the change into it.\n" +
		words.ForOperator(`The command "diff" lists all the differences.`),
	Needs: NeedsFile,
	Run:   judgeSameAs,
	Expectation: &Expectation{
		Syntax:   policy.Syntax{Key: "same_as", Targets: policy.Files},
		Describe: func(e *policy.Expectation) string { return "robots.txt does the same as " + e.Target },
		AlsoNeeds: func(e *policy.Expectation) Needs {
			if len(e.File.Sitemaps()) > 0 {
				return NeedsSite
			}
			return 0
		},
	},
}

func judgeSameAs(p *Pass) *Finding {
	e := p.Expectation
	template := e.File
	var file *robots.File
	if len(template.Sitemaps()) > 0 {
		site := addressOf(p.Site)
		template = withSitemapsOn(site, template, func(*url.URL) bool { return true })
		file = withSitemapsOn(site, p.File, func(u *url.URL) bool { return mayBeOwnHost(p, u.Hostname()) })
	} else {
		file = withSitemapLines(p.File, func(robots.Line) string { return "#" })
	}
	diff := change.From("the template", change.Stable(template), change.Stable(file))
	if f := describeDiff(diff, "its template, "+e.Target); f != nil {
		return f.withFound("A file that does something else")
	}
	return passed("robots.txt does the same as %s, for every crawler and URL.", e.Target).withFacts(e.Identity)
}

// withSitemapsOn returns the file with the site's address in each Sitemap line that counts as its own.
func withSitemapsOn(site string, file *robots.File, isOwn func(*url.URL) bool) *robots.File {
	return withSitemapLines(file, func(line robots.Line) string {
		u := origin.AbsoluteURL(line.Value)
		if u == nil || !isOwn(u) {
			return line.Text
		}
		return "Sitemap: " + site + u.RequestURI()
	})
}

func withSitemapLines(file *robots.File, replace func(robots.Line) string) *robots.File {
	return robots.Parse(change.ReplaceLines(file, func(line robots.Line) string {
		if line.Kind != robots.Sitemap {
			return line.Text
		}
		return replace(line)
	}))
}
