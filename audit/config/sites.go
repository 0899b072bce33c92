package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/robots/words"
)

// MaxSites is the most sites that one config may list.
const MaxSites = 500_000

var (
	siteKeys = []string{"site", "policy", "expect", "labels", "robots_file", "connect_to", "headers", "basic_auth"}
	listKeys = []string{"from", "sheet", "column", "labels", "policy", "expect"}
)

func (l *loader) readSites(node *yaml.Node) {
	for _, item := range l.list(node) {
		switch {
		case item.Kind == yaml.ScalarNode:
			l.addSite(item, Site{})
		case slices.ContainsFunc(l.entries(item, "a site"), func(e entry) bool { return e.name == "from" }):
			l.readList(l.fields(item, "a site list", listKeys))
		default:
			l.readSite(item, l.fields(item, "a site", siteKeys))
		}
	}
	l.applyPolicies()
}

func (l *loader) readSite(node *yaml.Node, fields map[string]*yaml.Node) {
	site := Site{policies: l.policyNames(fields["policy"]), own: l.expectations(fields["expect"]), Labels: l.labels(fields["labels"])}
	l.readCandidate(&site, fields["robots_file"], fields["connect_to"])
	l.readCredentials(&site, fields["headers"], fields["basic_auth"])
	if fields["site"] == nil && site.RobotsFile != "" && site.ConnectTo == "" && site.Header == nil {
		l.enrol(node, site)
		return
	}
	if l.require(node, fields, "this entry", "site"); fields["site"] != nil && isEmpty(fields["site"]) {
		l.fail(fields["site"], "\"site\" is empty; give a domain such as example.com")
	}
	for _, item := range l.list(fields["site"]) {
		l.addSite(item, site)
	}
}

func (l *loader) policyNames(node *yaml.Node) (policies []string) {
	if node != nil && isEmpty(node) {
		l.fail(node, "\"policy\" is empty; name a policy or remove it")
	}
	for _, item := range l.list(node) {
		if name := strings.ToLower(item.Value); l.policies[name] != nil {
			policies = append(policies, name)
		} else {
			policies = append(policies, l.oneOf(item, "policy", names(l.policies)))
		}
	}
	return policies
}

func (l *loader) addSite(node *yaml.Node, site Site) {
	text := l.text(node)
	if text == "" {
		return
	}
	address, path, err := origin.Parse(text)
	switch {
	case err != nil:
		l.fail(node, "%s", err)
	case sheet.IsList(text) && path == "" && !strings.Contains(text, "://"):
		l.fail(node, "%s looks like a file, not a site; to read a list of sites, write \"- from: %s\"", words.Quote(text), text)
	default:
		site.Origin, site.Misplaced = address, misplaced(path)
		l.enrol(node, site)
	}
}

// misplaced returns the path if it names a robots.txt where crawlers do not look.
func misplaced(path string) string {
	path, _, _ = strings.Cut(path, "?")
	name := strings.ToLower(path[strings.LastIndexByte(path, '/')+1:])
	if path != "/robots.txt" && (strings.HasPrefix(name, "robots.txt") || name == "robot.txt") {
		return path
	}
	return ""
}

// enrol adds a site, or unites it with an earlier entry for the same origin.
func (l *loader) enrol(node *yaml.Node, entry Site) {
	key := entry.Key()
	site := l.byKey[key]
	if site == nil {
		if len(l.byKey) == MaxSites {
			l.fail(node, "the config lists more than %s sites; split it into several", words.Number(MaxSites))
			l.budget = -1
			return
		}
		site = &Site{Target: entry.Target, RobotsFile: entry.RobotsFile, RobotsPath: entry.RobotsPath, RobotsText: entry.RobotsText}
		l.byKey[key], l.config.Sites = site, append(l.config.Sites, site)
	}
	if entry.Header != nil {
		if site.Header != nil && !maps.EqualFunc(site.Header, entry.Header, slices.Equal) {
			l.fail(node, "%s is listed twice with different credentials; keep one entry", site.Name())
		}
		site.Header, site.Secrets = entry.Header, entry.Secrets
	}
	site.Misplaced = cmp.Or(site.Misplaced, entry.Misplaced)
	site.policies, site.own = append(site.policies, entry.policies...), append(site.own, entry.own...)
	for name, values := range entry.Labels {
		for _, value := range values {
			site.Labels.Add(name, value)
		}
	}
}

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
	rows, err := sheet.Sites(source)
	if err != nil {
		l.fail(fields["from"], "the site list %s cannot be read: %s", name, err)
	}
	for _, row := range rows {
		site := Site{policies: slices.Clip(shared.policies), own: shared.own, Labels: maps.Clone(shared.Labels)}
		for _, policy := range row.Policies {
			if _, known := l.policies[strings.ToLower(policy)]; !known {
				row.Sites, row.Problem = nil, fmt.Sprintf("%s is not a known policy; %s", words.Quote(policy), words.Suggest(policy, names(l.policies)))
			}
			site.policies = append(site.policies, strings.ToLower(policy))
		}
		if row.Problem != "" {
			l.config.Unreadable = append(l.config.Unreadable, Problem{File: name, Line: row.Number, Message: row.Problem})
		}
		for _, label := range row.Labels {
			site.Labels.Add(label[0], label[1])
		}
		for _, entry := range row.Sites {
			site.Origin, site.Misplaced = entry.Origin, misplaced(entry.Path)
			l.enrol(fields["from"], site)
		}
	}
}

// applyPolicies gives each site its expectations. Sites with the same policies
// share one list.
func (l *loader) applyPolicies() {
	shared := map[string][]*Expectation{}
	for _, site := range l.config.Sites {
		key := strings.Join(site.policies, "\n")
		if site.Expect = shared[key]; site.Expect == nil || len(site.own) > 0 || site.IsCandidate() {
			if site.Expect = l.expectationsOf(site); len(site.own) == 0 && !site.IsCandidate() {
				shared[key] = site.Expect
			}
		}
		for _, e := range site.Expect {
			for _, named := range e.origins {
				if named != site.Origin && !site.Origin.IsZero() {
					l.fail(e.node, "this expectation names a URL on %s, but applies to %s; write only the path", named, site.Origin)
				}
			}
		}
	}
}

func (l *loader) expectationsOf(site *Site) []*Expectation {
	all := slices.Clone(l.everyone)
	for _, policy := range site.policies {
		all = append(all, l.policies[policy]...)
	}
	all = slices.DeleteFunc(append(all, site.own...), func(e *Expectation) bool { return e.LiveOnly && site.IsCandidate() })
	if len(all) == 0 {
		all = l.policies["production"]
	}
	var distinct []*Expectation
	places := map[string]int{}
	for _, e := range all {
		if place, repeated := places[e.Identity]; !repeated {
			places[e.Identity], distinct = len(distinct), append(distinct, e)
		} else if e.Severity > distinct[place].Severity {
			distinct[place] = e
		}
	}
	return distinct
}
