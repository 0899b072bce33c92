package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/robots"
)

// URLList is a file of key URLs. Sites share it, so it must not be changed.
type URLList struct {
	// File, Sheet and Column are as the user wrote them. Together they identify the list.
	File, Sheet, Column string
	// Columns are those that may hold a site's URLs, the likeliest first. There is at least one.
	Columns []*URLColumn
}

// URLColumn is one column of a [URLList].
type URLColumn struct {
	Header string
	Unit   string // of the values; empty if the file has none
	// Err says why a row cannot be read. It matters only to a site that gets this column.
	Err error

	urls     []KeyURL
	rowsOn   map[string]int // by host
	lastSite string         // the start of the last full URL, up to its path
	lastHost string
}

// The units of a key URL's value.
const (
	Clicks = "clicks"
	Links  = "links"
)

// KeyURL is a URL that earns a site traffic.
type KeyURL struct {
	URL   string // as written
	Value int
	host  string // without "www."; empty for a path
}

// Add appends a path or a full URL.
func (c *URLColumn) Add(url string, value int) {
	host := c.hostOf(url)
	if c.rowsOn == nil {
		c.rowsOn = map[string]int{}
	}
	c.rowsOn[host]++
	c.urls = append(c.urls, KeyURL{URL: url, Value: value, host: host})
}

// hostOf saves parsing a URL that starts like the one before, as nearly all do.
func (c *URLColumn) hostOf(url string) string {
	if strings.HasPrefix(url, "/") {
		return ""
	}
	if c.lastSite == "" || !strings.HasPrefix(url, c.lastSite) {
		site, path, _ := origin.Parse(url) // a URL without a valid host counts as a path
		c.lastSite = strings.TrimSuffix(url, path) + "/"
		c.lastHost = origin.BareHost(site.Host)
	}
	return c.lastHost
}

// URLs returns the URLs as they are listed. The caller must not change them.
func (c *URLColumn) URLs() []KeyURL { return c.urls }

// Hosts returns how many different hosts the URLs are on.
func (c *URLColumn) Hosts() int { return len(c.rowsOn) }

// ColumnFor returns the first column that mostly holds the site's URLs. If none does, as in
// an export of the old site, it returns the likeliest.
func (l *URLList) ColumnFor(site origin.Origin) *URLColumn {
	if site.IsZero() {
		return l.Columns[0]
	}
	host := origin.BareHost(site.Host)
	for _, c := range l.Columns {
		if 2*(c.rowsOn[host]+c.rowsOn[""]) > len(c.urls) {
			return c
		}
	}
	return l.Columns[0]
}

// KeyURLs is the URLs of a list that an expectation covers on one site.
type KeyURLs struct {
	*URLColumn
	// Ranked has each path once, with the sum of its values, the most valuable first.
	Ranked []KeyURL
	// OnOtherHosts counts the rows that were left out for their host.
	OnOtherHosts int
	// MainHost is the host of more than half of the rows, without "www.", or empty.
	MainHost string
}

// KeyURLsOn returns the URLs to request on a site. If the list has none of the site's host, it
// is taken to come from the old site, and all its paths count.
func (e *Expectation) KeyURLsOn(site origin.Origin) KeyURLs {
	column := e.List.ColumnFor(site)
	host := origin.BareHost(site.Host)
	own := column.urls
	if column.rowsOn[host] > 0 {
		own = slices.DeleteFunc(slices.Clone(own), func(u KeyURL) bool { return u.host != host && u.host != "" })
	}
	return KeyURLs{
		URLColumn:    column,
		Ranked:       e.rank(own),
		OnOtherHosts: len(column.urls) - len(own),
		MainHost:     column.mainHost(),
	}
}

func (c *URLColumn) mainHost() string {
	for host, rows := range c.rowsOn {
		if 2*rows > len(c.urls) {
			return host
		}
	}
	return ""
}

func (e *Expectation) rank(urls []KeyURL) []KeyURL {
	ranked := make([]KeyURL, 0, len(urls))
	indexes := make(map[string]int, len(urls))
	for _, u := range urls {
		path := robots.Path(u.URL)
		index, isRepeated := indexes[path]
		switch {
		case isRepeated:
			ranked[index].Value += u.Value
		case !e.excepts(path):
			indexes[path] = len(ranked)
			ranked = append(ranked, u)
		}
	}
	slices.SortStableFunc(ranked, func(a, b KeyURL) int { return cmp.Compare(b.Value, a.Value) })
	return ranked
}

func (e *Expectation) excepts(path string) bool {
	return len(e.Except) > 0 && !robots.Region{Except: e.Except}.Has(path)
}
