package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// hints describes the rows and columns that are ignored, but look important.
func (s *siteList) hints() []string {
	var hints []string
	for _, row := range s.titles {
		text := words.Quote(strings.Join(row.cells, ", "))
		hint := fmt.Sprintf("row %d, %s, was taken as a title or header, not as a site", row.number, text)
		hints = append(hints, hint)
	}
	if s.header == nil && s.hasCellsAfterSites() {
		hints = append(hints, `only the sites are read, as there is no header; add one, such as "site,policy,client"`)
	}
	for column := range s.columnNames {
		if hint := s.columnHint(column); hint != "" {
			hints = append(hints, hint)
		}
	}
	return hints
}

func (s *siteList) hasCellsAfterSites() bool {
	return slices.ContainsFunc(s.data, func(row tableRow) bool { return len(row.cells) > s.column+1 })
}

func (s *siteList) columnHint(column int) string {
	name := s.columnNames[column]
	if column == s.column || isPolicyColumn(name) {
		return ""
	}
	// This matches both "policy" and "policies".
	if strings.Contains(name, "polic") {
		return fmt.Sprintf(
			`the column %s does not choose policies; to do that, head it "policy"`,
			s.quotedHeader(column),
		)
	}
	if !s.spec.namedByUser && s.spec.hasOtherSites(firstRows(s.data), s.column, column) {
		return fmt.Sprintf(
			"the sites in the column %s are audited, and those in %s are not; "+
				`to audit both, list the file twice with "column"`,
			s.quotedHeader(s.column), s.quotedHeader(column),
		)
	}
	return ""
}
