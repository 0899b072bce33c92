package config

import "github.com/robotsaudit/robotsaudit/audit/policy"

// Coverage is how many sites an expectation applies to.
type Coverage struct {
	Label string
	Sites int
}

// Coverage lists the expectations in order of first use, and then those of the user's own policies that no site has.
func (c *Config) Coverage() []Coverage {
	var labels []string
	counts := map[string]int{}
	lastSite := map[string]*policy.Site{} // the URLs of one file share a label, and count once for a site
	for _, site := range c.Sites {
		for _, e := range site.Expect {
			if lastSite[e.Label] == site {
				continue
			}
			if counts[e.Label] == 0 {
				labels = append(labels, e.Label)
			}
			counts[e.Label]++
			lastSite[e.Label] = site
		}
	}
	for _, e := range c.declared {
		if _, listed := counts[e.Label]; !listed {
			counts[e.Label] = 0
			labels = append(labels, e.Label)
		}
	}
	coverage := make([]Coverage, len(labels))
	for i, label := range labels {
		coverage[i] = Coverage{Label: label, Sites: counts[label]}
	}
	return coverage
}
