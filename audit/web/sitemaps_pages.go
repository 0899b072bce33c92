package web

import (
	"cmp"
	"net/url"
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

// pageCounter sorts the URLs of one file as they arrive, and keeps only examples and a sample.
type pageCounter struct {
	walker      *sitemapWalker
	servedBy    origin.Origin
	isNamedHost bool // by a Sitemap line
	folder      string
	origins     originCache

	pages  ListedPages
	sample *fileSample
}

// newPageCounter counts on from a copy of the walker's pages, because the download may yet fail.
func (w *sitemapWalker) newPageCounter(file *SitemapFile, servedAt *url.URL) *pageCounter {
	servedBy := OriginOf(servedAt)
	path := servedAt.EscapedPath()
	return &pageCounter{
		walker:      w,
		servedBy:    servedBy,
		isNamedHost: servedBy == OriginOf(cmp.Or(file.Index, file).URL),
		folder:      path[:strings.LastIndex(path, "/")+1],
		pages:       w.Pages,
		sample:      w.sample.newFile(),
	}
}

func (c *pageCounter) add(url string) {
	scope := &c.walker.Scope
	o := c.origins.of(url)
	switch {
	case scope.isOwnIn(o, c.servedBy):
		c.addOwn(o, url)
	case scope.IsTwin(o):
		c.pages.OnTwin.add(url)
	case o == c.servedBy && c.isNamedHost:
		c.pages.Neighbour.add(url)
	default:
		c.pages.Foreign.add(url)
	}
}

func (c *pageCounter) addOwn(o origin.Origin, url string) {
	c.pages.Own++
	c.sample.add(url)
	if len(c.folder) > 1 && o == c.servedBy && !strings.HasPrefix(robots.Path(url), c.folder) {
		c.pages.OutsideFolder.add(robots.Path(url))
	}
	block := c.walker.rulesOf(o).blockOf(url)
	if block == nil {
		return
	}
	c.pages.Blocked.add(block.Path)
	if len(c.pages.Blocks) < maxExamples {
		c.pages.Blocks = append(c.pages.Blocks, block)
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
