package config

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// readSets reads the user's agent sets. A set may use the sets above it.
func (l *loader) readSets(node *yaml.Node) {
	entries := l.entries(node, "agents")
	for i, e := range entries {
		var members []robots.Agent
		for _, item := range l.list(e.value) {
			members = crawlers.Union(members, l.setMember(item, entries[i+1:]))
		}
		if isEmpty(e.value) || policy.IsAll(e.name) {
			l.fail(e.key, `the set %s needs at least one agent, and a name other than "all"`, words.Quote(e.name))
		}
		l.sets[e.name] = members
	}
	// A team that chooses the training crawlers wants no-ai-training to demand all that it chose.
	defines := func(name string) bool {
		return slices.ContainsFunc(entries, func(e entry) bool { return e.name == name })
	}
	if defines(crawlers.AITraining) && !defines(crawlers.AITrainingMain) {
		l.sets[crawlers.AITrainingMain] = l.sets[crawlers.AITraining]
	}
}

// setMember reads one name in a set. A probable typo is only a hint here, because a set is how to insist on a name.
func (l *loader) setMember(node *yaml.Node, laterSets []entry) []robots.Agent {
	name := l.text(node)
	if name == "" {
		return nil
	}
	agents, typoHint, err := l.sets.Lookup(name)
	isLaterSet := slices.ContainsFunc(laterSets, func(set entry) bool { return set.name == strings.ToLower(name) })
	switch {
	case err != nil:
		l.fail(node, "%s", err)
	case policy.IsAll(name):
		l.fail(node, `a set cannot hold %s; write it in the expectation's "agents"`, words.Quote(name))
	case isLaterSet:
		l.fail(node, "the set %s is defined further down; move it above this one", words.Quote(name))
	case typoHint != "":
		l.hint(l.problem(node, "%s", typoHint))
	}
	return agents
}

// agentNames reads a list of crawlers and sets. It reports each bad name at its own place, and leaves it out.
func (l *loader) agentNames(node *yaml.Node) []string {
	return l.validItems(node, func(name string) error {
		_, err := l.sets.List(name)
		return err
	})
}

// validItems returns the items of a list that validate accepts, and reports the others.
func (l *loader) validItems(node *yaml.Node, validate func(string) error) []string {
	var valid []string
	for _, item := range l.list(node) {
		text := l.text(item)
		if text == "" {
			continue
		}
		if err := validate(text); err != nil {
			l.fail(item, "%s", err)
			continue
		}
		valid = append(valid, text)
	}
	return valid
}
