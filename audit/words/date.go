package words

import (
	"slices"
	"time"
)

var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "2006-1-2 15:04:05", time.RFC3339, "2006年1月2日",
	"2 January 2006", "2 Jan 2006", "2-Jan-2006", "January 2, 2006", "Jan 2, 2006", "January 2 2006", "Jan 2 2006",
	"2/1/2006", "1/2/2006", "2.1.2006", "1.2.2006", "2-1-2006", "1-2-2006",
}

// ParseDate returns the start of a day in this machine's time zone. It takes any
// usual spelling that has one meaning: 31/03/2027, but not 03/04/2027.
func ParseDate(text string) (time.Time, bool) {
	var readings []time.Time
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, text); err == nil {
			readings = append(readings, time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, time.Local))
		}
	}
	readings = slices.CompactFunc(readings, time.Time.Equal)
	if len(readings) != 1 {
		return time.Time{}, false
	}
	return readings[0], true
}

// NotADate says why [ParseDate] refuses a text.
func NotADate(text string) string {
	return Quote(text) + " is not a date that can be read only one way; write year-month-day, as in 2027-03-31"
}
