package config

import (
	"maps"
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
}

func (l *loader) readList(f fields) {
	list := siteList{node: f.get("from"), name: l.verbatim(f.get("from"))}
	source := sheet.Source{Path: l.path(list.name), Sheet: l.text(f.get("sheet")), Column: l.text(f.get("column"))}
	list.policies = l.policyNames(f.get("policy"))
	list.expect = l.expectations(f.get("expect"))
	labels := f.get("labels")
	switch {
	case labels == nil:
	case labels.Kind == yaml.MappingNode:
		list.labels = l.labels(labels)
	default:
		source.Labels = l.columnNames(labels)
	}
	if list.name == "" {
		return
	}

	rows, hints, err := sheet.Sites(source)
	if err != nil {
		l.fail(list.node, "the site list %s cannot be read: %s", list.name, err)
	}
	for _, hint := range hints {
		l.hint(Problem{File: list.name, Message: hint})
	}
	for _, row := range rows {
		l.addRow(list, row)
	}
}

// columnNames never returns nil, which would mean every column.
func (l *loader) columnNames(node *yaml.Node) []string {
	names := []string{}
	for _, item := range l.list(node) {
		names = append(names, strings.ToLower(l.text(item)))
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
	for _, name := range row.Policies {
		if _, known := l.policies[strings.ToLower(name)]; !known {
			// Auditing the site under another policy could pass it wrongly.
			row.Sites = nil
			row.Problem = l.unknownPolicy(name)
		}
		entry.policies = append(entry.policies, strings.ToLower(name))
	}

	if row.Problem != nil {
		unread := policy.UnreadRow{
			File:    list.name,
			Line:    row.Number,
			Labels:  entry.Labels,
			Fault:   row.Problem.Kind,
			Value:   row.Problem.Value,
			Message: row.Problem.Message,
		}
		if unread.Fault == policy.UnknownPolicy {
			unread.Policies = sortedKeys(l.policies)
		}
		l.config.UnreadRows = append(l.config.UnreadRows, unread)
	}
	for _, site := range row.Sites {
		entry.setAddress(site.Origin, site.Path)
		l.addSite(list.node, entry)
	}
}

func (l *loader) unknownPolicy(name string) *sheet.Problem {
	return &sheet.Problem{
		Kind:    policy.UnknownPolicy,
		Value:   name,
		Message: words.Quote(name) + " is not a known policy; " + words.Suggest(name, sortedKeys(l.policies)),
	}
}
