package check

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// A copier is a crawler that follows the rules for search engines when the file
// does not name it. Its operator does not say which engine's, so all must agree.
var (
	copiers       = crawlers.Where(func(c crawlers.Crawler) bool { return c.CopiesEngines })
	copiedEngines = crawlers.Sets()[crawlers.SearchEngines]
)

// undecidedCopiers returns the copiers for which the * group and a search
// engine's disagree on the expectation, and a finding about the first of them.
func (p *proof) undecidedCopiers() (agents []robots.Agent, f *Finding) {
	for _, copier := range copiers {
		if !crawlers.Contains(p.agents, copier.String()) || p.file.Names(copier.String()) {
			continue
		}
		engine, example, disagrees := p.disagreeingEngine(copier)
		if !disagrees {
			continue
		}
		agents = append(agents, copier)
		if f == nil {
			f = p.describeCopier(copier, engine, example)
		}
	}
	return agents, f
}

func (p *proof) disagreeingEngine(copier robots.Agent) (engine robots.Agent, example robots.Example, found bool) {
	own := p.violations(p.file, copier)
	for _, engine := range copiedEngines {
		// One agent has one violation at most, so the two disagree if there is exactly one.
		violations := slices.Concat(own, p.violations(p.file, engine))
		if len(violations) == 1 {
			return engine, violations[0].examples[0], true
		}
	}
	return robots.Agent{}, robots.Example{}, false
}

func (p *proof) describeCopier(copier, engine robots.Agent, example robots.Example) *Finding {
	verdict := p.file.Rules(engine).Verdict(example.URL)
	return unknown("It is unknown whether %s can fetch %s. The file does not name it, so it may follow the rules "+
		"for a search engine, and that URL is %s for %s and %s for unnamed crawlers.",
		copier, p.urlOf(example), words.Verdict(verdict.Allowed), engine, words.Verdict(!verdict.Allowed)).
		withFacts("copier", copier, engine, example.URL, verdict.Allowed).
		withEvidence(p.urlOf(example).evidence([]robots.Agent{copier}, verdict)).
		withReason("The file does not name " + copier.String()).
		withFix("Give " + copier.String() + " a group of its own.")
}

// copiersLetIn names the covered copiers that an excepted search engine's group may let in.
func (p *proof) copiersLetIn() []string {
	var names []string
	for _, copier := range copiers {
		if !p.expectation.Agents.Covers(copier) || p.file.Names(copier.String()) {
			continue
		}
		if _, _, disagrees := p.disagreeingEngine(copier); disagrees {
			names = append(names, copier.String())
		}
	}
	return names
}
