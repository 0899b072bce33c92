package audit

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// PolicyColumn is one column of the matrix of sites against expectations.
type PolicyColumn struct {
	Title string
	shown map[string]int // set on the last column, if it stands for all that did not fit
}

// PolicyColumns returns a column for each expectation, the most used first.
// Past what a person could read, one column stands for all the rest.
func (r *Report) PolicyColumns() []PolicyColumn {
	const most = 40
	var columns []PolicyColumn
	uses := map[string]int{}
	for _, site := range r.Sites {
		for _, result := range site.Results {
			if uses[result.Expectation]++; uses[result.Expectation] == 1 && result.Expectation != "" {
				columns = append(columns, PolicyColumn{Title: result.Expectation})
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b PolicyColumn) int { return uses[b.Title] - uses[a.Title] })
	if len(columns) <= most {
		return columns
	}
	rest := PolicyColumn{Title: "The worst of " + words.Number(len(columns)-most+1) + " other expectations", shown: map[string]int{}}
	for _, column := range columns[:most-1] {
		rest.shown[column.Title]++
	}
	return append(columns[:most-1], rest)
}

// Worst returns the site's worst result in the column, or nil if it has none.
func (c PolicyColumn) Worst(site *Site) (worst *Result) {
	for _, r := range site.Results {
		in := r.Expectation == c.Title || c.shown != nil && r.Expectation != "" && c.shown[r.Expectation] == 0
		if in && (worst == nil || r.Rank() < worst.Rank()) {
			worst = r
		}
	}
	return worst
}
