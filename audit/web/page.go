package web

import (
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/page"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/standin"
)

const (
	maxPageRedirects = 10
	// maxStubSize is the largest page that is taken to hold nothing but its refresh.
	maxStubSize = 2000
)

// Page is a fetched page. A quick refresh counts as a redirect.
type Page struct {
	*Response
	page.Content
	// ShownBeforeRefresh is set if a page with content of its own was served on the way.
	ShownBeforeRefresh bool

	requested *url.URL
}

type pageKey struct {
	path      string
	anonymous bool
	asCrawler string
}

// Page returns one of the site's pages, by its escaped path.
func (s *Server) Page(path string, visitor Visitor) *Page {
	key := pageKey{path: path, anonymous: s.omitsSecrets(visitor, s.origin)}
	// A server that bans impostors would now refuse the request, so the page is taken from a list if it is there.
	if s.hasSentCrawlerName && !key.anonymous {
		if known := s.knownPage(s.origin.URL(path)); known != nil {
			return known
		}
	}
	return s.page(key)
}

// PageAs returns the page as it is served to a request with credentials and a crawler's User-Agent.
func (s *Server) PageAs(path, userAgent string) *Page {
	s.hasSentCrawlerName = true
	return s.page(pageKey{path: path, asCrawler: userAgent})
}

func (s *Server) page(key pageKey) *Page {
	if s.pages[key] == nil {
		request := Request{URL: s.origin.URL(key.path), Anonymous: key.anonymous, AsCrawler: key.asCrawler}
		s.pages[key] = fetchPage(s.get, request, page.Parse)
	}
	return s.pages[key]
}

func fetchPage(get GetFunc, request Request, parse func(http.Header, io.Reader) page.Content) *Page {
	p := &Page{requested: request.URL}
	request.Read = func(answer *Response, body io.Reader) bool {
		p.Content = parse(answer.Header, body)
		return false
	}
	var hops []result.Hop
	next := p.requested
	for {
		p.Content = page.Content{}
		request.URL = next
		request.MaxRedirects = maxPageRedirects - len(hops)
		p.Response = get(request)
		p.Redirects = append(hops, p.Redirects...)

		next = p.refreshTarget()
		if next == nil {
			return p
		}
		p.Match = standin.InRedirect(p.URL, next)
		p.TooManyRedirects = !p.IsStandIn() && len(p.Redirects) == maxPageRedirects
		if !p.IsOK() {
			return p
		}
		p.ShownBeforeRefresh = p.ShownBeforeRefresh || p.Size > maxStubSize
		hops = append(slices.Clip(p.Redirects), result.Hop{URL: p.URL.String(), Status: p.Status})
	}
}

// refreshTarget returns nil if the page stays, or only loads itself again.
func (p *Page) refreshTarget() *url.URL {
	if p.Refresh == "" || !p.IsOK() {
		return nil
	}
	target := p.Resolve(p.URL, p.Refresh)
	if target == nil || target.String() == p.URL.String() {
		return nil
	}
	return target
}

// IsOK reports whether the site itself gave a whole answer, with a 2xx status.
func (p *Page) IsOK() bool { return p.WasAnswered() && !p.TooManyRedirects && IsSuccess(p.Status) }

// IsShown reports whether the visitor got the page itself, and not an error or a sign-in.
func (p *Page) IsShown() bool { return p.IsOK() && p.SignIn() == nil }

// WasAnswered reports whether the answer is the site's own: nothing failed, and nobody answered in its place.
func (p *Page) WasAnswered() bool { return p.Failure == nil && !p.IsStandIn() }

// URLs returns each URL that was requested to get the page, the last one included.
func (r *Response) URLs() []*url.URL {
	var urls []*url.URL
	for _, hop := range r.Redirects {
		if u, err := url.Parse(hop.URL); err == nil {
			urls = append(urls, u)
		}
	}
	return append(urls, r.URL)
}
