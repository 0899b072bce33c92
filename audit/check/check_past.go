package check

import (
	"time"

	"github.com/robotsaudit/robotsaudit/audit/change"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// These checks compare a run with earlier ones, so they need a history.
var pastChecks = []*Check{Drift, Flapping, SitesDropped}

// Drift reports a file that does something else than the approved one.
var Drift = &Check{
	ID:       "drift",
	Severity: result.Warning,
	Title:    "robots.txt differs from the approved version",
	Effect:   "Crawlers get rules that nobody has approved.",
	Expected: "A robots.txt that does what its baseline does",
	Why: "A change that breaks no expectation can still be a mistake. This finding stays open until " +
		"the file does what it did before, or someone approves the new version. Comments and order do not count.",
	Fix: "Undo the change, unless it is meant.\n" +
		words.ForOperator(
			`To approve it, choose Waive in the workbook, or run "baseline --site" with the site's name.`,
		),
	Needs: NeedsFile | NeedsPast,
	Run: func(p *Pass) *Finding {
		past := p.History
		if past.Baseline.At.IsZero() {
			return notChecked()
		}
		if past.Present == nil {
			return nil
		}
		diff := change.From("the approved version", change.Stable(past.Approved), change.Stable(past.Present))
		return describeDiff(diff, "the version that was approved on "+past.Baseline.At.Format(time.DateOnly))
	},
}

// describeDiff returns nil if the file does the same as the other one, which the text names.
func describeDiff(diff change.Diff, other string) *Finding {
	if diff.IsEmpty() {
		return nil
	}
	brief := diff.Brief()
	if !diff.IsCertain() {
		return unknown("It is unknown whether robots.txt does the same as %s. %s", other, brief[0].Message).
			withFacts("undecided").
			withFix(undecidedFix)
	}
	f := failed("robots.txt differs from %s. %s", other, brief[0].Message)
	if more := len(brief) - 1; more > 0 {
		f.Message += " There " + words.Plural(more, "is ", "are ") + words.Count(more, "more difference") + "."
	}
	for _, c := range brief {
		f.withFacts(c.Signature)
	}
	for _, c := range diff.All() {
		f.Involves = append(f.Involves, change.Key(c))
		if c.EditedLine > 0 {
			f.withEvidence(result.Evidence{Agents: c.Agents, URL: c.URL, Line: c.EditedLine})
		}
	}
	return f
}

// Flapping reports a site that keeps going down, in place of an alert for each time.
var Flapping = &Check{
	ID:       "flapping",
	Severity: result.Warning,
	Title:    "The site keeps going down",
	Effect:   "Visitors meet errors, and search engines visit the site less often.",
	Expected: "A site that answers in every run",
	Why: "The site has gone down three times in its last ten runs, and crawlers visit such a site less often. " +
		"While this finding is open, an outage is news only if it lasts three runs. " +
		"It ends when the last ten runs have one outage at most.",
	Fix:          "Read the server's log for the times in the site's timeline. A backup is a usual cause.",
	WhenResolved: "The site is stable again, after it had kept going down.",
	Needs:        NeedsPast,
	Run: func(p *Pass) *Finding {
		// The end has a lower limit than the start, or a site near the limit would make this finding come and go.
		limit := 3
		if p.History.IsFlapping {
			limit = 2
		}
		if p.History.Outages.Count() < limit {
			return nil
		}
		return failed("The site keeps going down: it did so three times in ten runs. " +
			"Until it is stable, only an outage that lasts three runs is news.").withFacts("flapping")
	},
}

// SitesDropped reports a list of sites that has probably been cut short.
var SitesDropped = &Check{
	ID:       "sites-dropped",
	Severity: result.Error,
	Title:    "Many sites have left the audit",
	Effect:   "The problems of those sites are no longer reported.",
	Expected: "About as many sites as in the last run",
	Why: "When at least five sites, and more than a fifth of them, are gone at once, " +
		"the list was probably cut short. Their problems would then look solved. This is reported in one run only.",
	Fix: "Check the config and the site lists. If the sites were removed on purpose, nothing needs doing.",
	RunPortfolio: func(p *Portfolio) []Notice {
		const minSites = 5
		dropped := len(p.Past.Dropped)
		if dropped < minSites || dropped*5 <= p.Past.Listed {
			return nil
		}
		f := unknown("%s of %s were not audited, because they are no longer in the config. "+
			"Check that no list was cut short.", words.Number(dropped), words.Count(p.Past.Listed, "site"))
		f.Involves = p.Past.Dropped // a second cut in the next run is then worse
		return []Notice{{Finding: f}}
	},
}
