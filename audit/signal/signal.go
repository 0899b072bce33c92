// Package signal reads the lines of a robots.txt that say how AI may use the site's content:
// Content-Signal, Content-Usage and License. It reports what each line says, or why it cannot be used.
package signal

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// The keys, in their standard spelling.
const (
	ContentSignal = "Content-Signal"
	ContentUsage  = "Content-Usage"
	License       = "License"
)

var keys = []string{ContentSignal, ContentUsage, License}

// IsKey reports whether the text is one of the keys, in any letter case.
func IsKey(text string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, text) })
}

// Line is a line that is a signal, or was meant to be one.
type Line struct {
	Number int
	Key    string        // in its standard spelling
	Value  string        // as written
	Group  *robots.Group // nil before the first User-agent line
	// Path limits the preferences to some URLs. It is "/" for the whole site.
	Path string
	// Preferences are those that readers get from the line. A line with a fault may still have some.
	Preferences []Preference
	Fault       Fault
}

// Preference says whether one use of the content is allowed.
type Preference struct {
	Use     Use
	Allowed bool
}

// Use is something that can be done with content. Its value names it in a sentence.
type Use string

// The uses.
const (
	Training Use = "AI training"
	Answers  Use = "use in AI answers"
	Search   Use = "use in search results"
)

// Fault is what readers cannot use in a line. The zero value means that they can use all of it.
type Fault struct {
	Kind FaultKind
	Text string // the part at fault
	// Meant are the texts that would be right in its place, if they are known.
	Meant []string
}

// FaultKind is a kind of [Fault].
type FaultKind int

// The kinds of fault.
const (
	MisspelledKey FaultKind = iota + 1
	NoColon
	NoGroup
	NoValue
	NotAURL
	NotAList   // readers drop the whole line
	NoCommas   // they take several preferences for one
	WrongItem  // they drop one preference
	OtherLabel // it is no preference at all
	NewLabel   // it has a valid value, and may belong to another version of the vocabulary
)

// Read returns the file's signals in order.
func Read(file *robots.File) []Line {
	var signals []Line
	var group *robots.Group
	// Those who read signals also end a run of User-agent lines at one.
	laterGroups := file.SplitReading().Groups()
	for line := range file.Lines() {
		if len(laterGroups) > 0 && laterGroups[0].Line() == line.Number {
			group = &laterGroups[0]
			laterGroups = laterGroups[1:]
		}
		if signal, ok := readLine(line, group); ok {
			signals = append(signals, signal)
		}
	}
	return signals
}

func readLine(line robots.Line, group *robots.Group) (signal Line, ok bool) {
	if line.Kind != robots.Other {
		return Line{}, false
	}
	key, isNear := words.Nearest(line.Key, keys)
	isProse := key == License && line.NoColon
	if !isNear || isProse {
		return Line{}, false
	}
	signal = Line{Number: line.Number, Key: key, Value: line.Value, Group: group, Path: "/"}
	switch {
	case !strings.EqualFold(line.Key, key):
		signal.Fault = Fault{Kind: MisspelledKey, Text: line.Key, Meant: []string{key}}
	case line.NoColon:
		signal.Fault = Fault{Kind: NoColon}
	case line.Value == "":
		signal.Fault = Fault{Kind: NoValue}
	case key == License:
		if origin.AbsoluteURL(line.Value) == nil {
			signal.Fault = Fault{Kind: NotAURL, Text: line.Value}
		}
	case group == nil:
		signal.Fault = Fault{Kind: NoGroup}
	default:
		signal.readPreferences()
	}
	return signal, true
}

// IsRead reports whether readers get anything from the line.
func (l *Line) IsRead() bool {
	return l.Fault.Kind == 0 || l.Fault.Kind == NewLabel || len(l.Preferences) > 0
}

// Forbids reports whether the line says no to a use.
func (l *Line) Forbids(use Use) bool { return slices.Contains(l.Preferences, Preference{Use: use}) }
