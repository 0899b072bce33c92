package view

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// groups has the members of each result that stands for several, the worst and most valuable first.
type groups map[*result.Result][]*result.Result

// groupKey is the same for the results of a site that are shown as one. Besides the group and the
// status it has the cause and the waiver, because one item cannot show two of those.
type groupKey struct {
	group, cause string
	status       result.Status
	waiverReason string
	waiverEnd    time.Time
}

func groupKeyOf(r *result.Result) groupKey {
	key := groupKey{group: r.Group, cause: r.Cause, status: r.Status}
	if r.Waiver != nil {
		key.waiverReason = r.Waiver.Reason
		key.waiverEnd = r.Waiver.Until.UTC()
	}
	return key
}

func isInGroup(r result.Result) bool { return r.Group != "" && r.Status != result.Pass }

func hasGroups(site result.Site) bool { return slices.ContainsFunc(site.Results, isInGroup) }

// withGroupsMerged returns a report that has one result in place of each group.
func withGroupsMerged(report *result.Report) (*result.Report, groups) {
	if !slices.ContainsFunc(report.Sites, hasGroups) {
		return report, nil
	}
	merged := *report
	merged.Sites = slices.Clone(report.Sites)
	all := groups{}
	for i := range merged.Sites {
		if site := &merged.Sites[i]; hasGroups(*site) {
			site.Results = all.merge(site.Results)
		}
	}
	return &merged, all
}

// merge returns a site's results with each group in the place of its first member, and records the members.
func (g groups) merge(results []result.Result) []result.Result {
	sets := partition(results)
	merged := make([]result.Result, len(sets))
	for i, members := range sets {
		if len(members) == 1 {
			merged[i] = *members[0]
			continue
		}
		slices.SortStableFunc(members, func(a, b *result.Result) int {
			return cmp.Or(
				cmp.Compare(b.Severity, a.Severity), // unknowns of any severity have one rank
				cmp.Compare(a.Rank(), b.Rank()),
				cmp.Compare(valueOf(b.URLs), valueOf(a.URLs)),
			)
		})
		merged[i] = asOne(members)
		g[&merged[i]] = members
	}
	return merged
}

func partition(results []result.Result) [][]*result.Result {
	var sets [][]*result.Result
	indexes := map[groupKey]int{}
	for i := range results {
		r := &results[i]
		key := groupKeyOf(r)
		index, seen := indexes[key]
		if !seen || !isInGroup(*r) {
			index = len(sets)
			indexes[key] = index
			sets = append(sets, nil)
		}
		sets[index] = append(sets[index], r)
	}
	return sets
}

// asOne returns the first member, with the URLs of them all and a sentence on what is at stake.
func asOne(members []*result.Result) result.Result {
	one := *members[0]
	one.URLs = urlsOf(members)
	one.Target = fmt.Sprintf("%s and %s more", one.Target, words.Number(len(members)-1))
	one.Message += " The same cause affects " + words.Count(len(one.URLs), "URL") + " in all"
	if value := valueOf(one.URLs); value > 0 {
		one.Message += ", with " + valueText(value, one.URLs[0].Unit)
	}
	one.Message += "."
	return one
}

// urlsOf lists each URL once, the most valuable first. A member without a list stands for its target.
func urlsOf(members []*result.Result) []result.FailedURL {
	var all []result.FailedURL
	seen := map[string]bool{}
	for _, member := range members {
		own := member.URLs
		if len(own) == 0 {
			own = []result.FailedURL{{URL: member.Target, Reason: member.Found}}
		}
		for _, failed := range own {
			if !seen[failed.URL] {
				all = append(all, failed)
			}
			seen[failed.URL] = true
		}
	}
	slices.SortStableFunc(all, func(a, b result.FailedURL) int { return cmp.Compare(b.Value, a.Value) })
	return all
}

// Members returns the results that one of the view's results stands for. Most stand only for themselves.
func (v *Report) Members(r *result.Result) []*result.Result {
	if members, isGroup := v.groups[r]; isGroup {
		return members
	}
	return []*result.Result{r}
}
