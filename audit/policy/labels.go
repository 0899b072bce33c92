package policy

import (
	"maps"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// ShownLabels returns those of a site's labels that reports and alerts may show.
func (p *Policy) ShownLabels(labels result.Labels) result.Labels {
	return p.without(labels, func(name string) bool {
		return p.PrivateLabels[name] && name != p.SplitBy && !slices.Contains(p.FilterLabels, name)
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
