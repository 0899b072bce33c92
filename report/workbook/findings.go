package workbook

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

const idHeader = "ID"

var reviewChoices = []string{"To fix", "In progress", "Fixed", "Accepted", "Ask the client"}

// siteColumns are the site and its labels, for a table whose rows have sites.
func (b *book) siteColumns(site func(row int) *audit.Site) []column {
	columns := []column{b.siteColumn(site)}
	for _, name := range b.labels {
		// A label called "Notes" or "Status" must not pass for the column of that name.
		header := words.Capital(name)
		if slices.ContainsFunc(ownHeaders, func(own string) bool { return strings.EqualFold(own, name) }) {
			header += " (label)"
		}
		columns = append(columns, column{header: header, width: 20, style: b.styles.text, value: func(i int) any { return site(i).Labels.Get(name) }})
	}
	return columns
}

var ownHeaders = append([]string{idHeader, "Site", "Status", "Level", "Problem", "Expected", "Found", "Line", "Check", "Trend", "Errors", "Warnings", "Changes"}, review.Columns[:]...)

func (b *book) siteColumn(site func(row int) *audit.Site) column {
	return column{header: "Site", width: 40, style: b.styles.text, value: func(i int) any { return link{site(i).Title(), urlOn(site(i), "/robots.txt")} }}
}

func urlOn(site *audit.Site, path string) string {
	if path == "" || !strings.Contains(site.Site, "://") {
		return ""
	}
	return site.Site + path
}

func number(n int) any {
	if n == 0 {
		return nil
	}
	return n
}

func (b *book) findings(all []audit.Finding) table {
	s := b.styles
	columns := slices.Concat(
		[]column{{header: "Level", width: 10, style: s.number, value: func(i int) any { return badge(all[i].Word()) }}},
		b.siteColumns(func(i int) *audit.Site { return all[i].Site }),
		[]column{
			{header: "Problem", width: 56, style: s.text, value: func(i int) any { return all[i].Message }},
			{header: "Expected", width: 28, style: s.text, value: func(i int) any { return all[i].Expected }},
			{header: "Found", width: 24, style: s.text, value: func(i int) any { return all[i].Found }},
			{header: "Example URL", width: 22, style: s.text, value: func(i int) any { return link{all[i].Example().URL, urlOn(all[i].Site, all[i].Example().URL)} }},
			{header: "Line", width: 7, style: s.number, value: func(i int) any { return number(all[i].Example().Line) }},
			{header: "Line text", width: 26, style: s.code, value: func(i int) any { return all[i].Example().Text }},
			{header: "How to fix it", width: 46, style: s.text, value: func(i int) any { return all[i].Fix }},
			{header: "Trend", width: 11, style: s.number, value: func(i int) any { return trend(all[i].Result) }},
			{header: "First seen", width: 14, style: s.date, value: func(i int) any { return all[i].Since }},
			{header: "Check", width: 22, style: s.text, value: func(i int) any { return all[i].Check }},
			{header: idHeader, width: 19, style: s.code, value: func(i int) any { return all[i].ID }},
		},
	)
	for c, header := range review.Columns {
		if !b.report.ForOutsiders {
			columns = append(columns, column{
				header: header, width: []float64{15, 16, 40}[c], choices: [][]string{reviewChoices, nil, nil}[c], style: s.input,
				value: func(i int) any { return b.report.Notes[all[i].ID].Cells[c] },
			})
		}
	}
	return table{name: "Findings", columns: columns, rows: len(all), frozen: 2, empty: "Nothing to report: no finding is open."}
}

func trend(r *audit.Result) any {
	switch {
	case r.Waiver != nil && r.Waiver.Expired:
		return "Waiver ended"
	case r.Trend == audit.Open:
		return "Still open"
	}
	return words.Capital(string(r.Trend))
}

func (b *book) waived(all []audit.Finding) table {
	s := b.styles
	columns := []column{
		b.siteColumn(func(i int) *audit.Site { return all[i].Site }),
		{header: "Problem", width: 64, style: s.text, value: func(i int) any { return all[i].Message }},
		{header: "Reason", width: 40, style: s.text, value: func(i int) any { return all[i].Waiver.Reason }},
		{header: "Until", width: 14, style: s.date, value: func(i int) any { return all[i].Waiver.Until }},
		{header: "Trend", width: 11, style: s.number, value: func(i int) any { return trend(all[i].Result) }},
		{header: "First seen", width: 14, style: s.date, value: func(i int) any { return all[i].Since }},
		{header: "Check", width: 28, style: s.text, value: func(i int) any { return all[i].Name() }},
		{header: idHeader, width: 19, style: s.code, value: func(i int) any { return all[i].ID }},
	}
	if b.report.ForOutsiders {
		columns = slices.Delete(columns, 2, 3)
	}
	return table{name: "Waived", columns: columns, rows: len(all), frozen: 1, empty: "No finding is waived."}
}

func (b *book) changes() table {
	type entry struct {
		kind, text, url string
		line            int
		sites           []*audit.Site
	}
	var all []entry
	for _, c := range b.report.Changes() {
		if all = append(all, entry{"Changed", c.Text(), c.URL, c.Line, c.Sites}); len(c.Sites) > 1 {
			all[len(all)-1].line = 0
		}
	}
	for _, site := range b.report.Sites {
		for _, r := range site.Resolved {
			all = append(all, entry{kind: "Resolved", text: r.Message, sites: []*audit.Site{site}})
		}
	}
	s := b.styles
	t := table{name: "Changes", rows: len(all), empty: "Nothing has changed since the last run.", columns: []column{
		{header: "What", width: 11, style: s.number, value: func(i int) any { return badge(all[i].kind) }},
		{header: "Effect", width: 80, style: s.text, value: func(i int) any { return all[i].text }},
		{header: "Sites", width: 8, style: s.number, value: func(i int) any { return len(all[i].sites) }},
		{header: "Where", width: 44, style: s.text, value: func(i int) any { return strings.Join(audit.Titles(all[i].sites), ", ") }},
		{header: "Example URL", width: 28, style: s.text, value: func(i int) any { return all[i].url }},
		{header: "Line", width: 7, style: s.number, value: func(i int) any { return number(all[i].line) }},
	}}
	if b.report.Previous.IsZero() {
		t.empty = "There is no earlier run to compare with."
	}
	return t
}
