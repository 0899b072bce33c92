package view

import (
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Headline gives the counts of sites as one sentence.
func Headline(tally result.Tally) string {
	var parts []string
	add := func(sites int, singular, plural string) {
		if sites > 0 {
			parts = append(parts, words.Number(sites)+" "+words.Plural(sites, singular, plural))
		}
	}
	add(tally.Fail, "fails", "fail")
	add(tally.Unknown, "could not be checked", "could not be checked")
	add(tally.Warn, "has warnings", "have warnings")
	add(tally.Waived, "has a waived outage", "have a waived outage")
	add(tally.Pass, "passes", "pass")
	return words.Count(tally.Sites(), "site") + ": " + words.List(parts) + "."
}

// CandidatesText names the sites that are not live, after a sentence that counts all sites.
func (v *Report) CandidatesText() string {
	return "That includes " + words.List(result.Titles(v.Candidates)) + "."
}

// LevelWord names a level, as in "Warning".
func LevelWord(level result.Level) string { return words.Capital(level.String()) }

// StatusWord names a site's status, as in "Warn".
func StatusWord(status result.Status) string { return words.Capital(string(status)) }

// FetchWord says what the fetch of robots.txt gave, as in "Server error".
func FetchWord(robots result.Robots) string {
	if robots.File != "" {
		return "Local file"
	}
	return words.Capital(strings.ReplaceAll(string(robots.State), "-", " "))
}

// TrendText says in a few words how a result compares with the past. It is empty without a history.
func TrendText(r *result.Result) string {
	switch {
	case r.HasExpiredWaiver():
		return "waiver ended " + r.Waiver.Until.Format(time.DateOnly)
	case r.Trend == result.Open:
		return "open since " + r.FirstSeen.Format(time.DateOnly)
	}
	return string(r.Trend)
}

// WaiverText says why a result is waived, and for how long. It is empty if it is not waived.
func WaiverText(r *result.Result) string {
	if r.Status != result.Waived {
		return ""
	}
	text := "Waived"
	if !r.Waiver.Until.IsZero() {
		text += " until " + r.Waiver.Until.Format(time.DateOnly)
	}
	if r.Waiver.Reason != "" {
		text += ": " + r.Waiver.Reason
	}
	return text
}
