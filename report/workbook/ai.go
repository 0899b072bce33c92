package workbook

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const aiSheet = "AI"

// aiTable has the three postures first, so that they fit on one screen.
func (b *book) aiTable() table {
	c := newColumns(b, b.report.Sections[1:])
	var states, names []column
	for i, purpose := range result.Purposes {
		stanceOf := func(site *result.Site) result.Stance { return view.StanceOf(site, i) }
		word := func(site *result.Site) any { return badge(view.PostureWord(stanceOf(site).Posture)) }
		since := func(site *result.Site) any { return stanceOf(site).Since }
		crawlers := func(site *result.Site) any { return view.PostureText(stanceOf(site).Posture) }
		states = append(states, c.centred(purpose, 13, word), c.date(purpose+" since", since))
		names = append(names, c.text(purpose+" crawlers", 70, crawlers))
	}
	columns := append(b.matrixColumns(), states...)
	columns = append(columns, c.text("Signals", 44, func(site *result.Site) any { return view.SignalsText(site) }))
	return table{name: aiSheet, rows: len(b.report.Sites), frozenColumns: 1, columns: append(columns, names...)}
}

func (b *book) trafficTable() table {
	type row = view.TrafficRow
	rows := b.report.TrafficRows()
	c := newColumns(b, rows)
	siteOf := func(i int) *result.Site { return rows[i].Site }
	columns := append(b.siteAndFirstLabel(siteOf),
		c.text("Crawler", 24, func(r row) any { return r.Agent }),
		c.text("Sender", 20, func(r row) any { return words.Capital(view.SenderText(r.CrawlerTraffic)) }),
		c.centred("Requests", 12, func(r row) any { return r.Requests }),
		c.centred("Disallowed", 13, func(r row) any { return r.Disallowed }),
		c.centred("Refused", 12, func(r row) any { return r.Refused }),
		c.centred("Not judged", 12, func(r row) any { return r.NotJudged }),
		c.text("Last read robots.txt (UTC)", 20, func(r row) any { return view.Minute(r.LastRead) }),
		c.text("Examples of disallowed requests", 80, func(r row) any {
			return strings.Join(view.DisallowedTexts(r.CrawlerTraffic), "\n")
		}),
		c.text("Log", 60, func(r row) any { return view.LogText(r.Site.Traffic) }),
	)
	return table{name: "Crawler visits", rows: len(rows), frozenColumns: 1, columns: columns, isOptional: true}
}

func (s summary) addPostures() {
	s.startSection("What the sites say to AI crawlers (see the sheet "+aiSheet+")", "Sites", view.PostureWords...)
	headerRow := s.row
	for i, purpose := range result.Purposes {
		s.addCounts(purpose, s.report.CountPostures(i))
	}
	s.addPostureChart(headerRow, s.row)
}
