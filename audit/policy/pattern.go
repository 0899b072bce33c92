package policy

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/robots"
)

// SitePattern picks sites by host, in which * is any text. A scheme or a port counts only if it is given.
type SitePattern struct{ scheme, host, port string }

// ParseSitePattern reads a site, or a pattern such as *.example.com.
func ParseSitePattern(text string) (SitePattern, error) {
	// With a placeholder for the star, the rest can be normalised like any host.
	const star = "x-star-x"
	site, _, err := origin.Parse(strings.ReplaceAll(text, "*", star))
	if err != nil {
		_, _, err = origin.Parse(text) // gives the error without the placeholder in it
		return SitePattern{}, err
	}
	pattern := SitePattern{host: strings.ReplaceAll(site.Host, star, "*") + "$", port: site.Port}
	if strings.Contains(text, "://") {
		pattern.scheme = site.Scheme
		if !strings.Contains(site.Host, star) {
			pattern.port = site.DialPort()
		}
	}
	return pattern, nil
}

// String returns the pattern in the form that [ParseSitePattern] reads.
func (p SitePattern) String() string {
	text := strings.TrimSuffix(p.host, "$")
	if p.scheme != "" {
		text = p.scheme + "://" + text
	}
	if p.port != "" {
		text += ":" + p.port
	}
	return text
}

// Match reports whether the pattern picks the site.
func (p SitePattern) Match(site origin.Origin) bool {
	schemeMatches := p.scheme == "" || p.scheme == site.Scheme
	portMatches := p.port == "" || p.port == site.DialPort()
	return schemeMatches && portMatches && robots.Match(p.host, site.Host)
}

// matchesAny takes no patterns to mean every site.
func matchesAny(patterns []SitePattern, site origin.Origin) bool {
	return patterns == nil || slices.ContainsFunc(patterns, func(p SitePattern) bool { return p.Match(site) })
}
