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
	patterns, err := c.parsePatterns(sitePatterns)
	if err != nil {
		return err
	}

	c.Filter = policy.Filter{Sites: patterns, Labels: labels}
	var selected []*policy.Site
	for _, site := range c.Sites {
		if c.Filter.Picks(site.Origin, site.Labels) {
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
	return nil
}

// parsePatterns refuses a pattern that matches no site.
func (c *Config) parsePatterns(texts []string) ([]policy.SitePattern, error) {
	var patterns []policy.SitePattern
	for _, text := range texts {
		pattern, err := policy.ParseSitePattern(text)
		if err != nil {
			return nil, fmt.Errorf("--site: %w", err)
		}
		if !slices.ContainsFunc(c.Sites, func(site *policy.Site) bool { return pattern.Match(site.Origin) }) {
			return nil, errNoMatch("--site", text, c.hosts())
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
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
