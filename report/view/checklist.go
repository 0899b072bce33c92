package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Checklist returns an item for everything that was checked on one of the Sections, and for what was not.
// The worst come first. Some items only sum up others. Those have no ID, and may have no message.
func (v *Report) Checklist(site *result.Site) []*result.Result {
	var items []*result.Result
	var tallies tallies
	for i := range site.Results {
		r := &site.Results[i]
		tallies.countIn(r.Expectation, len(v.Members(r)))
		// A file of key URLs would hide the other items, so those that ask for no action are only counted.
		isOneOfMany := r.Expectation != "" && r.Name() != r.Expectation
		if isOneOfMany && (r.Status == result.Pass || IsSkipped(r)) {
			tallies.add(r, len(v.Members(r)))
			continue
		}
		items = append(items, r)
	}
	items = append(items, tallies.items()...)
	for _, label := range site.LeftOut {
		items = append(items, uncheckedItem(label, "Not checked", "This is only for the live site."))
	}
	// A client's share does not say which checks ran.
	if !site.IsPlaceholder() && !v.ForClient {
		items = append(items, defaultCheckItems(site)...)
	}
	slices.SortStableFunc(items, func(a, b *result.Result) int { return cmp.Compare(a.Level(), b.Level()) })
	return items
}

// IsSkipped reports whether an item only says that something was not checked, and that this decides nothing.
func IsSkipped(r *result.Result) bool { return r.Status == result.Unknown && r.IsRemark() }

func uncheckedItem(name, title, message string) *result.Result {
	return &result.Result{Check: name, Status: result.Unknown, Severity: result.Info, Title: title, Message: message}
}

// Source says which file was judged for a site, and which server was asked. It is empty if neither is known.
func (v *Report) Source(site *result.Site) string {
	robots := site.Robots
	var facts []string
	if robots.File != "" && robots.File != site.Site {
		facts = append(facts, "File judged: "+robots.File+".")
	}
	if robots.Server != "" {
		facts = append(facts, "Server asked: "+words.Visible(robots.Server)+".")
	}
	return strings.Join(facts, " ")
}

// Advice returns how to fix an item. It is empty if the item needs no work of its own.
func (v *Report) Advice(r *result.Result) string {
	isOpenFinding := r.IsFinding() && r.Status != result.Waived && !IsSkipped(r)
	if isOpenFinding || v.IsBlocker(r) {
		return r.Fix
	}
	return ""
}
