package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// columnSpec describes the column to look for: the one with sites, or the one with URLs.
type columnSpec struct {
	noun        string   // what one entry is called in messages
	headers     []string // in lower case; messages recommend the first
	namedByUser bool     // the user gave the only header
	isEntry     func(cell string) bool
	// holdsURLs is set for key URLs. An export may have several columns of them, and they may contain separators.
	holdsURLs bool
}

// named returns the spec for the column with this header. For an empty one it returns the spec as it is.
func (c *columnSpec) named(header string) *columnSpec {
	if header == "" {
		return c
	}
	chosen := *c
	chosen.headers = []string{headerName(header)}
	chosen.namedByUser = true
	return &chosen
}

func (c *columnSpec) isHeader(cell string) bool {
	return slices.Contains(c.headers, headerName(cell))
}

func headerName(cell string) string { return strings.TrimSuffix(strings.ToLower(cell), ":") }

// textOrLink returns a cell's text, or its link if only the link is an entry.
func (c *columnSpec) textOrLink(t *table, row tableRow, column int) string {
	text := row.cell(column)
	if t.isText() || c.isEntry(text) {
		return text
	}
	link := t.link(row.number, column)
	if c.isEntry(link) {
		return link
	}
	return text
}

// score counts the column's entries in the first rows.
func (c *columnSpec) score(t *table, rows []tableRow, column int) int {
	sample := firstRows(rows)
	entries := 0
	for _, row := range sample {
		if c.isEntry(row.cell(column)) {
			entries++
		}
	}
	if entries > 0 {
		return entries
	}
	// Links are slow to look up, so they are the last resort, and one is enough.
	if c.indexOfFirstEntry(t, sample, column) >= 0 {
		return 1
	}
	return 0
}

// indexOfFirstEntry returns the index of the first row that has an entry as text or as a link, or -1.
func (c *columnSpec) indexOfFirstEntry(t *table, rows []tableRow, column int) int {
	return slices.IndexFunc(rows, func(row tableRow) bool {
		return c.isEntry(c.textOrLink(t, row, column))
	})
}

// hasOtherSites reports whether any row has an entry in the other column that
// is on a different host than the cell in the main column.
func (c *columnSpec) hasOtherSites(rows []tableRow, main, other int) bool {
	return slices.ContainsFunc(rows, func(row tableRow) bool {
		return c.isEntry(row.cell(other)) && !sameHost(row.cell(main), row.cell(other))
	})
}

func sameHost(a, b string) bool {
	// Text that is not a site has an empty host.
	first, _, _ := origin.Parse(a)
	second, _, _ := origin.Parse(b)
	return first.Host == second.Host
}

// noColumnError is [errNoColumn] in words for the user.
type noColumnError struct{ spec *columnSpec }

func (c *columnSpec) notFoundError() error { return noColumnError{spec: c} }

func (e noColumnError) Unwrap() error { return errNoColumn }

func (e noColumnError) Error() string {
	header, noun := e.spec.headers[0], e.spec.noun
	if e.spec.namedByUser {
		return fmt.Sprintf(`it has no column headed %s with %ss below; check "column"`, words.Quote(header), noun)
	}
	message := fmt.Sprintf("it lists no %ss; put them in a column headed %q", noun, header)
	if e.spec.holdsURLs {
		message += ", each starting with / or https://"
	}
	return message
}
