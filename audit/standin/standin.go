// Package standin recognises the pages that answer in a site's place: those of firewalls
// and bot protection, and those for parked, expired or suspended domains. Many have status
// 200, and would otherwise pass for the site's own. All that it knows is in signs.csv.
package standin

import (
	"net/http"
	"net/url"
	"sync"
)

// BodySize is how much of a body [InAnswer] needs.
const BodySize = 16 << 10

// Match names who answered in the site's place. At most one field is set.
type Match struct {
	Firewall string // a firewall or bot protection
	Parking  string // a service for parked or expired domains
}

// Answer is a server's answer to a request for URL.
type Answer struct {
	URL       *url.URL
	Status    int
	Header    http.Header
	BodyStart []byte
}

// InAnswer recognises an answer by its status, its headers and the start of its body.
func InAnswer(answer Answer) Match {
	// A header often settles it, so the body is read only when a sign asks.
	content := sync.OnceValue(func() *content { return readContent(answer) })
	for _, s := range signs() {
		if s.isRedirect() || !s.fitsHead(answer) {
			continue
		}
		if !s.needsContent() || s.fitsContent(content()) {
			return s.match
		}
	}
	return Match{}
}

// InRedirect recognises a redirect by where it leads, so that it need not be followed.
func InRedirect(from, to *url.URL) Match {
	for _, s := range signs() {
		if s.isRedirect() && s.fitsRedirect(from, to) {
			return s.match
		}
	}
	return Match{}
}
