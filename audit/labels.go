package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// LabelNames returns the names of the sites' labels, sorted.
func (r *Report) LabelNames() []string {
	names := map[string]bool{}
	for _, site := range r.Sites {
		for name := range site.Labels {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// Group is the sites that share a label's value.
type Group struct {
	Value string
	Sites []*Site
}

// GroupBy sorts sites by a label's value, in any letter case. The rest have no
// value, or conflicting ones.
func (r *Report) GroupBy(label string) (groups []Group, rest []*Site) {
	places := map[string]int{}
	for _, site := range r.Sites {
		values := site.Labels[label]
		if len(values) != 1 {
			rest = append(rest, site)
			continue
		}
		key := strings.ToLower(values[0])
		if _, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, Group{Value: values[0]})
		}
		groups[places[key]].Sites = append(groups[places[key]].Sites, site)
	}
	slices.SortFunc(groups, func(a, b Group) int { return strings.Compare(strings.ToLower(a.Value), strings.ToLower(b.Value)) })
	return groups, rest
}

// Breakdown is the sites' statuses for each value of one label.
type Breakdown struct {
	Label string
	Rows  []BreakdownRow // the worst first; the last may sum up the rest
}

// BreakdownRow counts the sites that have one value.
type BreakdownRow struct {
	Value string
	Tally
	Exact bool // Value is a value of the label, not a description
}

// Breakdowns returns a breakdown for each label that sorts sites into groups,
// as a client does and a free-text comment does not.
func (r *Report) Breakdowns() (breakdowns []Breakdown) {
	const mostLabels, mostRows = 4, 12
	for _, label := range r.LabelNames() {
		groups, rest := r.GroupBy(label)
		if len(breakdowns) == mostLabels || r.ForOutsiders || len(groups) > mostRows && len(groups)*10 > len(r.Sites)*9 {
			continue
		}
		row := func(value string, exact bool, sites []*Site) BreakdownRow {
			row := BreakdownRow{Value: value, Exact: exact}
			for _, site := range sites {
				row.Add(site)
			}
			return row
		}
		var rows []BreakdownRow
		sitesOf := map[string][]*Site{}
		for _, group := range groups {
			rows, sitesOf[group.Value] = append(rows, row(group.Value, true, group.Sites)), group.Sites
		}
		slices.SortStableFunc(rows, func(a, b BreakdownRow) int { return slices.Compare(b.Counts()[:3], a.Counts()[:3]) })
		if len(rows) > mostRows {
			var others []*Site
			for _, other := range rows[mostRows-1:] {
				others = append(others, sitesOf[other.Value]...)
			}
			rows = append(rows[:mostRows-1], row(words.Number(len(rows)-mostRows+1)+" others", false, others))
		}
		if len(rest) > 0 {
			rows = append(rows, row("None, or several", false, rest))
		}
		breakdowns = append(breakdowns, Breakdown{label, rows})
	}
	return breakdowns
}
