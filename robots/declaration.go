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

// signalKeys maps the lower-case key of each signal to its standard spelling.
var signalKeys = map[string]string{
	"crawl-delay":    "Crawl-delay",
	"content-signal": "Content-Signal",
	"content-usage":  "Content-Usage",
	"license":        "License",
}

// maxSignalsPerGroup bounds the work for a group with many agents and many signals.
const maxSignalsPerGroup = 1000

// Declarations are a file's declarations, by the crawlers that they apply to.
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
	laterGroups := d.split.Groups()
	for line := range f.Lines() {
		if len(laterGroups) > 0 && laterGroups[0].Line() == line.Number {
			group = &laterGroups[0]
			laterGroups = laterGroups[1:]
		}
		declaration, ok := parseDeclaration(line)
		if !ok {
			continue
		}
		if line.Kind == Sitemap || group == nil {
			d.General = append(d.General, declaration)
		} else if len(d.byGroup[group]) < maxSignalsPerGroup {
			d.byGroup[group] = append(d.byGroup[group], declaration)
		}
	}
	return d
}

// For returns the signals in the groups that the agent obeys.
func (d *Declarations) For(agent Agent) []Declaration {
	var signals []Declaration
	for _, group := range d.split.Rules(agent).Groups() {
		signals = append(signals, d.byGroup[group]...)
	}
	return signals
}

func parseDeclaration(line Line) (Declaration, bool) {
	var key string
	switch line.Kind {
	case Sitemap:
		key = Sitemap.Directive()
	case Other:
		key = signalKeys[strings.ToLower(line.Key)]
	}
	if key == "" || line.Value == "" {
		return Declaration{}, false
	}
	value := line.Value
	if key == "Content-Signal" || key == "Content-Usage" {
		value = normalizePreferences(value)
	}
	return Declaration{Key: key, Value: value, Line: line.Number}, true
}

// normalizePreferences sorts a list such as "/blog Search=yes, ai-train=no". The path is optional.
func normalizePreferences(value string) string {
	path := ""
	if gap := strings.IndexAny(value, " \t"); gap > 0 && value[0] == '/' {
		path = value[:gap] + " "
		value = value[gap:]
	}
	withoutSpaces := strings.Join(strings.Fields(value), "")
	preferences := strings.Split(strings.ToLower(withoutSpaces), ",")
	slices.Sort(preferences)
	preferences = slices.Compact(preferences)
	return path + strings.Join(preferences, ", ")
}
