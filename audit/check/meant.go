package check

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// meantLines returns what the author of a line most likely meant. It corrects all
// of the line's mistakes, so that a harmless one cannot hide another.
func meantLines(line robots.Line) []string {
	parts := []string{line.Text}
	if garbled := ungarble(line); garbled != nil {
		parts = garbled.parts
	} else if line.Kind == robots.Blank || isPlainRule(line) {
		return parts
	}
	var meant []string
	for _, part := range parts {
		visible := withoutInvisible(withoutComment(part))
		if visible == "" {
			continue
		}
		directive := parseLine(withMeantKey(visible))
		if directive.Kind.Directive() == "" {
			meant = append(meant, directive.Text)
			continue
		}
		for _, value := range meantValues(directive) {
			meant = append(meant, strings.TrimSpace(directive.Kind.Directive()+": "+value))
		}
	}
	return meant
}

// isPlainRule is a cheap test for the most common kind of line with no mistake.
func isPlainRule(line robots.Line) bool {
	isOdd := func(r rune) bool { return r <= ' ' || r > '~' || r == ',' }
	return isRule(line) && line.Text == line.Kind.Directive()+": "+line.Value &&
		startsAsPath(line.Value) && !strings.ContainsFunc(line.Value, isOdd)
}

func withoutInvisible(text string) string {
	if !utf8.ValidString(text) {
		text = strings.ReplaceAll(text, "\xA0", " ") // a no-break space in Windows-1252
	}
	if _, found := firstInvisible(text); !found {
		return strings.TrimSpace(text)
	}
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case words.Invisible(r):
			return -1
		}
		return r
	}, text)
	return strings.TrimSpace(text)
}

var standardKeys = []string{"User-agent", "Disallow", "Allow", "Sitemap"}

// looseDirective matches a key and a value with any likely separator.
var looseDirective = regexp.MustCompile(`^((?i:user agent)|[A-Za-z_-]+)[\s:;=]*(.*)$`)

// withMeantKey corrects a line's key and separator. It returns other text as it is.
func withMeantKey(text string) string {
	line := parseLine(text)
	isComment := strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/* ") || strings.HasPrefix(text, ";")
	if isComment || startsWithDirective(text) {
		return text
	}
	if key, isNear := words.Nearest(line.Key, standardKeys); isNear && !line.NoColon {
		return key + ": " + line.Value
	}
	if match := looseDirective.FindStringSubmatch(text); match != nil {
		key, isNear := words.Nearest(match[1], standardKeys)
		if isNear && !isProse(key, match[2]) {
			return key + ": " + match[2]
		}
	}
	// A list's bullet, a tag or a shell's option can stand before the key.
	if starts := directiveStarts(text); len(starts) > 0 && len(strings.Fields(text[:starts[0]])) == 1 {
		return text[starts[0]:]
	}
	if strings.HasPrefix(text, "/") && !strings.ContainsAny(text, " <>") {
		return "Disallow: " + text
	}
	return text
}

// isProse reports whether a key is only the first word of a sentence.
func isProse(key, rest string) bool {
	return key != "User-agent" && strings.Contains(rest, " ") && !startsAsPath(rest)
}

func startsAsPath(value string) bool {
	return strings.HasPrefix(value, "/") || strings.HasPrefix(value, "*")
}

func meantValues(line robots.Line) []string {
	switch {
	case line.Kind == robots.UserAgent:
		if names := meantNames(line.Value); len(names) > 0 {
			return names
		}
	case isRule(line):
		return meantPaths(line.Value)
	}
	return []string{line.Value}
}

var (
	nameList = regexp.MustCompile(`^[\w.*-]+(\s*[,;|]\s*[\w.-]+)+,?$`)
	nameWord = regexp.MustCompile(`[\w.-]+|^\*`)
)

// meantNames returns the crawlers that a User-agent value was meant to name, or nil if it gives no clue.
func meantNames(value string) []string {
	whole := robots.ParseName(value).Whole
	if whole == value && isKnownCrawler(value) {
		return nil
	}
	if strings.Trim(value, `"':;,. `) == robots.Wildcard {
		return []string{robots.Wildcard}
	}
	for _, joint := range []string{"-", ""} {
		if joined := strings.ReplaceAll(value, " ", joint); isKnownCrawler(joined) {
			return []string{joined}
		}
	}
	// A remark, as in "TelegramBot (like Twitterbot)", names nobody. A browser's string has the name there.
	before, _, hasRemark := strings.Cut(value, "(")
	isBrowserString := strings.EqualFold(whole, "Mozilla") && strings.HasSuffix(value, ")")
	if hasRemark && !isBrowserString {
		value = before
	}
	names := nameWord.FindAllString(value, -1)
	if nameList.MatchString(value) {
		return names
	}
	known := slices.DeleteFunc(names, func(name string) bool { return !isKnownCrawler(name) })
	if (whole == robots.Wildcard || isKnownCrawler(whole)) && !slices.Contains(known, whole) {
		return append([]string{whole}, known...)
	}
	return known
}

func isKnownCrawler(name string) bool {
	_, known := crawlers.Find(name)
	return known
}

var (
	// hostFirst matches a value that starts with a host's name. A name such as index.php is a file.
	hostFirst     = regexp.MustCompile(`^(?:(?i:https?)://[^/]+|[\w-]+(?:\.[\w-]+)+\.[a-z]{2,}(?:/|$))`)
	pathSeparator = regexp.MustCompile(`(?:\s*,\s*|\s+)/`)
	strayBlank    = regexp.MustCompile(`^/\s+|\s*\*\s*`)
)

// meantPaths returns the patterns that a rule's value was meant to be.
func meantPaths(value string) []string {
	path := strings.Trim(value, `"':`+" ")
	if host := hostFirst.FindString(path); host != "" {
		path = "/" + strings.TrimPrefix(path[len(host):], "/")
		if namesWholeHost(value) {
			return []string{value}
		}
	}
	switch {
	case path == "":
		return []string{value}
	case startsAsPath(path):
	case strings.ContainsAny(path[:1], "?&.") || strings.Contains(path, "=") && !strings.Contains(path, "?"):
		path = "/*" + path
	default:
		path = "/" + path
	}
	path = pathSeparator.ReplaceAllString(path, "\n/")
	path = strayBlank.ReplaceAllStringFunc(path, func(s string) string { return strings.Trim(s, " \t") })
	path = strings.ReplaceAll(path, " ", "%20")
	return strings.Split(path, "\n")
}

// namesWholeHost reports whether a value is a host without a path. That is nearly always
// another host, so it must not be corrected to a rule that closes this one.
func namesWholeHost(value string) bool {
	host := hostFirst.FindString(value)
	return host != "" && strings.Trim(value[len(host):], "/*") == ""
}
