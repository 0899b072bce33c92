package result

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Severity is how much a failure matters.
type Severity int

// The severities, in rising order. Error is for what costs a site traffic or privacy.
const (
	Off Severity = iota
	Info
	Warning
	Error
)

var severityNames = []string{"off", "info", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(text []byte) error {
	return unmarshalName(s, text, "a severity", severityNames)
}

// Level combines a result's status and severity. The levels are in order, worst first.
type Level int

// The levels. The zero Level is that of no result.
const (
	LevelCritical Level = iota + 1
	LevelError
	LevelUnknown
	LevelWarning
	LevelInfo
	LevelWaived
	LevelPass
)

var levelNames = []string{"", "critical", "error", "unknown", "warning", "info", "waived", "pass"}

func (l Level) String() string { return levelNames[l] }

// MarshalText writes the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a level's name.
func (l *Level) UnmarshalText(text []byte) error {
	return unmarshalName(l, text, "a level", levelNames)
}

// Level returns how much the result matters.
func (r *Result) Level() Level {
	switch {
	case r.Status == Waived:
		return LevelWaived
	case r.Status == Pass:
		return LevelPass
	case r.Severity == Info:
		return LevelInfo
	case r.Status == Unknown:
		return LevelUnknown
	case r.Critical:
		return LevelCritical
	case r.Severity == Error:
		return LevelError
	}
	return LevelWarning
}

// Rank orders results: by level, and within a level the new and worse ones first. The worst has the lowest.
func (r *Result) Rank() int {
	rank := 2 * int(r.Level())
	if r.Trend == Open {
		rank++
	}
	return rank
}

// unmarshalName sets value to the index of text among the names.
func unmarshalName[T Severity | Level | Access](value *T, text []byte, what string, names []string) error {
	index := slices.Index(names, string(text))
	if index < 0 {
		return fmt.Errorf("%s is not %s; %s", words.Quote(string(text)), what, words.Suggest(string(text), names))
	}
	*value = T(index)
	return nil
}
