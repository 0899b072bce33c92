package audit

import (
	"fmt"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var variants = kind{
	Doc: lint.Doc{
		ID: "variants", Title: "The site's other addresses have other rules",
		Expected: "consistent: www and the bare host, over http and https, each redirect to the site, give the same verdicts, or do not exist",
		Why:      "To crawlers each of these is a separate site with its own robots.txt. A forgotten one can leave the same pages open, or closed.",
		Fix:      "Redirect every other address to the site, /robots.txt included.",
	},
	syntax:   config.Syntax{Keywords: []string{"consistent"}},
	expected: func(*config.Expectation) string { return "www and bare host, http and https, all agree" },
	judge:    (*visit).judgeVariants,
}

func (v *visit) judgeVariants(*config.Expectation) *Result {
	switch r := v.noServer(); {
	case r != nil:
		return r
	case v.site.IsCandidate():
		return unknown("The other addresses of a candidate still lead to the old server.").advise("Add \"live_only: true\" to the expectation.")
	case v.own.file == nil:
		return v.blind()
	}
	var fine, problems, doubts []string
	var evidence []lint.Evidence
	for _, variant := range variantsOf(v.site.Origin) {
		other, prover := v.served(variant, false), robots.NewProver()
		switch {
		case other.Failure != nil && other.Failure.Absent && other.Redirects == nil:
			fine = append(fine, variant.String()+" does not exist")
		case other.URL.String() == v.own.URL.String() || other.URL.String() == v.site.Origin.String()+"/robots.txt":
			fine = append(fine, variant.String()+" redirects to the site")
		case other.file == nil:
			doubts = append(doubts, fmt.Sprintf("%s/robots.txt %s", variant, other.Describe()))
		default:
			if changes := prover.Diff(other.file, v.own.file, crawlers.Everyone(other.file, v.own.file), 1); len(changes) > 0 {
				c := changes[0]
				evidence = append(evidence, lint.Witness(c.Agents, c.URL, c.Verdict))
				problems = append(problems, fmt.Sprintf("On %s, %s is %s for %s, but on the site it is %s",
					variant, c.URL, verdictWord(c.Before.Allowed), words.Agents(c.Agents, other.file, v.own.file), verdictWord(c.Verdict.Allowed)))
			} else if err := prover.Err(); err != nil {
				doubts = append(doubts, fmt.Sprintf("%s could not be compared: %s", variant, err))
			} else {
				fine = append(fine, variant.String()+" gives the same verdicts")
			}
		}
	}
	switch {
	case problems != nil:
		return failed("Different rules", "%s", sentences(problems)).with(evidence...)
	case doubts != nil:
		return unknown("%s", sentences(doubts))
	case fine == nil:
		return passed("The site has no other addresses to compare.")
	}
	return passed("%s.", words.List(fine))
}

// variantsOf returns the other addresses that people use for a site. A port of
// its own belongs to one scheme.
func variantsOf(site origin.Origin) (others []origin.Origin) {
	hosts := []origin.Origin{site}
	if twin, ok := site.Twin(); ok {
		hosts = append(hosts, twin)
	}
	for _, variant := range hosts {
		for _, variant.Scheme = range []string{"https", "http"} {
			if variant != site && (site.Port == "" || variant.Scheme == site.Scheme) {
				others = append(others, variant)
			}
		}
	}
	return others
}
