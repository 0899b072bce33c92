package view

import (
	"slices"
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
	if parts == nil {
		return "No site was checked."
	}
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
		return "waiver ended " + Day(r.Waiver.Until)
	case r.Trend == result.Open:
		return "open since " + Day(r.FirstSeen)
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
		text += " until " + Day(r.Waiver.Until)
	}
	if r.Waiver.Reason != "" {
		text += ": " + r.Waiver.Reason
	}
	var records []string
	if r.Waiver.Approver != "" {
		records = append(records, "approved by "+r.Waiver.Approver)
	}
	if r.Waiver.Ticket != "" {
		records = append(records, "ticket "+r.Waiver.Ticket)
	}
	if records != nil {
		text += " (" + strings.Join(records, ", ") + ")"
	}
	return text
}

// TrendWord returns "New", "Worse" or "Still open". It is empty without a history.
func TrendWord(r *result.Result) string {
	if r.Trend == result.Open {
		return "Still open"
	}
	return words.Capital(string(r.Trend))
}

// Day writes a date as year-month-day. The zero time gives an empty text.
func Day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}

// AccessWord says how much of a site the crawler with this index in Report.Crawlers may fetch.
// Nearly every site closes some part, such as /admin, so that still counts as open.
func AccessWord(site *result.Site, crawler int) string {
	switch access := site.AccessOf(crawler); {
	case slices.Contains(site.MostlyClosed, crawler):
		return "Limited"
	case access == result.AccessPartly:
		return "Open"
	default:
		return words.Capital(access.String())
	}
}

// TotalsText counts the problems, and the findings that they come from.
func (v *Report) TotalsText() string {
	return words.Count(len(v.Problems), "problem") + ", with " + words.Count(len(v.Open), "open finding")
}
