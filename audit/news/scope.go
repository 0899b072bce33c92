package news

import (
	"fmt"
	"maps"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
)

// Scope is a policy, with each of its sites matched to its past.
type Scope struct {
	policy *policy.Policy
	// sites has the policy's sites, filtered out or not, in the policy's order.
	sites []scopedSite
	// gone are the stored sites that have left the policy since the last run, sorted.
	gone []Site
}

type scopedSite struct {
	entry  *policy.Site
	stored Site // with its present PolicyKey; it has nothing but its keys if it is new
}

// Match finds each site's past. A site keeps its past if only its scheme or its connect_to has changed.
func Match(past Past, p *policy.Policy) Scope {
	unmatched := make(map[string]Site, len(past.Sites))
	for _, site := range past.Sites {
		unmatched[site.PolicyKey] = site
	}
	s := Scope{policy: p}
	for _, entry := range slices.Concat(p.Sites, p.FilteredOut) {
		key := entry.Key()
		s.sites = append(s.sites, scopedSite{entry: entry, stored: unmatched[key]})
		delete(unmatched, key)
	}
	maps.DeleteFunc(unmatched, func(_ string, site Site) bool { return !site.Removed.IsZero() })
	s.matchMoves(unmatched)

	for i := range s.sites {
		site := &s.sites[i]
		site.stored.PolicyKey = site.entry.Key()
		site.stored.LocalFile = localFileOf(site.entry)
		if site.stored.Key == "" {
			site.stored.Key = unusedKey(site.stored.PolicyKey, past)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(unmatched)) {
		s.gone = append(s.gone, unmatched[key])
	}
	return s
}

// matchMoves gives a new site the past of one that is gone, where each has only the other to choose.
// It takes those out of gone, which has the sites by their keys in the policy.
func (s Scope) matchMoves(gone map[string]Site) {
	if len(gone) == 0 {
		return
	}
	type place struct{ host, localFile string }
	before := map[place][]Site{}
	for _, site := range gone {
		at := place{host: originOf(site.PolicyKey).Host, localFile: site.LocalFile}
		before[at] = append(before[at], site)
	}
	after := map[place][]*scopedSite{}
	for i := range s.sites {
		if site := &s.sites[i]; site.stored.Key == "" && !site.entry.Origin.IsZero() {
			at := place{host: site.entry.Origin.Host, localFile: localFileOf(site.entry)}
			after[at] = append(after[at], site)
		}
	}
	for at, newSites := range after {
		if len(newSites) != 1 || len(before[at]) != 1 {
			continue
		}
		old := before[at][0]
		from, to := originOf(old.PolicyKey), newSites[0].entry.Origin
		// Another port with the same scheme is another service.
		if from.Port == to.Port || from.Scheme != to.Scheme {
			newSites[0].stored = old
			delete(gone, old.PolicyKey)
		}
	}
}

// originOf returns the zero origin for a file on its own.
func originOf(policyKey string) origin.Origin {
	site, _, _ := origin.Parse(policy.NameInKey(policyKey))
	return site
}

func localFileOf(site *policy.Site) string {
	if site.LocalFile == nil {
		return ""
	}
	return site.LocalFile.Name
}

// unusedKey adds a number if a site that has moved still has the key.
func unusedKey(wanted string, past Past) string {
	key := wanted
	for n := 2; past.Sites[key].Key != ""; n++ {
		key = fmt.Sprintf("%s (%d)", wanted, n)
	}
	return key
}

// audited returns the sites that the filter keeps. They are in the order of the report's sites.
func (s Scope) audited() []scopedSite { return s.sites[:len(s.policy.Sites)] }

// ForChecks returns what the audit needs to know of the past.
func (s Scope) ForChecks(past Past) check.Past {
	forChecks := check.Past{Sites: make(map[string]*check.SitePast, len(s.sites)), Files: past.Files}
	for _, site := range s.audited() {
		stored := site.stored
		forChecks.Sites[stored.PolicyKey] = &check.SitePast{
			Key:        stored.Key,
			Outages:    stored.Outages,
			IsFlapping: slices.ContainsFunc(past.Open[stored.Key], Finding.isFlapping),
			Baseline:   stored.Baseline,
		}
	}
	forChecks.OpenIDs = map[string]bool{}
	for _, open := range past.Open {
		for i := range open {
			forChecks.OpenIDs[open[i].ID] = true
		}
	}
	if s.policy.Partial {
		return forChecks
	}
	for _, site := range past.Sites {
		if site.isListed() {
			forChecks.Listed++
		}
	}
	forChecks.Dropped = s.droppedNames()
	return forChecks
}

func (f Finding) isFlapping() bool { return f.Check == check.Flapping.ID }

func (s Site) isListed() bool { return s.Listing.PolicyKey != "" }

// droppedNames leaves out a site that is still audited in another way, such as live in place of by its file.
func (s Scope) droppedNames() []string {
	if len(s.gone) == 0 {
		return nil
	}
	remaining := make(map[string]bool, len(s.sites))
	for _, site := range s.sites {
		remaining[site.entry.Name()] = true
	}
	var names []string
	for _, site := range s.gone {
		if name := policy.NameInKey(site.PolicyKey); site.isListed() && !remaining[name] {
			names = append(names, name)
		}
	}
	return names
}
