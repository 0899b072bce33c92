package web

import (
	"net/url"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/sitemap"
	"github.com/robotsaudit/robotsaudit/robots"
)

// The budget for one site's sitemaps. It is checked between files.
const (
	maxSitemapFiles = 500
	maxSitemapBytes = 500 << 20
	maxSitemapTime  = 3 * time.Minute
)

// maxSitemapRedirects is as many as Googlebot follows.
const maxSitemapRedirects = 10

// Sitemaps is what reading all of a site's sitemaps found.
type Sitemaps struct {
	Scope        Scope
	Files        []*SitemapFile // each file that was requested
	BadAddresses []BadAddress   // these were not requested
	Skipped      int            // the files for which the budget did not last
	Pages        ListedPages

	namedBy *RobotsTxt
	sample  sample
}

// SitemapFile is one sitemap or index.
type SitemapFile struct {
	URL      *url.URL
	Line     robots.Line  // the first that names it, or zero
	Index    *SitemapFile // the first that lists it, or nil
	Response *Response

	// These are set only if it arrived.
	Document     sitemap.Document
	Block        *Block     // what keeps search engines from fetching it
	UnknownRules *RobotsTxt // a robots.txt that applies to it, but could not be read
}

// Arrived reports whether the site gave the file.
func (f *SitemapFile) Arrived() bool {
	return f.Response.Failure == nil && !f.Response.IsRefusal() && IsSuccess(f.Response.Status)
}

// BadAddress is a sitemap's address that no search engine can fetch.
type BadAddress struct {
	Text   string
	Reason string       // to follow the address in a sentence
	Line   int          // that names it, or 0
	Index  *SitemapFile // that lists it, or nil
}

// Sitemaps reads the sitemaps that the site's robots.txt names, and those that their indexes list. It
// keeps only counts, examples and a sample of their URLs. Later calls that ask the same get the same result.
func (s *Server) Sitemaps(robotsTxt *RobotsTxt, engines []robots.Agent, sampleSize int) *Sitemaps {
	if s.sitemaps != nil && s.sitemaps.namedBy == robotsTxt && s.sitemaps.sample.size == sampleSize {
		return s.sitemaps
	}
	w := sitemapWalker{
		Sitemaps: &Sitemaps{Scope: scopeOf(s.origin, robotsTxt), namedBy: robotsTxt, sample: sample{size: sampleSize}},
		server:   s,
		engines:  engines,
		byURL:    map[string]*SitemapFile{},
		rules:    map[origin.Origin]hostRules{},
	}
	for _, line := range robotsTxt.File.Sitemaps() {
		if line.Value != "" {
			w.walkLine(line)
		}
	}
	s.sitemaps = w.Sitemaps
	return s.sitemaps
}

type sitemapWalker struct {
	*Sitemaps
	server  *Server
	engines []robots.Agent
	byURL   map[string]*SitemapFile
	rules   map[origin.Origin]hostRules
	bytes   int
	elapsed time.Duration
}

func (w *sitemapWalker) isOverBudget() bool {
	return len(w.Files) >= maxSitemapFiles || w.bytes >= maxSitemapBytes || w.elapsed >= maxSitemapTime
}

func (w *sitemapWalker) walkLine(line robots.Line) {
	u, reason := w.resolve(line.Value, line.Value)
	if u == nil {
		w.BadAddresses = append(w.BadAddresses, BadAddress{Text: line.Value, Reason: reason, Line: line.Number})
		return
	}
	file, children := w.read(u, nil)
	if file != nil && file.Line.Number == 0 {
		file.Line = line
	}
	for _, child := range children {
		w.walkChild(child, file)
	}
}

// walkChild does not follow an index inside an index, as Google does not. That also ends every cycle.
func (w *sitemapWalker) walkChild(address string, index *SitemapFile) {
	// A path that looks like a placeholder may still be served, and the answer will tell.
	_, path, _ := origin.Parse(address)
	u, reason := w.resolve(address, strings.TrimSuffix(address, path))
	if u == nil {
		w.BadAddresses = append(w.BadAddresses, BadAddress{Text: address, Reason: reason, Index: index})
		return
	}
	file, _ := w.read(u, index)
	if file != nil && file.Index == nil {
		file.Index = index
	}
}

// resolve returns the URL to fetch, or the reason why there is none. judged is the part that must be public.
func (w *sitemapWalker) resolve(address, judged string) (u *url.URL, reason string) {
	reason = sitemap.WhyUnreachable(judged, w.server.origin)
	if reason != "" {
		return nil, reason
	}
	u, err := w.Scope.Home.URL("/robots.txt").Parse(address)
	if err != nil || origin.AbsoluteURL(u.String()) == nil {
		return nil, "is not a valid http or https URL"
	}
	u.Fragment = ""
	return u, ""
}

// read fetches a file unless that was done, and then returns an index's entries. It returns nil past the budget.
func (w *sitemapWalker) read(u *url.URL, index *SitemapFile) (file *SitemapFile, children []string) {
	if seen := w.byURL[u.String()]; seen != nil {
		return seen, nil
	}
	if w.isOverBudget() {
		w.Skipped++
		return nil, nil
	}
	file = &SitemapFile{URL: u, Index: index}
	w.byURL[u.String()] = file
	w.Files = append(w.Files, file)
	content := w.fetch(file)
	if !file.Arrived() {
		return file, nil
	}
	file.Document = content.document
	w.checkAccess(file)
	w.Pages = content.pages
	w.sample.addFile(content.sample)
	return file, content.children
}
