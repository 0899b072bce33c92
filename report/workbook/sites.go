package workbook

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

func (b *book) siteAt(row int) *result.Site { return &b.report.Sites[row] }

func (b *book) siteColumn(siteOf func(row int) *result.Site) column {
	return column{header: "Site", width: 40, style: b.styles.text, value: func(row int) any {
		site := siteOf(row)
		return link{text: site.Title(), url: view.URLOn(site, "/robots.txt")}
	}}
}

// reservedHeaders are those that a label's column must not be mistaken for.
var reservedHeaders = append([]string{
	idHeader, "Site", "Status", "Level", "Problem", "Expected", "Found", "Line", "Check", "Trend",
	"Errors", "Warnings", "Changes",
}, review.Columns[:]...)

func (b *book) labelColumns(siteOf func(row int) *result.Site) []column {
	var columns []column
	for _, name := range b.report.LabelNames {
		header := words.Capital(name)
		isName := func(reserved string) bool { return strings.EqualFold(reserved, name) }
		if slices.ContainsFunc(reservedHeaders, isName) {
			header += " (label)"
		}
		value := func(row int) any { return siteOf(row).Labels[name] }
		columns = append(columns, column{header: header, width: 20, style: b.styles.text, value: value})
	}
	return columns
}

func (b *book) sitesTable() table {
	c := newColumns(b, b.report.Sections[1:])
	count := func(header string, levels ...result.Level) column {
		return c.centred(header, 10, func(site *result.Site) any { return view.CountFindings(site, levels...) })
	}
	columns := []column{
		c.centred("Status", 10, func(site *result.Site) any { return badge(view.StatusWord(site.Status)) }),
		b.siteColumn(b.siteAt),
	}
	columns = append(columns, b.labelColumns(b.siteAt)...)
	columns = append(columns,
		count("Errors", result.LevelCritical, result.LevelError),
		count("Warnings", result.LevelWarning),
		count("Unknown", result.LevelUnknown),
		c.centred("Changes", 10, func(site *result.Site) any { return len(site.Changes) }),
		c.text("robots.txt", 14, func(site *result.Site) any { return view.FetchWord(site.Robots) }),
		c.centred("HTTP status", 9, func(site *result.Site) any { return numberOrBlank(site.Robots.HTTPStatus) }),
		c.text("Redirected to", 44, redirectTarget),
	)
	return table{name: "Sites", rows: len(b.report.Sites), frozenColumns: 2, columns: columns}
}

func redirectTarget(site *result.Site) any {
	if len(site.Robots.Redirects) == 0 {
		return nil
	}
	return site.Robots.URL
}

func (b *book) policyTable() table {
	columns := []column{b.siteColumn(b.siteAt)}
	for _, expectation := range b.report.PolicyColumns {
		c := newColumns(b, expectation.Levels)
		columns = append(columns, c.centred(expectation.Title, 16, func(level result.Level) any {
			if level == 0 {
				return nil
			}
			return levelBadge(level)
		}))
	}
	return table{name: "Policy", rows: len(b.report.Sites), frozenColumns: 1, columns: columns}
}

var accessBadges = [...]any{
	result.AccessUnknown: badge("Unknown"),
	result.AccessOpen:    badge("Open"),
	result.AccessPartly:  badge("Partly"),
	result.AccessClosed:  badge("Closed"),
}

func (b *book) crawlersTable() table {
	columns := []column{b.siteColumn(b.siteAt)}
	for i, name := range b.report.Crawlers {
		value := func(row int) any { return accessBadges[b.siteAt(row).AccessOf(i)] }
		columns = append(columns, column{header: name, width: 12, style: b.styles.centred, value: value})
	}
	return table{name: "Crawlers", rows: len(b.report.Sites), frozenColumns: 1, columns: columns}
}
