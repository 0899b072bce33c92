package check

import (
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// An export often has key URLs with another scheme or "www." than the new site.
// Visitors and links go to that address, so its redirects matter too.

// otherAddresses are the site's variants on which key URLs may be listed.
type otherAddresses struct {
	pass     *Pass
	variants []origin.Origin
	// unchecked has the number of URLs that are listed on each variant whose robots.txt could not be read.
	unchecked map[origin.Origin]int
}

func newOtherAddresses(p *Pass) *otherAddresses {
	// Those of a site with a local file would be judged by the old robots.txt. And
	// a server that is dialled on a port of its own may serve anything on the others.
	_, _, err := net.SplitHostPort(p.Site.ConnectTo)
	hasOwnPort := err == nil
	isLeftOut := func(variant origin.Origin) bool {
		return p.Site.LocalFile != nil || hasOwnPort && variant.Scheme != p.Site.Origin.Scheme
	}
	variants := slices.DeleteFunc(variantsOf(p.Site.Origin), isLeftOut)
	return &otherAddresses{pass: p, variants: variants, unchecked: map[origin.Origin]int{}}
}

// asListed returns those of the URLs that are listed on a variant which answers.
func (a *otherAddresses) asListed(sample []policy.KeyURL) []*listedURL {
	var urls []*listedURL
	for _, u := range sample {
		at, _, err := origin.Parse(u.URL)
		if err != nil || !slices.Contains(a.variants, at) {
			continue
		}
		robotsTxt := a.pass.Server.RobotsTxt(at, web.WithCredentials)
		if robotsTxt.File == nil {
			a.unchecked[at]++
			continue
		}
		urls = append(urls, keyURLOn(at, u))
	}
	return urls
}

// withWorseOf puts each of the others in place of the URL with its path, if its fault is worse.
func withWorseOf(urls, others []*listedURL) []*listedURL {
	byPath := make(map[string]*listedURL, len(others))
	for _, other := range others {
		byPath[other.path] = other
	}
	merged := slices.Clone(urls)
	for i, u := range urls {
		if other := byPath[u.path]; other != nil && gravest(u.fault, other.fault) != u.fault {
			merged[i] = other
		}
	}
	return merged
}

// describeUnchecked returns a sentence for each variant that did not answer, each with a space before it.
func (a *otherAddresses) describeUnchecked() string {
	var text strings.Builder
	for _, variant := range a.variants {
		if count := a.unchecked[variant]; count > 0 {
			robotsTxt := a.pass.Server.RobotsTxt(variant, web.WithCredentials)
			fmt.Fprintf(&text, " The redirects of %s on %s were not checked, because its robots.txt %s.",
				words.Count(count, "URL"), variant, robotsTxt.Describe())
		}
	}
	return text.String()
}
