package web

import (
	"cmp"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// ListedPages sorts the URLs that a site's sitemaps list.
type ListedPages struct {
	Own int // the URLs on the site itself

	Blocked       URLSample // paths on the site that a search engine may not fetch
	Blocks        []*Block  // one for each example in Blocked
	OutsideFolder URLSample // paths on the site that are not under their sitemap's folder

	OnTwin    URLSample // with the wrong scheme, or a wrong "www."
	Neighbour URLSample // another site's URLs, in that site's own sitemap
	Foreign   URLSample // any other
}

// URLSample counts URLs and keeps the first few.
type URLSample struct {
	Count    int
	Examples []string
}

const (
	maxExamples     = 3
	maxExampleBytes = 200
)

func (s *URLSample) add(url string) {
	s.Count++
	if s.Count <= maxExamples {
		s.Examples = append(s.Examples, words.Clip(url, maxExampleBytes))
	}
}

// countPages reuses the memory of urls.
func (w *sitemapWalker) countPages(file *SitemapFile, urls []string) {
	servedBy := OriginOf(file.Response.URL)
	isNamedHost := servedBy == OriginOf(cmp.Or(file.Index, file).URL) // by a Sitemap line
	path := file.Response.URL.EscapedPath()
	folder := path[:strings.LastIndex(path, "/")+1]

	var origins originCache
	own := urls[:0]
	for _, url := range urls {
		o := origins.of(url)
		switch {
		case w.Scope.isOwnIn(o, servedBy):
			w.countOwnPage(o, url)
			own = append(own, url)
			if len(folder) > 1 && o == servedBy && !strings.HasPrefix(robots.Path(url), folder) {
				w.Pages.OutsideFolder.add(robots.Path(url))
			}
		case w.Scope.IsTwin(o):
			w.Pages.OnTwin.add(url)
		case o == servedBy && isNamedHost:
			w.Pages.Neighbour.add(url)
		default:
			w.Pages.Foreign.add(url)
		}
	}
	w.sample.addFile(own)
}

func (w *sitemapWalker) countOwnPage(o origin.Origin, url string) {
	w.Pages.Own++
	block := w.rulesOf(o).blockOf(url)
	if block == nil {
		return
	}
	w.Pages.Blocked.add(block.Path)
	if len(w.Pages.Blocks) < maxExamples {
		w.Pages.Blocks = append(w.Pages.Blocks, block)
	}
}

// originCache saves parsing a URL that starts like the one before, as nearly all do.
type originCache struct {
	prefix string
	origin origin.Origin
}

// of returns the zero origin for a URL that has no valid one.
func (c *originCache) of(url string) origin.Origin {
	if c.prefix != "" && strings.HasPrefix(url, c.prefix) {
		return c.origin
	}
	o, path, err := origin.Parse(url)
	if err == nil {
		c.prefix = strings.TrimSuffix(url, path) + "/"
		c.origin = o
	}
	return o
}
