package workbook

import (
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// urlRow is one failing URL, and the result that lists it.
type urlRow struct {
	*result.FailedURL
	finding finding
}

func (r urlRow) levelBadge() any { return levelBadge(view.LevelOfURL(r.finding.Result, r.FailedURL)) }

// urlsTable lists every failing URL, with the worst findings first. The URLs are
// plain text, because a long sheet's links are formulas, which never hold a site's text.
func (b *book) urlsTable() table {
	var rows []urlRow
	for _, f := range b.report.WithURLs() {
		for i := range f.URLs {
			rows = append(rows, urlRow{FailedURL: &f.URLs[i], finding: f})
		}
	}
	c := newColumns(b, rows)
	columns := []column{
		c.centred("Level", 10, urlRow.levelBadge),
		b.siteColumn(func(row int) *result.Site { return rows[row].finding.Site }),
		c.text("URL", 56, func(r urlRow) any { return words.Visible(r.URL) }),
		c.centred("Status", 9, func(r urlRow) any { return numberOrBlank(r.Status) }),
		c.text("Final URL", 56, func(r urlRow) any { return words.Visible(r.FinalURL) }),
		c.text("Via", 40, func(r urlRow) any { return words.Visible(r.Via) }),
		c.text("Reason", 36, func(r urlRow) any { return words.Visible(r.Reason) }),
		c.centred("Value", 10, func(r urlRow) any { return numberOrBlank(r.Value) }),
		c.text("Unit", 10, func(r urlRow) any { return r.Unit }),
		c.text("Check", 28, func(r urlRow) any { return r.finding.Name() }),
	}
	return table{name: "Failing URLs", columns: columns, rows: len(rows), frozenColumns: 2, isOptional: true}
}
