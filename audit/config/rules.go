package config

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// This file reads "apply" and "skip", which pick sites by their labels.

// condition holds for a site that has, for each of the labels, one of its values.
type condition struct {
	labels result.Labels
	node   *yaml.Node
}

// applyRule is one item of "apply".
type applyRule struct {
	when     condition
	policies []string
	expect   []*policy.Expectation
}

func (l *loader) readCondition(node *yaml.Node) condition {
	c := condition{labels: l.usedLabels(node), node: node}
	for name := range c.labels {
		l.neededLabels[name] = node
	}
	return c
}

func (c condition) holdsFor(labels result.Labels) bool {
	return c.labels != nil && labels.Match(c.labels)
}

func (l *loader) readApply(node *yaml.Node) {
	for _, item := range l.list(node) {
		const what = `an item of "apply"`
		f := l.fields(item, what, []string{"when", "policy", "expect"})
		l.require(f, what, "when")
		if !f.has("expect") {
			l.require(f, what, "policy")
		}
		l.rules = append(l.rules, applyRule{
			when:     l.readCondition(f.get("when")),
			policies: l.policyNames(f.get("policy")),
			expect:   l.expectations(f.get("expect")),
		})
	}
}

func (l *loader) readSkip(node *yaml.Node) {
	for _, item := range l.list(node) {
		l.skips = append(l.skips, l.readCondition(item))
	}
}

// rulesFor returns the indexes of the rules that pick a site with these labels.
func (l *loader) rulesFor(labels result.Labels) []int {
	var indexes []int
	for i, rule := range l.rules {
		if rule.when.holdsFor(labels) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (l *loader) isSkipped(labels result.Labels) bool {
	return slices.ContainsFunc(l.skips, func(skip condition) bool { return skip.holdsFor(labels) })
}

// decidingColumns returns the labels that decide a site's policy.
func (l *loader) decidingColumns() []string {
	var names []string
	for _, rule := range l.rules {
		names = append(names, sortedKeys(rule.when.labels)...)
	}
	return names
}

// hintAtMissingColumns is for one of several lists, whose sites would silently miss their policy.
func (l *loader) hintAtMissingColumns(list siteList, columns []string) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(l.decidingColumns()))) {
		if !slices.Contains(columns, name) && list.labels[name] == nil {
			message := "it has no column " + words.Quote(name) +
				`, so "apply" picks none of its sites by that; add the column`
			l.hint(Problem{File: list.name, Message: message})
		}
	}
}

// countSkipped leaves out a site that another entry lists, because that is audited.
func (l *loader) countSkipped() {
	for key := range l.skipped {
		if l.sitesByKey[key] == nil {
			l.config.Skipped++
		}
	}
}

// hintAtUnusedRules gives no error, because a value that no site has may be right for a later day.
func (l *loader) hintAtUnusedRules() {
	for _, rule := range l.rules {
		isPicked := func(site *siteEntry) bool { return rule.when.holdsFor(site.Labels) }
		if rule.when.labels != nil && !slices.ContainsFunc(l.sites, isPicked) {
			l.hint(l.problem(rule.when.node, `no site has these values, so this item of "apply" checks nothing; `+
				"compare them with the list"))
		}
	}
}
