package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// These checks look at each line's characters and key.
var syntaxChecks = []*Check{invisibleCharacter, invalidLine, misspelledDirective, unsupportedDirective}

var invisibleCharacter = &Check{
	ID:       "invisible-character",
	Severity: result.Warning,
	Title:    "A line has an invisible character",
	Expected: "Only visible characters and plain spaces",
	Why: "A no-break or zero-width space, usually pasted from a web page or word processor, looks harmless, " +
		`but crawlers take it as part of the word. One after "User-agent: *" voids the whole group.`,
	Fix:   "Delete the line and type it again in a plain text editor.",
	Needs: NeedsFile,
	RunLine: func(_ *Pass, line robots.Line) *Finding {
		content, _, _ := strings.Cut(line.Text, "#")
		invisible, found := firstInvisible(content)
		if !found {
			return nil
		}
		visible := strings.TrimFunc(content, func(r rune) bool { return r == ' ' || words.Invisible(r) })
		if visible == "" {
			return failed("Line %d holds only an invisible character (%U), which does no harm there.",
				line.Number, invisible).
				withFacts("alone", invisible).
				withSeverity(result.Info)
		}
		return failed("Line %d has an invisible character (%U), so crawlers do not read it as it looks: %s.",
			line.Number, invisible, words.Quote(line.Text)).
			withFacts(line.Text)
	},
}

func firstInvisible(text string) (invisible rune, found bool) {
	const noBreakSpace = '\u00A0'
	for i, r := range text {
		switch {
		case r == utf8.RuneError && text[i] == noBreakSpace: // as Windows-1252 writes it
			return noBreakSpace, true
		case r == utf8.RuneError: // the encoding check reports other invalid bytes
		case r != '\t' && words.Invisible(r):
			return r, true
		}
	}
	return 0, false
}

var invalidLine = &Check{
	ID:       "invalid-line",
	Severity: result.Warning,
	Title:    "A line cannot be understood",
	Expected: `Lines of the form "Key: value"`,
	Why: "Crawlers skip such a line without notice, so a rule that it was meant to state does not apply. " +
		"Stray text that looks like no rule is only info.",
	Fix:      `Write it as "Key: value", or start it with # to make it a comment.`,
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "misspelled-directive"},
	RunLine: func(_ *Pass, line robots.Line) *Finding {
		hasOddKey := line.Kind == robots.Other && (line.NoColon || !looksLikeKey(line.Key))
		if line.Kind != robots.Invalid && !hasOddKey {
			return nil
		}
		f := failed("Line %d is not a directive, so crawlers skip it: %s.", line.Number, words.Quote(line.Text))
		if !looksLikeRule(line.Text) {
			f.Severity = result.Info
		}
		return f.withFacts(line.Text)
	},
}

func looksLikeKey(key string) bool {
	return robots.ParseName(key).Token == key && !strings.HasPrefix(strings.ToLower(key), "http")
}

func looksLikeRule(text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	isPath := strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//")
	return isPath || strings.Contains(text, "allow") || strings.Contains(text, "agent")
}

var standardKeys = []string{"User-agent", "Disallow", "Allow", "Sitemap"}

var misspelledDirective = &Check{
	ID:       "misspelled-directive",
	Severity: result.Warning,
	Title:    "A directive is misspelled",
	Expected: "User-agent, Allow, Disallow and Sitemap, each with a colon",
	Why: "Google forgives a few misspellings and a missing colon. Other crawlers, Yandex among them, skip the line, " +
		"so the same file means different things to them.",
	Fix:      "Correct the spelling.",
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character"},
	RunLine: func(_ *Pass, line robots.Line) *Finding {
		if line.Kind == robots.Other {
			intended, isNear := words.Nearest(line.Key, standardKeys)
			if !isNear {
				return nil
			}
			return failed("Line %d says %s, which even Google does not forgive, so it is skipped. Write %q.",
				line.Number, words.Quote(line.Key), intended).
				withFacts(line.Key)
		}
		standard := line.Kind.Directive()
		switch {
		case standard == "":
			return nil
		case line.Key != standard && !strings.EqualFold(line.Key, standard):
			return failed("Line %d says %s. Google forgives that and reads it as %q; other crawlers may skip it.",
				line.Number, words.Quote(line.Key), standard).
				withFacts(line.Key)
		case line.NoColon:
			return failed("Line %d has no colon after %q. Google forgives that; other crawlers may skip it.",
				line.Number, standard).
				withFacts("no colon", standard)
		}
		return nil
	},
}

// signalKeys are outside the standard, but are in current use and no mistake.
var signalKeys = []string{"content-signal", "content-usage", "license"}

// extensionReaders says who reads the other known keys outside the standard.
var extensionReaders = map[string]string{
	"crawl-delay": "which Bing and some AI and SEO crawlers read, and Google and Yandex ignore",
	"clean-param": "which only Yandex reads",
	"host":        "which Google ignores and Yandex dropped in 2018",
	"noindex":     "which Google has ignored since 2019, so it keeps nothing out of search results",
	"nofollow":    "which Google has ignored since 2019",
}

var unsupportedDirective = &Check{
	ID:       "unsupported-directive",
	Severity: result.Info,
	Title:    "A directive is not read by every crawler",
	Expected: "Directives that crawlers act on",
	Why: "Google reads only User-agent, Allow, Disallow and Sitemap. Anything else gives a false sense of control. " +
		"Noindex is a warning, because its pages can still be listed.",
	Fix: "Remove the line unless a crawler that matters to you reads it. " +
		"To keep a page out of search results, give it a noindex meta tag or X-Robots-Tag header.",
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "invalid-line", "misspelled-directive"},
	RunLine: func(_ *Pass, line robots.Line) *Finding {
		if line.Kind != robots.Other {
			return nil
		}
		key := strings.ToLower(line.Key)
		if slices.Contains(signalKeys, key) {
			return nil
		}
		readers, known := extensionReaders[key]
		if !known {
			return failed("Line %d uses %s, which is not part of the standard and which Google ignores.",
				line.Number, words.Quote(line.Key)).
				withFacts(line.Key)
		}
		f := failed("Line %d uses %s, %s.", line.Number, line.Key, readers).withFacts(line.Key)
		if key == "noindex" {
			f.Severity = result.Warning
		}
		return f
	},
}
