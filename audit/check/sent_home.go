package check

import (
	"net/url"
	"regexp"
	"slices"

	"golang.org/x/text/language"

	"github.com/robotsaudit/robotsaudit/audit/web"
)

// This file tells whether an old URL now leads to the home page, which Google may treat as a missing page.

// isSentTo reports whether a URL that was a page of its own redirects to the home page, or names that as canonical.
func (u *listedURL) isSentTo(home *web.Page) bool {
	if u.page == nil || !u.page.IsShown() || isHomeURL(u.url, home) {
		return false
	}
	namesHome := func(reference string) bool {
		canonical := u.page.Resolve(u.page.URL, reference)
		return canonical != nil && isHomeURL(canonical, home)
	}
	return isHomeURL(u.page.URL, home) || slices.ContainsFunc(u.page.Canonicals, namesHome)
}

var (
	// homePath matches the usual names of a home page. Its group may be a language.
	homePath = regexp.MustCompile(`(?i)^(?:/([a-z]{2})(?:[-_][a-z]{2})?)?(?:/(?:home|index|default)(?:\.\w+)?)?/?$`)
	// ignoredParameter matches those that do not choose a page, unlike the p in /?p=12.
	ignoredParameter = regexp.MustCompile(`^(utm_\w+|\w*clid|srsltid|ref|from|source|lang)$`)
)

// isHomeURL reports whether the URL is where the home page ends, or is a usual name for one in any language.
func isHomeURL(u *url.URL, home *web.Page) bool {
	for name := range u.Query() {
		if !ignoredParameter.MatchString(name) {
			return home.IsShown() && u.RequestURI() == home.URL.RequestURI()
		}
	}
	if home.IsShown() && u.Path == home.URL.Path {
		return true
	}
	match := homePath.FindStringSubmatch(u.Path)
	return match != nil && (match[1] == "" || isLanguage(match[1]))
}

func isLanguage(code string) bool {
	_, err := language.ParseBase(code)
	return err == nil
}
