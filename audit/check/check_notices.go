package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// These checks are about the run itself.
var noticeChecks = []*Check{ListRow, waiverUnused, OurNetwork, noRecipient, internalError}

// ListRow reports a row of a site list that could not be read.
var ListRow = &Check{
	ID:       policy.RowCheck,
	Severity: result.Error,
	Title:    "A site in the list was not audited",
	Effect:   "Nothing is known about that site.",
	Expected: "A site on every row",
	Why:      "The site that the row was meant to name has not been audited.",
	Fix: words.ForOperator("Correct the row, or clear it. If it has no site yet, add a waiver such as " +
		`{site: "*", check: list-row, target: TBC, reason: Not built yet}.`),
	RunPortfolio: func(p *Portfolio) []Notice {
		var notices []Notice
		seen := occurrences{}
		for _, row := range p.Policy.UnreadRows {
			f := unknown("A site may be missing from the audit. See %s, row %d: %s", row.File, row.Line, row.Message)
			if !strings.HasSuffix(f.Message, "?") {
				f.Message += "."
			}
			notices = append(notices, Notice{Finding: f, Identity: seen.numbered(row.Identity()), Labels: row.Labels})
		}
		return notices
	},
}

var waiverUnused = &Check{
	ID:       "waiver-unused",
	Severity: result.Info,
	Title:    "A waiver matches nothing",
	Effect:   "The waiver could hide a problem that comes back.",
	Expected: "Waivers only for problems that exist",
	Why:      "Either the problem was fixed, and the waiver would hide its return, or the waiver has a typo.",
	Fix:      "Remove the waiver, or correct its site, check, target and agents.",
	RunPortfolio: func(p *Portfolio) []Notice {
		if p.Policy.Partial {
			return nil // the waiver may be for a site that the filter left out
		}
		var notices []Notice
		seen := occurrences{}
		for _, waiver := range p.UnusedWaivers {
			f := failed("The waiver for %s on line %d of the config matches nothing.",
				words.List(waiver.Checks), waiver.Line)
			notices = append(notices, Notice{Finding: f, Identity: seen.numbered(waiver.Identity())})
		}
		return notices
	},
}

// occurrences counts identities, so that equal rows or waivers get different IDs.
type occurrences map[string]int

func (o occurrences) numbered(identity string) string {
	o[identity]++
	return identity + strconv.Itoa(o[identity])
}

// OurNetwork reports that nearly every site is unreachable, in place of a finding on each.
var OurNetwork = &Check{
	ID:       "our-network",
	Severity: result.Error,
	Title:    "Nearly every site is unreachable",
	Effect:   "The sites were not checked in this run.",
	Expected: "A working network on the auditing machine",
	Why:      "When nine in ten of at least ten sites fail at once, the fault is probably at this end.",
	Fix: words.ForOperator(
		"Check this machine's connection, DNS, proxy settings and certificates, and run again.",
	),
	CauseOf: RobotsUnreachable.ID,
	RunPortfolio: func(p *Portfolio) []Notice {
		const minSites = 10
		sites, unreachable := len(p.Policy.Sites), len(p.Unreachable)
		if sites < minSites || unreachable*10 < sites*9 {
			return nil
		}
		f := unknown("%s of %s could not be reached, so our own network is the likely cause. "+
			"For example, robots.txt %s.",
			words.Number(unreachable), words.Count(sites, "site"), p.Unreachable[0])
		return []Notice{{Finding: f}}
	},
}

var noRecipient = &Check{
	ID:       "no-recipient",
	Severity: result.Warning,
	Title:    "Nobody is told about a site",
	Effect:   "The site's client or owner does not hear of its problems.",
	Expected: "Every site has exactly one value of the --split-by label, and an address if its owner is mailed",
	Why: "A site with no value, or with two, is left out of every client report, " +
		"so that none goes to the wrong client. A site without a usable address is in no owner's e-mail.",
	Fix: "Give the site one value of the label.",
	RunPortfolio: func(p *Portfolio) []Notice {
		return append(findSitesWithoutRecipient(p), findSitesWithoutAddress(p)...)
	},
}

func findSitesWithoutRecipient(p *Portfolio) []Notice {
	label := p.Policy.SplitBy
	if label == "" {
		return nil
	}
	var notices []Notice
	for _, site := range p.Policy.Sites {
		values := site.Labels[label]
		if len(values) == 1 {
			continue
		}
		reason := "it has no such label"
		if len(values) > 1 {
			reason = "it is listed under " + words.List(values)
		}
		f := failed("%s is in no %s's report, as %s.", result.Title(site.Name(), site.IsCandidate()), label, reason)
		f.Title = "A site is in no " + label + "'s report"
		notices = append(notices, Notice{Finding: f, Identity: label + site.Key()})
	}
	return notices
}

func findSitesWithoutAddress(p *Portfolio) []Notice {
	var notices []Notice
	reported := map[string]bool{}
	for _, mailing := range p.Policy.Mailings {
		for _, site := range p.Policy.Sites {
			identity := "address\n" + mailing.Label + site.Key()
			if f := describeBadAddress(site, mailing); f != nil && !reported[identity] {
				reported[identity] = true
				notices = append(notices, Notice{Finding: f, Identity: identity})
			}
		}
	}
	return notices
}

// describeBadAddress returns nil if the mailing reaches all the site's owners, or is not for this site.
func describeBadAddress(site *policy.Site, mailing policy.Mailing) *Finding {
	values := site.Labels[mailing.Label]
	bad := slices.DeleteFunc(slices.Clone(values), policy.IsAddress)
	if !site.Labels.Match(mailing.Sites) || len(values) > 0 && len(bad) == 0 {
		return nil
	}
	name, label := result.Title(site.Name(), site.IsCandidate()), words.Quote(mailing.Label)
	f := failed("The owner of %s gets no e-mail, because its %s is empty.", name, label)
	if len(bad) > 0 {
		f = failed(
			"An owner of %s gets no e-mail, because %s in its %s is not an address.",
			name,
			words.Quote(bad[0]),
			label,
		)
	}
	return f.withTitle("A site's owner has no usable e-mail address").
		withFix("Write the address in the list, as name@example.com. Put semicolons between several.")
}

// internalError has no function to run. [Panicked] gives its outcome.
var internalError = &Check{
	ID:       "internal-error",
	Severity: result.Error,
	Title:    "robotsaudit failed on a site",
	Effect:   "Nothing is known about that site.",
	Expected: "The audit completes",
	Why:      "This is a bug in robotsaudit. The other sites are not affected.",
	Fix:      words.ForOperator("Report it, with the message and the site's robots.txt."),
}

// Panicked returns the outcome for a site whose audit ended in a panic. It cannot be turned off.
func Panicked(p *policy.Policy, value any) Outcome {
	f := unknown("robotsaudit itself failed on this site (%v), so nothing is known of it.", value).withFacts(value)
	r := f.result(internalError.ID)
	internalError.fillIn(&r, f, p)
	return Outcome{Result: r, Facts: f.Facts}
}
