package config

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/words"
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
			if hosts = append(hosts, site.Origin.Host); pattern.Match(site.Origin) {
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
	c.Partial = len(sites)+len(labelPairs) > 0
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

// Entry returns a target from the command line with the policy that this config
// gives it. A site is found by origin, and a file as some entry's robots_file.
// Any other file takes the policy that all the sites share, if there is one.
func (c *Config) Entry(target *Site) (*Site, error) {
	matches := slices.DeleteFunc(slices.Clone(c.Sites), func(s *Site) bool {
		return !sameFile(s.RobotsPath, target.RobotsPath) && (target.Origin.IsZero() || s.Origin != target.Origin)
	})
	// The live entry is meant, unless the target names a candidate's file.
	i := slices.IndexFunc(matches, func(s *Site) bool { return sameFile(s.RobotsPath, target.RobotsPath) })
	if i < 0 {
		i = max(0, slices.IndexFunc(matches, func(s *Site) bool { return !s.IsCandidate() }))
	}
	differs := func(s *Site) bool { return !slices.Equal(s.Expect, c.Sites[0].Expect) }
	var entry Site
	switch {
	case len(matches) > 0:
		entry = *matches[i]
	case !target.Origin.IsZero():
		return nil, fmt.Errorf("it does not list %s; name the site as the config does", target.Origin)
	case slices.ContainsFunc(c.Sites, differs):
		return nil, fmt.Errorf("its sites have different policies, and none has the robots_file %s; give the site as the target, and the file as --robots-file", target.RobotsFile)
	case len(c.Sites) == 1:
		entry = *c.Sites[0]
	default:
		entry.Expect = c.Sites[0].Expect
	}
	if target.RobotsFile != "" {
		entry.RobotsFile, entry.RobotsPath, entry.RobotsText = target.RobotsFile, target.RobotsPath, target.RobotsText
	}
	if target.Header != nil {
		entry.Header, entry.Secrets = target.Header, target.Secrets
	}
	entry.ConnectTo = cmp.Or(target.ConnectTo, entry.ConnectTo)
	return &entry, nil
}

func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	first, err := os.Stat(a)
	second, _ := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
