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

// Source is a site list, and what to take from it.
type Source struct {
	Path   string
	Sheet  string   // empty to find it
	Column string   // empty to find it
	Labels []string // the columns that become labels; nil for all
}

// Entry is one site of a list.
type Entry struct {
	Origin origin.Origin
	Path   string // what followed the host
}

// Row is one row of a site list.
type Row struct {
	Number   int
	Sites    []Entry
	Policies []string
	Labels   [][2]string // name, in lower case, and value
	Problem  string      // why some or all of it could not be read
}

var siteHeaders = []string{
	"site", "sites", "domain", "domains", "url", "urls", "website", "websites", "web site", "host", "hostname", "homepage", "home page",
	"domain name", "site url", "website url", "web address", "网站", "域名", "网址",
}

// Sites reads a site list. No row is dropped: one that cannot be read comes
// back with a Problem. The remarks say what was passed over, in case that was
// not meant. The error is about the file as a whole.
func Sites(source Source) (rows []Row, remarks []string, err error) {
	if !IsList(source.Path) {
		return nil, nil, errors.New("its format is not known; save it as .xlsx, .csv, .tsv or .txt")
	}
	content, err := files.Read(source.Path, MaxFileSize)
	if err != nil {
		return nil, nil, err
	}
	want := &column{noun: "site", names: siteHeaders, holds: func(cell string) bool {
		entries, err := parseSites(cell)
		return err == nil && len(entries) > 0
	}}
	if source.Column != "" {
		want.names, want.chosen = []string{strings.ToLower(source.Column)}, true
	}
	l, err := load(source.Path, content, source.Sheet, want)
	if err != nil {
		return nil, nil, err
	}
	header := make([]string, len(l.header))
	for i, cell := range l.header {
		header[i] = headerName(cell)
	}
	for _, label := range source.Labels {
		if !slices.Contains(header, label) {
			return nil, nil, fmt.Errorf("it has no column %s for \"labels\"; %s", words.Quote(label), words.Suggest(label, header))
		}
	}
	for _, r := range l.data {
		if want.isHeader(r.cell(l.index)) {
			continue // lists pasted together repeat it
		}
		row := Row{Number: r.number, Problem: r.problem}
		if row.Problem == "" {
			row.readSites(want, l, r)
			row.readColumns(header, l.index, r, source.Labels)
		}
		rows = append(rows, row)
	}
	return rows, remarksOn(l, want, header), nil
}

func choosesPolicies(header string) bool { return header == "policy" || header == "policies" }

func remarksOn(l *layout, want *column, header []string) (remarks []string) {
	for _, r := range l.titles {
		remarks = append(remarks, fmt.Sprintf("row %d, %s, was taken as a title or header, not as a site", r.number, words.Quote(strings.Join(r.cells, ", "))))
	}
	if l.header == nil && slices.ContainsFunc(l.data, func(r row) bool { return len(r.cells) > l.index+1 }) {
		remarks = append(remarks, `only the sites are read, as there is no header; add one, such as "site,policy,client"`)
	}
	for i, name := range header {
		switch {
		case i == l.index || choosesPolicies(name):
		case strings.Contains(name, "polic"):
			remarks = append(remarks, fmt.Sprintf("the column %s does not choose policies; to do that, head it \"policy\"", words.Quote(l.header[i])))
		case !want.chosen && slices.ContainsFunc(opening(l.data), func(r row) bool { return want.holds(r.cell(i)) && !sameSite(r.cell(i), r.cell(l.index)) }):
			remarks = append(remarks, fmt.Sprintf("the sites in the column %s are audited, and those in %s are not; to audit both, list the file twice with \"column\"", words.Quote(l.header[l.index]), words.Quote(l.header[i])))
		}
	}
	return remarks
}

func (row *Row) readSites(want *column, l *layout, r row) {
	var err error
	if row.Sites, err = parseSites(r.cell(l.index)); err != nil || len(row.Sites) == 0 {
		row.Sites, err = parseSites(want.value(l.table, r, l.index))
	}
	switch {
	case err != nil:
		row.Problem = err.Error()
	case len(row.Sites) == 0:
		row.Problem = fmt.Sprintf("it has no site, only %s; add one, or clear the row", words.Quote(words.Tidy(strings.Join(r.cells, " "))))
	case l.link == nil && l.header != nil && len(r.cells) > len(l.header) && slices.ContainsFunc(r.cells[l.index+1:], want.holds):
		row.Problem = "it has more cells than the header; put quotes around a cell that holds several sites"
	}
}

func (row *Row) readColumns(header []string, siteIndex int, r row, labels []string) {
	for i, name := range header {
		switch value := r.cell(i); {
		case i == siteIndex || name == "" || value == "":
		case choosesPolicies(name):
			for policy := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(",;|+，；、", r) }) {
				row.Policies = append(row.Policies, strings.TrimSpace(policy))
			}
		case labels == nil || slices.Contains(labels, name):
			row.Labels = append(row.Labels, [2]string{name, value})
		}
	}
}

// parseSites returns the sites in a cell, and an error for the first part that is none.
func parseSites(cell string) (entries []Entry, err error) {
	cell, _, _ = strings.Cut(cell, " #")
	for _, part := range strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(" ,;|，；、", r) }) {
		site, path, problem := origin.Parse(strings.Trim(part, `"'“”‘’`))
		// In a list, one word such as "TBD" is far more often a note than a host.
		if problem == nil && !strings.Contains(site.Host, ".") && !strings.Contains(part, ":") && site.Host != "localhost" {
			problem = fmt.Errorf("%s is not a site; write a domain such as example.com, or an http or https URL", words.Quote(cell))
		}
		switch {
		case problem == nil:
			entries = append(entries, Entry{site, path})
		case part == "/" || part == "&" || part == "and":
		case len(entries) > 0 && entries[len(entries)-1].Path != "" && !strings.Contains(part, "."):
			// The rest of a page's URL that had a comma or a space in it.
		case err == nil:
			err = problem
		}
	}
	return entries, err
}

func sameSite(a, b string) bool {
	first, _, _ := origin.Parse(a)
	second, _, _ := origin.Parse(b)
	return first.Host == second.Host
}
