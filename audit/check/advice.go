package check

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// removeTheRule starts advice that [Checker.adviseOnRules] makes exact.
const removeTheRule = "Remove the rule."

// adviseOnRules says in words how to repair each failure that is about verdicts. The lines to add are in
// the site's patch, because steps for one finding would go stale or undo those for another.
func (c *Checker) adviseOnRules(outcomes []Outcome) {
	removals := newRemovals(c, outcomes)
	for i := range outcomes {
		o := &outcomes[i]
		r := &o.Result
		switch {
		case r.Status != result.Fail || c.in.Robots.File == nil:
		case r.Check == Blocked.ID:
			r.Fix = c.adviceToBlock(o)
		case asksToAllow(o.Expectation) && c.goalStatus(o) == result.Fail:
			r.Fix = removals.advise(o)
		case r.Check == SiteBlocked.ID:
			r.Fix = removals.advise(o) + strings.TrimPrefix(r.Fix, removeTheRule)
		}
	}
}

func (c *Checker) adviceToBlock(o *Outcome) string {
	e := o.Expectation
	// This wording also suits a redirect loop.
	if c.in.Robots.State == result.Missing || c.injected().isAlone {
		return fmt.Sprintf("Make the site's server answer /robots.txt with a file that blocks %s.", e.Target)
	}
	return fmt.Sprintf("Block %s in the group of each crawler that can fetch it.", e.Target)
}

// AdviseOnStaging warns against opening a closed site that may be meant to be closed. It is
// a step of its own, because it depends on the site's name.
func (c *Checker) AdviseOnStaging(outcomes []Outcome) {
	giveItThePolicy := "\n" + words.ForOperator(`Give a staging site the policy "staging".`)
	host := c.in.Site.Origin.Host
	for i := range outcomes {
		r := &outcomes[i].Result
		isClosedSite := r.Critical && (r.Check == allowed.ID || r.Check == SiteBlocked.ID)
		switch {
		case !isClosedSite:
		case looksLikeStaging(host, registeredDomain(host)):
			r.Fix = "This looks like a staging site. If it is one, do not open it." + giveItThePolicy +
				"\nOnly for a public site: " + r.Fix
		case r.Check == allowed.ID:
			r.Fix += "\nIf this is a staging site, do not open it." + giveItThePolicy
		}
	}
}

// maxAlternativeLines limits the lines that advice gives in place of a faulty one.
const maxAlternativeLines = 8

// indented sets lines of robots.txt apart from the advice around them.
func indented(lines []string) string {
	const maxBytes = 200
	shown := make([]string, len(lines))
	for i, line := range lines {
		shown[i] = "  " + words.Visible(words.Clip(line, maxBytes))
	}
	return strings.Join(shown, "\n")
}
