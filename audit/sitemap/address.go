package sitemap

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

// placeholder matches what a template or a build leaves where a value should be, and HTML tags.
var placeholder = regexp.MustCompile(`[{}<>]|(?i:%7B)|\$[A-Z(]|__[A-Z_]+__|\[[A-Za-z_ -]+\]|` +
	`(^|[/.])(undefined|null)(:\d+)?/`)

// sampleDomain matches the names that guides use, and that people forget to replace.
var sampleDomain = regexp.MustCompile(`(^|\.)your-?(domain|site|website)(-?name|-?here|-?url)?\.[a-z]+$`)

var exampleDomains = []string{"example.com", "example.org", "example.net"}

// WhyUnreachable says why search engines can never fetch a sitemap of the site from this address, in
// words that follow the address. It returns "" if they may, or if the address is not a full URL. The site is
// zero for a file on its own, which counts as public.
func WhyUnreachable(address string, site origin.Origin) string {
	beforeQuery, _, _ := strings.Cut(address, "?")
	if placeholder.MatchString(beforeQuery) {
		return "has a placeholder or code in it"
	}
	u := origin.AbsoluteURL(address)
	if u == nil {
		return ""
	}
	host, err := origin.Of(u)
	if err != nil {
		return "has no valid host or port"
	}
	isSample := sampleDomain.MatchString(host.Host) && !sampleDomain.MatchString(site.Host)
	// A file on its own may well be an example itself.
	isStrayExample := isExample(host) && !site.IsZero() && !isExample(site)
	switch {
	case host.Host == site.Host, !site.IsZero() && site.IsPrivate():
		return ""
	case host.IsPrivate():
		return "is on " + host.Host + ", which is not a public host"
	case isSample || isStrayExample:
		return "is on " + host.Host + ", a sample name that was not replaced"
	}
	return ""
}

// IsReachableForAll reports whether the address is a full URL that any site may name.
func IsReachableForAll(address string) bool {
	u := origin.AbsoluteURL(address)
	if u == nil {
		return false
	}
	host, _ := origin.Of(u) // WhyUnreachable reports the error
	return !isExample(host) && WhyUnreachable(address, origin.Origin{}) == ""
}

func isExample(o origin.Origin) bool { return slices.ContainsFunc(exampleDomains, o.IsUnder) }
