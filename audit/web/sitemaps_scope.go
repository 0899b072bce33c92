package web

import (
	"net/url"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

// Scope says which origins are the site's own.
type Scope struct {
	// Home is where the site lives: its own origin, or the twin that its robots.txt redirects to.
	Home origin.Origin

	site origin.Origin
	// served gave the robots.txt. If it is no twin, it is a file host or the site's new name.
	served origin.Origin
}

func scopeOf(site origin.Origin, robotsTxt *RobotsTxt) Scope {
	scope := Scope{Home: site, site: site, served: site}
	if robotsTxt.URL != nil {
		scope.served = OriginOf(robotsTxt.URL)
	}
	if scope.IsTwin(scope.served) {
		scope.Home = scope.served
	}
	return scope
}

// IsOwn reports whether any of the site's sitemaps may list URLs of this origin.
func (s Scope) IsOwn(o origin.Origin) bool { return o == s.Home || o == s.served }

// hasOwnFile reports whether the robots.txt that is being audited is this origin's.
func (s Scope) hasOwnFile(o origin.Origin) bool { return o == s.site || o == s.served }

// IsTwin reports whether the origin differs from the site's by no more than its scheme and "www.".
func (s Scope) IsTwin(o origin.Origin) bool {
	twin, _ := s.site.Twin()
	return o.Port == s.site.Port && (o.Host == s.site.Host || o.Host == twin.Host)
}

// isOwnIn also accepts a twin's URLs in a sitemap on that twin, because a site may answer
// under both names. A secure site's pages are never its http ones.
func (s Scope) isOwnIn(o, sitemapOrigin origin.Origin) bool {
	isDowngrade := o.Scheme == "http" && s.Home.Scheme == "https"
	return s.IsOwn(o) || o == sitemapOrigin && s.IsTwin(o) && !isDowngrade
}

// OriginOf returns the zero origin for a URL that has no valid one.
func OriginOf(u *url.URL) origin.Origin {
	o, _ := origin.Of(u)
	return o
}
