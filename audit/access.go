package audit

import (
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Access is how much of a site one crawler may fetch.
type Access uint8

// The degrees of access.
const (
	AccessUnknown Access = iota
	AccessOpen
	AccessPartly
	AccessClosed
)

func (a Access) String() string { return [...]string{"unknown", "open", "partly", "closed"}[a] }

// MarshalText writes the degree's name.
func (a Access) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// AccessAt returns the access of the crawler at that place in Report.Crawlers.
func (s *Site) AccessAt(i int) Access {
	if i < len(s.Access) {
		return s.Access[i]
	}
	return AccessUnknown
}

var featured = crawlers.Where(func(c crawlers.Crawler) bool { return c.Featured })

func accessOf(file *robots.File) []Access {
	access, known, prover := make([]Access, len(featured)), map[*robots.Ruleset]Access{}, robots.NewProver()
	for i, agent := range featured {
		rules := file.Rules(agent)
		if _, ok := known[rules]; !ok {
			// The home page is an example of one verdict, so only the other needs a search.
			switch home := rules.Verdict("/").Allowed; {
			case prover.Find(rules, robots.Region{}, !home, 1) != nil:
				known[rules] = AccessPartly
			case prover.Err() != nil:
				known[rules] = AccessUnknown
			case home:
				known[rules] = AccessOpen
			default:
				known[rules] = AccessClosed
			}
		}
		access[i] = known[rules]
	}
	return access
}
