package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// maxSites is the most sites that one config may list.
const maxSites = 500_000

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
	l.require(node, fields, "this entry", "site")
	for _, item := range l.list(fields["site"]) {
		l.addSite(item, site)
	}
}

func (l *loader) policyNames(node *yaml.Node) (policies []string) {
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
	case strings.Contains(text, " "):
		l.fail(node, "%s looks like several sites; start each on its own line with \"- \"", words.Quote(text))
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
		if len(l.byKey) == maxSites {
			l.fail(node, "the config lists more than %s sites; split it into several", words.Number(maxSites))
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
