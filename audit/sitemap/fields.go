package sitemap

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// optionalFields are the tags that an entry may have besides loc.
var optionalFields = []string{"lastmod", "changefreq", "priority"}

var frequencies = []string{"always", "hourly", "daily", "weekly", "monthly", "yearly", "never"}

func (p *parser) checkField(name, value string) {
	switch {
	case name == "lastmod" && !isW3CDate(value):
		p.note(BadDate, "has the lastmod %s, which is not a W3C date", value)
	case name == "changefreq" && !slices.Contains(frequencies, strings.ToLower(value)):
		p.note(BadHint, "has the changefreq %s, which the protocol does not know", value)
	case name == "priority" && !isPriority(value):
		p.note(BadHint, "has the priority %s, which is not a number from 0.0 to 1.0", value)
	}
}

// isW3CDate follows https://www.w3.org/TR/NOTE-datetime, in which a time needs a time zone.
func isW3CDate(value string) bool {
	const afterHour, afterMinute = len("2006-01-02T15"), len("2006-01-02T15:04")
	var layout string
	switch {
	case len(value) == len("2006"), len(value) == len("2006-01"), len(value) == len(time.DateOnly):
		layout = time.DateOnly[:len(value)]
	case len(value) <= afterMinute || value[afterHour] != ':':
		return false
	case value[afterMinute] == ':':
		layout = time.RFC3339
	default:
		layout = "2006-01-02T15:04Z07:00"
	}
	_, err := time.Parse(layout, value)
	return err == nil
}

func isPriority(value string) bool {
	number, err := strconv.ParseFloat(value, 64)
	return err == nil && number >= 0 && number <= 1
}
