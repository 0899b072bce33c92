package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/robotsaudit/robotsaudit/audit/policy"
)

// values says what each row of an export is worth.
type values struct {
	unit string
	of   func(tableRow) int
}

var noValues = values{of: func(tableRow) int { return 0 }}

// countRows is for a list in which each row is one link.
func countRows(*layout) values {
	return values{unit: policy.Links, of: func(tableRow) int { return 1 }}
}

// valueHeaders match headers in lower case, the best measure first. Tools estimate clicks under the name "traffic".
var valueHeaders = []struct {
	unit   string
	header *regexp.Regexp
}{
	{policy.Clicks, regexp.MustCompile(`\b(clicks|klicks?|clics?|cliques|klikken)\b|клики|クリック数|点击次数|點擊次數|클릭수`)},
	{policy.Clicks, regexp.MustCompile(`^(current |organic |current organic )?tr[aá]ff?ico?$`)},
	{policy.Links, regexp.MustCompile(`^(total |external |incoming )?backlinks$|^(incoming links|links to target)$`)},
	{
		policy.Links,
		regexp.MustCompile(`^(links|inlinks|internal links|eingehende links|liens entrants|enlaces entrantes)$`),
	},
}

// findValues looks for a column of clicks, and then for one of links.
func findValues(l *layout) values {
	if hasSearchConsoleShape(l) {
		return valuesIn(l.column+1, policy.Clicks)
	}
	for _, known := range valueHeaders {
		for column, header := range l.header {
			if known.header.MatchString(headerName(header)) && holdsCounts(l.data, column) {
				return valuesIn(column, known.unit)
			}
		}
	}
	return noValues
}

// hasSearchConsoleShape knows that export in any language: page, clicks, impressions, a percentage and a position.
func hasSearchConsoleShape(l *layout) bool {
	const clicks, impressions, rate, width = 1, 2, 3, 5
	if len(l.header) != width || l.column != 0 || len(l.data) == 0 {
		return false
	}
	isRate := l.header[rate] == "CTR" || strings.ContainsAny(l.data[0].cell(rate), "%٪")
	// People reorder the columns.
	namesClicks := func(header string) bool { return valueHeaders[0].header.MatchString(headerName(header)) }
	hasMoved := slices.ContainsFunc(l.header[impressions:], namesClicks)
	return isRate && !hasMoved && holdsCounts(l.data, clicks) && holdsCounts(l.data, impressions)
}

func valuesIn(column int, unit string) values {
	return values{unit: unit, of: func(row tableRow) int {
		count, _ := parseCount(row.cell(column)) // a cell such as "n/a" is worth nothing
		return count
	}}
}

// holdsCounts reports whether the column has a count, and no other kind of figure beside a URL.
func holdsCounts(rows []tableRow, column int) bool {
	hasCount := false
	for _, row := range rows {
		cell := row.cell(column)
		_, isCount := parseCount(cell)
		hasCount = hasCount || isCount
		if !isCount && strings.ContainsFunc(cell, unicode.IsDigit) &&
			slices.ContainsFunc(row.cells, urlColumn.isEntry) {
			return false
		}
	}
	return hasCount
}

// countPattern matches a number with any locale's separators. A count is whole, so in "7.400"
// the dot separates thousands. Decimals, as in "7400,00", are what a spreadsheet's format adds.
var countPattern = regexp.MustCompile(
	`^(\d+|[1-9]\d{0,2}(?:[.,'’ ٬]\d{2,3})*[.,'’ ٬]\d{3})(?:[.,٫](?:\d{1,2}|\d{4,})|)$|^(0|\d{4,})[.,]\d{3}$`)

// parseCount returns zero and false for text that is not a count.
func parseCount(cell string) (count int, ok bool) {
	match := countPattern.FindStringSubmatch(strings.Map(toASCIIDigit, cell))
	if match == nil {
		return 0, false
	}
	digits := strings.Map(keepDigit, match[1]+match[2])
	// With no more than 32 bits, sums cannot overflow.
	number, err := strconv.ParseUint(digits, 10, 32)
	if err != nil {
		return 0, false
	}
	return int(number), true
}

// zeros start the digits of Arabic, Persian, Hindi, Bengali and Thai, and the full-width ones.
const zeros = "٠۰०০๐０"

func toASCIIDigit(r rune) rune {
	if r <= unicode.MaxASCII {
		return r
	}
	for _, zero := range zeros {
		if zero <= r && r <= zero+9 {
			return '0' + r - zero
		}
	}
	return r
}

func keepDigit(r rune) rune {
	if unicode.IsDigit(r) {
		return r
	}
	return -1
}
