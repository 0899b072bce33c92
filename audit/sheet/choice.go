package sheet

import (
	"errors"
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// sheetChoice picks the one sheet of a workbook, or file of an archive, that has the column.
type sheetChoice struct {
	sheets []namedLayout
	err    error // of the first that could not be read
}

type namedLayout struct {
	name string
	*layout
}

func (c *sheetChoice) add(name string, l *layout, err error) {
	switch {
	case err == nil:
		c.sheets = append(c.sheets, namedLayout{name: name, layout: l})
	case c.err == nil && !errors.Is(err, errNoColumn):
		c.err = err
	}
}

// best fails if any sheet could not be read, because that one may be the list.
func (c *sheetChoice) best(spec *columnSpec) (*layout, error) {
	if c.err != nil {
		return nil, c.err
	}
	sheets := c.sheets
	if spec.holdsURLs {
		// In Search Console's export, a search query or a filter may be a URL too.
		hasStrayEntries := func(s namedLayout) bool { return !s.isList(spec) }
		if lists := slices.DeleteFunc(slices.Clone(sheets), hasStrayEntries); len(lists) > 0 {
			sheets = lists
		}
	}
	switch len(sheets) {
	case 0:
		return nil, spec.notFoundError()
	case 1:
		return sheets[0].layout, nil
	}
	advice := `choose one with "sheet"`
	if spec.holdsURLs { // --urls has no such option
		advice = "save the right one as a file of its own, or in a config " + advice
	}
	return nil, fmt.Errorf(`its sheets %s and %s both list %ss; %s`,
		words.Quote(sheets[0].name), words.Quote(sheets[1].name), spec.noun, advice)
}

// isList reports whether the column has a known header, or entries in most rows after the sheet's first.
func (l *layout) isList(spec *columnSpec) bool {
	entries := len(rowsWithEntry(l.data, l.column, spec))
	return spec.isHeader(CellAt(l.header, l.column)) || 2*entries >= len(l.table.rows)
}
