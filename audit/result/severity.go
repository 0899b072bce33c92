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
	LevelError Level = iota + 1
	LevelUnknown
	LevelWarning
	LevelInfo
	LevelWaived
	LevelPass
)

func (l Level) String() string {
	return [...]string{"", "error", "unknown", "warning", "info", "waived", "pass"}[l]
}

// Level returns how much the result matters.
func (r *Result) Level() Level {
	switch {
	case r.Status == Unknown:
		return LevelUnknown
	case r.Status == Waived:
		return LevelWaived
	case r.Status != Fail:
		return LevelPass
	case r.Severity == Error:
		return LevelError
	case r.Severity == Warning:
		return LevelWarning
	}
	return LevelInfo
}

// unmarshalName sets value to the index of text among the names.
func unmarshalName[T Severity | Access](value *T, text []byte, what string, names []string) error {
	index := slices.Index(names, string(text))
	if index < 0 {
		return fmt.Errorf("%s is not %s; %s", words.Quote(string(text)), what, words.Suggest(string(text), names))
	}
	*value = T(index)
	return nil
}
