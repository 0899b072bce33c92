package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// SitePattern picks sites by host, in which * is any text. A scheme or a port
// counts only if it is given.
type SitePattern struct{ scheme, host, port string }

// ParseSitePattern reads a site or a pattern such as *.example.com.
func ParseSitePattern(text string) (SitePattern, error) {
	// A stand-in for the star lets the rest be normalised like any host.
	const star = "x-star-x"
	site, _, err := origin.Parse(strings.ReplaceAll(text, "*", star))
	if err != nil {
		_, _, err = origin.Parse(text)
		return SitePattern{}, err
	}
	pattern := SitePattern{host: strings.ReplaceAll(site.Host, star, "*") + "$", port: site.Port}
	if strings.Contains(text, "://") {
		pattern.scheme, pattern.port = site.Scheme, site.DialPort()
	}
	if strings.Contains(site.Host, star) {
		pattern.port = site.Port
	}
	return pattern, nil
}

// Match reports whether the pattern picks the site.
func (p SitePattern) Match(site origin.Origin) bool {
	return robots.Match(p.host, site.Host) && (p.scheme == "" || p.scheme == site.Scheme) && (p.port == "" || p.port == site.DialPort())
}

// Select keeps only the sites that match one of the site patterns, if any are
// given, and the NAME=VALUE labels. A filter that matches nothing is an error.
func (c *Config) Select(sites, labelPairs []string) error {
	if len(sites)+len(labelPairs) == 0 {
		return nil
	}
	var labels Labels
	for _, pair := range labelPairs {
		if err := labels.AddPair(pair); err != nil {
			return fmt.Errorf("--label: %w", err)
		}
	}
	named := map[*Site]bool{}
	for _, text := range sites {
		pattern, err := ParseSitePattern(text)
		if err != nil {
			return fmt.Errorf("--site: %w", err)
		}
		var hosts []string
		matched := false
		for _, site := range c.Sites {
			hosts = append(hosts, site.Origin.Host)
			if pattern.Match(site.Origin) {
				named[site], matched = true, true
			}
		}
		if !matched {
			return noMatch("--site", text, hosts)
		}
	}
	var pairs []string
	c.Sites = slices.DeleteFunc(c.Sites, func(site *Site) bool {
		for name := range site.Labels {
			pairs = append(pairs, name+"="+site.Labels.Get(name))
		}
		return len(sites) > 0 && !named[site] || !site.Labels.Match(labels)
	})
	if len(c.Sites) == 0 {
		return noMatch("--label", strings.Join(labelPairs, " "), pairs)
	}
	c.Unreadable = slices.DeleteFunc(c.Unreadable, func(row Problem) bool { return len(sites) > 0 || !row.Labels.Match(labels) })
	c.Partial = true
	return nil
}

func noMatch(flag, text string, known []string) error {
	if near, ok := words.Nearest(text, known); ok && !strings.EqualFold(near, text) {
		return fmt.Errorf("%s %s matches no site in the config; did you mean %s?", flag, words.Quote(text), words.Quote(near))
	}
	return fmt.Errorf("%s %s matches no site in the config; check it against the config's sites", flag, words.Quote(text))
}

// CheckLabel returns an error if no site has the label.
func (c *Config) CheckLabel(name string) error {
	known := map[string]bool{}
	for _, site := range c.Sites {
		for label := range site.Labels {
			known[label] = true
		}
	}
	switch {
	case known[name]:
		return nil
	case len(known) == 0:
		return fmt.Errorf("no site has the label %s, or any other; add \"labels\" to the sites", words.Quote(name))
	}
	return fmt.Errorf("no site has the label %s; %s", words.Quote(name), words.Suggest(name, names(known)))
}
