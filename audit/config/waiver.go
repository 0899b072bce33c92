package config

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

var waiverKeys = []string{"site", "label", "check", "target", "agents", "reason", "until", "approver", "ticket"}

func (l *loader) readWaivers(node *yaml.Node) {
	ids := slices.Concat(check.IDs(check.Checks()), check.IDs(check.Expectations()))
	for _, item := range l.list(node) {
		l.config.Waivers = append(l.config.Waivers, l.waiver(item, ids))
	}
}

func (l *loader) readWaiverSources(node *yaml.Node) {
	if node == nil {
		return
	}
	known := []string{string(result.FromConfig), string(result.FromWorkbook), string(result.FromBaseline)}
	var allowed []string
	for _, item := range l.list(node) {
		allowed = append(allowed, l.oneOf(item, "source of waivers", known))
	}
	for _, source := range known {
		if !slices.Contains(allowed, source) {
			l.config.Forbidden = append(l.config.Forbidden, result.Source(source))
		}
	}
	if len(l.config.Waivers) > 0 && !l.config.Allows(result.FromConfig) {
		l.fail(node, `the config's waivers would have no effect, because "waivers_from" lacks "config"; add it`)
	}
}

func (l *loader) waiver(node *yaml.Node, checkIDs []string) *policy.Waiver {
	f := l.fields(node, "a waiver", waiverKeys)
	l.require(f, "a waiver", "check", "reason")
	waiver := &policy.Waiver{
		Reason:   l.text(f.get("reason")),
		Until:    l.date(f.get("until")),
		Approver: l.text(f.get("approver")),
		Ticket:   l.text(f.get("ticket")),
		Labels:   l.usedLabels(f.get("label")),
		Line:     node.Line,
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
