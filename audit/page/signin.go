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
	// Ordinary pages have a password field too, and some a word such as "auth"
	// in their path, so neither counts alone.
	if p.passwordField && p.Failure == nil && p.URL.Path != p.start.Path &&
		(pointsBack(p.URL, p.start) || hasNew(nameParts(p.URL), p.start, suggestive)) {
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

var (
	telling    = strings.Fields("login log-in logon signin sign-in sign_in wp-login servicelogin")
	suggestive = append(strings.Fields("sso sso-api auth authorize oauth oauth2 saml saml2 password cloudflareaccess"), telling...)
)

// isSurelySignIn reports whether a redirect's target need not be fetched to be
// known as a sign-in: its path ends in a word such as "login", or it has a
// suggestive one and is given the way back, or a request for another host.
func isSurelySignIn(target, start *url.URL) bool {
	parts, query := nameParts(target), target.Query()
	return hasNew(parts[:1], start, telling) || hasNew(parts[len(parts)-1:], start, telling) ||
		hasNew(parts, start, suggestive) && (pointsBack(target, start) || target.Host != start.Host && len(query) > 0)
}

// hasNew reports whether one of the parts is among the words. One that the
// first URL had already, as in /login to /login/, tells nothing.
func hasNew(parts []string, start *url.URL, words []string) bool {
	before := nameParts(start)
	return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(words, part) && !slices.Contains(before, part) })
}

// nameParts returns the host's labels and the path's segments, without extensions.
func nameParts(u *url.URL) []string {
	parts := strings.Split(strings.ToLower(u.Hostname()), ".")
	for segment := range strings.SplitSeq(strings.ToLower(strings.Trim(u.Path, "/")), "/") {
		parts = append(parts, strings.TrimSuffix(segment, path.Ext(segment)))
	}
	return parts
}
