package config

import (
	"slices"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/robots"
)

// Waiver accepts a finding for a stated reason.
type Waiver struct {
	Checks  []string
	Targets []string       // nil for any
	Agents  []robots.Agent // nil for any
	Reason  string
	Until   time.Time // the last day on which it holds; zero for ever
	Line    int

	sites  []SitePattern
	labels Labels
}

// AppliesTo reports whether the waiver is about the site.
func (w *Waiver) AppliesTo(site *Site) bool {
	return site.Labels.Match(w.labels) && (w.sites == nil || slices.ContainsFunc(w.sites, func(p SitePattern) bool { return p.Match(site.Origin) }))
}

// Expired reports whether the waiver's last day has ended.
func (w *Waiver) Expired(now time.Time) bool {
	return !w.Until.IsZero() && !now.Before(w.Until.AddDate(0, 0, 1))
}

var waiverKeys = []string{"site", "label", "check", "target", "agents", "reason", "until"}

func (l *loader) readWaivers(node *yaml.Node) {
	checks := slices.Clone(l.Checks)
	for _, syntax := range l.Expectations {
		checks = append(checks, syntax.Key)
	}
	for _, item := range l.list(node) {
		fields := l.fields(item, "a waiver", waiverKeys)
		l.require(item, fields, "a waiver", "check", "reason")
		w := &Waiver{Reason: l.text(fields["reason"]), Until: l.date(fields["until"]), Line: item.Line, labels: l.labels(fields["label"])}
		for _, site := range l.list(fields["site"]) {
			pattern, err := ParseSitePattern(l.text(site))
			if w.sites = append(w.sites, pattern); err != nil {
				l.fail(site, "%s", err)
			}
		}
		if w.sites == nil && w.labels == nil && fields[misspelt] == nil {
			l.fail(item, "a waiver needs \"site\" or \"label\"; write site: \"*\" for every site")
		}
		for _, check := range l.list(fields["check"]) {
			w.Checks = append(w.Checks, l.oneOf(check, "check", checks))
		}
		for _, target := range l.list(fields["target"]) {
			w.Targets = append(w.Targets, l.text(target))
		}
		if all, agents, _ := l.agents(fields["agents"]); !all {
			w.Agents = agents
		}
		l.config.Waivers = append(l.config.Waivers, w)
	}
}
