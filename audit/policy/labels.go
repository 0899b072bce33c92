package policy

import (
	"maps"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Filter picks the sites that match one of the patterns, if there are any, and that have the labels.
type Filter struct {
	Sites  []SitePattern
	Labels result.Labels
}

// Picks reports whether the filter keeps a site.
func (f Filter) Picks(site origin.Origin, labels result.Labels) bool {
	return labels.Match(f.Labels) && matchesAny(f.Sites, site)
}

// ShownLabels returns those of a site's labels that reports and alerts may show.
func (p *Policy) ShownLabels(labels result.Labels) result.Labels {
	return p.without(labels, func(name string) bool {
		return p.PrivateLabels[name] && name != p.SplitBy && p.Filter.Labels[name] == nil
	})
}

// StoredLabels returns those that the history may keep. They do not depend on
// the command's flags, so that two kinds of run do not undo each other's records.
func (p *Policy) StoredLabels(labels result.Labels) result.Labels {
	return p.without(labels, func(name string) bool { return p.PrivateLabels[name] })
}

func (p *Policy) without(labels result.Labels, isLeftOut func(name string) bool) result.Labels {
	if len(p.PrivateLabels) == 0 {
		return labels
	}
	kept := maps.Clone(labels)
	maps.DeleteFunc(kept, func(name string, _ []string) bool { return isLeftOut(name) })
	return kept
}
