package robots

import (
	"slices"
	"strings"
)

// Declaration is something that a file states besides its rules: a sitemap, or
// a signal such as Crawl-delay or Content-Signal.
type Declaration struct {
	Key   string // in its standard spelling
	Value string // in a form that ignores spacing, and case and order in lists
	Line  int
}

var signals = map[string]string{
	"crawl-delay": "Crawl-delay", "content-signal": "Content-Signal", "content-usage": "Content-Usage", "license": "License",
}

// Declarations are a file's declarations, by whom they address.
type Declarations struct {
	General []Declaration // sitemaps, and signals outside any group

	split   *File
	byGroup map[*Group][]Declaration
}

// Declarations reads the file's declarations.
func (f *File) Declarations() *Declarations {
	// Crawlers that read signals also end a run of User-agent lines at one.
	d := &Declarations{split: f.SplitReading(), byGroup: map[*Group][]Declaration{}}
	var group *Group
	ahead := d.split.groups
	for line := range f.Lines() {
		if len(ahead) > 0 && ahead[0].Line() == line.Number {
			group, ahead = &ahead[0], ahead[1:]
		}
		key := line.Kind.Directive()
		if line.Kind == Other {
			key = signals[strings.ToLower(line.Key)]
		}
		switch declaration := (Declaration{key, canonicalSignal(key, line.Value), line.Number}); {
		case key == "" || line.Value == "" || line.Kind != Sitemap && line.Kind != Other:
		case line.Kind == Sitemap || group == nil:
			d.General = append(d.General, declaration)
		case len(d.byGroup[group]) < maxSignals:
			d.byGroup[group] = append(d.byGroup[group], declaration)
		}
	}
	return d
}

// maxSignals keeps a group's agents times its signals within bounds.
const maxSignals = 1000

// For returns the signals in the groups that the agent obeys.
func (d *Declarations) For(agent Agent) (all []Declaration) {
	for _, group := range d.split.Rules(agent).groups {
		all = append(all, d.byGroup[group]...)
	}
	return all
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
