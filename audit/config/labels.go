package config

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// A team's list also holds fees, remarks and passwords. Every column can pick
// sites, but one that nobody has asked for stays out of reports, alerts and the history.

// usedLabels reads labels, and notes that the config has asked for them.
func (l *loader) usedLabels(node *yaml.Node) result.Labels {
	labels := l.labels(node)
	for name := range labels {
		l.askedLabels[name] = true
	}
	return labels
}

// ownLabels reads the labels that an entry gives to its sites.
func (l *loader) ownLabels(node *yaml.Node) result.Labels {
	labels := l.usedLabels(node)
	for name := range labels {
		l.knownLabels[name] = true
	}
	return labels
}

// labelName reads the name of one label, and notes that the config has asked for it.
func (l *loader) labelName(node *yaml.Node) string {
	name := l.lowerText(node)
	if name != "" {
		l.askedLabels[name] = true
	}
	return name
}

// neededLabel is labelName for a label that some site or list must have.
func (l *loader) neededLabel(node *yaml.Node) string {
	name := l.labelName(node)
	if name != "" {
		l.neededLabels[name] = node
	}
	return name
}

// checkNeededLabels refuses a label that nothing has, because its typo would silently drop a policy or an alert.
func (l *loader) checkNeededLabels() {
	if len(l.problems) > 0 {
		return // a list that cannot be read may have them
	}
	for name, node := range l.neededLabels {
		switch {
		case l.knownLabels[name]:
		case len(l.knownLabels) == 0:
			l.fail(node, "no site has the label %s, or any other; add that column to the list", words.Quote(name))
		default:
			l.fail(node, "no site has the label or column %s; %s",
				words.Quote(name), words.Suggest(name, sortedKeys(l.knownLabels)))
		}
	}
}

func (l *loader) findPrivateLabels() {
	l.config.PrivateLabels = map[string]bool{}
	for name := range l.knownLabels {
		if !l.askedLabels[name] && !slices.Contains(result.GroupingLabels, name) {
			l.config.PrivateLabels[name] = true
		}
	}
}
