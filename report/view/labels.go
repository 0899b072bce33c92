package view

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// The most breakdowns in a report, and the most values in each.
const (
	maxBreakdowns    = 3
	maxBreakdownRows = 12
)

func labelNames(report *result.Report) []string {
	names := map[string]bool{}
	for i := range report.Sites {
		for name := range report.Sites[i].Labels {
			names[name] = true
		}
	}
	usefulness := func(name string) int {
		index := slices.Index(result.GroupingLabels, name)
		switch {
		case name == report.GroupBy:
			return -1
		case index < 0:
			return len(result.GroupingLabels)
		}
		return index
	}
	return slices.SortedFunc(maps.Keys(names), func(a, b string) int {
		return cmp.Or(cmp.Compare(usefulness(a), usefulness(b)), cmp.Compare(a, b))
	})
}

// NaturalOrder returns a comparison in which "Client 2" comes before "client 10". It is for one goroutine.
func NaturalOrder() func(a, b string) int {
	collator := collate.New(language.Und, collate.Numeric)
	return func(a, b string) int { return cmp.Or(collator.CompareString(a, b), cmp.Compare(a, b)) }
}

// group is the sites that share a label's value.
type group struct {
	value string
	sites []*result.Site
}

// groupBy sorts sites by a label's value, in any letter case. A site with several is in each group. The rest have none.
func groupBy(report *result.Report, label string) (groups []group, rest []*result.Site) {
	byValue := map[string]group{}
	for i := range report.Sites {
		site := &report.Sites[i]
		values := site.LabelValues(label)
		if len(values) == 0 {
			rest = append(rest, site)
		}
		for _, value := range values {
			key := strings.ToLower(value)
			g := byValue[key]
			byValue[key] = group{value: cmp.Or(g.value, value), sites: append(g.sites, site)}
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(byValue), NaturalOrder()) {
		groups = append(groups, byValue[key])
	}
	return groups, rest
}

// Breakdown counts the sites' statuses for each value of one label.
type Breakdown struct {
	Label string
	Rows  []BreakdownRow // the worst first
}

// BreakdownRow counts the sites that have one value.
type BreakdownRow struct {
	Value string
	// IsSummary is set if Value describes several values, or none.
	IsSummary bool
	Tally     result.Tally
}

// breakdowns returns a breakdown for each label that sorts sites into groups.
func breakdowns(report *result.Report, labels []string) []Breakdown {
	var all []Breakdown
	for _, label := range labels {
		if len(all) == maxBreakdowns {
			break
		}
		groups, rest := groupBy(report, label)
		// A free-text comment differs on nearly every site.
		isFreeText := len(groups) > maxBreakdownRows && len(groups)*10 > len(report.Sites)*9
		if !isFreeText && len(groups)+min(len(rest), 1) > 1 {
			all = append(all, Breakdown{Label: label, Rows: breakdownRows(groups, rest)})
		}
	}
	return all
}

func breakdownRows(groups []group, rest []*result.Site) []BreakdownRow {
	rows := make([]BreakdownRow, len(groups))
	for i, g := range groups {
		rows[i] = BreakdownRow{Value: g.value, Tally: tallyOf(g.sites)}
	}
	slices.SortStableFunc(rows, func(a, b BreakdownRow) int { return worstFirst(a.Tally, b.Tally) })
	if len(rows) > maxBreakdownRows {
		shown, others := rows[:maxBreakdownRows-1], rows[maxBreakdownRows-1:]
		rows = append(slices.Clip(shown), sumOf(others))
	}
	if len(rest) > 0 {
		rows = append(rows, BreakdownRow{Value: NoGroup, IsSummary: true, Tally: tallyOf(rest)})
	}
	return rows
}

func worstFirst(a, b result.Tally) int {
	return cmp.Or(cmp.Compare(b.Fail, a.Fail), cmp.Compare(b.Unknown, a.Unknown), cmp.Compare(b.Warn, a.Warn))
}

func tallyOf(sites []*result.Site) result.Tally {
	var tally result.Tally
	for _, site := range sites {
		tally.Add(site.Status)
	}
	return tally
}

func sumOf(rows []BreakdownRow) BreakdownRow {
	sum := BreakdownRow{Value: words.Number(len(rows)) + " others", IsSummary: true}
	for _, row := range rows {
		sum.Tally.Fail += row.Tally.Fail
		sum.Tally.Unknown += row.Tally.Unknown
		sum.Tally.Warn += row.Tally.Warn
		sum.Tally.Waived += row.Tally.Waived
		sum.Tally.Pass += row.Tally.Pass
	}
	return sum
}
