package view

import (
	"cmp"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// WorstFirst returns the indexes in Sites, with the site that has the worst finding first.
func (v *Report) WorstFirst() []int {
	ranks := make([]int, len(v.Sites))
	indexes := make([]int, len(v.Sites))
	for i := range v.Sites {
		indexes[i] = i
		ranks[i] = (&result.Result{Status: result.Pass}).Rank()
		for j := range v.Sites[i].Results {
			ranks[i] = min(ranks[i], v.Sites[i].Results[j].Rank())
		}
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
	return indexes
}

// WorstSites returns the report on as many of the worst sites as fit within the limits, for a format
// that cannot hold more. That has no compliance figures. It returns the report itself if all sites fit.
func (v *Report) WorstSites(maxSites, maxResults int) *Report {
	var kept []int
	results := 0
	for _, i := range v.WorstFirst() {
		results += len(v.Sections[1+i].Results)
		if len(kept) == maxSites || results > maxResults && len(kept) > 0 {
			break
		}
		kept = append(kept, i)
	}
	if len(kept) == len(v.Sites) {
		return v
	}
	slices.Sort(kept)
	part := *v.Report
	part.Trail = result.Trail{}
	part.Sites = make([]result.Site, len(kept))
	for j, i := range kept {
		part.Sites[j] = v.Sites[i]
	}
	worst := summarize(&part)
	worst.Notes = v.Notes
	worst.ForClient = v.ForClient
	worst.Client = v.Client
	if !v.ForClient {
		worst.Breakdowns = breakdowns(&part, worst.LabelNames)
	}
	return worst
}
