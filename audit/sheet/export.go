package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// This file reads the columns of URLs in an export. One of backlinks has two: the linking page and the linked one.

// candidate is a column that may hold a site's URLs.
type candidate struct {
	*layout
	read *policy.URLColumn
}

// readURLColumns returns the columns that are about as full of URLs as the one that was found, the likeliest first.
func readURLColumns(found *layout, spec *columnSpec) []*policy.URLColumn {
	var candidates []candidate
	for _, column := range fullColumns(found, spec) {
		l := *found
		l.column = column
		candidates = append(candidates, candidate{layout: &l, read: readURLColumn(&l, spec, findValues)})
	}
	mostHosts := 0
	for _, c := range candidates {
		mostHosts = max(mostHosts, c.read.Hosts())
	}
	slices.SortStableFunc(candidates, candidate.compare)

	columns := make([]*policy.URLColumn, len(candidates))
	for i, c := range candidates {
		columns[i] = c.read
		// The figures in a row of backlinks are about the linking page.
		isLinked := c.read.Hosts() < mostHosts || linkedHeader.MatchString(c.read.Header)
		if isLinked && hasURLsBefore(c.layout) {
			columns[i] = readURLColumn(c.layout, spec, countRows)
		}
	}
	if len(candidates) > 1 && candidates[0].isTiedWith(candidates[1]) {
		// This column is no site's own, so only a site that has none of the others gets its error.
		unclear := &policy.URLColumn{Err: fmt.Errorf(
			`its columns %s and %s both hold URLs; head the right one "url", or in a config %w`,
			words.Quote(columns[0].Header), words.Quote(columns[1].Header), errAmbiguous)}
		return append([]*policy.URLColumn{unclear}, columns...)
	}
	return columns
}

// compare puts the likelier column first. Links come from many hosts, and lead to few.
func (c candidate) compare(other candidate) int {
	return cmp.Or(
		cmp.Compare(headerRank(c.read.Header), headerRank(other.read.Header)),
		cmp.Compare(c.read.Hosts(), other.read.Hosts()),
	)
}

// isTiedWith reports whether two columns are equally likely, and about different sites.
func (c candidate) isTiedWith(other candidate) bool {
	first, second := c.read.URLs(), other.read.URLs()
	return c.compare(other) == 0 && len(first) > 0 && len(second) > 0 && !sameHost(first[0].URL, second[0].URL)
}

// fullColumns leaves out a column that only some rows fill, such as a redirect's target. It would hide the other rows.
func fullColumns(found *layout, spec *columnSpec) []int {
	if spec.namedByUser || len(found.header) < 2 {
		return []int{found.column}
	}
	counts := make([]int, max(len(found.header), found.column+1))
	for _, row := range found.data {
		for column := range counts {
			if spec.isEntry(row.cell(column)) {
				counts[column]++
			}
		}
	}
	var columns []int
	for column, count := range counts {
		isFull := count > 0 && 10*count >= 9*counts[found.column]
		if column == found.column || isFull {
			columns = append(columns, column)
		}
	}
	return columns
}

// hasURLsBefore reports whether a column to the left of the layout's has URLs too.
func hasURLsBefore(l *layout) bool {
	return slices.ContainsFunc(firstRows(l.data), func(row tableRow) bool {
		return slices.ContainsFunc(row.cells[:min(l.column, len(row.cells))], urlColumn.isEntry)
	})
}

var linkedHeader = regexp.MustCompile(`(?i)^((target|destination)([ _](url|page))?|(link url|url[ _]to))$`)

// headerRank is lowest for the header that most surely stands over the site's own URLs.
func headerRank(header string) int {
	switch {
	case linkedHeader.MatchString(header):
		return 0
	case urlColumn.isHeader(header):
		return 1
	}
	return 2
}

func readURLColumn(whole *layout, spec *columnSpec, valuesIn func(*layout) values) *policy.URLColumn {
	column := &policy.URLColumn{Header: CellAt(whole.header, whole.column)}
	for _, section := range whole.sections(spec) {
		worth := valuesIn(section)
		column.Unit = cmp.Or(column.Unit, worth.unit)
		if worth.unit != column.Unit { // clicks and links cannot be added up
			worth = noValues
		}
		for _, row := range section.data {
			url, err := urlInRow(section, row)
			if err != nil && column.Err == nil {
				column.Err = fmt.Errorf("row %d: %w", row.number, err)
			}
			if err == nil && url != "" {
				column.Add(url, worth.of(row))
			}
		}
	}
	if len(column.URLs()) == 0 && column.Err == nil {
		column.Err = spec.notFoundError()
	}
	return column
}

// urlInRow returns "" for a row that needs no URL.
func urlInRow(l *layout, row tableRow) (string, error) {
	url := urlColumn.textOrLink(l.table, row, l.column)
	switch {
	case row.problem != nil:
		return "", errors.New(row.problem.Message)
	case !urlColumn.isEntry(url) && row.isTotal():
		return "", nil
	case l.hasExtraCells(row):
		return "", errors.New(extraCellsMessage)
	case url == "":
		return "", nil
	case url == UnsavedFormula:
		return "", errors.New(formulaProblem(urlColumn.noun).Message)
	}
	return url, origin.CheckURL(url)
}
