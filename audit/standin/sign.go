package standin

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// sign is one row of signs.csv, which explains the fields. A zero field fits everything.
type sign struct {
	match Match

	onlyOnError bool
	header      string
	headerValue string

	redirectDomain string
	redirectPath   string

	title *regexp.Regexp
	text  *regexp.Regexp
	code  []string
}

func (s *sign) isRedirect() bool { return s.redirectDomain != "" || s.redirectPath != "" }

func (s *sign) needsContent() bool { return s.title != nil || s.text != nil || len(s.code) > 0 }

func (s *sign) fitsHead(answer Answer) bool {
	if s.onlyOnError && answer.Status < http.StatusBadRequest {
		return false
	}
	if s.header == "" {
		return true
	}
	value := strings.ToLower(answer.Header.Get(s.header))
	return value != "" && strings.Contains(value, s.headerValue)
}

func (s *sign) fitsContent(c *content) bool {
	if c == nil || (s.title != nil && !s.title.MatchString(c.title)) {
		return false
	}
	isMissing := func(piece string) bool { return !strings.Contains(c.code, piece) }
	if slices.ContainsFunc(s.code, isMissing) {
		return false
	}
	return s.text == nil || s.text.MatchString(c.text)
}

func (s *sign) fitsRedirect(from, to *url.URL) bool {
	if !strings.HasPrefix(to.Path, s.redirectPath) {
		return false
	}
	if s.redirectDomain == "" {
		return true
	}
	host := "." + strings.ToLower(to.Hostname())
	return strings.HasSuffix(host, "."+s.redirectDomain) && !s.isOwnSite(from)
}

// isOwnSite reports whether the URL has the service's name, as sedo.de has that of sedo.com.
func (s *sign) isOwnSite(u *url.URL) bool {
	labels := strings.Split(s.redirectDomain, ".")
	name := labels[len(labels)-2]
	return slices.Contains(strings.Split(u.Hostname(), "."), name)
}
