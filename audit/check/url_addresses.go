package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// This file decides where a key URL is requested. An export often has them with another scheme or "www."
// than the new site. Visitors and links go to that address, so its redirects matter too.

// addresses picks the origin for each key URL.
type addresses struct {
	pass     *Pass
	variants []origin.Origin
	// silent has the number of URLs that are listed on each variant whose robots.txt could not be read.
	silent map[origin.Origin]int
}

func newAddresses(p *Pass) *addresses {
	a := &addresses{pass: p, silent: map[origin.Origin]int{}}
	// The other addresses would be judged by the old robots.txt, and not by the file.
	if p.Site.LocalFile == nil {
		a.variants = variantsOf(p.Site.Origin)
	}
	return a
}

// choose returns the origin that the URL is listed on, if that is a variant of the
// site and answers. Otherwise it is the site.
func (a *addresses) choose(listed string) origin.Origin {
	site := a.pass.Site.Origin
	at, _, err := origin.Parse(listed)
	if err != nil || !slices.Contains(a.variants, at) {
		return site
	}
	if a.pass.Server.RobotsTxt(at, web.WithCredentials).File == nil {
		a.silent[at]++
		return site
	}
	return at
}

// describeSilent returns a sentence for each variant that did not answer, each with a space before it.
func (a *addresses) describeSilent() string {
	var text strings.Builder
	for _, variant := range a.variants {
		if count := a.silent[variant]; count > 0 {
			robotsTxt := a.pass.Server.RobotsTxt(variant, web.WithCredentials)
			fmt.Fprintf(
				&text,
				" The redirects of %s were not checked, because its robots.txt %s: its %s requested on %s.",
				variant,
				robotsTxt.Describe(),
				words.Count(count, "URL")+words.Plural(count, " was", " were"),
				a.pass.Site.Origin,
			)
		}
	}
	return text.String()
}
