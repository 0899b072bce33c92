package config

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

var listKeys = []string{"from", "sheet", "column", "labels", "policy", "expect"}

// siteList is a site list's entry in the config, with what it gives to each of its sites.
type siteList struct {
	node     *yaml.Node
	name     string
	policies []string
	expect   []*policy.Expectation
	labels   result.Labels
	file     listFile
}

// listFile is one sheet of a site list, which several entries may read.
type listFile struct{ path, sheet string }

// rowFault identifies a problem, so that it is reported once, however many entries read its row.
type rowFault struct {
	file  listFile
	row   int
	fault policy.RowFault
	value string
}

func (l *loader) listFile(f fields) listFile {
	return listFile{path: l.path(l.verbatim(f.get("from"))), sheet: strings.ToLower(l.text(f.get("sheet")))}
}

// namedColumns returns the columns of sites that the entries name in each file.
func (l *loader) namedColumns(lists []*yaml.Node) map[listFile][]string {
	columns := map[listFile][]string{}
	for _, item := range lists {
		f := l.fields(item, "a site list", listKeys)
		if f.has("column") {
			file := l.listFile(f)
			columns[file] = append(columns[file], strings.ToLower(l.text(f.get("column"))))
		}
	}
	return columns
}

func (l *loader) isList(item *yaml.Node) bool {
	isFrom := func(e entry) bool { return e.name == "from" }
	return item.Kind != yaml.ScalarNode && slices.ContainsFunc(l.entries(item, "a site"), isFrom)
}

func (l *loader) readList(f fields, namedColumns map[listFile][]string) {
	list := siteList{node: f.get("from"), name: l.verbatim(f.get("from")), file: l.listFile(f)}
	source := sheet.Source{
		Path:         list.file.path,
		Sheet:        l.text(f.get("sheet")),
		Column:       l.text(f.get("column")),
		NamedColumns: namedColumns[list.file],
		Wanted:       sortedKeys(l.neededLabels),
		Deciding:     l.decidingColumns(),
	}
	list.policies = l.policyNames(f.get("policy"))
	list.expect = l.expectations(f.get("expect"))
	labels := f.get("labels")
	switch {
	case labels == nil:
	case labels.Kind == yaml.MappingNode:
		list.labels = l.ownLabels(labels)
	default:
		source.Labels = l.columnNames(labels)
	}
	if list.name == "" {
		return
	}

	content, err := sheet.Sites(source)
	if err != nil {
		l.fail(list.node, "the site list %s cannot be read: %s", list.name, err)
	}
	for _, name := range content.Labels {
		l.knownLabels[words.Visible(name)] = true
	}
	if err == nil {
		l.hintAtMissingColumns(list, content.Labels)
	}
	for _, hint := range content.Hints {
		l.hint(Problem{File: list.name, Message: hint})
	}
	for _, row := range content.Rows {
		l.addRow(list, row)
	}
}

// columnNames never returns nil, which would mean every column.
func (l *loader) columnNames(node *yaml.Node) []string {
	names := []string{}
	for _, item := range l.list(node) {
		names = append(names, l.labelName(item))
	}
	return names
}

func (l *loader) addRow(list siteList, row sheet.Row) {
	entry := siteEntry{
		Site:      &policy.Site{Labels: maps.Clone(list.labels)},
		policies:  slices.Clone(list.policies),
		ownExpect: list.expect,
	}
	for _, label := range row.Labels {
		entry.Labels.Add(label.Name, label.Value)
	}
	// The row of a former client may be in any state.
	if l.isSkipped(entry.Labels) {
		for _, site := range row.Sites {
			l.skipped[site.Origin.String()] = true
		}
		return
	}
	for _, name := range row.Policies {
		if _, known := l.policies[strings.ToLower(name)]; !known {
			row.IsPolicyUnknown = true
			row.Problem = l.unknownPolicy(name)
		}
		entry.policies = append(entry.policies, strings.ToLower(name))
	}

	if row.Problem != nil {
		l.addUnreadRow(list, row, entry.Labels)
	}
	if row.IsPolicyUnknown {
		return // auditing the site under another policy could pass it wrongly
	}
	entry.LocalFile = l.robotsFileOfRow(list, row)
	for _, site := range row.Sites {
		entry.setAddress(site.Origin, site.Path)
		l.addSite(list.node, entry)
	}
}

// robotsFileOfRow reads the row's robots file as if the list's entry in the config had named it.
func (l *loader) robotsFileOfRow(list siteList, row sheet.Row) *policy.LocalFile {
	if row.RobotsFile == "" {
		return nil
	}
	// A list that was made on Windows must work elsewhere too.
	name := strings.ReplaceAll(row.RobotsFile, `\`, "/")
	if !filepath.IsAbs(name) {
		name = filepath.ToSlash(filepath.Join(filepath.Dir(list.name), name))
	}
	node := *list.node
	node.Value = name
	return l.localFile(&node)
}

func (l *loader) addUnreadRow(list siteList, row sheet.Row, labels result.Labels) {
	fault := rowFault{file: list.file, row: row.Number, fault: row.Problem.Kind, value: row.Problem.Value}
	if l.rowFaults[fault] {
		return
	}
	l.rowFaults[fault] = true

	unread := policy.UnreadRow{
		File:    list.name,
		Line:    row.Number,
		Labels:  labels,
		Fault:   row.Problem.Kind,
		Value:   row.Problem.Value,
		Message: row.Problem.Message,
	}
	for _, site := range row.Sites {
		unread.Sites = append(unread.Sites, site.Origin)
	}
	if unread.Fault == policy.UnknownPolicy {
		unread.Policies = sortedKeys(l.policies)
	}
	l.config.UnreadRows = append(l.config.UnreadRows, unread)
}

func (l *loader) unknownPolicy(name string) *sheet.Problem {
	return &sheet.Problem{
		Kind:    policy.UnknownPolicy,
		Value:   name,
		Message: words.Quote(name) + " is not a known policy; " + words.Suggest(name, sortedKeys(l.policies)),
	}
}
