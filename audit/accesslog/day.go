package accesslog

import "time"

// dayCache remembers the last date. Parsing it again would take as long as all the rest of a line.
type dayCache struct {
	date, zone string
	start      time.Time
}

// timeAt takes a date with its layout, a time of day such as 13:05:59, and a zone such as +0100.
func (c *dayCache) timeAt(layout, date, clock, zone string) (at time.Time, ok bool) {
	if date != c.date || zone != c.zone {
		start, err := time.Parse(layout+" -0700", date+" "+zone)
		if err != nil {
			return time.Time{}, false
		}
		*c = dayCache{date: date, zone: zone, start: start}
	}
	if len(clock) < len(time.TimeOnly) {
		return time.Time{}, false
	}
	hours, minutes, seconds := twoDigits(clock), twoDigits(clock[3:]), twoDigits(clock[6:])
	// A leap second is 60.
	ok = hours < 24 && minutes < 60 && seconds <= 60
	return c.start.Add(time.Duration(hours*3600+minutes*60+seconds) * time.Second), ok
}

// twoDigits returns the number that the text starts with, or 100 if it does not start with two digits.
func twoDigits(text string) int {
	tens, ones := text[0]-'0', text[1]-'0'
	if tens > 9 || ones > 9 {
		return 100
	}
	return int(tens)*10 + int(ones)
}
