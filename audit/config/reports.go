package config

import (
	"fmt"
	"regexp"
	"strconv"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Reports are the settings of the reports.
type Reports struct {
	// Since and Until bound the period that is shown. Zero means seven days before its end, and now.
	Since, Until Moment
	// URL is where the team publishes the page. Alerts link to it.
	URL string
	// Title and Logo head every report.
	Title string
	Logo  *result.Logo
}

func (l *loader) readReports(node *yaml.Node) {
	if isEmpty(node) {
		return
	}
	f := l.fields(node, "reports", []string{"since", "url", "title", "logo", "group_by"})
	reports := &l.config.Reports
	reports.Title = words.Visible(l.text(f.get("title")))
	reports.Logo = l.logo(f.get("logo"))
	l.config.GroupBy = l.neededLabel(f.get("group_by"))
	if text := l.text(f.get("since")); text != "" {
		var err error
		reports.Since, err = ParseMoment(text)
		if err != nil {
			l.fail(f.get("since"), "%s", err)
		}
	}
	reports.URL = l.text(f.get("url"))
	if reports.URL != "" && origin.AbsoluteURL(reports.URL) == nil {
		l.fail(f.get("url"), "%s cannot be linked to; write a full http or https URL", words.Quote(reports.URL))
	}
}

// Moment is a day, or a time before now.
type Moment struct {
	day time.Time
	ago time.Duration
}

const (
	day  = 24 * time.Hour
	week = 7 * day
)

var timeAgo = regexp.MustCompile(`(?i)^([1-9]\d{0,3}) ?(?:(h)(?:ours?)?|(d)(?:ays?)?|w(?:eeks?)?)$`)

// parseLength reads a length of time such as 30d, 12h or 4w.
func parseLength(text string) (time.Duration, bool) {
	match := timeAgo.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	count, _ := strconv.Atoi(match[1]) // it is all digits
	unit := week
	switch {
	case match[2] != "":
		unit = time.Hour
	case match[3] != "":
		unit = day
	}
	return time.Duration(count) * unit, true
}

// ParseMoment reads a date, or a length of time before now.
func ParseMoment(text string) (Moment, error) {
	if ago, ok := parseLength(text); ok {
		return Moment{ago: ago}, nil
	}
	date, ok := words.ParseDate(text)
	if !ok {
		return Moment{}, fmt.Errorf("%s is not a length of time, or a date that can be read only one way; "+
			"write days as in 30d, or year-month-day as in 2027-03-31", words.Quote(text))
	}
	return Moment{day: date}, nil
}

// Period returns the period of a report that is made now. A day at either end counts in full.
func (r Reports) Period(now time.Time) (result.Period, error) {
	now = now.Truncate(time.Second)
	period := result.Period{Until: now.Add(-r.Until.ago)}
	if !r.Until.day.IsZero() {
		period.Until = r.Until.day.AddDate(0, 0, 1).Add(-time.Second)
	}
	if period.Until.After(now) {
		period.Until = now
	}
	switch {
	case !r.Since.day.IsZero():
		period.Since = r.Since.day
	case r.Since.ago > 0:
		period.Since = now.Add(-r.Since.ago)
	default:
		period.Since = period.Until.Add(-week)
	}
	if period.Since.After(period.Until) {
		return result.Period{}, fmt.Errorf("the period is empty, because it starts on %s and ends on %s; "+
			"give an earlier --since", period.Since.Format(time.DateOnly), period.Until.Format(time.DateOnly))
	}
	return period, nil
}
