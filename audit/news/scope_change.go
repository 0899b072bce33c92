package news

import (
	"cmp"
	"encoding/json"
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
	dropped      []result.Dropped
	added, moves []string
	settings     []termChange
	// expectations has each change once, and sites has the sites that it is on.
	expectations []termChange
	sites        map[termChange][]string
}

func (d *scopeDiff) drop(site Site) {
	dropped := result.Dropped{Site: titleOf(site.PolicyKey)}
	_ = json.Unmarshal([]byte(site.Listing.Labels), &dropped.Labels) // it is empty for no labels
	d.dropped = append(d.dropped, dropped)
}

func (d *scopeDiff) compareListings(before, after Listing) {
	if before == after {
		return
	}
	name := ShortName(titleOf(after.PolicyKey))
	if before.PolicyKey == "" {
		d.added = append(d.added, name)
		return
	}
	if before.PolicyKey != after.PolicyKey {
		d.moves = append(d.moves, describeMove(before.PolicyKey, after.PolicyKey))
	}
	for _, c := range before.Expectations.changesTo(after.Expectations) {
		c.value = "" // a digest tells a reader nothing
		if d.sites == nil {
			d.sites = map[termChange][]string{}
		}
		if d.sites[c] == nil {
			d.expectations = append(d.expectations, c)
		}
		d.sites[c] = append(d.sites[c], name)
	}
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
	var lines []string
	if len(d.dropped) > 0 {
		lines = append(lines, DescribeDropped(d.dropped))
	}
	for _, c := range d.settings {
		line := c.name + " was " + c.verb
		if c.value != "" {
			line += ": " + c.value
		}
		lines = append(lines, line+".")
	}
	order := []string{removed, changed, added}
	slices.SortStableFunc(d.expectations, func(a, b termChange) int {
		return cmp.Compare(slices.Index(order, a.verb), slices.Index(order, b.verb))
	})
	for _, c := range d.expectations {
		lines = append(lines, fmt.Sprintf(`The expectation "%s" was %s on %s.`, c.name, c.verb, listSites(d.sites[c])))
	}
	if len(d.added) > 0 {
		lines = append(lines, "Added to the audit: "+listSites(d.added)+".")
	}
	lines = append(lines, d.moves...)
	if len(lines) == 0 {
		return nil
	}
	message := strings.Join(firstLines(lines, maxScopeLines, "change"), "\n")
	return &result.ScopeChange{At: at, Message: message, Dropped: d.dropped}
}

// DescribeDropped says that the sites have left the audit.
func DescribeDropped(dropped []result.Dropped) string {
	names := make([]string, len(dropped))
	for i, site := range dropped {
		names[i] = ShortName(site.Site)
	}
	return "Removed from the audit: " + listSites(names) + "."
}
