package config

import (
	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/traffic"
)

// patterns reads a list of paths or patterns that are relative to the config.
func (l *loader) patterns(node *yaml.Node) []string {
	var patterns []string
	for _, item := range l.list(node) {
		if text := l.verbatim(item); text != "" {
			patterns = append(patterns, l.path(text))
		}
	}
	return patterns
}

func (l *loader) readCrawlerRanges(node *yaml.Node) {
	ranges, err := traffic.LoadRanges(l.patterns(node))
	if err != nil {
		l.fail(node, "%s", err)
	}
	if ranges == nil {
		return
	}
	for _, hint := range ranges.Hints {
		l.hint(l.problem(node, "%s", hint))
	}
	l.config.CrawlerRanges = ranges
}
