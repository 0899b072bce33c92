package config

import (
	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

func (l *loader) expectations(node *yaml.Node) []*policy.Expectation {
	var all []*policy.Expectation
	for _, item := range l.list(node) {
		parsed, ok := l.parsed[item]
		if !ok {
			parsed = l.expectationItem(item)
			l.parsed[item] = parsed
		}
		// An alias repeats these without their being read again, so they are counted here.
		l.countRepeats(item, len(parsed))
		all = append(all, parsed...)
	}
	return all
}

// expectationItem reads one item, which gives an expectation for each of its targets.
func (l *loader) expectationItem(node *yaml.Node) []*policy.Expectation {
	syntax := l.syntaxOf(node)
	if syntax == nil {
		return nil
	}
	problemsBefore := len(l.problems)
	f := l.fields(node, "a "+words.Quote(syntax.Key)+" expectation", keysOf(syntax))
	template := l.template(syntax, f)

	var all []*policy.Expectation
	for _, item := range l.list(f.get(syntax.Key)) {
		var expectations []*policy.Expectation
		switch {
		case item.Kind == yaml.MappingNode && syntax.Lists != policy.NoLists:
			expectations = l.keyURLs(syntax, template, item)
		case syntax.Targets == policy.Files:
			expectations = l.templateFile(template, item)
		default:
			expectations = l.target(template, item)
		}
		for _, e := range expectations {
			if e.DependsOnSite() {
				l.targetNodes[targetOf(e)] = item
			}
		}
		all = append(all, expectations...)
	}
	if len(l.problems) > problemsBefore {
		return nil
	}
	return all
}

// target identifies what an expectation is about, even after it was merged with another.
type target struct {
	identity, text string
	list           *policy.URLList
}

func targetOf(e *policy.Expectation) target {
	return target{identity: e.Identity, text: e.Target, list: e.List}
}

// syntaxOf finds the item's kind by its keys. It returns nil after a problem.
func (l *loader) syntaxOf(node *yaml.Node) *policy.Syntax {
	if node.Kind != yaml.MappingNode {
		l.fail(node, `%s is not an expectation; write a key, a colon, a space and a value, as in "blocked: /private". `+
			`To use a policy, name it in a site's "policy"`, words.Quote(node.Value))
		return nil
	}
	var found *policy.Syntax
	entries := l.entries(node, "an expectation")
	for _, e := range entries {
		kind := check.ByID(e.name)
		if kind == nil || kind.Expectation == nil {
			continue
		}
		if found != nil {
			l.fail(e.key, `%q and %q are two expectations; start each with its own "- "`, found.Key, e.name)
			return nil
		}
		found = &kind.Expectation.Syntax
	}
	if found != nil {
		return found
	}
	keys := check.IDs(check.Expectations())
	if len(entries) == 0 {
		l.fail(node, "this expectation is empty; use %s", words.Or(keys))
		return nil
	}
	first := entries[0]
	l.fail(first.key, "%s is not an expectation; %s", words.Quote(first.key.Value), words.Suggest(first.name, keys))
	return nil
}

func keysOf(syntax *policy.Syntax) []string {
	keys := append([]string{syntax.Key, "name", "severity", "live_only"}, syntax.Options...)
	if syntax.DefaultAgents != "" {
		keys = append(keys, "agents", "except_agents")
	}
	return keys
}

// template reads an item's options. After a problem it still returns one, so that the targets are checked too.
func (l *loader) template(syntax *policy.Syntax, f fields) policy.Template {
	options := policy.Options{
		Name:      l.text(f.get("name")),
		Severity:  l.severity(f.get("severity"), result.Info),
		Sets:      l.sets,
		Sample:    l.sample(f),
		WholeSite: l.boolean(f.get(policy.OptionWholeSite)),
		LiveOnly:  l.boolean(f.get("live_only")),
		Trust403:  l.oneOf(f.get(policy.OptionStatus), "status here (401 always counts)", []string{"403"}) != "",
		Except: l.validItems(f.get(policy.OptionExcept), func(text string) error {
			_, _, err := policy.ParsePath(text)
			return err
		}),
	}
	problemsBefore := len(l.problems)
	options.Agents = l.agentNames(f.get("agents"))
	options.ExceptAgents = l.agentNames(f.get("except_agents"))
	agentsAreValid := len(l.problems) == problemsBefore

	template, err := syntax.With(options)
	if err == nil {
		return template
	}
	if agentsAreValid {
		l.fail(f.node, "%s", err)
	}
	template, _ = syntax.With(policy.Options{Except: options.Except}) // the exceptions are valid
	return template
}

func (l *loader) target(template policy.Template, node *yaml.Node) []*policy.Expectation {
	target := l.text(node)
	if target == "" {
		return nil
	}
	e, err := template.For(target)
	if err != nil {
		l.fail(node, "%s", err)
		return nil
	}
	return []*policy.Expectation{e}
}

// sample returns zero if the fields have none.
func (l *loader) sample(f fields) int {
	const maxSample = 100_000 // each page is kept until its site is done
	return l.number(f.get(policy.OptionSample), 0, 1, maxSample)
}

// keyURLs reads the target {from: FILE}.
func (l *loader) keyURLs(syntax *policy.Syntax, template policy.Template, node *yaml.Node) []*policy.Expectation {
	keys := []string{"from", "sheet", "column"}
	if syntax.Lists == policy.WholeList {
		keys = append(keys, policy.OptionSample)
	}
	f := l.fields(node, "a file of URLs", keys)
	l.require(f, "a file of URLs", "from")
	list := &policy.URLList{
		File:   l.verbatim(f.get("from")),
		Sheet:  l.text(f.get("sheet")),
		Column: l.text(f.get("column")),
	}
	if list.File == "" {
		return nil
	}
	var err error
	list.Columns, err = l.urlColumns(list)
	if err != nil {
		l.fail(f.get("from"), "the URLs in %s cannot be read: %s", list.File, err)
		return nil
	}
	e, err := template.ForList(list, l.sample(f))
	if err != nil {
		l.fail(node, "%s", err)
		return nil
	}
	return []*policy.Expectation{e}
}

// urlColumns reads each file once, however many expectations name it.
func (l *loader) urlColumns(list *policy.URLList) ([]*policy.URLColumn, error) {
	source := sheet.Source{Path: l.path(list.File), Sheet: list.Sheet, Column: list.Column}
	key := [...]string{source.Path, source.Sheet, source.Column}
	if columns := l.urlFiles[key]; columns != nil {
		return columns, nil
	}
	columns, err := sheet.URLColumns(source)
	l.urlFiles[key] = columns
	return columns, err
}
