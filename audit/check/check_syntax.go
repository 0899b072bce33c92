package check

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/signal"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// These checks look at each line's characters and key.
var syntaxChecks = []*Check{invisibleCharacter, invalidLine, misspelledDirective, unsupportedDirective}

// harmlessIsInfo ends the explanation of each check that judges a mistake by its effect.
const harmlessIsInfo = "It is only info if the corrected line would change nothing."

const retypeFix = "Delete the line and type it again in a plain text editor."

var invisibleCharacter = &Check{
	ID:       "invisible-character",
	Severity: result.Warning,
	Title:    "A line of robots.txt has an invisible character",
	Effect:   "Crawlers misread that line.",
	Expected: "Only visible characters and plain spaces",
	Why: "A no-break or zero-width space, usually pasted from a web page or word processor, looks harmless, " +
		`but crawlers take it as part of the word. One after "User-agent: *" voids the whole group. ` +
		harmlessIsInfo,
	Fix:   retypeFix,
	Needs: NeedsFile,
	RunLine: func(p *Pass, line robots.Line) *Finding {
		content := withoutComment(line.Text)
		invisible, found := firstInvisible(content)
		if !found {
			return nil
		}
		visible := strings.TrimFunc(content, func(r rune) bool { return r == ' ' || words.Invisible(r) })
		if visible == "" {
			return effect{}.finding(fmt.Sprintf("a line holds only an invisible character, %U", invisible), line.Number)
		}
		cause := fmt.Sprintf("%s has an invisible character, %U", words.Quote(line.Text), invisible)
		return p.intent.mistake(line, cause, retypeFix)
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
	Title:    "Crawlers cannot understand a line of robots.txt",
	Effect:   "Crawlers skip that line.",
	Expected: `Lines of the form "Key: value"`,
	Why: "Crawlers skip such a line without notice, so a rule that it was meant to state does not apply. " +
		"The cause is named if it is a merge conflict, a full-width character or a lost line break. " +
		harmlessIsInfo,
	Fix:      invalidLineFix,
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "misspelled-directive", "invalid-signal"},
	RunLine:  findInvalidLine,
}

const invalidLineFix = `Write it as "Key: value", or start it with # to make it a comment.`

func findInvalidLine(p *Pass, line robots.Line) *Finding {
	hasOddKey := line.Kind == robots.Other && (line.NoColon || !looksLikeKey(line.Key))
	if line.Kind != robots.Invalid && !hasOddKey {
		return nil
	}
	cause := "crawlers skip " + words.Quote(line.Text) + ", which is not a directive"
	content := strings.TrimSpace(withoutComment(line.Text))
	switch {
	case withMeantKey(content) != content:
		return p.intent.mistake(line, cause, invalidLineFix)
	case ruleInWords.MatchString(content):
		return unjudged.finding(cause, line.Number)
	}
	return effect{}.finding(cause, line.Number)
}

// ruleInWords matches a short line that asks for a rule, such as "Do not allow /admin".
var ruleInWords = regexp.MustCompile(`(?i)^[a-z' ]{0,20}allow[a-z: ]{0,20} /\S*$`)

func looksLikeKey(key string) bool {
	return robots.ParseName(key).Token == key && !strings.HasPrefix(strings.ToLower(key), "http")
}

var misspelledDirective = &Check{
	ID:       "misspelled-directive",
	Severity: result.Warning,
	Title:    "A keyword in robots.txt is misspelled",
	Effect:   "Some crawlers skip that line.",
	Expected: "User-agent, Allow, Disallow and Sitemap, each with a colon",
	Why: "Google forgives a few misspellings and a missing colon. Other crawlers, Yandex among them, skip the line, " +
		"so the same file means different things to them. " + harmlessIsInfo,
	Fix:      spellingFix,
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character"},
	RunLine:  findMisspelling,
}

const spellingFix = "Correct the spelling."

func findMisspelling(p *Pass, line robots.Line) *Finding {
	if line.Kind == robots.Other {
		intended, isNear := words.Nearest(line.Key, standardKeys)
		if !isNear {
			return nil
		}
		cause := fmt.Sprintf("crawlers skip %s, which is a misspelling of %q", words.Quote(line.Key), intended)
		return p.intent.mistake(line, cause, spellingFix)
	}
	standard := line.Kind.Directive()
	switch {
	case standard == "":
		return nil
	case line.Key != standard && !strings.EqualFold(line.Key, standard):
		return forgivenMistake(p, line, fmt.Sprintf("%s is written in place of %q", words.Quote(line.Key), standard))
	case line.NoColon:
		return forgivenMistake(p, line, fmt.Sprintf("the colon after %q is missing", standard))
	}
	return nil
}

// forgivenMistake reports a key that Google reads, and other crawlers may not.
func forgivenMistake(p *Pass, line robots.Line, cause string) *Finding {
	f := p.intent.mistake(line, cause, spellingFix)
	if f.Severity > result.Info {
		return f
	}
	url, judged := p.intent.changedBySkipping(line)
	switch {
	case !judged:
		return unjudged.finding(cause, line.Number).withFix(f.Fix)
	case url == "":
		return f
	}
	differs := effect{clause: "Crawlers other than Google's may not follow the rules for " + url}
	return differs.finding(cause, line.Number).withFix(f.Fix)
}

// extensionReaders says who reads the known keys outside the standard, apart from the AI signals.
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
	Title:    "robots.txt has a keyword that Google ignores",
	Effect:   "That line has no effect on Google.",
	Expected: "Directives that crawlers act on",
	Why: "Google reads only User-agent, Allow, Disallow and Sitemap. Anything else gives a false sense of control. " +
		"Noindex is a warning if its pages are open to Googlebot, because they can be listed.",
	Fix: "Remove the line unless a crawler that matters to you reads it. " +
		"To keep a page out of search results, give it a noindex meta tag or X-Robots-Tag header.",
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "invalid-line", "misspelled-directive", "invalid-signal"},
	RunLine: func(p *Pass, line robots.Line) *Finding {
		if line.Kind != robots.Other {
			return nil
		}
		key := strings.ToLower(line.Key)
		if signal.IsKey(key) {
			return nil
		}
		readers, known := extensionReaders[key]
		if !known {
			return failed("Line %d uses %s, which is not part of the standard and which Google ignores.",
				line.Number, words.Quote(line.Key)).
				withFacts(line.Key)
		}
		if key == "noindex" {
			if url, isOpen := openDespiteNoindex(p, line); isOpen {
				listed := effect{clause: "Google can list " + url + " in its results"}
				return listed.finding("it has ignored Noindex lines in robots.txt since 2019", line.Number)
			}
		}
		return failed("Line %d uses %s, %s.", line.Number, line.Key, readers).withFacts(line.Key)
	},
}

// openDespiteNoindex names a URL of a Noindex line that no Disallow rule keeps from Googlebot.
func openDespiteNoindex(p *Pass, line robots.Line) (url string, isOpen bool) {
	path := meantPaths(line.Value)[0]
	if !startsAsPath(path) {
		return "", false
	}
	for _, example := range p.Prover.Find(p.File.Rules(googlebot), robots.Region{Match: []string{path}}, true, 1) {
		return foundBy(example.URL).unlessWritten(robots.Escape(path)).String(), true
	}
	return path, p.Prover.Err() != nil
}
