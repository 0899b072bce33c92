package config

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Syntax is how one kind of expectation is written.
type Syntax struct {
	Key      string
	Targets  Targets
	Keywords []string // that may stand as its target
	Agents   string   // the default; empty if it takes no agents
	Options  []string // its keys besides severity, live_only and those for agents
}

// Targets is what an expectation's targets are, besides keywords.
type Targets int

// The kinds of target.
const (
	KeywordsOnly  Targets = iota
	Patterns              // as after Disallow
	URLsOrPattern         // one URL, or a pattern if it has a *
	URLs                  // on the site
	AnyURLs               // on any host
)

// Expectation is one thing that must hold of a site, for one target.
type Expectation struct {
	*Syntax
	Target   string // as written
	Path     string // the target as an escaped path or pattern; empty for a keyword or another host's URL
	Exact    bool   // Path is one URL, not a pattern
	Except   []string
	Agents   crawlers.Selection
	Severity lint.Severity

	Status    int  // 403 if that status proves protection
	WholeSite bool // a made-up URL is tried too
	LiveOnly  bool // it is left out for a candidate

	// Identity tells expectations apart: the same one reached twice counts once.
	Identity string
	// Label says it in brief. The URLs of one file share a label.
	Label string
	// Who is its agents as written, for a sentence.
	Who string

	origins []origin.Origin // of full URLs in it, which must be the site's own
	node    *yaml.Node
}

// Region returns the URLs that the expectation covers, unless it is Exact.
func (e *Expectation) Region() robots.Region {
	return robots.Region{Match: []string{e.Path}, Except: e.Except}
}

func (e *Expectation) identify(target, qualifier string) {
	// Agents' names ignore case, and paths do not.
	e.Identity = strings.Join(append([]string{e.Key, target, strings.ToLower(qualifier)}, e.Except...), "\n")
}

func (l *loader) expectations(node *yaml.Node) []*Expectation {
	var all []*Expectation
	for _, item := range l.list(node) {
		if _, ok := l.parsed[item]; !ok {
			l.parsed[item] = l.expectation(item)
		}
		all = append(all, l.parsed[item]...)
		l.spend(len(l.parsed[item]))
	}
	return all
}

// expectation reads one item, which gives an Expectation for each target.
func (l *loader) expectation(node *yaml.Node) []*Expectation {
	syntax := l.syntaxOf(node)
	if syntax == nil {
		return nil
	}
	keys := append([]string{syntax.Key, "severity", "live_only"}, syntax.Options...)
	if syntax.Agents != "" {
		keys = append(keys, "agents", "except_agents")
	}
	before := len(l.problems)
	fields := l.fields(node, "a "+words.Quote(syntax.Key)+" expectation", keys)
	shared := Expectation{Syntax: syntax, Severity: l.severity(fields["severity"], lint.Info), WholeSite: l.flag(fields["whole_site"]), LiveOnly: l.flag(fields["live_only"])}
	if l.oneOf(fields["status"], "status here (401 always counts)", []string{"403"}) != "" {
		shared.Status = 403
	}
	qualifier := l.readAudience(&shared, node, fields) + l.readExceptions(&shared, fields["except"])
	if shared.WholeSite {
		qualifier += ", whole site"
	}
	if shared.Status != 0 {
		qualifier += ", status 403"
	}

	var all []*Expectation
	for _, item := range l.list(fields[syntax.Key]) {
		all = append(all, l.targets(shared, item, qualifier)...)
	}
	if len(l.problems) > before {
		return nil
	}
	return all
}

func (l *loader) syntaxOf(node *yaml.Node) *Syntax {
	var keys []string
	for _, syntax := range l.Expectations {
		keys = append(keys, syntax.Key)
	}
	if node.Kind != yaml.MappingNode {
		l.fail(node, "%s is not an expectation; write a key, a colon, a space and a value, as in \"blocked: /private\". To use a policy, name it in a site's \"policy\"", words.Quote(node.Value))
		return nil
	}
	var found *Syntax
	entries := l.entries(node, "an expectation")
	for _, e := range entries {
		if i := slices.Index(keys, e.name); i >= 0 && found != nil {
			l.fail(e.key, "%q and %q are two expectations; start each with its own \"- \"", found.Key, e.name)
			return nil
		} else if i >= 0 {
			found = l.Expectations[i]
		}
	}
	if found == nil && len(entries) == 0 {
		l.fail(node, "this expectation is empty; use %s", words.Or(keys))
	} else if found == nil {
		l.fail(entries[0].key, "%s is not an expectation; %s", words.Quote(entries[0].key.Value), words.Suggest(entries[0].name, keys))
	}
	return found
}

// readAudience sets the agents, and returns how they differ from the default.
func (l *loader) readAudience(e *Expectation, node *yaml.Node, fields map[string]*yaml.Node) (qualifier string) {
	if e.Syntax.Agents == "" {
		return ""
	}
	agents := fields["agents"]
	if agents == nil {
		agents = scalar(e.Syntax.Agents)
	}
	var included, excluded []string
	var noOne bool
	before := len(l.problems)
	e.Agents.All, e.Agents.Agents, included = l.agents(agents)
	noOne, e.Agents.Except, excluded = l.agents(fields["except_agents"])
	if len(l.problems) == before && len(included) > 0 && (noOne || len(e.Agents.Among([]robots.Agent{robots.NewAgent()})) == 0) {
		l.fail(node, "this expectation covers no agent, as \"except_agents\" takes them all out; remove some from it")
	}
	slices.SortFunc(included, compareFold)
	slices.SortFunc(excluded, compareFold)
	if !slices.Equal(included, []string{e.Syntax.Agents}) {
		qualifier = " for " + strings.Join(included, ", ")
	}
	if e.Who = words.List(included); e.Agents.All {
		e.Who = "every crawler"
	} else if len(e.Agents.Agents) <= 3 {
		e.Who = words.List(crawlers.Names(e.Agents.Agents))
	} else if len(included) == 1 {
		e.Who = "the " + e.Who + " crawlers"
	}
	if len(excluded) > 0 {
		qualifier += ", not " + strings.Join(excluded, ", ")
		e.Who += " except " + words.List(excluded)
	}
	return qualifier
}

func compareFold(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }

func (l *loader) readExceptions(e *Expectation, node *yaml.Node) (qualifier string) {
	for _, item := range l.list(node) {
		if pattern := l.pathOf(e, item, l.text(item)); pattern != "" {
			e.Except = append(e.Except, pattern)
		}
	}
	if len(e.Except) == 0 {
		return ""
	}
	slices.Sort(e.Except)
	return ", except " + strings.Join(e.Except, ", ")
}
