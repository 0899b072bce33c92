package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Select keeps only the sites that match one of the site patterns, if any are
// given, and the NAME=VALUE labels. A filter that matches nothing is an error.
func (c *Config) Select(sitePatterns, labelPairs []string) error {
	if len(sitePatterns)+len(labelPairs) == 0 {
		return nil
	}
	var labels result.Labels
	for _, pair := range labelPairs {
		if err := labels.AddPair(pair); err != nil {
			return fmt.Errorf("--label: %w", err)
		}
	}
	named, err := c.sitesMatching(sitePatterns)
	if err != nil {
		return err
	}

	var selected []*policy.Site
	for _, site := range c.Sites {
		isNamed := len(sitePatterns) == 0 || named[site]
		if isNamed && site.Labels.Match(labels) {
			selected = append(selected, site)
		} else {
			c.FilteredOut = append(c.FilteredOut, site)
		}
	}
	if len(selected) == 0 {
		return errNoMatch("--label", strings.Join(labelPairs, " "), c.labelPairs())
	}
	c.Sites = selected
	// A row that could not be read has no site that a pattern could name.
	c.UnreadRows = slices.DeleteFunc(c.UnreadRows, func(row policy.UnreadRow) bool {
		return len(sitePatterns) > 0 || !row.Labels.Match(labels)
	})
	c.Partial = true
	c.FilterLabels = sortedKeys(labels)
	c.Skipped = 0 // those are no part of what the filter picks
	return nil
}

func (c *Config) sitesMatching(patterns []string) (map[*policy.Site]bool, error) {
	matching := map[*policy.Site]bool{}
	for _, text := range patterns {
		pattern, err := policy.ParseSitePattern(text)
		if err != nil {
			return nil, fmt.Errorf("--site: %w", err)
		}
		matchesAny := false
		for _, site := range c.Sites {
			if pattern.Match(site.Origin) {
				matching[site] = true
				matchesAny = true
			}
		}
		if !matchesAny {
			return nil, errNoMatch("--site", text, c.hosts())
		}
	}
	return matching, nil
}

func (c *Config) hosts() []string {
	hosts := make([]string, len(c.Sites))
	for i, site := range c.Sites {
		hosts[i] = site.Origin.Host
	}
	return hosts
}

func (c *Config) labelPairs() []string {
	var pairs []string
	for _, site := range c.Sites {
		for name := range site.Labels {
			pairs = append(pairs, name+"="+site.Labels.Text(name))
		}
	}
	return pairs
}

func errNoMatch(flag, text string, known []string) error {
	nextStep := "check it against the config's sites"
	if nearest, ok := words.Nearest(text, known); ok && !strings.EqualFold(nearest, text) {
		nextStep = "did you mean " + words.Quote(nearest) + "?"
	}
	return fmt.Errorf("%s %s matches no site in the config; %s", flag, words.Quote(text), nextStep)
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
		return fmt.Errorf(`no site has the label %s, or any other; add "labels" to the sites`, words.Quote(name))
	}
	return fmt.Errorf("no site has the label %s; %s", words.Quote(name), words.Suggest(name, sortedKeys(known)))
}
