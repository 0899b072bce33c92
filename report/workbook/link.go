package workbook

import (
	"net/url"
	"regexp"
)

// notInURL matches a percent sign with any escape that it starts, and each character that RFC 3986 does not allow.
var notInURL = regexp.MustCompile(`%([0-9A-Fa-f]{2})?|[^A-Za-z0-9._~:/?@!$&'()*+,;=-]`)

// originOfURL matches the part before the path, where an IPv6 address needs its brackets.
var originOfURL = regexp.MustCompile(`^[a-z]+://[^/]*`)

// escapeURL percent-escapes what is not allowed in a URL's path and query, and leaves valid escapes as they are.
func escapeURL(text string) string {
	origin := originOfURL.FindString(text)
	return origin + notInURL.ReplaceAllStringFunc(text[len(origin):], func(match string) string {
		isEscape := match[0] == '%' && len(match) > 1
		if isEscape {
			return match
		}
		return url.PathEscape(match)
	})
}
