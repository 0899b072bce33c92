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
	return column{header: "Site", width: 34, style: b.styles.text, value: func(row int) any {
		site := siteOf(row)
		return link{text: view.InOwnLetters(site.Title()), url: view.URLOn(site, "/robots.txt")}
	}}
}

// reservedHeaders are those that a label's column must not be mistaken for.
var reservedHeaders = append([]string{
	idHeader, "Site", "Status", "Level", "Problem", "Expected", "Found", "Line", "Check", "Trend",
	"Errors", "Warnings", "Changes", "Details", "Clause", "Signals", "Crawler", "Sender", "Log",
	"Requests", "Disallowed", "Refused",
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
		c.centred("Changes since the last run", 14, func(site *result.Site) any { return len(site.Changes) }),
		c.text("robots.txt", 14, func(site *result.Site) any { return view.FetchWord(site.Robots) }),
		c.centred("HTTP status", 9, func(site *result.Site) any { return numberOrBlank(site.Robots.HTTPStatus) }),
		c.text("Redirected to", 44, redirectTarget),
		c.text("Read at", 26, func(site *result.Site) any { return view.ReadAt(site.Robots) }),
		c.code("SHA-256 of the file", 68, func(site *result.Site) any { return site.Robots.SHA256 }),
	)
	return table{name: "Sites", rows: len(b.report.Sites), frozenColumns: 2, columns: columns}
}

func redirectTarget(site *result.Site) any {
	if len(site.Robots.Redirects) == 0 {
		return nil
	}
	return site.Robots.URL
}

const policySheet = "Policy"

func (b *book) matrixColumns() []column { return b.siteAndFirstLabel(b.siteAt) }

// siteAndFirstLabel are the columns for a site and, usually, its client.
func (b *book) siteAndFirstLabel(siteOf func(row int) *result.Site) []column {
	labels := b.labelColumns(siteOf)
	return append([]column{b.siteColumn(siteOf)}, labels[:min(len(labels), 1)]...)
}

func (b *book) policyTable() table {
	columns := b.matrixColumns()
	for _, expectation := range b.report.PolicyColumns {
		c := newColumns(b, expectation.Levels)
		columns = append(columns, c.centred(expectation.Title, 22, func(level result.Level) any {
			if level == 0 {
				return nil
			}
			return levelBadge(level)
		}))
	}
	return table{name: policySheet, rows: len(b.report.Sites), frozenColumns: 1, columns: columns}
}

func (b *book) crawlersTable() table {
	columns := b.matrixColumns()
	for i, name := range b.report.Crawlers {
		value := func(row int) any { return badge(view.AccessWord(b.siteAt(row), i)) }
		columns = append(columns, column{header: name, width: 12, style: b.styles.centred, value: value})
	}
	return table{name: "Crawlers", rows: len(b.report.Sites), frozenColumns: 1, columns: columns}
}
