package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

func (l *loader) readList(fields map[string]*yaml.Node) {
	name := l.verbatim(fields["from"])
	source := sheet.Source{Path: l.path(name), Sheet: l.text(fields["sheet"]), Column: l.text(fields["column"])}
	shared := Site{policies: l.policyNames(fields["policy"]), own: l.expectations(fields["expect"])}
	if labels := fields["labels"]; labels != nil && labels.Kind == yaml.MappingNode {
		shared.Labels = l.labels(labels)
	} else if labels != nil {
		source.Labels = []string{}
		for _, item := range l.list(labels) {
			source.Labels = append(source.Labels, strings.ToLower(l.text(item)))
		}
	}
	if name == "" {
		return
	}
	rows, remarks, err := sheet.Sites(source)
	for _, remark := range remarks {
		l.config.Hints = append(l.config.Hints, Problem{File: name, Message: remark})
	}
	if err != nil {
		l.fail(fields["from"], "the site list %s cannot be read: %s", name, err)
	}
	for _, row := range rows {
		site := Site{policies: slices.Clip(shared.policies), own: shared.own, Labels: maps.Clone(shared.Labels)}
		for _, policy := range row.Policies {
			if _, known := l.policies[strings.ToLower(policy)]; !known {
				row.Sites, row.Problem = nil, &sheet.Problem{Message: fmt.Sprintf("%s is not a known policy; %s", words.Quote(policy), words.Suggest(policy, names(l.policies)))}
			}
			site.policies = append(site.policies, strings.ToLower(policy))
		}
		for _, label := range row.Labels {
			site.Labels.Add(label.Name, label.Value)
		}
		if row.Problem != nil {
			l.config.Unreadable = append(l.config.Unreadable, Problem{File: name, Line: row.Number, Message: row.Problem.Message, Labels: site.Labels})
		}
		for _, entry := range row.Sites {
			site.Origin, site.Misplaced = entry.Origin, misplaced(entry.Path)
			l.enrol(fields["from"], site)
		}
	}
}
