package check

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

var homeElsewhere = &Check{
	ID:       "home-elsewhere",
	Severity: result.Error,
	Title:    "The home page sends search engines to another site",
	Effect:   "Search results show the other site in place of this one.",
	Expected: "A home page that stays on its host or the www form of it, and names that as canonical",
	Why: "Search engines list the host that a redirect or a canonical link names, and drop this one. " +
		"A hijacked site and a preview address that went live both look like this. It is a warning for another " +
		"public host of the same domain, and info for another public site of the same client in the portfolio.",
	Fix: "Correct the redirect or the canonical link.\n" +
		words.ForOperator(`If the site is an alias, say so with "redirects_to".`),
	Needs: NeedsHome,
	Run:   findHomeElsewhere,
}

func findHomeElsewhere(p *Pass) *Finding {
	if len(p.enginesForHome()) == 0 {
		return notChecked()
	}
	if f := judgeWithoutHome(p); f != nil {
		return f
	}
	return findPageElsewhere(p, "/", p.Home)
}

// findPageElsewhere reports a page that redirects to another host, or names one as canonical.
func findPageElsewhere(p *Pass, path string, page *web.Page) *Finding {
	worst := findOtherHost(p, page.URL)
	how := "redirect"
	for _, reference := range page.Canonicals {
		canonical := findOtherHost(p, page.Resolve(page.URL, reference))
		if page.IsShown() && canonical != nil && (worst == nil || canonical.severity > worst.severity) {
			worst = canonical
			how = "canonical link"
		}
	}
	if worst == nil {
		return nil
	}
	f := failed("Search engines will list %s in place of this site: the home page has a %s to that host, %s.",
		worst.host, how, worst.relation).
		withFix(fixForOtherHost(how, worst.host))
	f.Critical = path == "/"
	if path != "/" {
		f.Message = fmt.Sprintf("Search engines will list a page of %s in place of %s: it has a %s to that host, %s.",
			worst.host, pageName(path), how, worst.relation)
		f.Fix = "Make the " + how + " lead to this site.\n" + words.ForOperator(
			"If the page has really moved there, waive that URL.",
		)
	}
	f.Involves = []string{"host " + worst.host}
	return f.withFacts(how, worst.host, worst.relation).
		withSeverity(worst.severity).
		withFound(words.Capital(how) + " to " + worst.host).
		withEvidence(result.Evidence{URL: path})
}

func fixForOtherHost(how, host string) string {
	if how != "redirect" {
		return "Make the canonical link name this site. " +
			"It often comes from a base URL setting that is left from a preview."
	}
	return "If nobody meant this redirect, remove it and find out who added it.\n" +
		words.ForOperator(`If the site is an alias, add the expectation "redirects_to: `+host+`".`)
}

// otherHost is a host that a page leads to, and how bad that is.
type otherHost struct {
	host     string
	severity result.Severity
	relation string // to follow the host in a sentence
}

// findOtherHost returns nil if the URL is nil, has no host, or is on the site's own host, its www
// twin, or the site that it is an alias of.
func findOtherHost(p *Pass, u *url.URL) *otherHost {
	own := p.Site.Origin.Host
	if u == nil || u.Hostname() == "" || origin.SameHost(u.Hostname(), own) || isAliasOf(p.Site, u.Hostname()) {
		return nil
	}
	other := &otherHost{host: strings.ToLower(u.Hostname()), severity: result.Error}
	switch {
	case p.portfolio.isPublicSiteOfClient(origin.BareHost(other.host), p.Site):
		other.severity = result.Info
		other.relation = "which is also in the portfolio"
	case registeredDomain(other.host) != registeredDomain(own):
		other.relation = "which is on another domain"
	case looksLikeStaging(other.host, own):
		other.relation = "which looks like a staging host"
	default:
		other.severity = result.Warning
		other.relation = "which is on the same domain"
	}
	return other
}

// registeredDomain returns example.co.uk for shop.example.co.uk. An address or a bare name is returned whole.
func registeredDomain(host string) string {
	if _, err := netip.ParseAddr(host); err == nil {
		return host
	}
	domain, err := publicsuffix.EffectiveTLDPlusOne(origin.BareHost(host))
	if err != nil {
		return host
	}
	return domain
}

var stagingWords = strings.Fields(
	"staging stage stg dev devsite develop development test testing qa uat preview preprod " +
		"testsite prelive sandbox acceptance acc local localhost tmp temp draft",
)

// looksLikeStaging ignores the words that the site's own name has too.
func looksLikeStaging(host, own string) bool {
	wordsIn := func(name string) []string {
		return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	ownWords := wordsIn(own)
	return slices.ContainsFunc(wordsIn(host), func(word string) bool {
		return slices.Contains(stagingWords, strings.TrimPrefix(word, "www")) && !slices.Contains(ownWords, word)
	})
}

// PublicSites are the sites of a portfolio that are meant for search engines, by their hosts without "www.".
// The portfolio's other hosts have an empty list.
type PublicSites map[string][]*policy.Site

// NewPublicSites includes the sites that a filter left out, so that a filter changes no result.
func NewPublicSites(p *policy.Policy) PublicSites {
	public := PublicSites{}
	for _, site := range slices.Concat(p.Sites, p.FilteredOut) {
		host := origin.BareHost(site.Origin.Host)
		sites := public[host]
		if site.Header == nil && !isAlias(site) && len(enginesNotClosedOut(site, p.Engines())) > 0 {
			sites = append(sites, site)
		}
		public[host] = sites
	}
	return public
}

func (public PublicSites) isPublicSiteOfClient(host string, own *policy.Site) bool {
	return slices.ContainsFunc(public[host], func(site *policy.Site) bool {
		clients := own.Labels[result.ClientLabel]
		if len(clients) == 0 {
			return len(site.Labels[result.ClientLabel]) == 0
		}
		return site.Labels.Match(result.Labels{result.ClientLabel: clients})
	})
}
