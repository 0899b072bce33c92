package change

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

// Some servers put the time or a random value into every copy of the file. That is no edit.

const (
	busterName = `(?:v|ver|version|rev|t|ts|time|timestamp|_|cb|cache|cachebust|cachebuster|nocache|` +
		`nonce|_wpnonce|rand|random|hash)=`
	unixTime = `(?:1[5-9]|2\d)\d{8}(?:\d{3})?`
)

var (
	// A sitemap is the same file whatever its version is.
	sitemapBuster = regexp.MustCompile(`(?i)^(?:` + busterName + `.+|(?:\w+=)?` + unixTime + `)$`)
	// In a rule, a short value such as ?v=2 may be meant.
	ruleBuster = regexp.MustCompile(`(?i)([?&]` + busterName + `)(?:[\d.-]{8,}|[0-9a-f-]{8,}|[0-9a-z]{16,})\b`)
	// commentNoise matches dates, times and random values. Only those with a digit count.
	commentNoise = regexp.MustCompile(`\d+[:.]\d[\d:.]*|[\w+/=-]{8,}`)
)

// Stable returns the file without the cache-busting parameters of its Sitemap lines, and
// with a * for such values in its rules. The lines keep their numbers.
func Stable(file *robots.File) *robots.File {
	if !strings.Contains(file.Text(), "?") {
		return file
	}
	stable := ReplaceLines(file, withoutBusters)
	if stable == file.Text() {
		return file
	}
	return robots.Parse(stable)
}

func withoutBusters(line robots.Line) string {
	if !strings.Contains(line.Value, "?") {
		return line.Text
	}
	switch line.Kind {
	case robots.Sitemap:
		return strings.Replace(line.Text, line.Value, withoutBusterParameters(line.Value), 1)
	case robots.Allow, robots.Disallow:
		return ruleBuster.ReplaceAllString(line.Text, "$1*")
	}
	return line.Text
}

func withoutBusterParameters(url string) string {
	address, query, _ := strings.Cut(url, "?")
	parameters := slices.DeleteFunc(strings.Split(query, "&"), sitemapBuster.MatchString)
	if len(parameters) == 0 {
		return address
	}
	return address + "?" + strings.Join(parameters, "&")
}

// IsSameVersion reports whether two files differ only in cache-busting values, and in times and nonces in comments.
func IsSameVersion(a, b *robots.File) bool {
	return ReplaceLines(a, withoutNoise) == ReplaceLines(b, withoutNoise)
}

func withoutNoise(line robots.Line) string {
	content, comment, hasComment := strings.Cut(withoutBusters(line), "#")
	if !hasComment {
		return content
	}
	return content + "#" + commentNoise.ReplaceAllStringFunc(comment, func(word string) string {
		if strings.ContainsAny(word, "0123456789") {
			return "*"
		}
		return word
	})
}

// ReplaceLines returns the file's text with each line replaced. The line ends stay as they are.
func ReplaceLines(file *robots.File, replace func(robots.Line) string) string {
	text := file.Text()
	var out strings.Builder
	copied := 0
	for line := range file.Lines() {
		out.WriteString(text[copied:line.Offset])
		out.WriteString(replace(line))
		copied = line.Offset + len(line.Text)
	}
	out.WriteString(text[copied:])
	return out.String()
}
