package lint

import (
	"fmt"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/net/idna"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// AbsoluteURL parses an http or https URL that has a host, or returns nil.
func AbsoluteURL(text string) *url.URL {
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil
	}
	return u
}

// sameSite reports whether two host names are the same but for "www.".
func sameSite(a, b string) bool {
	bare := func(host string) string {
		host, _ = idna.ToASCII(strings.ToLower(host)) // on an error it is only compared as it stands
		return strings.TrimPrefix(host, "www.")
	}
	return a == b || bare(a) == bare(b)
}

// isOwn reports whether the URL may be on the file's own site.
func (p *pass) isOwn(u *url.URL) bool {
	return p.Site == nil || sameSite(u.Hostname(), p.Site.Hostname()) || p.Source != nil && sameSite(u.Hostname(), p.Source.Hostname())
}

var sitemapNotAbsolute = &Check{
	Doc: Doc{
		ID: "sitemap-not-absolute", Severity: Warning,
		Title:    "A Sitemap line is not a full URL",
		Expected: "Sitemap lines that start with https://",
		Why:      "Google and the sitemap protocol require the scheme and host, so the sitemap may never be found.",
		Fix:      "Write the whole address, such as \"Sitemap: https://example.com/sitemap.xml\".",
	},
	line: func(_ *pass, line *robots.Line) flaw {
		if line.Kind != robots.Sitemap || AbsoluteURL(line.Value) != nil {
			return flaw{}
		}
		return flawed(Warning, "names the sitemap %s, which is not a full URL.", quoted(line.Value))
	},
}

var sitemapBlocked = &Check{
	Doc: Doc{
		ID: "sitemap-blocked", Severity: Warning,
		Title:    "robots.txt blocks its own sitemap",
		Expected: "A sitemap that search engines may fetch",
		Why:      "Search engines obey robots.txt when they fetch a sitemap, so they never learn of the pages in a blocked one.",
		Fix:      "Add an Allow rule for the sitemap's path, or move the sitemap.",
	},
	UsesSite: true,
	file: func(p *pass) *Finding {
		audiences := sync.OnceValue(p.openToEngines)
		for _, line := range p.File.Sitemaps() {
			if u := AbsoluteURL(line.Value); u == nil || !p.isOwn(u) {
				continue
			}
			for _, audience := range audiences() {
				if path := robots.Path(line.Value); !audience.Rules.Verdict(path).Allowed {
					verdict := audience.Rules.Verdict(path)
					return &Finding{
						Message:  fmt.Sprintf("%s cannot fetch the sitemap %s: %s blocks it.", words.Agents(audience.Agents), path, Cite(verdict.Rule)),
						Evidence: []Evidence{Witness(audience.Agents, path, verdict)},
					}
				}
			}
		}
		return nil
	},
}

var sitemapOtherHost = &Check{
	Doc: Doc{
		ID: "sitemap-other-host", Severity: Info,
		Title:    "A sitemap is on another host",
		Expected: "Sitemaps on the site's own host",
		Why:      "This is allowed, but it is often left over from a staging server or an old domain.",
		Fix:      "Check that the host is meant, and correct the Sitemap line if not.",
	},
	UsesSite: true,
	file: func(p *pass) *Finding {
		for _, line := range p.File.Sitemaps() {
			if u := AbsoluteURL(line.Value); u != nil && !p.isOwn(u) {
				return flawed(Info, "names a sitemap on %s, not on %s.", u.Hostname(), p.Site.Hostname()).at(line.Number)
			}
		}
		return nil
	},
}
