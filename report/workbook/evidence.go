package workbook

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const evidenceSheet = "Evidence"

// evidenceRows has the records by group and then by clause, so that each rate's sites stand together.
type evidenceRows struct {
	rows      []evidenceRow
	firstRows map[groupAndClause]int
}

type evidenceRow struct {
	*result.Record
	group string
}

type groupAndClause struct{ group, clause string }

func newEvidenceRows(v *view.Report) *evidenceRows {
	parts := map[groupAndClause][]evidenceRow{}
	for records := range view.RecordsBySite(v.Compliance) {
		for _, group := range v.GroupsOf(&records[0]) {
			for i := range records {
				key := groupAndClause{group, records[i].Clause}
				parts[key] = append(parts[key], evidenceRow{Record: &records[i], group: group})
			}
		}
	}
	inOrder := view.NaturalOrder()
	keys := slices.SortedFunc(maps.Keys(parts), func(a, b groupAndClause) int {
		if a.group != b.group {
			return inOrder(a.group, b.group)
		}
		return inOrder(a.clause, b.clause)
	})

	e := &evidenceRows{firstRows: map[groupAndClause]int{}}
	for _, key := range keys {
		for _, rate := range []groupAndClause{key, {key.group, view.AllClauses}, {view.AllSites, key.clause}} {
			if _, found := e.firstRows[rate]; !found {
				e.firstRows[rate] = len(e.rows)
			}
		}
		slices.SortStableFunc(parts[key], func(a, b evidenceRow) int {
			return cmp.Compare(view.StateOrder(a.Last), view.StateOrder(b.Last))
		})
		e.rows = append(e.rows, parts[key]...)
	}
	return e
}

// first leads to the first row of a rate.
func (e *evidenceRows) first(group, clause string) jump {
	return jump{sheet: evidenceSheet, row: e.firstRows[groupAndClause{group, clause}]}
}

func (b *book) evidenceTable(e *evidenceRows) table {
	type row = evidenceRow
	c := newColumns(b, e.rows)
	var columns []column
	if b.report.GroupBy != "" {
		columns = append(columns, c.text(words.Capital(b.report.GroupBy), 22, func(r row) any { return r.group }))
	}
	columns = append(columns,
		c.text("Clause", 36, func(r row) any { return b.report.ClauseTitle(r.Clause) }),
		c.text("Site", 40, func(r row) any { return view.InOwnLetters(r.Title()) }),
		c.centred("At the end", 13, func(r row) any { return badge(view.StateWord(r.Last)) }),
		c.centred("Worst in the period", 13, func(r row) any { return badge(view.StateWord(r.Worst())) }),
		c.centred("Runs passed", 10, func(r row) any { return r.Passed }),
		c.centred("Runs failed", 10, func(r row) any { return r.Failed }),
		c.centred("Runs waived", 10, func(r row) any { return r.Waived }),
		c.centred("Runs not seen", 10, func(r row) any { return r.Unseen }),
		c.text("Each state, and when it began", 70, func(r row) any { return view.StatesText(r.Record) }),
	)
	return table{name: evidenceSheet, columns: columns, rows: len(e.rows), isOptional: true}
}

// exceptionsTable has a row for each finding that a waiver covered, and one for a waiver that covered none.
func (b *book) exceptionsTable() table {
	type row struct {
		*result.Exception
		number int
		cover  result.Cover
	}
	var rows []row
	for i := range b.report.Exceptions {
		e := &b.report.Exceptions[i]
		if len(e.Covers) == 0 {
			rows = append(rows, row{Exception: e, number: i + 1, cover: result.Cover{Title: "It covered no finding"}})
		}
		for _, cover := range e.Covers {
			rows = append(rows, row{Exception: e, number: i + 1, cover: cover})
		}
	}
	c := newColumns(b, rows)
	return table{name: "Exceptions", rows: len(rows), isOptional: true, columns: []column{
		c.centred("Waiver", 9, func(r row) any { return r.number }),
		c.centred("State", 11, func(r row) any { return badge(b.report.ExceptionState(r.Exception)) }),
		c.text("Site", 32, func(r row) any { return view.InOwnLetters(r.cover.Site) }),
		c.text("Finding", 36, func(r row) any { return r.cover.Title }),
		c.text("Clause", 22, func(r row) any { return r.cover.Clause }),
		c.text("Reason", 34, func(r row) any { return r.Reason }),
		c.text("Approver", 18, func(r row) any { return r.Approver }),
		c.text("Ticket", 12, func(r row) any { return r.Ticket }),
		c.text("Source", 11, func(r row) any { return view.SourceWord(r.Source) }),
		c.date("First recorded", func(r row) any { return r.Since }),
		c.date("Last day", func(r row) any { return lastDay(r.Until) }),
		c.date("Ended", func(r row) any { return view.LastMoment(r.Ended) }),
		c.date("Covered from", func(r row) any { return r.cover.Since }),
		c.date("Covered to", func(r row) any { return view.LastMoment(r.cover.Ended) }),
		c.text("Written for", 30, func(r row) any { return r.Scope }),
	}}
}

func lastDay(until time.Time) any {
	if until.IsZero() {
		return view.NoEnd
	}
	return until
}
