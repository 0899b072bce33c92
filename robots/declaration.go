package robots

import (
	"slices"
	"strings"
)

// Declaration is something that a file states besides its rules: a sitemap,
// or a signal such as Crawl-delay or Content-Signal for one agent.
type Declaration struct {
	Agent string // in lower case; empty for a sitemap or outside any group
	Key   string // in its standard spelling
	Value string // in a form that ignores spacing, and case and order in lists
}

var signals = map[string]string{
	"crawl-delay": "Crawl-delay", "content-signal": "Content-Signal", "content-usage": "Content-Usage", "license": "License",
}

// Declarations maps each of the file's declarations to its first line.
func Declarations(f *File) map[Declaration]int {
	found := map[Declaration]int{}
	add := func(d Declaration, line int) {
		// Agents times signals could be quadratic; no real file comes near this.
		if _, ok := found[d]; !ok && d.Value != "" && len(found) < MaxSize {
			found[d] = line
		}
	}
	// Crawlers that read signals also end a run of User-agent lines at one.
	groups, names := f.SplitReading().groups, []Name{{}}
	for line := range f.Lines() {
		if len(groups) > 0 && groups[0].Line() == line.Number {
			names, groups = groups[0].Names, groups[1:]
		}
		if line.Kind == Sitemap {
			add(Declaration{Key: Sitemap.Directive(), Value: line.Value}, line.Number)
		} else if line.Kind == Other && len(found) < MaxSize {
			if key, ok := signals[strings.ToLower(line.Key)]; ok {
				value := canonicalSignal(key, line.Value)
				for _, name := range names {
					add(Declaration{strings.ToLower(name.Whole), key, value}, line.Number)
				}
			}
		}
	}
	return found
}

func canonicalSignal(key, value string) string {
	if key != "Content-Signal" && key != "Content-Usage" {
		return value
	}
	path := ""
	if gap := strings.IndexAny(value, " \t"); gap > 0 && value[0] == '/' {
		path, value = value[:gap]+" ", value[gap:]
	}
	preferences := strings.Split(strings.ToLower(strings.Join(strings.Fields(value), "")), ",")
	slices.Sort(preferences)
	return path + strings.Join(slices.Compact(preferences), ", ")
}
