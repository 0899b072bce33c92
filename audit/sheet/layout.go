package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// column describes the column that a list is read for.
type column struct {
	noun   string
	names  []string // its usual headers, in lower case
	chosen bool     // the user gave the one name
	holds  func(cell string) bool
}

// layout is where a table keeps that column.
type layout struct {
	*table
	header []string // nil if there is none
	index  int
	data   []row
	titles []row // above the data, where no usual header marks its start
	hits   int   // cells in the first rows that hold what is wanted
}

var (
	errNoColumn  = errors.New("no such column")
	errAmbiguous = errors.New(`choose one with "column"`)
)

func (c *column) notFound() error {
	if c.chosen {
		return fmt.Errorf("it has no column headed %s with %ss below; check \"column\"", words.Quote(c.names[0]), c.noun)
	}
	return fmt.Errorf("it lists no %ss; put them in a column headed %q", c.noun, c.names[0])
}

// betterThan prefers a header with more columns, and then more readable cells.
func (l *layout) betterThan(other *layout) bool {
	if len(l.header) != len(other.header) {
		return len(l.header) > len(other.header)
	}
	return l.hits > other.hits
}

func (c *column) isHeader(cell string) bool {
	return slices.Contains(c.names, headerName(cell))
}

func headerName(cell string) string { return strings.TrimSuffix(strings.ToLower(cell), ":") }

// value returns a cell's text or, if that is only a caption, its link.
func (c *column) value(t *table, r row, index int) string {
	text := r.cell(index)
	if t.link != nil && !c.holds(text) {
		if link := t.link(r.number, index); c.holds(link) {
			return link
		}
	}
	return text
}

// opening returns the rows that may hold titles, or that are sampled below them.
func opening(rows []row) []row {
	const lookAhead = 50
	return rows[:min(len(rows), lookAhead)]
}

func (c *column) locate(t *table) (*layout, error) {
	var best, rival *layout
	for i, r := range opening(t.rows) {
		// A title may read "Sites" too, so the last header above the data counts.
		if best != nil && c.holds(r.cell(best.index)) {
			break
		}
		var inRow *layout
		for index, cell := range r.cells {
			if !c.isHeader(cell) {
				continue
			}
			l := c.measure(&layout{table: t, header: r.cells, index: index, data: t.rows[i+1:]})
			if inRow == nil || l.hits > inRow.hits {
				inRow, l = l, inRow
			}
			// A column of names may hold the odd "Booking.com".
			if l != nil && l.hits > 0 && 2*l.hits >= inRow.hits {
				rival = l
			}
		}
		if inRow != nil && inRow.hits > 0 {
			best = inRow
			// A site above the header is no title.
			above := slices.DeleteFunc(slices.Clone(t.rows[:i]), func(r row) bool { return !c.holds(r.cell(best.index)) })
			best.data = append(above, best.data...)
		}
	}
	switch {
	case best == nil && c.chosen:
		return nil, errNoColumn
	case best == nil:
		return c.locateByContent(t)
	case rival != nil && slices.ContainsFunc(best.data, func(r row) bool {
		return c.holds(r.cell(rival.index)) && !sameSite(r.cell(best.index), r.cell(rival.index))
	}):
		return nil, fmt.Errorf("its columns %s and %s both hold %ss; %w", words.Quote(best.header[best.index]), words.Quote(rival.header[rival.index]), c.noun, errAmbiguous)
	}
	return best, nil
}

func (c *column) measure(l *layout) *layout {
	for _, r := range opening(l.data) {
		if c.holds(r.cell(l.index)) {
			l.hits++
		}
	}
	// Links are slow to look up, so they are consulted only if the text is no help.
	if l.hits == 0 && slices.ContainsFunc(opening(l.data), func(r row) bool { return c.holds(c.value(l.table, r, l.index)) }) {
		l.hits = 1
	}
	return l
}

// locateByContent finds the column in a table that has no usual header.
func (c *column) locateByContent(t *table) (*layout, error) {
	width := 0
	for _, r := range opening(t.rows) {
		width = max(width, len(r.cells))
	}
	best, tied := &layout{}, false
	for index := range width {
		if l := c.measure(&layout{table: t, index: index, data: t.rows}); l.hits > best.hits {
			best, tied = l, false
		} else if l.hits == best.hits {
			tied = true
		}
	}
	if i := slices.IndexFunc(t.rows, func(r row) bool { return r.problem != "" }); best.hits == 0 && i >= 0 {
		return nil, fmt.Errorf("row %d: %s", t.rows[i].number, t.rows[i].problem)
	} else if best.hits == 0 {
		return nil, errNoColumn
	}
	first := slices.IndexFunc(t.rows, func(r row) bool { return c.holds(c.value(t, r, best.index)) })
	// Above the first entry, text with a dot inside a word is a mistyped entry, not a title.
	for first > 0 && (t.rows[first-1].problem != "" || looksMistyped(t.rows[first-1].cell(best.index))) {
		first--
	}
	best.data = t.rows[first:]
	if first > 0 && len(t.rows[first-1].cells) > 1 && len(t.rows[first].cells) > 1 && t.rows[first-1].cell(best.index) != "" {
		best.header = t.rows[first-1].cells
	}
	best.titles = t.rows[:first]
	if tied {
		return nil, fmt.Errorf("several of its columns hold %ss; head the right one %q, or %w", c.noun, c.names[0], errAmbiguous)
	}
	return best, nil
}

var date = regexp.MustCompile(`^\d{1,4}\.\d{1,2}\.\d{2,4}$`)

func looksMistyped(cell string) bool {
	return strings.Contains(cell, "/") && !strings.Contains(cell, " ") || slices.ContainsFunc(strings.Fields(cell), func(word string) bool {
		word = strings.Trim(word, ".,()")
		return strings.ContainsAny(word, ".,") && !date.MatchString(word)
	})
}
