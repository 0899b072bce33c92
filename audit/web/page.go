package web

import (
	"io"
	"net/http"
	"net/url"

	"github.com/robotsaudit/robotsaudit/audit/page"
)

const maxPageRedirects = 10

// Page is a fetched page.
type Page struct {
	*Response
	page.Content
	requested *url.URL
}

type pageKey struct {
	path      string
	anonymous bool
}

// Page returns one of the site's pages, by its escaped path.
func (s *Server) Page(path string, visitor Visitor) *Page {
	key := pageKey{path: path, anonymous: s.omitsSecrets(visitor, s.origin)}
	if s.pages[key] == nil {
		s.pages[key] = s.fetchPage(key)
	}
	return s.pages[key]
}

// fetchPage does not follow a redirect to a sign-in page, which often belongs to a third party.
func (s *Server) fetchPage(key pageKey) *Page {
	p := &Page{requested: s.origin.URL(key.path)}
	p.Response = s.get(Request{
		URL:          p.requested,
		Anonymous:    key.anonymous,
		MaxRedirects: maxPageRedirects,
		StopAt:       func(next *url.URL) bool { return isSignInURL(next, p.requested) },
		Read: func(_ int, header http.Header, body io.Reader) bool {
			p.Content = page.Parse(header, body)
			return false
		},
	})
	return p
}
