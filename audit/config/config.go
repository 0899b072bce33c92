// Package config reads and checks a portfolio's YAML config. It reports every
// problem at once, with its place, and lets nothing go silently unchecked.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Config is a checked config, with its policies applied to its sites.
type Config struct {
	Sites    []*Site
	Engines  []robots.Agent           // the search-engines set
	Checks   map[string]lint.Severity // where they differ from the default
	Waivers  []*Waiver
	Fetch    fetch.Options
	Channels []Channel

	Unreadable []Problem // rows of site lists; the other sites can be audited
	Hints      []Problem // probable slips that are not errors
	Partial    bool      // Select has left sites out

	declared []*Expectation // in the user's own policies
}

// Vocabulary is what the audit can check, and so what a config may ask for.
type Vocabulary struct {
	Checks       []string
	Expectations []*Syntax
}

// Problem is a mistake, and where it is.
type Problem struct {
	File         string
	Line, Column int // counted from 1; 0 if not known
	Message      string
	Labels       Labels // of an unreadable row
}

func (p Problem) String() string {
	place := p.File
	if p.Line > 0 {
		place += fmt.Sprint(":", p.Line)
	}
	if p.Column > 0 {
		place += fmt.Sprint(":", p.Column)
	}
	return words.Visible(strings.TrimPrefix(place+": "+p.Message, ": "))
}

// Problems is the error for a config that cannot be used.
type Problems []Problem

func (ps Problems) Error() string {
	const most = 50
	var lines []string
	for _, p := range ps[:min(len(ps), most)] {
		lines = append(lines, p.String())
	}
	if len(ps) > most {
		lines = append(lines, "and "+words.Count(len(ps)-most, "more problem"))
	}
	return strings.Join(lines, "\n")
}

// MaxSize is the largest config accepted, in bytes.
const MaxSize = 32 << 20

// Load reads the config at path.
func Load(path string, vocabulary Vocabulary) (*Config, error) {
	source, err := files.Read(path, MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, Problems{{File: path, Message: "there is no such config; name another, or write one with \"robotsaudit init example.com\""}}
	} else if err != nil {
		return nil, Problems{{File: path, Message: "the config cannot be read: " + err.Error()}}
	}
	return Parse(path, source, vocabulary)
}

// Parse reads a config as if it were the file at path.
func Parse(path string, source []byte, vocabulary Vocabulary) (*Config, error) {
	l := newLoader(path, vocabulary)
	return l.load(l.document(source))
}

type loader struct {
	reader
	Vocabulary
	config   *Config
	dir      string
	sets     map[string][]robots.Agent
	policies map[string][]*Expectation
	everyone []*Expectation // the top-level expect
	byKey    map[string]*Site
	parsed   map[*yaml.Node][]*Expectation // so that an alias is read once
	stdin    io.Reader                     // gives the robots file "-"
}

func newLoader(path string, vocabulary Vocabulary) *loader {
	return &loader{
		reader: reader{file: path, budget: maxValues}, Vocabulary: vocabulary, dir: filepath.Dir(path),
		config: &Config{Checks: map[string]lint.Severity{}, Fetch: fetch.Defaults()},
		sets:   crawlers.Sets(), policies: map[string][]*Expectation{}, byKey: map[string]*Site{}, parsed: map[*yaml.Node][]*Expectation{},
	}
}

var topKeys = []string{"sites", "expect", "policies", "agents", "checks", "waivers", "fetch", "notify"}

func (l *loader) load(root *yaml.Node) (*Config, error) {
	if root != nil {
		top := l.fields(root, "the config", topKeys)
		l.readSets(top["agents"])
		l.config.Engines = l.sets[crawlers.SearchEngines]
		l.readPolicies(builtInPolicies())
		l.config.declared = l.readPolicies(top["policies"])
		l.everyone = l.expectations(top["expect"])
		l.readChecks(top["checks"])
		l.readSites(top["sites"])
		l.readWaivers(top["waivers"])
		l.readFetch(top["fetch"])
		l.readChannels(top["notify"])
		l.hintAtUnused(top["policies"])
	}
	if len(l.problems) == 0 && len(l.config.Sites) == 0 {
		l.problems = append(slices.Clone(l.config.Unreadable), Problem{File: l.file, Message: "the config lists no sites; add \"sites:\" with a line such as \"- example.com\" below it"})
	}
	if len(l.problems) > 0 {
		slices.SortStableFunc(l.problems, func(a, b Problem) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
		return nil, slices.CompactFunc(l.problems, func(a, b Problem) bool { return a.String() == b.String() })
	}
	return l.config, nil
}

func (l *loader) readChecks(node *yaml.Node) {
	for _, entry := range l.entries(node, "checks") {
		if l.oneOf(entry.key, "check", l.Checks) != "" {
			l.config.Checks[entry.name] = l.severity(entry.value, lint.Off)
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

func names[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
