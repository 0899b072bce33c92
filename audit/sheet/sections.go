package sheet

import (
	"regexp"
	"slices"
)

// sections splits the data at each further header. Lists that were pasted together may have different columns.
func (l *layout) sections(spec *columnSpec) []*layout {
	first := *l
	sections := []*layout{&first}
	start := 0
	for i, row := range l.data {
		current := sections[len(sections)-1]
		next := current.sectionUnder(row, l.data[i+1:], spec)
		if next == nil {
			continue
		}
		current.data = l.data[start:i]
		start = i + 1
		sections = append(sections, next)
	}
	return sections
}

// sectionUnder returns the layout of the rows below, or nil if the row is not a header.
func (l *layout) sectionUnder(row tableRow, below []tableRow, spec *columnSpec) *layout {
	cell := row.cell(l.column)
	repeatsHeader := l.header != nil && headerName(cell) == headerName(l.header[l.column])
	if !repeatsHeader && !slices.ContainsFunc(row.cells, spec.isHeader) {
		return nil
	}
	// A cell such as "Website" may be the text of a link, or say what a client has bought.
	if spec.isEntry(spec.textOrLink(l.table, row, l.column)) {
		return nil
	}
	if best, _ := rankColumns(columnsWithHeader(l.table, row, below, spec)); best != nil {
		return best
	}
	if repeatsHeader || spec.isHeader(cell) {
		return newLayout(l.table, row, l.column, below)
	}
	return nil
}

var (
	totalLabel = regexp.MustCompile(
		`(?i)^((grand |sub-? ?)?totals?( (web)?sites| clients| fees)?|\pL[\pL ]* total|` +
			`sum|summe|gesamt|totaal|totale|合计|总计|小计|合計)` +
			`[:：]?( \(?\d+( \pL+)?\)?)?$`)
	// figure matches a number, with a currency or a unit if it has one.
	figure = regexp.MustCompile(`^([A-Z]{3} ?)?[-+(\p{Sc} ]*\p{Nd}[\p{Nd}.,'’ ]*([eE][-+]?\d+)?[%)\p{Sc} ]*( \pL+)?$`)
)

// isTotal reports whether the row has a word such as "Total", and otherwise only figures. It cannot hide a site.
func (r tableRow) isTotal() bool {
	labels := 0
	for _, cell := range r.cells {
		switch {
		case totalLabel.MatchString(cell):
			labels++
		case cell != "" && cell != UnsavedFormula && (!figure.MatchString(cell) || isSiteCell(cell)):
			return false
		}
	}
	return labels == 1
}
