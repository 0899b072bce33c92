package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Source names a site list, and the parts of it to read.
type Source struct {
	Path   string
	Sheet  string   // empty to detect it
	Column string   // empty to detect it
	Labels []string // the columns that become labels; nil for all
}

// Row is one row of a site list.
type Row struct {
	Number   int // from 1
	Sites    []Entry
	Policies []string
	Labels   []Label
	Problem  *Problem // nil if the whole row could be read
}

// Entry is one site of a list.
type Entry struct {
	Origin origin.Origin
	Path   string // the text after the host
}

// Label is a cell that describes the sites of its row.
type Label struct {
	Name  string // the column's header, in lower case
	Value string
}

var siteHeaders = []string{
	"site", "sites", "domain", "domains", "url", "urls", "website", "websites", "web site",
	"host", "hostname", "homepage", "home page", "domain name", "site url", "website url", "web address",
	"网站", "域名", "网址",
}

// Sites reads a site list. No row is dropped: one that cannot be read is
// returned with a Problem. The hints name what was ignored, in case the user
// did not intend that. The error is about the file as a whole.
func Sites(source Source) (rows []Row, hints []string, err error) {
	list, err := openSiteList(source)
	if err != nil {
		return nil, nil, err
	}
	for _, row := range list.data {
		// Lists that were pasted together repeat the header.
		if !list.spec.isHeader(row.cell(list.column)) {
			rows = append(rows, list.readRow(row))
		}
	}
	return rows, list.hints(), nil
}

// siteList is a table whose column of sites has been found.
type siteList struct {
	*layout
	spec         *columnSpec
	columnNames  []string // the header, in lower case
	labelColumns []string // nil for all
}

func openSiteList(source Source) (*siteList, error) {
	if !IsList(source.Path) {
		return nil, errors.New("its format is not known; save it as .xlsx, .csv, .tsv or .txt")
	}
	content, err := files.Read(source.Path, MaxFileSize)
	if err != nil {
		return nil, err
	}
	spec := &columnSpec{noun: "site", headers: siteHeaders, isEntry: isSiteCell}
	if source.Column != "" {
		spec.headers = []string{strings.ToLower(source.Column)}
		spec.namedByUser = true
	}
	l, err := load(source.Path, content, source.Sheet, spec)
	if err != nil {
		return nil, err
	}

	names := make([]string, len(l.header))
	for i, cell := range l.header {
		names[i] = headerName(cell)
	}
	for _, label := range source.Labels {
		if !slices.Contains(names, label) {
			advice := words.Suggest(label, names)
			return nil, fmt.Errorf(`it has no column %s for "labels"; %s`, words.Quote(label), advice)
		}
	}
	return &siteList{layout: l, spec: spec, columnNames: names, labelColumns: source.Labels}, nil
}

func (s *siteList) readRow(row tableRow) Row {
	result := Row{Number: row.number, Problem: row.problem}
	if row.problem != nil {
		return result
	}
	result.Sites, result.Problem = s.readSites(row)
	for column, name := range s.columnNames {
		value := row.cell(column)
		if column == s.column || name == "" || value == "" {
			continue
		}
		if isPolicyColumn(name) {
			result.Policies = append(result.Policies, parsePolicies(value)...)
		} else if s.isLabelColumn(name) {
			result.Labels = append(result.Labels, Label{Name: name, Value: value})
		}
	}
	return result
}

// readSites returns the sites that it can read, even if there is a problem.
func (s *siteList) readSites(row tableRow) ([]Entry, *Problem) {
	sites, err := parseSites(row.cell(s.column))
	if err != nil || len(sites) == 0 {
		sites, err = parseSites(s.spec.textOrLink(s.table, row, s.column))
	}
	switch {
	case err != nil:
		return sites, invalidSiteProblem(err)
	case len(sites) == 0:
		return nil, noSiteProblem(row.cells)
	case s.hasUnquotedSites(row):
		return sites, extraCellsProblem()
	}
	return sites, nil
}

// hasUnquotedSites reports whether a cell with several sites seems to have been split into several cells.
func (s *siteList) hasUnquotedSites(row tableRow) bool {
	longerThanHeader := s.header != nil && len(row.cells) > len(s.header)
	if !s.table.isText() || !longerThanHeader {
		return false
	}
	return slices.ContainsFunc(row.cells[s.column+1:], isSiteCell)
}

func isPolicyColumn(name string) bool { return name == "policy" || name == "policies" }

func (s *siteList) isLabelColumn(name string) bool {
	return s.labelColumns == nil || slices.Contains(s.labelColumns, name)
}
