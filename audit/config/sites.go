package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// maxSites is the most sites that one config may list.
const maxSites = 500_000

var siteKeys = []string{
	"site", "policy", "expect", "labels", "robots_file", "connect_to", "headers", "basic_auth", "logs",
}

// siteEntry is a site before its named policies are applied.
type siteEntry struct {
	*policy.Site
	policies  []string
	ownExpect []*policy.Expectation
}

func (l *loader) readSites(node *yaml.Node) {
	items := l.list(node)
	// This spares the time that reading so many entries takes.
	if len(items) > maxSites {
		l.refuseMoreSites(items[maxSites])
		return
	}
	lists := slices.DeleteFunc(slices.Clone(items), func(item *yaml.Node) bool { return !l.isList(item) })
	namedColumns := l.namedColumns(lists)
	for _, item := range items {
		switch {
		case item.Kind == yaml.ScalarNode:
			l.readAddress(item, siteEntry{Site: &policy.Site{}})
		case slices.Contains(lists, item):
			l.readList(l.fields(item, "a site list", listKeys), namedColumns)
		default:
			l.readSite(l.fields(item, "a site", siteKeys))
		}
	}
}

func (l *loader) refuseMoreSites(node *yaml.Node) {
	l.fail(node, "the config lists more than %s sites; split it into several", words.Number(maxSites))
	l.stopped = true
}

func (l *loader) readSite(f fields) {
	entry := siteEntry{
		policies:  l.policyNames(f.get("policy")),
		ownExpect: l.expectations(f.get("expect")),
		Site: &policy.Site{
			Labels:    l.ownLabels(f.get("labels")),
			LocalFile: l.localFile(f.get("robots_file")),
			ConnectTo: l.connectTo(f.get("connect_to")),
			Logs:      l.patterns(f.get("logs")),
		},
	}
	l.readCredentials(entry.Site, f)

	isFileOnItsOwn := !f.has("site") && entry.LocalFile != nil && entry.ConnectTo == "" && entry.Header == nil
	if isFileOnItsOwn {
		l.addSite(f.node, entry)
		return
	}
	l.require(f, "this entry", "site")
	for _, item := range l.list(f.get("site")) {
		l.readAddress(item, entry)
	}
}

// readAddress adds the site that the node names, with the entry's settings.
func (l *loader) readAddress(node *yaml.Node, entry siteEntry) {
	text := l.text(node)
	if text == "" {
		return
	}
	address, path, err := origin.Parse(text)
	switch {
	case err != nil:
		l.fail(node, "%s", err)
	case strings.Contains(text, " "):
		l.fail(node, `%s looks like several sites; start each on its own line with "- "`, words.Quote(text))
	case sheet.IsList(text) && path == "" && !strings.Contains(text, "://"):
		l.fail(
			node,
			`%s looks like a file, not a site; to read a list of sites, write "- from: %s"`,
			words.Quote(text),
			text,
		)
	default:
		entry.setAddress(address, path)
		l.addSite(node, entry)
	}
}

func (e siteEntry) setAddress(address origin.Origin, path string) {
	e.Origin = address
	e.MisplacedPath = misplacedPath(path)
}

// misplacedPath returns the path if it names a robots.txt where crawlers do not look, and otherwise "".
func misplacedPath(path string) string {
	path, _, _ = strings.Cut(path, "?")
	name := strings.ToLower(path[strings.LastIndexByte(path, '/')+1:])
	namesRobotsTxt := strings.HasPrefix(name, "robots.txt") || name == "robot.txt"
	if namesRobotsTxt && path != "/robots.txt" {
		return path
	}
	return ""
}

// addSite adds a copy of the entry, or merges it into an earlier entry for the same site.
func (l *loader) addSite(node *yaml.Node, entry siteEntry) {
	key := entry.Key()
	if l.isSkipped(entry.Labels) {
		l.skipped[key] = true
		return
	}
	site := l.sitesByKey[key]
	if site == nil {
		if len(l.sites) == maxSites {
			l.refuseMoreSites(node)
			return
		}
		site = &siteEntry{
			Site: &policy.Site{Origin: entry.Origin, LocalFile: entry.LocalFile, ConnectTo: entry.ConnectTo},
		}
		l.sitesByKey[key] = site
		l.sites = append(l.sites, site)
		l.config.Sites = append(l.config.Sites, site.Site)
	}
	if entry.Header != nil {
		if site.Header != nil && !maps.EqualFunc(site.Header, entry.Header, slices.Equal) {
			l.fail(node, "%s is listed twice with different credentials; keep one entry", site.Name())
		}
		site.Header = entry.Header
		site.Secrets = entry.Secrets
		site.CredentialsErr = entry.CredentialsErr
	}
	site.MisplacedPath = cmp.Or(site.MisplacedPath, entry.MisplacedPath)
	site.Logs = append(site.Logs, entry.Logs...)
	site.policies = append(site.policies, entry.policies...)
	site.ownExpect = append(site.ownExpect, entry.ownExpect...)
	for name, values := range entry.Labels {
		for _, value := range values {
			site.Labels.Add(name, value)
		}
	}
}
