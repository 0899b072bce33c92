package sheet

import (
	"fmt"
	"slices"
	"strings"
)

// hints describes the rows and columns that are ignored, but look important.
// Like every message, they quote no cell outside the header and the column of sites, as it may be private.
func (s *siteList) hints() []string {
	var hints []string
	for _, row := range s.titles {
		hints = append(hints, fmt.Sprintf(
			"row %d is not audited, as it was taken as a title or header; if it names a site, move it into the list",
			row.number,
		))
	}
	if s.header == nil && s.hasCellsBesideSites() {
		hints = append(hints, `only the sites are read, as there is no header; add one, such as "site,policy,client"`)
	}
	for column := range s.columnNames {
		if hint := s.columnHint(column); hint != "" {
			hints = append(hints, hint)
		}
	}
	return hints
}

func (s *siteList) hasCellsBesideSites() bool {
	return slices.ContainsFunc(s.data, func(row tableRow) bool { return len(row.cells) > s.column+1 })
}

func (s *siteList) columnHint(column int) string {
	name := s.columnNames[column]
	isUnsaved := func(row tableRow) bool { return row.cell(column) == UnsavedFormula && !row.isTotal() }
	switch {
	case column == s.column || isSettingColumn(name) || slices.Contains(s.source.NamedColumns, name):
		return ""
	case strings.Contains(name, "polic"): // both "policy" and "policies"
		return fmt.Sprintf(
			`the column %s does not choose policies; to do that, head it "policy"`,
			s.quotedHeader(column),
		)
	case !s.spec.namedByUser && s.spec.hasOtherSites(s.data, s.column, column):
		return fmt.Sprintf(
			"the sites in the column %[2]s are not audited; to audit them, list the file again with column: %[2]s; "+
				"to leave them out, add column: %[1]s to this entry",
			s.quotedHeader(s.column), s.quotedHeader(column),
		)
	case s.isLabelColumn(name) && slices.ContainsFunc(s.data, isUnsaved):
		return fmt.Sprintf(
			"some sites get no label from the column %s, as its formulas have no saved result; %s",
			s.quotedHeader(column), saveAgainAdvice,
		)
	}
	return ""
}
