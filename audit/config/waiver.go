package config

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
)

var waiverKeys = []string{"site", "label", "check", "target", "agents", "reason", "until"}

func (l *loader) readWaivers(node *yaml.Node) {
	ids := slices.Concat(check.IDs(check.Checks()), check.IDs(check.Expectations()))
	for _, item := range l.list(node) {
		l.config.Waivers = append(l.config.Waivers, l.waiver(item, ids))
	}
}

func (l *loader) waiver(node *yaml.Node, checkIDs []string) *policy.Waiver {
	f := l.fields(node, "a waiver", waiverKeys)
	l.require(f, "a waiver", "check", "reason")
	waiver := &policy.Waiver{
		Reason: l.text(f.get("reason")),
		Until:  l.date(f.get("until")),
		Labels: l.labels(f.get("label")),
		Line:   node.Line,
	}
	for _, item := range l.list(f.get("site")) {
		pattern, err := policy.ParseSitePattern(l.text(item))
		if err != nil {
			l.fail(item, "%s", err)
		}
		waiver.Sites = append(waiver.Sites, pattern)
	}
	if waiver.Sites == nil && waiver.Labels == nil && !f.hasBadKey {
		l.fail(node, `a waiver needs "site" or "label"; write site: "*" for every site`)
	}
	for _, item := range l.list(f.get("check")) {
		waiver.Checks = append(waiver.Checks, l.oneOf(item, "check", checkIDs))
	}
	for _, item := range l.list(f.get("target")) {
		waiver.Targets = append(waiver.Targets, l.text(item))
	}
	agents, _ := l.sets.List(l.agentNames(f.get("agents"))...) // the names are valid
	if !agents.All {
		waiver.Agents = agents.Agents
	}
	return waiver
}
