package news

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// maxScopeLines limits what is told and stored of one run's changes of scope.
const maxScopeLines = 100

// scopeDiff collects how the config differs from that of the last run without a filter.
type scopeDiff struct {
	sites     []result.SiteChange
	moves     []string
	settings  []termChange
	decisions []string
	// terms has each change of an expectation or a label once, and sitesWith has the sites that it is on.
	terms     []termChange
	sitesWith map[termChange][]string
}

// compareListings takes the findings that were open on the site. Either listing may be zero.
func (d *scopeDiff) compareListings(before, after Listing, open []Finding) {
	if before == after {
		return
	}
	site := result.SiteChange{
		Site:      titleOf(cmp.Or(after.PolicyKey, before.PolicyKey)),
		Added:     before.PolicyKey == "",
		Removed:   after.PolicyKey == "",
		OldLabels: result.LabelsFromJSON(before.Labels),
		Labels:    result.LabelsFromJSON(after.Labels),
		OpenLevel: worstError(open),
	}
	if site.Added || site.Removed {
		d.sites = append(d.sites, site)
		return
	}
	if before.PolicyKey != after.PolicyKey {
		d.moves = append(d.moves, describeMove(before.PolicyKey, after.PolicyKey))
	}
	for _, c := range expectationChanges(before.Expectations, after.Expectations) {
		d.addTerm(c, site.Site)
	}
	relabellings := routingTerms(site.OldLabels).changesTo(routingTerms(site.Labels))
	for _, c := range relabellings {
		d.addTerm(c, site.Site)
	}
	if len(relabellings) > 0 {
		d.sites = append(d.sites, site)
	}
}

func (d *scopeDiff) addTerm(c termChange, site string) {
	if d.sitesWith == nil {
		d.sitesWith = map[termChange][]string{}
	}
	if d.sitesWith[c] == nil {
		d.terms = append(d.terms, c)
	}
	d.sitesWith[c] = append(d.sitesWith[c], ShortName(site))
}

// worstError returns zero unless an error without a waiver is among the findings. An unknown counts at its severity.
func worstError(findings []Finding) result.Level {
	var worst result.Level
	for _, f := range findings {
		if level := f.channelLevel(); level <= result.LevelError && !f.Waived {
			worst = min(cmp.Or(worst, level), level)
		}
	}
	return worst
}

func describeMove(from, to string) string {
	if policy.NameInKey(from) == policy.NameInKey(to) {
		return ShortName(titleOf(to)) + " is now asked at another server, and keeps its history."
	}
	return fmt.Sprintf("%s moved to %s, and keeps its history.", titleOf(from), titleOf(to))
}

func titleOf(policyKey string) string {
	name := policy.NameInKey(policyKey)
	return words.Visible(result.Title(name, name != policyKey))
}

// change returns nil if nothing is different. What makes the audit weaker comes first.
func (d *scopeDiff) change(at time.Time) *result.ScopeChange {
	lines := describeRemoved(d.sites)
	for _, c := range d.settings {
		lines = append(lines, c.describe(""))
	}
	lines = append(lines, d.decisions...)
	order := []string{removed, changed, renamed, added}
	slices.SortStableFunc(d.terms, func(a, b termChange) int {
		return cmp.Compare(slices.Index(order, a.verb), slices.Index(order, b.verb))
	})
	for _, c := range d.terms {
		lines = append(lines, c.describe(" on "+listSites(d.sitesWith[c])))
	}
	lines = slices.Concat(lines, describeAdded(d.sites), d.moves)
	if len(lines) == 0 {
		return nil
	}
	message := strings.Join(firstLines(lines, maxScopeLines, "change"), "\n")
	return &result.ScopeChange{At: at, Message: message, Sites: d.sites}
}

// ScopeOfSites returns the change of scope that tells only which of the sites were added or removed.
// It is nil if none was.
func ScopeOfSites(at time.Time, sites []result.SiteChange) *result.ScopeChange {
	return (&scopeDiff{sites: sites}).change(at)
}

// describeRemoved returns one line, or none. A site that leaves with an error must not look repaired.
func describeRemoved(sites []result.SiteChange) []string {
	var names, critical, failing []string
	for _, site := range sites {
		if !site.Removed {
			continue
		}
		name := ShortName(site.Site)
		names = append(names, name)
		switch site.OpenLevel {
		case result.LevelCritical:
			critical = append(critical, name)
		case result.LevelError:
			failing = append(failing, name)
		}
	}
	if names == nil {
		return nil
	}
	line := "Removed from the audit: " + listSites(names) + "."
	if critical != nil {
		line += " A critical error was still open on " + listSites(critical) + "."
	}
	if failing != nil {
		line += " An error was still open on " + listSites(failing) + "."
	}
	return []string{line}
}

// describeAdded returns one line, or none.
func describeAdded(sites []result.SiteChange) []string {
	var names []string
	for _, site := range sites {
		if site.Added {
			names = append(names, ShortName(site.Site))
		}
	}
	if names == nil {
		return nil
	}
	return []string{"Added to the audit: " + listSites(names) + "."}
}
