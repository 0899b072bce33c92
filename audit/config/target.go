package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// targets reads one target, or a file of URLs.
func (l *loader) targets(e Expectation, node *yaml.Node, qualifier string) []*Expectation {
	e.node, e.origins = node, slices.Clip(e.origins)
	if node.Kind == yaml.MappingNode && e.Targets == URLsOrPattern {
		return l.targetsFromFile(e, node, qualifier)
	}
	e.Target = l.text(node)
	canonical := strings.ToLower(e.Target)
	switch {
	case e.Target == "":
		return nil
	case slices.Contains(e.Keywords, canonical):
		e.Target = canonical
	case e.Targets == AnyURLs && lint.AbsoluteURL(e.Target) != nil:
		canonical = e.Target
	case e.Targets == KeywordsOnly || e.Targets == AnyURLs && e.Target[0] != '/':
		l.fail(node, "%s is not a value of %q; %s", words.Quote(e.Target), e.Key, words.Suggest(e.Target, e.Keywords))
	default:
		e.Path = l.pathOf(&e, node, e.Target)
		l.settleShape(&e)
		canonical = e.Path
	}
	e.Label = e.Key + ": " + e.Target + qualifier
	e.identify(canonical, qualifier)
	return []*Expectation{&e}
}

// settleShape decides whether the target is one URL, and refuses an empty proof.
func (l *loader) settleShape(e *Expectation) {
	hasStar := strings.Contains(e.Path, "*")
	if e.Exact = e.Targets != Patterns && !hasStar; e.Exact && e.Targets == URLsOrPattern {
		e.Path = strings.TrimSuffix(e.Path, "$")
	}
	switch {
	case e.Path == "":
	case hasStar && e.Targets != Patterns && e.Targets != URLsOrPattern:
		l.fail(e.node, "%q fetches one URL, so %s cannot have a *; name a real page", e.Key, words.Quote(e.Target))
	case e.Exact && !(robots.Region{Except: e.Except}).Has(e.Path) || !e.Exact && !covers(e.Region()):
		l.fail(e.node, "this expectation covers no URL, as \"except\" takes out all of %s; make the exception narrower", words.Quote(e.Target))
	}
}

func covers(region robots.Region) bool {
	_, ok := robots.NewProver().Sample(region)
	return ok
}

func (l *loader) targetsFromFile(shared Expectation, node *yaml.Node, qualifier string) []*Expectation {
	fields := l.fields(node, "a file of URLs", []string{"from"})
	l.require(node, fields, "a file of URLs", "from")
	name := l.verbatim(fields["from"])
	if name == "" {
		return nil
	}
	urls, err := sheet.URLs(l.path(name))
	if err != nil {
		l.fail(fields["from"], "the URLs in %s cannot be read: %s", name, err)
	}
	shared.Exact, shared.Label = true, fmt.Sprintf("%s: URLs in %s%s", shared.Key, filepath.Base(name), qualifier)
	var all []*Expectation
	for _, url := range urls {
		// Only the path counts: the list comes from the old site, and the new one may be elsewhere.
		e := shared
		if e.Target, e.Path = url, robots.Path(url); (robots.Region{Except: e.Except}).Has(e.Path) {
			e.identify(e.Path, qualifier)
			all = append(all, &e)
		}
	}
	if err == nil && len(all) == 0 {
		l.fail(node, "this expectation covers no URL, as \"except\" takes out all of %s; make the exception narrower", name)
	}
	return all
}

// pathOf turns a path, a pattern or a full URL into an escaped path or pattern.
func (l *loader) pathOf(e *Expectation, node *yaml.Node, text string) string {
	switch err := sheet.CheckURL(text); {
	case text == "":
	case strings.Contains(text, " /") || strings.Contains(text, " http") || strings.Contains(text, ",/"):
		l.fail(node, "%s looks like several paths; give each on its own, as a list item or with its own flag, or write the space or comma as %%20 or %%2C", words.Quote(text))
	case text[0] == '*' && len(text) <= origin.MaxURLLength:
		pattern, _, _ := strings.Cut(text, "#")
		return robots.Escape(pattern)
	case err != nil:
		l.fail(node, "%s", err)
	case text[0] == '/':
		return robots.Path(text)
	default:
		site, _, err := origin.Parse(text)
		if err == nil {
			e.origins = append(e.origins, site)
			return robots.Path(text)
		}
		l.fail(node, "%s", err)
	}
	return ""
}

func scalar(value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
}
