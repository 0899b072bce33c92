package audit

import "slices"

// SharedChange is one change, and all the sites that made it.
type SharedChange struct {
	Change // as on the first of them
	Sites  []*Site
}

// Text is the message, with line numbers if it is about one site.
func (c SharedChange) Text() string {
	if len(c.Sites) > 1 {
		return c.Summary
	}
	return c.Message
}

// Changes tells each distinct change once, as a platform's edit makes the same
// change on many sites. The most widespread come first.
func (r *Report) Changes() []SharedChange {
	var shared []SharedChange
	places := map[string]int{}
	for _, site := range r.Sites {
		for _, change := range site.Changes {
			place, seen := places[change.Summary]
			if !seen {
				place, places[change.Summary] = len(shared), len(shared)
				shared = append(shared, SharedChange{Change: change})
			}
			if sites := shared[place].Sites; len(sites) == 0 || sites[len(sites)-1] != site {
				shared[place].Sites = append(shared[place].Sites, site)
			}
		}
	}
	slices.SortStableFunc(shared, func(a, b SharedChange) int { return len(b.Sites) - len(a.Sites) })
	return shared
}
