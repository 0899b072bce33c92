package config

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/configs"
)

func builtInPolicies() *yaml.Node {
	var document yaml.Node
	if err := yaml.Unmarshal(configs.Policies, &document); err != nil {
		panic("config: the built-in policies are malformed: " + err.Error())
	}
	return document.Content[0]
}

func (l *loader) readPolicies(node *yaml.Node) (all []*Expectation) {
	for _, entry := range l.entries(node, "policies") {
		if l.policies[entry.name] = l.expectations(entry.value); isEmpty(entry.value) {
			l.fail(entry.key, "the policy %s is empty; list at least one expectation, such as \"- allowed: /\"", words.Quote(entry.name))
		}
		all = append(all, l.policies[entry.name]...)
	}
	return all
}

// applyPolicies gives each site its expectations. Sites with the same policies
// share one list.
func (l *loader) applyPolicies() {
	type combination struct {
		policies  string
		candidate bool
	}
	shared := map[combination]*Site{}
	for i, site := range l.config.Sites {
		key := combination{strings.Join(site.policies, "\n"), site.IsCandidate()}
		if first := shared[key]; first != nil && len(site.own) == 0 {
			site.Expect, site.PolicyID = first.Expect, first.PolicyID
		} else if site.Expect, site.PolicyID = l.expectationsOf(site), i; len(site.own) == 0 {
			shared[key] = site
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

// hintAtUnused points out what was declared and applies to no site.
func (l *loader) hintAtUnused(policies *yaml.Node) {
	used := map[string]bool{"production": true}
	for _, site := range l.config.Sites {
		for _, policy := range site.policies {
			used[policy] = true
		}
	}
	for _, e := range l.entries(policies, "policies") {
		if !used[e.name] {
			l.config.Hints = append(l.config.Hints, l.problem(e.key, "no site has the policy %s, so it checks nothing; name it in a site's \"policy\"", words.Quote(e.name)))
		}
	}
	for _, channel := range l.config.Channels {
		if !slices.ContainsFunc(l.config.Sites, func(site *Site) bool { return site.Labels.Match(channel.Labels) }) {
			l.config.Hints = append(l.config.Hints, Problem{File: l.file, Message: "no site has the label of " + channel.Name + ", so it is never used; check its spelling"})
		}
	}
}
