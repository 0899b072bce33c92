package lint

import (
	"strings"
	"unicode/utf8"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

var invisibleCharacter = &Check{
	Doc: Doc{
		ID: "invisible-character", Severity: Warning,
		Title:    "A line has an invisible character",
		Expected: "Only visible characters and plain spaces",
		Why:      "A no-break or zero-width space, usually pasted from a web page or word processor, looks harmless, but crawlers take it as part of the word. One after \"User-agent: *\" voids the whole group.",
		Fix:      "Delete the line and type it again in a plain text editor.",
	},
	line: func(_ *pass, line *robots.Line) flaw {
		for i, r := range line.Text {
			if r == '#' {
				break
			}
			// Invalid bytes belong to the encoding check, but for Windows' no-break space.
			if r == utf8.RuneError && line.Text[i] == 0xA0 {
				r = '\u00A0'
			}
			if (r < ' ' || r > '~') && r != '\t' && r != utf8.RuneError && words.Invisible(r) {
				content, _, _ := strings.Cut(line.Text, "#")
				if strings.TrimFunc(content, func(r rune) bool { return r == ' ' || words.Invisible(r) }) == "" {
					return flawed(Info, "holds only an invisible character (%U), which does no harm there.", r)
				}
				return flawed(Warning, "has an invisible character (%U), so crawlers do not read it as it looks: %s.", r, quoted(line.Text))
			}
		}
		return flaw{}
	},
}

var invalidLine = &Check{
	Doc: Doc{
		ID: "invalid-line", Severity: Warning,
		Title:    "A line cannot be understood",
		Expected: "Lines of the form \"Key: value\"",
		Why:      "Crawlers skip such a line without notice, so a rule that it was meant to state does not apply. Stray text that looks like no rule is only info.",
		Fix:      "Write it as \"Key: value\", or start it with # to make it a comment.",
	},
	line: func(_ *pass, line *robots.Line) flaw {
		if line.Kind != robots.Invalid && (line.Kind != robots.Other || isKeyLike(line.Key) && !line.NoColon || intended(line.Key) != "") {
			return flaw{}
		}
		severity := Info
		if text := strings.ToLower(strings.TrimSpace(line.Text)); strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//") ||
			strings.Contains(text, "allow") || strings.Contains(text, "agent") {
			severity = Warning
		}
		return flawed(severity, "is not a directive, so crawlers skip it: %s.", quoted(line.Text))
	},
}

func isKeyLike(key string) bool {
	return robots.ParseName(key).Token == key && !strings.HasPrefix(strings.ToLower(key), "http")
}

var standardKeys = []string{"User-agent", "Disallow", "Allow", "Sitemap"}

// intended returns the standard key that an unknown one is a slip for, or "".
func intended(key string) string {
	standard, _ := words.Nearest(key, standardKeys)
	return standard
}

var misspelledDirective = &Check{
	Doc: Doc{
		ID: "misspelled-directive", Severity: Warning,
		Title:    "A directive is misspelled",
		Expected: "User-agent, Allow, Disallow and Sitemap, each with a colon",
		Why:      "Google forgives a few misspellings and a missing colon. Other crawlers, Yandex among them, skip the line, so the same file means different things to them.",
		Fix:      "Correct the spelling.",
	},
	line: func(_ *pass, line *robots.Line) flaw {
		standard := line.Kind.Directive()
		switch {
		case line.Kind == robots.Other && intended(line.Key) != "":
			return flawed(Warning, "says %s, which even Google does not forgive, so it is skipped. Write %q.", quoted(line.Key), intended(line.Key))
		case standard == "":
			return flaw{}
		case line.Key != standard && !strings.EqualFold(line.Key, standard):
			return flawed(Warning, "says %s. Google forgives that and reads it as %q; other crawlers may skip it.", quoted(line.Key), standard)
		case line.NoColon:
			return flawed(Warning, "has no colon after %q. Google forgives that; other crawlers may skip it.", standard)
		}
		return flaw{}
	},
}

// extensions says who reads the keys outside the standard. Those with no text
// are current signals, not mistakes.
var extensions = map[string]struct {
	severity Severity
	readers  string
}{
	"content-signal": {}, "content-usage": {}, "license": {},
	"crawl-delay": {Info, "which Bing and some AI and SEO crawlers read, and Google and Yandex ignore"},
	"clean-param": {Info, "which only Yandex reads"},
	"host":        {Info, "which Google ignores and Yandex dropped in 2018"},
	"noindex":     {Warning, "which Google has ignored since 2019, so it keeps nothing out of search results"},
	"nofollow":    {Info, "which Google has ignored since 2019"},
}

var unsupportedDirective = &Check{
	Doc: Doc{
		ID: "unsupported-directive", Severity: Info,
		Title:    "A directive is not read by every crawler",
		Expected: "Directives that crawlers act on",
		Why:      "Google reads only User-agent, Allow, Disallow and Sitemap. Anything else gives a false sense of control. Noindex is a warning, because its pages can still be listed.",
		Fix:      "Remove the line unless a crawler that matters to you reads it. To keep a page out of search results, give it a noindex meta tag or X-Robots-Tag header.",
	},
	line: func(_ *pass, line *robots.Line) flaw {
		if line.Kind != robots.Other {
			return flaw{}
		}
		extension, known := extensions[strings.ToLower(line.Key)]
		switch {
		case !known:
			return flawed(Info, "uses %s, which is not part of the standard and which Google ignores.", quoted(line.Key))
		case extension.readers != "":
			return flawed(extension.severity, "uses %s, %s.", line.Key, extension.readers)
		}
		return flaw{}
	},
}
