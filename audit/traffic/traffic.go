// Package traffic counts what known crawlers did in access logs, and judges each
// request by the robots.txt that was in force. It keeps no address and no URL's query.
package traffic

import (
	"errors"
	"fmt"
	"io"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/idna"

	"github.com/robotsaudit/robotsaudit/audit/accesslog"
	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Site is a site whose requests are counted.
type Site struct {
	// Host picks its lines, where they name a host. If it is empty, the log must not name several.
	Host string
	// Twin is its host with or without "www.", if it redirects there. Those lines count too.
	Twin     string
	Versions Versions
	// Engines are the crawlers whose recent requests are counted apart.
	Engines []robots.Agent
}

// Counter reads logs once for all the sites that share them. It is not safe for concurrent use.
type Counter struct {
	// Now, if it is set, makes a line unreadable that is dated more than a day later.
	// One such line would otherwise decide which days are the log's last.
	Now time.Time

	ranges *Ranges
	sites  []*siteTally

	counts        accesslog.Counts
	hasUserAgents bool
	// unnamed has the lines that name no host. If several sites share the log, they belong to none.
	unnamed hostTally
	hosts   map[string]*hostTally
	// otherHosts takes the lines of hosts that are no site's, so that add needs no special case for them.
	otherHosts hostTally
	// otherNames are the first few hosts that are no site's.
	otherNames []string

	hostOf    func(logged string) *hostTally
	crawlerOf func(userAgent string) *crawlers.Crawler
}

// hostTally counts the lines that name one host.
type hostTally struct {
	lines int
	// from and to cover only the requests with a User-Agent, because the others say nothing about crawlers.
	from, to time.Time
	sites    []*siteTally
}

func (h *hostTally) extendPeriod(from, to time.Time) {
	if h.from.IsZero() || !from.IsZero() && from.Before(h.from) {
		h.from = from
	}
	h.to = later(h.to, to)
}

// NewCounter returns a counter for the sites. Without ranges, no request is verified.
func NewCounter(ranges *Ranges, sites ...Site) *Counter {
	c := &Counter{ranges: ranges, hosts: map[string]*hostTally{}, crawlerOf: withCache(findCrawler)}
	c.hostOf = withCache(c.findHost)
	hostsWithoutWWW := map[string]bool{}
	for _, site := range sites {
		site.Host = plainHost(site.Host)
		hostsWithoutWWW[strings.TrimPrefix(site.Host, "www.")] = true
		tally := &siteTally{Site: site, crawlers: map[*crawlers.Crawler]*crawlerTally{}}
		c.sites = append(c.sites, tally)
		c.assign(site.Host, tally)
		if site.Twin != "" {
			c.assign(plainHost(site.Twin), tally)
		}
	}
	if len(hostsWithoutWWW) == 1 {
		c.unnamed.sites = c.sites
		for _, site := range c.sites {
			site.hosts = append(site.hosts, &c.unnamed)
		}
	}
	return c
}

func (c *Counter) assign(name string, site *siteTally) {
	host := c.hosts[name]
	if host == nil {
		host = &hostTally{}
		c.hosts[name] = host
	}
	host.sites = append(host.sites, site)
	site.hosts = append(site.hosts, host)
}

var errNoUserAgent = errors.New("has no User-Agent, so crawlers cannot be told from visitors; " +
	`make the server log that header, as the "combined" format does`)

// Read adds one log. The name is for errors.
func (c *Counter) Read(name string, log io.Reader) error {
	counts, err := accesslog.Read(log, c.add)
	c.counts.Lines += counts.Lines
	c.counts.Unreadable += counts.Unreadable
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the log %s cannot be read, because it is cut short; copy it again", name)
	}
	if err != nil {
		return fmt.Errorf("the log %s cannot be read: %w", name, files.Plain(err))
	}
	if counts.Lines > 0 && counts.Lines == counts.Unreadable {
		return fmt.Errorf("the log %s has no line that can be read; give an access log with each request's time, "+
			`URL, status and User-Agent, in the "combined" format of Apache and nginx, in W3C format, `+
			"or from an AWS load balancer, Cloudflare, Caddy or Vercel", name)
	}
	if counts.WithoutUserAgent > 0 && counts.WithoutUserAgent == counts.Lines-counts.Unreadable {
		return fmt.Errorf("the log %s %w", name, errNoUserAgent)
	}
	return nil
}

func (c *Counter) add(request *accesslog.Request) {
	if !c.Now.IsZero() && request.Time.After(c.Now.Add(24*time.Hour)) {
		c.counts.Unreadable++
		return
	}
	host := &c.unnamed
	if request.Host != "" {
		host = c.hostOf(request.Host)
	}
	host.lines++
	if request.UserAgent == "" {
		return
	}
	host.extendPeriod(request.Time, request.Time)
	c.hasUserAgents = true
	if len(host.sites) == 0 || request.URL == "" {
		return
	}
	crawler := c.crawlerOf(request.UserAgent)
	if crawler == nil {
		return
	}
	v := visit{Request: request, crawler: crawler, isVerified: c.ranges.verifies(crawler, request)}
	for _, site := range host.sites {
		site.add(v)
	}
}

func (c *Counter) findHost(logged string) *hostTally {
	const maxNames = 5
	name := plainHost(logged)
	if host := c.hosts[name]; host != nil {
		return host
	}
	// In a format that was misread, an address would be a visitor's.
	address, _ := netip.ParseAddr(name)
	if !address.IsValid() && len(c.otherNames) < maxNames && !slices.Contains(c.otherNames, name) {
		c.otherNames = append(c.otherNames, name)
	}
	if anyHost := c.hosts[""]; anyHost != nil {
		return anyHost
	}
	return &c.otherHosts
}

// plainHost leaves out the port, because behind a proxy it is not the one that visitors use.
func plainHost(logged string) string {
	host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: logged}).Hostname()), ".")
	if ascii, err := idna.ToASCII(host); err == nil {
		return ascii
	}
	return host
}

var catalogue = crawlers.All()

// findCrawler returns nil for a browser, an unknown crawler, and the audit's own requests in a crawler's name.
func findCrawler(userAgent string) *crawlers.Crawler {
	// WhatsApp's desktop program has the same name as its crawler.
	if strings.Contains(userAgent, "robotsaudit") || strings.Contains(userAgent, " Electron/") {
		return nil
	}
	name := robots.ParseAgent(userAgent).String()
	i := slices.IndexFunc(catalogue, func(c crawlers.Crawler) bool { return c.String() == name })
	if i < 0 {
		return nil
	}
	return &catalogue[i]
}

// withCache returns find with a cache. A log has few distinct texts, but it may have any number.
func withCache[T any](find func(string) T) func(string) T {
	const maxBytes, bytesPerEntry = 16 << 20, 64
	known := map[string]T{}
	size := 0
	return func(text string) T {
		if value, found := known[text]; found {
			return value
		}
		if size > maxBytes {
			clear(known)
			size = 0
		}
		text = strings.Clone(text)
		size += len(text) + bytesPerEntry
		known[text] = find(text)
		return known[text]
	}
}

// Result returns what the logs show of the site with this index.
func (c *Counter) Result(index int) (*result.Traffic, error) {
	site := c.sites[index]
	var own hostTally
	for _, host := range site.hosts {
		own.lines += host.lines
		own.extendPeriod(host.from, host.to)
	}
	if err := c.checkUsable(site.Host, own.lines); err != nil {
		return nil, err
	}
	return &result.Traffic{
		Lines:      c.counts.Lines,
		Unreadable: c.counts.Unreadable,
		OtherHosts: c.counts.Lines - c.counts.Unreadable - own.lines,
		From:       own.from.UTC(),
		To:         own.to.UTC(),
		Crawlers:   site.results(own.to),
	}, nil
}

func (c *Counter) checkUsable(host string, ownLines int) error {
	var named []string
	for _, name := range c.otherNames {
		named = append(named, words.Quote(name))
	}
	switch {
	case c.counts.Lines == 0:
		return errors.New("the log is empty; give one that has requests in it")
	case c.counts.Lines == c.counts.Unreadable:
		return errors.New("the log's requests are dated in the future; check the clocks of the server and this machine")
	case !c.hasUserAgents:
		return fmt.Errorf("the log %w", errNoUserAgent)
	case host == "" && len(named) > 1:
		return fmt.Errorf("the log is of several sites, such as %s; name one of them", words.List(named))
	case ownLines == 0 && c.unnamed.lines*2 > c.counts.Lines:
		return errors.New("several sites share the log, but its lines name no host; " +
			"make the server log the host, or give each site its own log")
	case ownLines == 0 && named != nil:
		return fmt.Errorf("the log has no line for %s, only for hosts such as %s; give this site's log, "+
			"or name the site as the log does", host, words.List(named))
	case ownLines == 0:
		return fmt.Errorf("the log has no line for %s; give this site's log", host)
	}
	return nil
}
