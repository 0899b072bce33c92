package audit

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// siteRemarks is what the checks on the whole run need to know about one site.
type siteRemarks struct {
	usedWaivers []*policy.Waiver
	unreachable string // how the fetch ended, if the site could not be reached
	err         error  // a fault of this machine, which ends the run
}

// notices runs the checks on the whole run, and applies the waivers for rows of site lists.
func (a *auditor) notices(sites []siteRemarks) []result.Result {
	notices := check.Notices(a.portfolio(sites))
	// Each unread row has one notice, in the same order.
	rows := a.policy.UnreadRows
	for i := range notices {
		if notices[i].Check != check.ListRow.ID {
			continue
		}
		for _, waiver := range a.policy.Waivers {
			if waiver.MatchesRow(&rows[0]) {
				notices[i].Waive(a.grants[waiver], a.now)
			}
		}
		rows = rows[1:]
	}
	return notices
}

func (a *auditor) portfolio(sites []siteRemarks) *check.Portfolio {
	portfolio := &check.Portfolio{Policy: a.policy, Past: a.past}
	used := map[*policy.Waiver]bool{}
	for _, site := range sites {
		for _, waiver := range site.usedWaivers {
			used[waiver] = true
		}
		if site.unreachable != "" {
			portfolio.Unreachable = append(portfolio.Unreachable, site.unreachable)
		}
	}
	for _, waiver := range a.policy.Waivers {
		matchesRow := func(row policy.UnreadRow) bool { return waiver.MatchesRow(&row) }
		if !used[waiver] && !slices.ContainsFunc(a.policy.UnreadRows, matchesRow) {
			portfolio.UnusedWaivers = append(portfolio.UnusedWaivers, waiver)
		}
	}
	return portfolio
}

// assignCauses makes a notice the cause of the results that its check says it is the cause of.
func assignCauses(sites []result.Site, notices []result.Result) {
	for _, notice := range notices {
		effect := check.ByID(notice.Check).CauseOf
		if effect == "" {
			continue
		}
		for _, site := range sites {
			for i := range site.Results {
				if site.Results[i].Check == effect {
					site.Results[i].Cause = notice.Check
				}
			}
		}
	}
}
