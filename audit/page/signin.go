package page

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

// SignIn returns the sign-in page that this page redirects to, or nil.
func (p *Page) SignIn() *url.URL {
	if p.StoppedAt != nil {
		return p.StoppedAt
	}
	// Ordinary pages have a password field too, so it counts only on a page
	// that was given the way back, as in /members?next=/reports.
	if p.passwordField && p.Failure == nil && len(p.Redirects) > 0 && p.URL.Path != p.start.Path && pointsBack(p.URL, p.start) {
		return p.URL
	}
	return nil
}

func pointsBack(target, start *url.URL) bool {
	for _, values := range target.Query() {
		if slices.ContainsFunc(values, func(value string) bool { return strings.HasSuffix(value, start.RequestURI()) }) {
			return true
		}
	}
	return false
}

var signInWords = strings.Fields("login log-in logon signin sign-in sign_in wp-login sso sso-api auth authorize oauth oauth2 saml saml2 password servicelogin cloudflareaccess")

// isSignIn reports whether a redirect's target is named like a sign-in page.
// A word that the first URL had already, as in /login to /login/, tells nothing.
func isSignIn(target, start *url.URL) bool {
	before := nameParts(start)
	return slices.ContainsFunc(nameParts(target), func(part string) bool {
		return slices.Contains(signInWords, part) && !slices.Contains(before, part)
	})
}

// nameParts returns the host's labels and the path's segments, without extensions.
func nameParts(u *url.URL) []string {
	parts := strings.Split(strings.ToLower(u.Hostname()), ".")
	for segment := range strings.SplitSeq(strings.ToLower(u.Path), "/") {
		parts = append(parts, strings.TrimSuffix(segment, path.Ext(segment)))
	}
	return parts
}
