package workbook

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

func (b *book) changesTable() table {
	type row = view.Happening
	rows := b.report.Happenings
	c := newColumns(b, rows)
	return table{name: "Changes", rows: len(rows), emptyText: b.report.NoHappeningsText(), columns: []column{
		c.centred("What", 12, func(r row) any { return badge(r.What) }),
		c.centred("Level", 10, happeningLevel),
		c.date("Began", func(r row) any { return r.At }),
		c.date("Ended", func(r row) any { return r.Ended }),
		c.text("Effect", 80, func(r row) any { return r.Text() }),
		c.centred("Sites", 8, func(r row) any { return numberOrBlank(len(r.Sites)) }),
		c.text("Where", 44, func(r row) any { return namesOf(r.Sites) }),
		c.text("Example URL", 28, func(r row) any { return r.URL }),
		c.centred("Line", 7, happeningLine),
	}}
}

// namesOf names as many sites as a row can show.
func namesOf(sites []*result.Site) string {
	const maxLength = 1000
	return words.Clip(strings.Join(view.SiteNames(sites), ", "), maxLength)
}

func happeningLevel(h view.Happening) any {
	if h.Level == 0 {
		return nil
	}
	return levelBadge(h.Level)
}

func happeningLine(h view.Happening) any {
	if len(h.Sites) != 1 {
		return nil
	}
	return numberOrBlank(h.Line)
}
