package sheet

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/policy"
)

func (s *siteList) readRow(row tableRow) Row {
	result := Row{Number: row.number, Problem: row.problem}
	if row.problem != nil {
		return result
	}
	result.Sites, result.Problem = s.readSites(row)
	if s.hasExtraCells(row) {
		return s.withExtraCells(result, row)
	}
	for column, name := range s.columnNames {
		value := row.cell(column)
		switch {
		case column == s.column || name == "" || value == "":
		case isPolicyColumn(name) && value == UnsavedFormula:
			result.Problem = formulaProblem("policy")
		case isPolicyColumn(name):
			result.Policies = append(result.Policies, parsePolicies(value)...)
		case isRobotsFileColumn(name) && value == UnsavedFormula:
			result.Problem = formulaProblem("robots_file")
		case isRobotsFileColumn(name):
			result.RobotsFile = value
		case s.isDecidingColumn(name) && value == UnsavedFormula:
			result.Problem = formulaProblem(name)
		case s.isLabelColumn(name) && value != UnsavedFormula:
			result.Labels = append(result.Labels, Label{Name: name, Value: value})
		}
	}
	result.IsPolicyUnknown = result.Problem != nil && result.Problem.Kind == policy.UnsavedFormula
	return result
}

// readSites returns the sites that it can read, even if there is a problem.
func (s *siteList) readSites(row tableRow) ([]Entry, *Problem) {
	sites, err := parseSites(row.cell(s.column))
	if err != nil || len(sites) == 0 {
		sites, err = parseSites(s.spec.textOrLink(s.table, row, s.column))
	}
	switch {
	case err != nil && row.cell(s.column) == UnsavedFormula:
		return nil, formulaProblem("site")
	case err != nil:
		return sites, s.siteProblem(row, err)
	case len(sites) == 0:
		return nil, noSiteProblem(row.cells)
	}
	return sites, nil
}

func (s *siteList) siteProblem(row tableRow, err error) *Problem {
	problem := invalidSiteProblem(err)
	values := splitAtAny(row.cell(s.column), siteSeparators)
	mayHaveColumns := len(s.header) > 1 || s.header == nil && len(values) > 2
	isUnsplit := row.width < max(2, len(s.header)) && len(values) > 1
	if problem.Kind == policy.NotASite && mayHaveColumns && isUnsplit {
		problem.Message = unsplitRowMessage(values[0])
	}
	return problem
}

// withExtraCells reports a row whose cells may stand under the wrong headers.
// It gets no labels, because a wrong one would put the site in another client's report.
func (s *siteList) withExtraCells(result Row, row tableRow) Row {
	if result.Problem == nil {
		result.Problem = &Problem{Kind: policy.ExtraCells}
	}
	result.Problem.Message = extraCellsMessage

	// A policy or a robots file may have moved to any later cell.
	isPolicy := func(cell string) bool { return cell != "" && !isSiteCell(cell) }
	for column, name := range s.columnNames[:min(len(s.columnNames), len(row.cells))] {
		if isRobotsFileColumn(name) || s.isDecidingColumn(name) ||
			isPolicyColumn(name) && slices.ContainsFunc(row.cells[column:], isPolicy) {
			result.IsPolicyUnknown = true
		}
	}
	return result
}

// needsNoSite reports whether a row in which no site was found is fine without one.
func (s *siteList) needsNoSite(row tableRow) bool {
	if row.problem != nil {
		return false
	}
	if row.isTotal() {
		return true
	}
	if row.cell(s.column) != "" || s.hasExtraCells(row) {
		return false
	}
	// Formulas are often filled down past the last site.
	isSpareRow := len(typedCells(row.cells)) == 0
	hasSite := func(column int) bool { return isSiteCell(s.spec.textOrLink(s.table, row, column)) }
	return isSpareRow || slices.ContainsFunc(s.otherSiteColumns, hasSite)
}
