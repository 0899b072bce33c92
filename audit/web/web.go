// Package web says what a site's answers mean: for its robots.txt, its pages and
// its sitemaps. It opens no connection itself. It is given a function that
// fetches, so that code which only reads its types does not depend on the fetcher.
package web

import (
	"io"
	"net/url"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

// Request is something to fetch.
type Request struct {
	URL          *url.URL
	Anonymous    bool   // leave out the site's secrets, as a crawler would
	AsCrawler    string // a crawler's User-Agent, to send before our own
	MaxRedirects int
	// Read is given each attempt's final answer, unless that is a firewall's or a parking page. It must
	// limit what it reads, and make no request. If the body fails, so does the fetch, unless Read reports
	// that enough came.
	Read func(answer *Response, body io.Reader) (enough bool)
	// IsCostly says that Read may take much CPU time, so that only a few such calls should work at once.
	IsCostly bool
}

// GetFunc fetches a URL for one site.
type GetFunc func(Request) *Response

// Job is one of several that may run at once. It must make its requests with the function that it is given.
type Job func(index int, get GetFunc)

// Server asks for one site's files. It fetches each page and each robots.txt at
// most once, and is not safe for concurrent use.
type Server struct {
	// Parallel runs a job for each index below count, and returns when all are done. By default they run in turn.
	Parallel func(count int, job Job)

	origin     origin.Origin
	hasSecrets bool
	get        GetFunc

	robots map[robotsKey]*RobotsTxt
	pages  map[pageKey]*Page
	listed map[string]*Page // by URL

	sitemaps *Sitemaps

	hasSentCrawlerName bool
}

// NewServer returns the server of a site. hasSecrets says whether get sends credentials to it.
func NewServer(site origin.Origin, hasSecrets bool, get GetFunc) *Server {
	inTurn := func(count int, job Job) {
		for i := range count {
			job(i, get)
		}
	}
	return &Server{
		Parallel:   inTurn,
		origin:     site,
		hasSecrets: hasSecrets,
		get:        get,
		robots:     map[robotsKey]*RobotsTxt{},
		pages:      map[pageKey]*Page{},
		listed:     map[string]*Page{},
	}
}

// Visitor says how a request is made.
type Visitor bool

// A crawler has no credentials, so what it sees is asked for anonymously.
const (
	WithCredentials Visitor = false
	Anonymous       Visitor = true
)

// omitsSecrets reports whether the visitor's request differs from one with credentials.
func (s *Server) omitsSecrets(visitor Visitor, to origin.Origin) bool {
	return visitor == Anonymous && s.hasSecrets && to == s.origin
}

// IsSuccess reports whether the status is a 2xx.
func IsSuccess(status int) bool { return status/100 == 2 }
