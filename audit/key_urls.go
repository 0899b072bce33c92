package audit

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// countKeyURLs puts one result in place of a list's URLs that pass, or that an outage hides. Listing
// them would take gigabytes in a large portfolio. A URL that was an open finding keeps its own result
// too, so that the history can resolve it. The site must come from [policy.Site.WithKeyURLs].
func (a *auditor) countKeyURLs(site *policy.Site, audited *result.Site) {
	key := a.keyOf(site)
	lists, sizes := listsByID(site, key)
	if len(lists) == 0 {
		return
	}
	var kept []result.Result
	places := map[*policy.Expectation]int{}
	counts := map[*policy.Expectation]int{}
	for _, r := range audited.Results {
		list := lists[r.ID]
		isHidden := r.Cause != "" && !audited.Robots.State.Known()
		if list == nil || r.Status != result.Pass && !isHidden {
			kept = append(kept, r)
			continue
		}
		if counts[list] == 0 {
			places[list] = len(kept)
			kept = append(kept, r)
		}
		counts[list]++
		// A waiver may accept some of the URLs that an outage hides. The count must then not hide the others.
		if first := &kept[places[list]]; r.Level() < first.Level() {
			*first = r
		}
		if a.past.OpenIDs[r.ID] {
			kept = append(kept, r)
		}
	}
	for list, place := range places {
		describeCount(&kept[place], key, list, counts[list], sizes[list])
	}
	audited.Results = slices.Clone(kept)
}

// listsByID returns the list that each key URL's result comes from, and how many URLs each list has.
func listsByID(
	site *policy.Site,
	key string,
) (lists map[string]*policy.Expectation, sizes map[*policy.Expectation]int) {
	for _, e := range site.Expect {
		list := e.Listed.In
		if list == nil {
			continue
		}
		if lists == nil {
			lists = make(map[string]*policy.Expectation, len(site.Expect))
			sizes = map[*policy.Expectation]int{}
		}
		lists[result.NewID(key, e.Identity)] = list
		sizes[list]++
	}
	return lists, sizes
}

// describeCount turns one URL's result into that of all the counted ones.
func describeCount(r *result.Result, siteKey string, list *policy.Expectation, count, size int) {
	r.ID = result.NewID(siteKey, list.Identity)
	r.Target = words.Visible(list.Target)
	r.Evidence = nil
	r.URLs = nil
	if r.Status != result.Pass {
		r.Expected = words.Visible(check.Describe(list))
		return
	}
	subject := "All " + words.Count(size, "key URL")
	switch {
	case count < size:
		subject = words.Number(count) + " of " + words.Count(size, "key URL")
	case size == 1:
		subject = "The one key URL"
	}
	r.Message = words.Visible(fmt.Sprintf("%s %s allowed for %s.", subject, words.Plural(count, "is", "are"), list.Who))
	r.Signature = result.NewSignature(list.Identity)
}
