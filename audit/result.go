package audit

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Trend is how a finding compares with the past. It is empty without a history.
type Trend string

// The trends.
const (
	New      Trend = "new"
	Open     Trend = "open"
	Worse    Trend = "worse"
	Resolved Trend = "resolved"
)

// Result is the outcome of one expectation for one target, or a failed check.
type Result struct {
	ID       string          `json:"id"`
	Check    string          `json:"check"`
	Target   string          `json:"target,omitempty"`
	Status   Status          `json:"status"`
	Severity lint.Severity   `json:"severity"`
	Message  string          `json:"message"`
	Evidence []lint.Evidence `json:"evidence,omitempty"`
	Expected string          `json:"expected,omitempty"`
	Found    string          `json:"found,omitempty"`
	Fix      string          `json:"fix,omitempty"`
	// Expectation is the expectation in brief; empty for a check.
	Expectation string `json:"expectation,omitempty"`
	// Cause is the check under which this result is told, if not its own.
	Cause  string    `json:"cause,omitempty"`
	Waiver *Waiver   `json:"waiver,omitempty"`
	Trend  Trend     `json:"trend,omitempty"`
	Since  time.Time `json:"first_seen,omitzero"`

	// Labels are those of the list row that a notice is about.
	Labels config.Labels `json:"-"`
	// Marks are the agents and rules involved; a new one makes a finding worse.
	Marks []string `json:"-"`
	// Muted keeps a change of trend out of the alerts.
	Muted bool `json:"-"`

	of *config.Expectation // nil for a check
}

// Waiver is why a result is, or was, accepted.
type Waiver struct {
	Reason  string    `json:"reason,omitempty"`
	Until   time.Time `json:"until,omitzero"`
	Expired bool      `json:"expired,omitempty"`
	Hides   Status    `json:"hides"` // the status without it
}

// IsFinding reports whether the result is a problem in its own right, waived or not.
func (r *Result) IsFinding() bool { return r.Status != Pass && r.Cause == "" }

// Word sums up status and severity for a reader.
func (r *Result) Word() string {
	if r.Status == Fail {
		return words.Capital(r.Severity.String())
	}
	return words.Capital(string(r.Status))
}

// Name says which expectation or check the result is of.
func (r *Result) Name() string {
	if r.Expectation != "" && strings.Contains(r.Expectation, r.Target) {
		return r.Expectation
	}
	return strings.TrimSuffix(r.Check+": "+r.Target, ": ")
}

// WaiverText says why and for how long the result is waived, or is empty.
func (r *Result) WaiverText() string {
	if r.Status != Waived {
		return ""
	}
	text := "Waived"
	if !r.Waiver.Until.IsZero() {
		text += " until " + r.Waiver.Until.Format(time.DateOnly)
	}
	return strings.TrimSuffix(text+": "+r.Waiver.Reason, ": ")
}

// Example returns the first evidence, which the message is about.
func (r *Result) Example() lint.Evidence {
	if len(r.Evidence) == 0 {
		return lint.Evidence{}
	}
	return r.Evidence[0]
}

// History says in a few words how the result compares with the past.
func (r *Result) History() string {
	switch {
	case r.Waiver != nil && r.Waiver.Expired:
		return "waiver ended " + r.Waiver.Until.Format(time.DateOnly)
	case r.Trend == Open:
		return "open since " + r.Since.Format(time.DateOnly)
	}
	return string(r.Trend)
}

func passed(format string, args ...any) *Result {
	return &Result{Status: Pass, Message: fmt.Sprintf(format, args...)}
}

func failed(found, format string, args ...any) *Result {
	return &Result{Status: Fail, Found: found, Message: fmt.Sprintf(format, args...)}
}

func unknown(format string, args ...any) *Result {
	return &Result{Status: Unknown, Found: "Could not be checked", Message: fmt.Sprintf(format, args...)}
}

func (r *Result) with(evidence ...lint.Evidence) *Result {
	r.Evidence = append(r.Evidence, evidence...)
	return r
}

func (r *Result) advise(fix string) *Result {
	r.Fix = fix
	return r
}

func identify(siteKey, identity string) string {
	sum := sha256.Sum256([]byte(siteKey + "\n" + identity))
	// The letter keeps spreadsheets from taking an ID such as 12e45 for a number.
	return "f" + hex.EncodeToString(sum[:7])
}
