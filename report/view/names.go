package view

import (
	"cmp"
	"strings"

	"golang.org/x/net/idna"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// TitleOf states a result's fault. A pass has only its message, which says what holds.
func TitleOf(r *result.Result) string {
	if r.Title != "" || r.Status == result.Pass {
		return cmp.Or(r.Title, strings.TrimSuffix(r.Message, "."))
	}
	// The first release gave no titles, and a later one may have a check that this one lacks.
	if c := check.ByID(r.Check); c != nil && r.Status != result.Unknown {
		return c.Title
	}
	return strings.TrimSuffix(r.Message, ".")
}

// TagOf gives the name of a result's clause, if it has one, and the ID of its check.
func TagOf(r *result.Result) string {
	// On its own, an ID such as "allowed" would read as a verdict.
	tag := "check: " + r.Check
	if r.Names == nil {
		return tag
	}
	return r.Clause() + "; " + tag
}

// Heading is a result's title with its tag.
func Heading(r *result.Result) string { return TitleOf(r) + " [" + TagOf(r) + "]" }

// Detail returns the message of a result, unless its title is that message.
func Detail(r *result.Result) string {
	if strings.TrimSuffix(r.Message, ".") == TitleOf(r) {
		return ""
	}
	return r.Message
}

// EffectOf says in one plain sentence what a finding costs.
func EffectOf(r *result.Result) string {
	c := check.ByID(r.Check)
	switch {
	case c == nil:
		return ""
	case r.ClosedTo != "":
		return check.SiteBlocked.Effect
	case r.Status == result.Unknown && c.Run != nil && c.Outage == "":
		return "There may be a problem that the audit could not see."
	}
	return c.Effect
}

// SiteName returns a site's name as people say it: without "https://", and in its own letters.
func SiteName(site *result.Site) string { return news.ShortName(InOwnLetters(site.Title())) }

// SiteNames returns the sites' names.
func SiteNames(sites []*result.Site) []string {
	names := make([]string, len(sites))
	for i, site := range sites {
		names[i] = SiteName(site)
	}
	return names
}

// InOwnLetters adds to a site's title an international name as people write it. The
// xn-- form stays beside it, because two such names can look the same.
func InOwnLetters(title string) string {
	if !strings.Contains(title, "xn--") {
		return title
	}
	address, _, _ := strings.Cut(title, " ")
	site, _, err := origin.Parse(address)
	if err != nil {
		return title
	}
	host, err := idna.Display.ToUnicode(site.Host)
	if err != nil || host == site.Host {
		return title
	}
	return words.Visible(host) + " (" + title + ")"
}
