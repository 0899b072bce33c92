package view

import (
	"cmp"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// maxPolicyColumns is about as many as a person can read.
const maxPolicyColumns = 40

// PolicyColumn is one column of the matrix of sites against expectations.
type PolicyColumn struct {
	// Title is the name of its clause, or else says what must hold.
	Title string
	// Levels has each site's worst level, in the order of Report.Sites. It is zero if the site has no such expectation.
	Levels []result.Level
}

// policyColumns returns a column for each expectation, the most used first. If
// there are too many, the last column stands for all the rest.
func (v *Report) policyColumns() []PolicyColumn {
	report := v.Report
	expectations := expectationsByUse(report)
	columns := make([]PolicyColumn, min(len(expectations), maxPolicyColumns))
	for i := range columns {
		columns[i] = PolicyColumn{
			Title:  v.ClauseTitle(expectations[i]),
			Levels: make([]result.Level, len(report.Sites)),
		}
	}
	last := len(columns) - 1
	if len(expectations) > maxPolicyColumns {
		columns[last].Title = "The worst of " + words.Number(len(expectations)-last) + " other expectations"
	}

	columnOf := make(map[string]int, len(expectations))
	for i, expectation := range expectations {
		columnOf[expectation] = min(i, last)
	}
	for row := range report.Sites {
		results := report.Sites[row].Results
		for i := range results {
			for _, clause := range results[i].Clauses() {
				worst := &columns[columnOf[clause]].Levels[row]
				if level := results[i].Level(); *worst == 0 || level < *worst {
					*worst = level
				}
			}
		}
	}
	return columns
}

func expectationsByUse(report *result.Report) []string {
	var expectations []string
	uses := map[string]int{}
	for i := range report.Sites {
		results := report.Sites[i].Results
		for j := range results {
			for _, clause := range results[j].Clauses() {
				if uses[clause] == 0 {
					expectations = append(expectations, clause)
				}
				uses[clause]++
			}
		}
	}
	slices.SortStableFunc(expectations, func(a, b string) int { return cmp.Compare(uses[b], uses[a]) })
	return expectations
}
