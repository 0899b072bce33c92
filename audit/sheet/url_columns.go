package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// separatorAfterURLs is for a text in which every line can be read as one URL. It decides whether the lines
// have further columns, because a URL may have commas, semicolons and bars in it.
func separatorAfterURLs(text []byte, lines *layout, isCSV bool) (rune, error) {
	// The comma is last, because numbers have commas in files with another separator.
	for _, separator := range []rune{'\t', ';', '|', ',', ' '} {
		sample, err := splitText(text, separator, sampleRows)
		if err != nil {
			return 0, err
		}
		rows := rowsWithEntry(sample.rows, 0, urlColumn)
		split := slices.DeleteFunc(slices.Clone(rows), func(row tableRow) bool { return row.width == 1 })
		if separator == '\t' && len(split) > 0 {
			return separator, nil
		}
		// A header of one cell says that there is one column.
		if lines.header != nil || !slices.ContainsFunc(split, mayHaveColumns) {
			continue
		}
		areAllSplit := len(split) == len(rows)
		isSeparator := isCSV && separator != ' '
		switch {
		case isSeparator && areAllSplit && !slices.ContainsFunc(split, continuesURL):
			return separator, nil
		case isSeparator, areAllSplit && slices.ContainsFunc(split, hasDataAfterURL):
			return 0, unclearColumnsError(split[0], separator)
		}
	}
	return noSeparator, nil
}

// restOfURL matches text such as "h_200/photo.jpg" or "jsessionid=1".
var restOfURL = regexp.MustCompile(`^\S*(\pL\S*[/=]|[/.=]\pL)\S*$`)

func continuesURL(row tableRow) bool {
	return restOfURL.MatchString(row.cell(1)) && !urlColumn.isEntry(row.cell(1))
}

func mayHaveColumns(row tableRow) bool { return !continuesURL(row) }

func hasDataAfterURL(row tableRow) bool {
	cell := row.cell(1)
	return figure.MatchString(cell) || urlColumn.isEntry(cell) || strings.Contains(cell, " ")
}

func unclearColumnsError(row tableRow, separator rune) error {
	return fmt.Errorf(
		"row %d: it is not clear whether the URL %s ends at the %q after it; "+
			`add a first row that names the columns, such as "url" or "url,clicks"`,
		row.number, words.Quote(row.cell(0)), string(separator),
	)
}
