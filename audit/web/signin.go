package web

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

var (
	// signInWords mean a sign-in on their own.
	signInWords = strings.Fields("login log-in logon signin sign-in sign_in wp-login servicelogin")
	// authWords also occur in ordinary URLs, so they need a second sign.
	authWords = slices.Concat(
		strings.Fields("sso sso-api auth authorize oauth oauth2 saml saml2 password cloudflareaccess"),
		signInWords,
	)
	// laterStepWords count only after a sign-in has begun.
	laterStepWords = slices.Concat(
		strings.Fields("session sessions account accounts user users identity identifier mfa otp verify"),
		authWords,
	)
)

// A shop's page may have a password field too, but it also has many links.
const maxLinksOnSignIn = 15

// SignIn returns the sign-in page that this page redirects to, or nil. A sign-in
// counts even if it then fails, because that is often a third party's or on a private network.
func (p *Page) SignIn() *url.URL {
	urls := p.URLs()[1:]
	first := slices.IndexFunc(urls, func(u *url.URL) bool { return isSignInURL(u, p.requested) })
	if first >= 0 && !p.returnsFrom(urls[first:]) {
		return urls[first]
	}
	// Ordinary pages have a password field too, so that needs a second sign as well.
	if !p.HasPasswordField || p.Failure != nil || p.URL.RequestURI() == p.requested.RequestURI() {
		return nil
	}
	if hasReturnURL(p.URL, p.requested) || hasNewWord(nameParts(p.URL), p.requested, authWords) {
		return p.URL
	}
	return nil
}

// returnsFrom reports whether a sign-on sent the visitor straight back to the site, without asking anything.
func (p *Page) returnsFrom(urls []*url.URL) bool {
	isOrdinaryPage := func(u *url.URL) bool {
		onSite := origin.SameHost(u.Hostname(), p.requested.Hostname())
		return onSite && !hasNewWord(nameParts(u), p.requested, laterStepWords)
	}
	if p.TooManyRedirects {
		return slices.ContainsFunc(urls, isOrdinaryPage)
	}
	asksForPassword := p.HasPasswordField && p.URL.Path != p.requested.Path && p.LinksBesidePassword <= maxLinksOnSignIn
	return isOrdinaryPage(p.URL) && !asksForPassword
}

// isSignInURL reports whether a redirect's target is a sign-in, judging by the URL alone.
func isSignInURL(target, requested *url.URL) bool {
	parts := nameParts(target)
	firstAndLast := []string{parts[0], parts[len(parts)-1]}
	if hasNewWord(firstAndLast, requested, signInWords) {
		return true
	}
	asksOtherHost := target.Host != requested.Host && len(target.Query()) > 0
	return hasNewWord(parts, requested, authWords) && (asksOtherHost || hasReturnURL(target, requested))
}

// hasReturnURL reports whether the target's query holds the URL that was requested.
func hasReturnURL(target, requested *url.URL) bool {
	for _, values := range target.Query() {
		for _, value := range values {
			if strings.HasSuffix(value, requested.RequestURI()) {
				return true
			}
		}
	}
	return false
}

// hasNewWord reports whether one of the parts is among the wanted words. A word
// that the requested URL has too, as in a redirect from /login to /login/, does not count.
func hasNewWord(parts []string, requested *url.URL, wanted []string) bool {
	before := nameParts(requested)
	return slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains(wanted, part) && !slices.Contains(before, part)
	})
}

// nameParts returns the host's labels and the path's segments, without extensions.
func nameParts(u *url.URL) []string {
	parts := strings.Split(strings.ToLower(u.Hostname()), ".")
	for segment := range strings.SplitSeq(strings.ToLower(strings.Trim(u.Path, "/")), "/") {
		parts = append(parts, strings.TrimSuffix(segment, path.Ext(segment)))
	}
	return parts
}
