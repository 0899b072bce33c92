package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// maxListed is how many changes of one kind are told one by one. More become one sentence.
const maxListed = 3

// Brief returns the changes for a person to read: similar ones as one, and the most important first.
func (d Diff) Brief() []result.Change {
	verdicts := mergeAgents(d.verdicts)
	slices.SortStableFunc(verdicts, func(a, b robots.Change) int { return cmp.Compare(d.rank(a), d.rank(b)) })
	var brief []result.Change
	for _, alike := range groupBy(verdicts, d.subjectAndVerb) {
		brief = append(brief, d.briefVerdicts(alike)...)
	}
	// Only what a search engine has lost comes before a lost opt-out.
	place := 0
	if len(verdicts) > 0 && !verdicts[0].Verdict.Allowed && d.rank(verdicts[0]) <= 1 {
		place = 1
	}
	brief = slices.Insert(brief, place, d.LostOptOut()...)
	for _, alike := range groupBy(d.declarations, declarationKind) {
		brief = append(brief, d.briefDeclarations(alike)...)
	}
	return append(brief, d.undecided()...)
}

// groupBy keeps the order of the items, and puts each group where its first item was.
func groupBy[T any](items []T, keyOf func(T) string) [][]T {
	var groups [][]T
	indexes := map[string]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, seen := indexes[key]; !seen {
			indexes[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[indexes[key]] = append(groups[indexes[key]], item)
	}
	return groups
}

// mergeAgents makes one change of the same rule in several groups.
func mergeAgents(changes []robots.Change) []robots.Change {
	sameRule := func(c robots.Change) string { return fmt.Sprint(c.Verdict.Allowed, c.URL, responsibleRule(c)) }
	var merged []robots.Change
	for _, alike := range groupBy(changes, sameRule) {
		first := alike[0]
		first.Agents = slices.Clip(first.Agents)
		for _, other := range alike[1:] {
			first.Agents = append(first.Agents, other.Agents...)
		}
		merged = append(merged, first)
	}
	return merged
}

var searchEngines = crawlers.Sets()[crawlers.SearchEngines]

// rank is lowest for what costs the most.
func (d Diff) rank(c robots.Change) int {
	names := words.AgentNames(c.Agents, d.before, d.after)
	isEngine := func(name string) bool { return crawlers.Contains(searchEngines, name) }
	affectsEngine := slices.ContainsFunc(names, isEngine)
	isWholeSite := c.URL == "/"
	switch {
	case affectsEngine && isWholeSite:
		return 0
	case affectsEngine && !c.Verdict.Allowed:
		return 1
	case isWholeSite:
		return 2
	case affectsEngine:
		return 3
	}
	return 4
}

// briefVerdicts is for changes that have the same agents and direction.
func (d Diff) briefVerdicts(alike []robots.Change) []result.Change {
	// The whole site is never one path among others.
	if alike[0].URL == "/" && len(alike) > 1 {
		return append(d.briefVerdicts(alike[:1]), d.briefVerdicts(alike[1:])...)
	}
	if len(alike) <= maxListed {
		changes := make([]result.Change, len(alike))
		for i, c := range alike {
			changes[i] = d.describe(c)
		}
		return changes
	}
	urls := make([]string, len(alike))
	for i, c := range alike {
		urls[i] = words.Clip(c.URL, 60)
	}
	message := fmt.Sprintf("%s %s: %s.", d.subjectAndVerb(alike[0]), words.Count(len(urls), "path"), words.List(urls))
	return []result.Change{summary(effectOf(alike[0]), message)}
}

func declarationKey(c result.Change) string {
	key, _, _ := strings.Cut(c.Rule, ":")
	return key
}

func declarationKind(c result.Change) string { return declarationKey(c) + " " + string(c.Now) }

func (d Diff) briefDeclarations(alike []result.Change) []result.Change {
	if len(alike) <= maxListed {
		return alike
	}
	first := alike[0]
	message := words.Count(len(alike), declarationKey(first)+" line") + " " + d.predicate(first.Now, len(alike)) + "."
	return []result.Change{summary(first.Now, message)}
}
