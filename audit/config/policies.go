package config

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/configs"
)

// defaultPolicy applies to a site that has no other expectation.
const defaultPolicy = "production"

func builtInPolicies() *yaml.Node {
	var document yaml.Node
	if err := yaml.Unmarshal(configs.Policies, &document); err != nil {
		panic("config: the built-in policies are malformed: " + err.Error())
	}
	return document.Content[0]
}

// BuiltInPolicyNames returns the names of the built-in policies.
func BuiltInPolicyNames() []string {
	var names []string
	for pair := range slices.Chunk(builtInPolicies().Content, 2) {
		names = append(names, pair[0].Value)
	}
	return names
}

// readBuiltInPolicies leaves out an expectation if the config's own sets leave it no agent.
func (l *loader) readBuiltInPolicies() {
	ownProblems := l.problems
	l.readPolicies(builtInPolicies())
	l.problems = ownProblems
}

// readPolicies defines named policies, and returns all their expectations.
func (l *loader) readPolicies(node *yaml.Node) []*policy.Expectation {
	var all []*policy.Expectation
	for _, e := range l.entries(node, "policies") {
		if isEmpty(e.value) {
			l.fail(
				e.key,
				`the policy %s is empty; list at least one expectation, such as "- allowed: /"`,
				words.Quote(e.name),
			)
		}
		l.policies[e.name] = l.expectations(e.value)
		all = append(all, l.policies[e.name]...)
	}
	return all
}

func (l *loader) policyNames(node *yaml.Node) []string {
	var names []string
	for _, item := range l.list(node) {
		name := strings.ToLower(item.Value)
		// This avoids sorting the names for each of many sites.
		if l.policies[name] == nil {
			name = l.oneOf(item, "policy", sortedKeys(l.policies))
		}
		names = append(names, name)
	}
	return names
}

// applyPolicies gives each site its expectations. Sites with the same policies share one list, to save memory.
func (l *loader) applyPolicies() {
	type listKey struct {
		policies  string
		rules     string
		candidate bool
	}
	shared := map[listKey][]*policy.Expectation{}
	for _, entry := range l.sites {
		key := listKey{policies: strings.Join(entry.policies, "\n"), candidate: entry.IsCandidate()}
		if l.rules != nil {
			key.rules = fmt.Sprint(l.rulesFor(entry.Labels))
		}
		switch {
		case len(entry.ownExpect) > 0:
			entry.Expect = l.expectationsOf(entry)
		case shared[key] != nil:
			entry.Expect = shared[key]
		default:
			entry.Expect = l.expectationsOf(entry)
			shared[key] = entry.Expect
		}
		for _, e := range entry.Expect {
			for _, mismatch := range e.Mismatches(entry.Site) {
				l.fail(l.targetNodes[targetOf(e)], "%s", mismatch)
			}
		}
	}
}

func (l *loader) expectationsOf(entry *siteEntry) []*policy.Expectation {
	all := slices.Clone(l.everySite)
	for _, name := range entry.policies {
		all = append(all, l.policies[name]...)
	}
	for _, index := range l.rulesFor(entry.Labels) {
		rule := l.rules[index]
		for _, name := range rule.policies {
			all = append(all, l.policies[name]...)
		}
		all = append(all, rule.expect...)
	}
	all = append(all, entry.ownExpect...)
	if entry.IsCandidate() {
		all = slices.DeleteFunc(all, func(e *policy.Expectation) bool { return e.LiveOnly })
	}
	if len(all) == 0 {
		all = l.policies[defaultPolicy]
	}
	return policy.Distinct(all)
}

func (l *loader) hintAtUnusedPolicies(declared *yaml.Node) {
	used := map[string]bool{defaultPolicy: true}
	for _, entry := range l.sites {
		for _, name := range entry.policies {
			used[name] = true
		}
	}
	for _, rule := range l.rules {
		for _, name := range rule.policies {
			used[name] = true
		}
	}
	for _, e := range l.entries(declared, "policies") {
		if !used[e.name] {
			l.hint(l.problem(e.key,
				`no site has the policy %s, so it checks nothing; name it in a site's "policy"`, words.Quote(e.name)))
		}
	}
}

func (l *loader) countNarrowedByApply() {
	if l.rules == nil || len(l.everySite) > 0 {
		return
	}
	hasPolicy := func(rule int) bool { return len(l.rules[rule].policies) > 0 }
	for _, entry := range l.sites {
		rules := l.rulesFor(entry.Labels)
		if len(entry.policies)+len(entry.ownExpect) == 0 && len(rules) > 0 && !slices.ContainsFunc(rules, hasPolicy) {
			l.config.NarrowedByApply++
		}
	}
}
