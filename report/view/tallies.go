package view

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// tallies counts the results of each expectation that has many targets.
type tallies struct {
	totals map[string]int // by expectation
	all    []tally
}

// tally is how many results of one expectation have the status of the first.
type tally struct {
	first *result.Result
	count int
}

func (t *tallies) countIn(expectation string, results int) {
	if t.totals == nil {
		t.totals = map[string]int{}
	}
	t.totals[expectation] += results
}

func (t *tallies) add(r *result.Result, results int) {
	index := slices.IndexFunc(t.all, func(other tally) bool {
		return other.first.Expectation == r.Expectation && other.first.Status == r.Status
	})
	if index < 0 {
		index = len(t.all)
		t.all = append(t.all, tally{first: r})
	}
	t.all[index].count += results
}

func (t *tallies) items() []*result.Result {
	items := make([]*result.Result, len(t.all))
	for i, tally := range t.all {
		r := tally.first
		share := words.Number(tally.count) + " of " + words.Number(t.totals[r.Expectation])
		items[i] = &result.Result{Check: r.Expectation + ", " + share, Status: r.Status, Severity: r.Severity}
		items[i].Names = r.Names
		items[i].Title = share + " pass"
		if r.Status != result.Pass {
			items[i].Title = share + " were not checked"
			items[i].Message = r.Message
		}
	}
	return items
}
