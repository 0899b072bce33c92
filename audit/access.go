package audit

import (
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// featuredCrawlers have a column in the reports' crawler matrix.
var featuredCrawlers = crawlers.Where(func(c crawlers.Crawler) bool { return c.Featured })

// access is how much of a site each featured crawler may fetch. It is zero if the rules are unknown.
type access struct {
	degrees      []result.Access
	mostlyClosed []int
}

func accessOf(file *robots.File) access {
	if file == nil {
		return access{}
	}
	file.ShareRulesets()
	prover := robots.NewProver()
	known := map[*robots.Ruleset]result.Access{}
	all := access{degrees: make([]result.Access, len(featuredCrawlers))}
	for i, agent := range featuredCrawlers {
		rules := file.Rules(agent)
		degree, found := known[rules]
		if !found {
			degree = accessUnder(rules, prover)
			known[rules] = degree
		}
		all.degrees[i] = degree
		if degree == result.AccessPartly && !isOpenInGeneral(rules) {
			all.mostlyClosed = append(all.mostlyClosed, i)
		}
	}
	return all
}

// isOpenInGeneral reports whether the home page is open, and also the pages that no rule names.
func isOpenInGeneral(rules *robots.Ruleset) bool {
	const unnamedPage = "/0a1b2c3d"
	return rules.Verdict("/").Allowed && rules.Verdict(unnamedPage).Allowed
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
