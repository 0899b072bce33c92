package sheet

import (
	"errors"
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Source names a list, and the parts of it to read.
type Source struct {
	Path   string
	Sheet  string   // empty to detect it
	Column string   // empty to detect it
	Labels []string // the columns that become labels; nil for all
	// Wanted are further columns that become labels, if the list has them.
	Wanted []string
	// Deciding are the columns that choose a site's policy.
	Deciding []string
	// NamedColumns are the columns, in lower case, from which any entry of the config reads this file's sites.
	NamedColumns []string
}

// Row is one row of a site list.
type Row struct {
	Number   int // from 1
	Sites    []Entry
	Policies []string
	// RobotsFile is judged in place of the sites' own robots.txt. It is relative to the list.
	RobotsFile string
	Labels     []Label
	Problem    *Problem // nil if the whole row could be read
	// IsPolicyUnknown is set if the problem may hide the row's policy or its robots file.
	IsPolicyUnknown bool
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

var siteColumn = &columnSpec{noun: "site", headers: siteHeaders, isEntry: isSiteCell}

// List is what a site list holds.
type List struct {
	Rows []Row
	// Labels are the names of the columns that give labels, even if all their cells are empty.
	Labels []string
	// Hints name what was ignored, in case the user did not intend that.
	Hints []string
}

// Sites reads a site list. No row that may name a site is dropped: one that cannot be read is
// returned with a Problem. The error is about the file as a whole.
func Sites(source Source) (List, error) {
	lists, err := openSiteLists(source)
	if err != nil {
		return List{}, err
	}
	if err := checkLabelColumns(source.Labels, lists); err != nil {
		return List{}, err
	}
	var all List
	for _, list := range lists {
		for _, row := range list.data {
			read := list.readRow(row)
			if len(read.Sites) > 0 || !list.needsNoSite(row) {
				all.Rows = append(all.Rows, read)
			}
		}
		for _, hint := range list.hints() {
			if !slices.Contains(all.Hints, hint) {
				all.Hints = append(all.Hints, hint)
			}
		}
		for column, name := range list.columnNames {
			if column != list.column && name != "" && !isSettingColumn(name) && list.isLabelColumn(name) {
				all.Labels = append(all.Labels, name)
			}
		}
	}
	return all, nil
}

// siteList is the rows under one header, whose column of sites has been found.
type siteList struct {
	*layout
	spec        *columnSpec
	source      Source
	columnNames []string // the header, in lower case
	// A row with a site in one of the otherSiteColumns may leave this list's column empty.
	otherSiteColumns []int
}

func openSiteLists(source Source) ([]*siteList, error) {
	if !IsList(source.Path) {
		return nil, errors.New("its format is not known; save it as .xlsx, .csv, .tsv or .txt")
	}
	content, err := files.Read(source.Path, MaxFileSize)
	if err != nil {
		return nil, err
	}
	spec := siteColumn.named(source.Column)
	whole, err := load(source.Path, content, source.Sheet, spec)
	if err != nil {
		return nil, err
	}
	var lists []*siteList
	for _, section := range whole.sections(spec) {
		lists = append(lists, newSiteList(section, spec, source))
	}
	return lists, nil
}

func newSiteList(l *layout, spec *columnSpec, source Source) *siteList {
	list := &siteList{layout: l, spec: spec, source: source}
	for column, cell := range l.header {
		name := headerName(cell)
		list.columnNames = append(list.columnNames, name)
		// Beside a fuller column of sites, the chosen one is for a second site, which not every row has.
		isMainColumn := spec.namedByUser && spec.score(l.table, l.data, column) > l.score
		if isMainColumn || slices.Contains(source.NamedColumns, name) {
			list.otherSiteColumns = append(list.otherSiteColumns, column)
		}
	}
	return list
}

func checkLabelColumns(labels []string, lists []*siteList) error {
	var names []string
	for _, list := range lists {
		names = append(names, list.columnNames...)
	}
	for _, label := range labels {
		if !slices.Contains(names, label) {
			return fmt.Errorf(`it has no column %s for "labels"; %s`, words.Quote(label), words.Suggest(label, names))
		}
	}
	return nil
}

func isPolicyColumn(name string) bool { return name == "policy" || name == "policies" }

func isRobotsFileColumn(name string) bool { return name == "robots_file" || name == "robots file" }

// isSettingColumn reports whether the column changes how a site is audited.
func isSettingColumn(name string) bool { return isPolicyColumn(name) || isRobotsFileColumn(name) }

func (s *siteList) isLabelColumn(name string) bool {
	return s.source.Labels == nil || slices.Contains(s.source.Labels, name) || slices.Contains(s.source.Wanted, name)
}

func (s *siteList) isDecidingColumn(name string) bool {
	return slices.Contains(s.source.Deciding, name)
}
