package check

import (
	"cmp"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// proof looks for URLs of an expectation that get the wrong verdict.
type proof struct {
	expectation   *policy.Expectation
	wantAllowed   bool
	agents        []robots.Agent
	file          *robots.File
	fileIsMissing bool
	prover        *robots.Prover
}

func newProof(p *Pass, wantAllowed bool) *proof {
	return &proof{
		expectation:   p.Expectation,
		wantAllowed:   wantAllowed,
		agents:        p.Expectation.Agents.Among(p.Everyone()),
		file:          p.File,
		fileIsMissing: p.FileIsMissing,
		prover:        p.Prover,
	}
}

// violation is some agents that get the wrong verdict, with a URL for each rule that gives it.
type violation struct {
	robots.Audience
	examples []robots.Example
}

// objection returns why the expectation is not proven, or nil if it is.
func (p *proof) objection() *Finding {
	ambiguous, ambiguity := p.ambiguity()
	inDoubt, doubt := p.undecidedCopiers()
	ambiguous = append(ambiguous, inDoubt...)
	var unambiguous []robots.Agent
	for _, agent := range p.agents {
		if !crawlers.Contains(ambiguous, agent.String()) {
			unambiguous = append(unambiguous, agent)
		}
	}
	violations := p.violations(p.file, unambiguous...)
	if len(violations) > 0 {
		return p.describeViolations(violations)
	}
	if err := p.prover.Err(); err != nil {
		return unknown("Whether %s is %s could not be proven: %s.",
			urlsOf(p.expectation), words.Verdict(p.wantAllowed), err).
			withFacts("undecided", p.expectation.Identity).
			withFix(undecidedFix)
	}
	return cmp.Or(ambiguity, doubt)
}

// urlOf returns the example's URL, which is real if the expectation or the deciding rule has it.
func (p *proof) urlOf(example robots.Example) foundURL {
	u := foundBy(example.URL, example.Verdict.Rule).unlessWritten(p.expectation.Path)
	u.isMadeUp = u.isMadeUp && !p.expectation.Exact
	return u
}

func (p *proof) violations(file *robots.File, agents ...robots.Agent) []violation {
	var found []violation
	for _, audience := range file.Audiences(agents) {
		if examples := p.counterexamples(audience.Rules); len(examples) > 0 {
			found = append(found, violation{Audience: audience, examples: examples})
		}
	}
	return found
}

func (p *proof) counterexamples(rules *robots.Ruleset) []robots.Example {
	e := p.expectation
	if !e.Exact {
		return p.prover.Find(rules, e.Region(), !p.wantAllowed, robots.Unlimited)
	}
	verdict := rules.Verdict(e.Path)
	if verdict.Allowed == p.wantAllowed {
		return nil
	}
	return []robots.Example{{URL: e.Path, Verdict: verdict}}
}

// extentOf returns whether a part of the path or all of it has the wrong verdict. Without
// this, deleting the last rule that protects a part would not make the finding worse.
func (p *proof) extentOf(violations []violation) result.Extent {
	if p.expectation.Exact {
		return result.ExtentWhole
	}
	for _, v := range violations {
		withRightVerdict := p.prover.Find(v.Rules, p.expectation.Region(), p.wantAllowed, 1)
		if len(withRightVerdict) == 0 {
			return result.ExtentWhole
		}
	}
	return result.ExtentPart
}

// violators names the known crawlers that pass the test and get the wrong verdict.
func (p *proof) violators(test func(crawlers.Crawler) bool) []string {
	var names []string
	for _, v := range p.violations(p.file, crawlers.Where(test)...) {
		names = append(names, crawlers.Names(v.Agents)...)
	}
	return names
}

// ambiguity returns the agents for which Google's way of grouping lines and their
// own disagree on the expectation, and a finding about the first of them.
func (p *proof) ambiguity() (agents []robots.Agent, f *Finding) {
	split := p.file.SplitReading()
	if split == p.file {
		return nil, nil
	}
	for _, agent := range p.expectation.Agents.Splitters() {
		// One agent has one violation at most, so the readings disagree if there is exactly one.
		violations := slices.Concat(p.violations(p.file, agent), p.violations(split, agent))
		if len(violations) != 1 {
			continue
		}
		agents = append(agents, agent)
		if f == nil {
			f = p.describeAmbiguity(agent, violations[0].examples[0])
		}
	}
	return agents, f
}

func (p *proof) describeAmbiguity(agent robots.Agent, example robots.Example) *Finding {
	asGoogleReads := p.file.Rules(agent).Verdict(example.URL).Allowed
	f := unknown("For %s, %s is %s if the file is read as Google does, and %s if a line such as Crawl-delay "+
		"ends a group, as Bing and Yandex were seen to read it.",
		agent, p.urlOf(example), words.Verdict(asGoogleReads), words.Verdict(!asGoogleReads))
	// No error about a crawler's lost access may rest on a reading that it was seen not to share.
	if p.wantAllowed && !asGoogleReads {
		f.Severity = result.Warning
	}
	f.Title = subjectOf(p.expectation) + " may be " + wrongState(p.wantAllowed) + " " + agent.String()
	return f.withFacts("ambiguous", agent, asGoogleReads).
		withDetails(example.URL).
		withEvidence(p.urlOf(example).evidence([]robots.Agent{agent}, example.Verdict)).
		withReason("Crawlers do not agree where the group for " + agent.String() + " ends").
		withFix(endGroupFix(p.file, agent))
}
