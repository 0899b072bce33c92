package view

import (
	"cmp"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/evidence"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// The states of an entry in the register of waivers, at the end of the period.
const (
	InForce  = "In force"
	EndsSoon = "Ends soon"
	Expired  = "Expired"
	Ended    = "Ended"
)

// ExceptionState returns one of those.
func (v *Report) ExceptionState(e *result.Exception) string {
	end := cmp.Or(v.Until, v.Started)
	switch {
	case !e.Ended.IsZero() && e.HasExpired(e.Ended):
		return Expired
	case !e.Ended.IsZero():
		return Ended
	case !e.Until.IsZero() && !end.Before(e.Until.AddDate(0, 0, -evidence.WarningDays)):
		return EndsSoon
	}
	return InForce
}

// CoverText names a finding that a waiver has covered, and says when.
func CoverText(cover result.Cover) string {
	text := news.ShortName(InOwnLetters(cover.Site)) + ": " + cover.Title
	if cover.Clause != "" {
		text += " [" + cover.Clause + "]"
	}
	if cover.Ended.IsZero() {
		return text + " (since " + Day(cover.Since) + ")"
	}
	return text + " (" + Day(cover.Since) + " to " + Day(LastMoment(cover.Ended)) + ")"
}

// NoEnd stands for the last day of a waiver that has none.
const NoEnd = "No end date"

// LastMoment returns the time just before an end, so that one at midnight is shown on the day that was covered.
func LastMoment(end time.Time) time.Time {
	if end.IsZero() {
		return end
	}
	return end.Add(-time.Second)
}

// SourceWord says where a waiver was granted, as in "Config".
func SourceWord(source result.Source) string { return words.Capital(string(source)) }

// ReviewText gives what reviewers have typed in one line. The review may be nil.
func ReviewText(review *result.Review) string {
	if review == nil {
		return ""
	}
	var parts []string
	add := func(name, value string) {
		if value != "" {
			parts = append(parts, name+": "+value)
		}
	}
	add("Review", review.Status)
	add("Assignee", review.Assignee)
	add("Notes", review.Notes)
	add("Until", review.Until)
	return strings.TrimSpace(strings.Join(parts, " · ") + "\n" + review.Refusal)
}

// Refusals returns the open findings whose Waive in the workbook has no effect.
func (v *Report) Refusals() []result.Finding {
	var refused []result.Finding
	for _, f := range v.Open {
		if f.Review != nil && f.Review.Refusal != "" {
			refused = append(refused, f)
		}
	}
	return refused
}
