package check

import (
	"net/url"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots"
)

// This file follows the canonical links of key URLs to other pages of the same site.

// canonical returns the other URL on the page's host or its www twin that it names as canonical, or nil.
func (u *listedURL) canonical() *url.URL {
	if !u.isShown() || len(u.page.Canonicals) == 0 {
		return nil
	}
	named := u.page.Resolve(u.page.URL, u.page.Canonicals[0])
	if named == nil || !origin.SameHost(named.Hostname(), u.page.URL.Hostname()) {
		return nil
	}
	site, err := origin.Of(named)
	if err != nil {
		return nil
	}
	path := robots.Path(named.RequestURI())
	namesItself := site == web.OriginOf(u.page.URL) && path == robots.Path(u.page.URL.RequestURI())
	if namesItself {
		return nil
	}
	return site.URL(path)
}

// warnOfBrokenCanonicals gives only warnings, because search engines may ignore such a link and list the page itself.
func warnOfBrokenCanonicals(p *Pass, urls []*listedURL, home *web.Page) {
	var targets []*listedURL
	namedBy := map[string][]*listedURL{}
	for _, u := range urls {
		named := u.canonical()
		if named == nil || u.fault != nil {
			continue
		}
		if namedBy[named.String()] == nil {
			targets = append(targets, &listedURL{url: named, path: robots.Path(named.RequestURI())})
		}
		namedBy[named.String()] = append(namedBy[named.String()], u)
	}
	followURLs(p, targets, pageAgents(p))

	for _, target := range targets {
		var fault string
		switch {
		case target.fault != nil && target.fault.level() == result.LevelError:
			fault = "cannot be indexed"
		case target.isRedirected() && !isHomeURL(target.url, home): // a home page often picks a language
			fault = "redirects"
		default:
			continue
		}
		for _, u := range namedBy[target.url.String()] {
			u.warn("Names a canonical URL that "+fault,
				"names "+target.url.String()+" as canonical, which "+fault,
				"Make each canonical link name the final URL of a page that can be indexed.")
		}
	}
}
