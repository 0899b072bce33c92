// Package words builds the phrases that all messages share.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// List joins items as "a, b and c". A long list ends as in "and 3 more".
func List(items []string) string {
	const maxItems = 5
	if len(items) <= maxItems {
		return join(items, " and ")
	}
	shown := items[:maxItems-1]
	return strings.Join(shown, ", ") + " and " + Number(len(items)-len(shown)) + " more"
}

// Or joins all the items as "a, b or c".
func Or(items []string) string { return join(items, " or ") }

func join(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + conjunction + items[last]
}

// Number writes a count with thousands separators.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Count returns "1 site" or "2 sites".
func Count(n int, noun string) string { return Number(n) + " " + Plural(n, noun, noun+"s") }

// Duration says roughly how long a time is, as in "3 days".
func Duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return "less than a minute"
	case d < 55*time.Minute:
		return Count(int(d.Round(time.Minute)/time.Minute), "minute")
	case d < 22*time.Hour:
		return Count(int(d.Round(time.Hour)/time.Hour), "hour")
	}
	return Count(int(d.Round(day)/day), "day")
}

// Plural picks the form that agrees with n.
func Plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Uncapital puts the first letter of a sentence in lower case, for use inside another. It must not start with a name.
func Uncapital(sentence string) string {
	first, size := utf8.DecodeRuneInString(sentence)
	if size == 0 {
		return ""
	}
	return string(unicode.ToLower(first)) + sentence[size:]
}

// Capital puts the first letter of the phrase in upper case.
func Capital(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + phrase[size:]
}
