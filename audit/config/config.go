// Package config turns a YAML config, its site lists, or command-line flags into a
// policy. It reports every problem at once, with its place, and ignores nothing silently.
package config

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Config is a checked config, with its named policies applied to its sites.
type Config struct {
	policy.Policy
	Fetch    fetch.Options
	Channels []policy.Channel
	Reports  Reports
	// NarrowedByApply counts the sites that lack the default policy only because "apply" gives them an expectation.
	NarrowedByApply int
	// Hints are probable mistakes that are not errors.
	Hints []Problem

	declared []*policy.Expectation // in the user's own policies

	unsetInSites, unsetInChannels Problems
}

// MaxSize is the largest config that is accepted, in bytes.
const MaxSize = 32 << 20

// Load reads the config at path. It needs no secrets: see [Config.RequireChannelSecrets]
// and [policy.Site.CredentialsErr].
func Load(path string) (*Config, error) { return newLoader(path).loadFile() }

func (l *loader) loadFile() (*Config, error) {
	path := l.file
	source, err := files.Read(path, MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		const message = `there is no such config; name another, or write one with "robotsaudit init example.com"`
		return nil, Problems{{File: path, Message: message}}
	}
	if err != nil {
		return nil, Problems{{File: path, Message: "the config cannot be read: " + err.Error()}}
	}
	return l.load(l.document(source))
}

// Parse reads a config as if it were the file at path.
func Parse(path string, source []byte) (*Config, error) {
	l := newLoader(path)
	return l.load(l.document(source))
}

// loader builds one Config.
type loader struct {
	reader
	config *Config
	dir    string
	stdin  io.Reader // gives the robots file "-"
	// skipsRobotsFiles means that those files are not read, so they need not exist.
	skipsRobotsFiles bool

	sets       policy.AgentSets
	policies   map[string][]*policy.Expectation
	everySite  []*policy.Expectation // the top-level expect
	sites      []*siteEntry
	sitesByKey map[string]*siteEntry
	rowFaults  map[rowFault]bool

	rules   []applyRule
	skips   []condition
	skipped map[string]bool // by the sites' keys
	// knownLabels are those that an entry or a list has. askedLabels are those that the config names.
	knownLabels, askedLabels map[string]bool
	// neededLabels are read from every list that has them, whatever its "labels" say. Each has its place.
	neededLabels map[string]*yaml.Node

	// parsed lets an alias be read only once.
	parsed map[*yaml.Node][]*policy.Expectation
	// targetNodes has the place of each expectation that depends on the site.
	targetNodes map[target]*yaml.Node
	urlFiles    map[[3]string][]*policy.URLColumn // by path, sheet and column
}

func newLoader(path string) *loader {
	return &loader{
		file:         path,
		valuesLeft:   maxValues,
		config:       &Config{Args: []string{"--config", path}, Fetch: fetch.Defaults()},
		dir:          filepath.Dir(path),
		sets:         crawlers.Sets(),
		policies:     map[string][]*policy.Expectation{},
		sitesByKey:   map[string]*siteEntry{},
		rowFaults:    map[rowFault]bool{},
		skipped:      map[string]bool{},
		neededLabels: map[string]*yaml.Node{},
		knownLabels:  map[string]bool{},
		askedLabels:  map[string]bool{},
		parsed:       map[*yaml.Node][]*policy.Expectation{},
		targetNodes:  map[target]*yaml.Node{},
		urlFiles:     map[[3]string][]*policy.URLColumn{},
	}
}

var topKeys = []string{
	"version", "sites", "expect", "policies", "apply", "skip", "agents", "checks", "waivers", "waivers_from",
	"fetch", "notify", "reports", "crawler_ranges",
}

func (l *loader) load(root *yaml.Node) (*Config, error) {
	if root != nil {
		l.readSections(l.fields(root, "the config", topKeys))
	}
	if len(l.problems) == 0 && len(l.config.Sites) == 0 && l.config.Skipped > 0 {
		l.fail(l.skips[0].node, `nothing can be audited, because "skip" leaves out every site; make it narrower`)
	}
	if len(l.problems) == 0 && len(l.config.Sites) == 0 {
		l.problems = RowProblems(l.config.UnreadRows)
		l.failAt(0, `the config lists no sites; add "sites:" with a line such as "- example.com" below it`)
	}
	return l.result()
}

func (l *loader) result() (*Config, error) {
	if len(l.problems) > 0 {
		return nil, l.problems.sortedAndDistinct()
	}
	return l.config, nil
}

// readSections reads each section after those that it may refer to.
func (l *loader) readSections(top fields) {
	l.readSets(top.get("agents"))
	l.config.SearchEngines = l.sets[crawlers.SearchEngines]
	l.readBuiltInPolicies()
	l.config.declared = l.readPolicies(top.get("policies"))
	l.everySite = l.expectations(top.get("expect"))
	l.readChecks(top.get("checks"))
	l.readApply(top.get("apply"))
	l.readSkip(top.get("skip"))
	l.readReports(top.get("reports"))
	l.readWaivers(top.get("waivers"))
	l.readWaiverSources(top.get("waivers_from"))
	unset := l.allowingUnset(func() { l.readChannels(top.get("notify")) })
	l.config.unsetInChannels = unset.sortedAndDistinct()

	l.readSites(top.get("sites"))
	l.countSkipped()
	l.applyPolicies()
	l.noteLeftOut()
	l.readFetch(top.get("fetch"))
	l.readCrawlerRanges(top.get("crawler_ranges"))
	if !isEmpty(top.get("version")) {
		l.config.Version = l.text(top.get("version"))
	}

	l.checkNeededLabels()
	l.findPrivateLabels()
	l.hintAtUnusedPolicies(top.get("policies"))
	l.hintAtUnusedRules()
	l.countNarrowedByApply()
	l.hintAtUnusedChannels()
	l.addOwnerChannels()
}

func (l *loader) readChecks(node *yaml.Node) {
	l.config.Severities = map[string]result.Severity{}
	for _, e := range l.entries(node, "checks") {
		id := l.oneOf(e.key, "check", check.IDs(check.Checks()))
		if id != "" {
			l.config.Severities[id] = l.severity(e.value, result.Off)
		}
	}
}

// path resolves a path that is relative to the config.
func (l *loader) path(text string) string {
	if filepath.IsAbs(text) {
		return text
	}
	return filepath.Join(l.dir, text)
}

func (l *loader) hint(hint Problem) { l.config.Hints = append(l.config.Hints, hint) }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
