package web

import (
	"net/url"

	"github.com/robotsaudit/robotsaudit/audit/page"
)

// Pages returns the pages of a long list of distinct URLs, in its order. They are requested with
// credentials, several at once. To save memory, they lack their headers, their assets and their links.
func (s *Server) Pages(urls []*url.URL) []*Page {
	pages := make([]*Page, len(urls))
	var missing []int
	for i, u := range urls {
		pages[i] = s.knownPage(u)
		if pages[i] == nil {
			missing = append(missing, i)
		}
	}
	if len(missing) == 0 {
		return pages
	}
	s.Parallel(len(missing), func(job int, get GetFunc) {
		i := missing[job]
		pages[i] = fetchPage(get, Request{URL: urls[i]}, page.Parse)
		pages[i].shrink()
	})
	for _, i := range missing {
		s.listed[urls[i].String()] = pages[i]
	}
	return pages
}

// knownPage returns nil if the URL has not been requested with credentials.
func (s *Server) knownPage(u *url.URL) *Page {
	if whole := s.pages[pageKey{path: u.RequestURI()}]; whole != nil && OriginOf(u) == s.origin {
		return whole
	}
	return s.listed[u.String()]
}

func (p *Page) shrink() {
	p.Header = nil
	p.Certificates = nil
	p.Assets = nil
	p.Anchors = page.Anchors{}
}
