package audit

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// clausesOf describes the clauses that the policy's sites have, in order of first use.
func clausesOf(p *policy.Policy) []result.Clause {
	var clauses []result.Clause
	indexes := map[string]int{}
	seen := map[*policy.Expectation]bool{}
	for _, site := range p.Sites {
		for _, e := range site.Expect {
			if seen[e] {
				continue
			}
			seen[e] = true
			demand := result.Demand{Expectation: words.Visible(e.Label), Text: words.Visible(check.Describe(e))}
			for _, name := range e.Clauses() {
				if _, known := indexes[name]; !known {
					indexes[name] = len(clauses)
					clauses = append(clauses, result.Clause{Name: name, IsNamed: e.Names != nil})
				}
				clause := &clauses[indexes[name]]
				if len(clause.Demands) < maxDemands && !slices.Contains(clause.Demands, demand) {
					clause.Demands = append(clause.Demands, demand)
				}
			}
		}
	}
	return clauses
}

// maxDemands limits the description of a clause that has a target of its own on each site.
const maxDemands = 100
