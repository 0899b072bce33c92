package check

import (
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var variantExpectations = []*Check{variants}

var variants = &Check{
	ID:       "variants",
	Severity: result.Error,
	Title:    "The site has other rules at its www or http address",
	Effect:   "Search engines may treat the same pages differently at each address.",
	Expected: "consistent: www and the bare host, over http and https, " +
		"each redirect to the site, give the same verdicts, or do not exist",
	Why: "To crawlers each of these is a separate site with its own robots.txt. " +
		"A forgotten one can leave the same pages open, or closed.",
	Fix:   "Redirect every other address to the site, /robots.txt included.",
	Needs: NeedsServer,
	Run:   judgeVariants,
	Expectation: &Expectation{
		Syntax:   policy.Syntax{Key: "variants", Keywords: []string{"consistent"}},
		Describe: func(*policy.Expectation) string { return "www and bare host, http and https, all agree" },
	},
}

func judgeVariants(p *Pass) *Finding {
	if p.Site.IsCandidate() {
		return unknown("The other addresses of a candidate still lead to the old server.").
			withFacts("candidate").
			withFix(words.ForOperator(`Add "live_only: true" to the expectation.`))
	}
	if p.File == nil {
		return rulesUnknown(p.Robots)
	}
	notes := map[result.Status][]web.Note{}
	var evidence []result.Evidence
	for _, variant := range variantsOf(p.Site.Origin) {
		f := judgeVariant(p, variant)
		notes[f.Status] = append(notes[f.Status], web.Note{Sentence: f.Message, Facts: []any{variant, f.Facts}})
		evidence = append(evidence, f.Evidence...)
	}
	switch {
	case len(notes[result.Fail]) > 0:
		return fromNotes(failed, notes[result.Fail]).withFound("Different rules").withEvidence(evidence...)
	case len(notes[result.Unknown]) > 0:
		return fromNotes(unknown, notes[result.Unknown])
	case len(notes[result.Pass]) == 0:
		return passed("The site has no other addresses to compare.").withFacts("none")
	}
	var clauses []string
	var facts []any
	for _, note := range notes[result.Pass] {
		clauses = append(clauses, note.Sentence)
		facts = append(facts, note.Facts...)
	}
	return passed("%s.", words.List(clauses)).withFacts(facts...)
}

// judgeVariant compares one other address with the site. The message has no full stop.
func judgeVariant(p *Pass, variant origin.Origin) *Finding {
	other := p.Server.RobotsTxt(variant, web.WithCredentials)
	finalURL := other.URL.String()
	switch {
	case other.Failure != nil && other.Failure.NoServer && len(other.Redirects) == 0:
		return passed("%s does not exist", variant).withFacts("absent")
	case finalURL == p.Robots.URL.String() || finalURL == p.Site.Origin.String()+"/robots.txt":
		return passed("%s redirects to the site", variant).withFacts("redirects")
	case other.File == nil:
		return unknown("%s/robots.txt %s", variant, other.Describe()).withFacts(other.Facts()...)
	}

	prover := robots.NewProver() // each comparison has its own work limit
	changes := prover.Diff(other.File, p.File, crawlers.Everyone(other.File, p.File), 1)
	if len(changes) > 0 {
		c := changes[0]
		return failed("On %s, %s is %s for %s, but on the site it is %s",
			variant, foundIn(c.Difference), words.Verdict(c.Before.Allowed), words.Agents(c.Agents, other.File, p.File),
			words.Verdict(c.Verdict.Allowed)).
			withFacts(c.URL, c.Before.Allowed, words.AgentNames(c.Agents, other.File, p.File)).
			withEvidence(foundIn(c.Difference).evidence(c.Agents, c.Verdict))
	}
	if err := prover.Err(); err != nil {
		return unknown("%s could not be compared: %s", variant, err).withFacts("undecided")
	}
	return passed("%s gives the same verdicts", variant).withFacts("same")
}

// variantsOf returns the other addresses that people use for a site.
func variantsOf(site origin.Origin) []origin.Origin {
	hosts := []origin.Origin{site}
	if twin, ok := site.Twin(); ok {
		hosts = append(hosts, twin)
	}
	schemes := []string{"https", "http"}
	if site.Port != "" {
		schemes = []string{site.Scheme} // a port speaks only one of them
	}
	var others []origin.Origin
	for _, variant := range hosts {
		for _, scheme := range schemes {
			variant.Scheme = scheme
			if variant != site {
				others = append(others, variant)
			}
		}
	}
	return others
}
