package config

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
)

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
			label := coverageLabel(e)
			if lastSite[label] == site {
				continue
			}
			if counts[label] == 0 {
				labels = append(labels, label)
			}
			counts[label]++
			lastSite[label] = site
		}
	}
	for _, e := range c.declared {
		label := coverageLabel(e)
		if _, listed := counts[label]; !listed {
			counts[label] = 0
			labels = append(labels, label)
		}
	}
	coverage := make([]Coverage, len(labels))
	for i, label := range labels {
		coverage[i] = Coverage{Label: label, Sites: counts[label]}
	}
	return coverage
}

func coverageLabel(e *policy.Expectation) string {
	if e.Names == nil {
		return e.Label
	}
	return strings.Join(e.Names, "; ") + " (" + e.Label + ")"
}
