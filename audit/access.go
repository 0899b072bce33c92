package audit

import (
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// featuredCrawlers have a column in the reports' crawler matrix.
var featuredCrawlers = crawlers.Where(func(c crawlers.Crawler) bool { return c.Featured })

// accessOf returns the access of each featured crawler, or nil if the rules are unknown.
func accessOf(file *robots.File) []result.Access {
	if file == nil {
		return nil
	}
	file.ShareRulesets()
	prover := robots.NewProver()
	known := map[*robots.Ruleset]result.Access{}
	all := make([]result.Access, len(featuredCrawlers))
	for i, agent := range featuredCrawlers {
		rules := file.Rules(agent)
		access, found := known[rules]
		if !found {
			access = accessUnder(rules, prover)
			known[rules] = access
		}
		all[i] = access
	}
	return all
}

func accessUnder(rules *robots.Ruleset, prover *robots.Prover) result.Access {
	// The home page is an example of one verdict, so only the other needs a search.
	homeIsOpen := rules.Verdict("/").Allowed
	opposite := prover.Find(rules, robots.Region{}, !homeIsOpen, 1)
	switch {
	case len(opposite) > 0:
		return result.AccessPartly
	case prover.Err() != nil:
		return result.AccessUnknown
	case homeIsOpen:
		return result.AccessOpen
	}
	return result.AccessClosed
}
