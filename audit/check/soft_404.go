package check

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/robotsaudit/robotsaudit/audit/web"
)

// This file finds old URLs that end in a 200, but not in a page of their own. Google calls that a soft 404.

// minSentHome is how many URLs must end on the home page to look like a rule for all that were not mapped.
const minSentHome = 3

const leadToReplacement = "Lead each old URL to the page that replaces it, and let URLs without one answer 404."

func sentToHome(urls []*listedURL, home *web.Page) []*listedURL {
	return slices.DeleteFunc(slices.Clone(urls), func(u *listedURL) bool { return !u.isSentTo(home) })
}

func warnOfSoft404s(urls []*listedURL, home, madeUp *web.Page) {
	if sentHome := sentToHome(urls, home); len(sentHome) >= minSentHome {
		for _, u := range sentHome {
			u.warn("Leads to the home page", "leads to the home page, so Google may take it as missing",
				leadToReplacement)
		}
	}
	for _, u := range urls {
		switch {
		case !u.isShown() || isHomeURL(u.url, home):
		case u.getsSameAs(madeUp, home):
			u.warn("Gets the same page as a made-up URL",
				"gets the same page as a made-up URL, so Google may take it as missing", leadToReplacement)
		case notFoundTitle.MatchString(u.page.Title):
			u.warn(`Says "not found" with status 200`,
				`says "not found" with status 200, so Google may take it as missing`, leadToReplacement)
		}
	}
	warnOfSharedEnds(urls)
}

// notFoundTitle matches the usual titles of an error page, alone or beside the site's
// name. An article on errors has more words.
var notFoundTitle = regexp.MustCompile(
	`(?i)(^|[|–—-] )((error )?404[ :.-]*)?(page )?not found[.!]?($| [|–—-])|^(error )?404( error)?($| [|–—-])`)

// minOnOnePage is like minSentHome, for any other page. It is higher, because pages are often merged on purpose.
const minOnOnePage = 20

// warnOfSharedEnds counts paths, because one page is often listed with many queries.
func warnOfSharedEnds(urls []*listedURL) {
	byEnd := map[string][]*listedURL{}
	for _, u := range urls {
		if end := u.indexedURL(); end != nil && end.Path != u.url.Path {
			byEnd[end.RequestURI()] = append(byEnd[end.RequestURI()], u)
		}
	}
	for end, sharing := range byEnd {
		paths := map[string]bool{}
		for _, u := range sharing {
			paths[u.url.Path] = true
		}
		if len(paths) < minOnOnePage {
			continue
		}
		for _, u := range sharing {
			u.warn("One of many that lead to "+end,
				"is one of many that lead to "+end+", so Google may take it as missing", leadToReplacement)
		}
	}
}

// indexedURL returns the URL that search engines would list in its place, or nil if it shows no page.
func (u *listedURL) indexedURL() *url.URL {
	if !u.isShown() {
		return nil
	}
	return cmp.Or(u.canonical(), u.page.URL)
}

// getsSameAs reports whether the URL falls under a rule for all unknown URLs, which redirects them or serves one page.
func (u *listedURL) getsSameAs(madeUp, home *web.Page) bool {
	switch {
	case !madeUp.IsShown():
		return false
	case strings.Contains(madeUp.URL.Path, madeUpPage):
		// Some sites have one title on every page.
		hasOwnTitle := madeUp.Title != "" && home.IsShown() && madeUp.Title != home.Title
		return madeUp.Size > 0 && u.page.Size == madeUp.Size || hasOwnTitle && u.page.Title == madeUp.Title
	}
	return u.isRedirected() && u.page.URL.Path == madeUp.URL.Path && u.url.Path != madeUp.URL.Path
}

// isSentTo reports whether a URL that was a page of its own redirects to the home page, or names that as canonical.
func (u *listedURL) isSentTo(home *web.Page) bool {
	if !u.isShown() || isHomeURL(u.url, home) {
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
