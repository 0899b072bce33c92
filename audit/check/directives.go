package check

import (
	"regexp"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

// directiveForms has the keys that are looked for inside a line, and how each one's value starts.
// The value tells a directive from a path with a colon, such as /wiki/Sitemap:Help.
// Disallow is before Allow, because it ends with it.
var directiveForms = []struct {
	key   string
	value *regexp.Regexp
}{
	{"user-agent", regexp.MustCompile(`^\s*[\w*]`)},
	{"disallow", regexp.MustCompile(`^(\s|[/*]|$)`)},
	{"allow", regexp.MustCompile(`^\s*[/*]`)},
	{"sitemap", regexp.MustCompile(`^\s*(https?://|/)`)},
	{"crawl-delay", regexp.MustCompile(`^\s*\d`)},
	{"request-rate", regexp.MustCompile(`^\s*\d`)},
	{"visit-time", regexp.MustCompile(`^\s*\d`)},
	{"noindex", regexp.MustCompile(`^\s*[/*]`)},
	{"host", regexp.MustCompile(`^\s+[\w:/-]+\.\w`)},
	{"clean-param", regexp.MustCompile(`^\s*\w`)},
	{"content-signal", regexp.MustCompile(`^\s*[\w-]+\s*=`)},
	{"content-usage", regexp.MustCompile(`^\s*(/|[\w-]+=)`)},
	{"license", regexp.MustCompile(`^\s*https?://`)},
}

// directiveStarts returns the offset of each directive in the text.
func directiveStarts(text string) []int {
	var starts []int
	for colon := range len(text) {
		if text[colon] != ':' {
			continue
		}
		before := strings.TrimRight(text[:colon], " \t")
		for _, form := range directiveForms {
			start := len(before) - len(form.key)
			if start >= 0 && strings.EqualFold(before[start:], form.key) && form.value.MatchString(text[colon+1:]) {
				starts = append(starts, start)
				break
			}
		}
	}
	return starts
}

// startsWithDirective reports whether the text starts with a known key and its colon.
func startsWithDirective(text string) bool {
	key, _, hasColon := strings.Cut(text, ":")
	key = strings.TrimSpace(key)
	for _, form := range directiveForms {
		if hasColon && strings.EqualFold(key, form.key) {
			return true
		}
	}
	return false
}

// parseLine reads text that has no line break.
func parseLine(text string) robots.Line {
	for line := range robots.Lines(text) {
		return line
	}
	return robots.Line{}
}

func withoutComment(text string) string {
	content, _, _ := strings.Cut(text, "#")
	return content
}

func isRule(line robots.Line) bool {
	return (line.Kind == robots.Allow || line.Kind == robots.Disallow) && line.Value != ""
}
