package audit

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/robotsaudit/robotsaudit/robots"
)

// publicWords has the places in a site's rules where a secret stands as a plain word, as "staging" does in
// "Disallow: /staging/". That is the site's own text, not an echo. Hiding it would break rules and advice,
// and would show which word is the secret. The same word in any other place is still hidden.
type publicWords map[wordPlace]bool

// wordPlace is a word, and the text that leads up to it.
type wordPlace struct {
	lead, word string
	// afterStar is set if the lead follows a * in the rule, so that any path may come before it.
	afterStar bool
}

func findPublicWords(robotsTxt string, secrets []string) publicWords {
	public := publicWords{}
	for _, secret := range secrets {
		if !isPlainWord(secret) {
			continue
		}
		for line := range robots.Lines(robotsTxt) {
			public.addAll(publicPart(line), secret)
		}
	}
	return public
}

// publicPart returns the start of a line that decides what crawlers may fetch.
func publicPart(line robots.Line) string {
	switch line.Kind {
	case robots.Allow, robots.Disallow, robots.UserAgent:
		text, _, _ := strings.Cut(line.Text, "#")
		return text
	case robots.Sitemap:
		return line.Key
	}
	return ""
}

func (p publicWords) addAll(text, word string) {
	for start := range len(text) {
		if echoLength(text[start:], word) == 0 {
			continue
		}
		lead := leadOf(text[:start])
		// Messages show a rule as it is written, and example URLs in their escaped form.
		for _, form := range []string{lead, robots.Escape(lead)} {
			p[wordPlace{lead: form, word: word}] = true
			if _, rest, hasStar := strings.CutLast(form, "*"); hasStar {
				p[wordPlace{lead: rest, word: word, afterStar: true}] = true
			}
		}
	}
}

// has reports whether the word is public where it follows this text.
func (p publicWords) has(before, word string) bool {
	if len(p) == 0 {
		return false
	}
	lead := leadOf(before)
	withoutHost := hostInLead.ReplaceAllString(lead, "/")
	if p[wordPlace{lead: lead, word: word}] || p[wordPlace{lead: withoutHost, word: word}] {
		return true
	}
	isPath := strings.IndexAny(lead, "/*") == 0 && !hostInLead.MatchString(lead)
	if !isPath {
		return false
	}
	for start := range len(lead) {
		if p[wordPlace{lead: lead[start:], word: word, afterStar: true}] {
			return true
		}
	}
	// A rule such as /*word fits any path. But the value of a parameter is where servers echo a secret.
	return p[wordPlace{word: word, afterStar: true}] && !strings.HasSuffix(lead, "=")
}

// hostInLead matches what is left of a URL's host or port in a lead, which starts after the last colon.
var hostInLead = regexp.MustCompile(`^(//[^/]+|\d+)/`)

// leadOf returns the path that the text ends in. If the text ends in a space or a colon, it returns the word before.
func leadOf(text string) string {
	const maxLength = 200 // keeps the work on a very long line in proportion
	text = text[max(0, len(text)-maxLength):]
	lastWord := strings.TrimRight(text, " \t:")
	start := strings.LastIndexAny(lastWord, " \t\r\n:\"([") + 1
	return text[start:]
}

var (
	wordsInOneCase = regexp.MustCompile(`^(\p{Lu}?[\p{Ll}\p{Lo}]+(-\p{Lu}?\p{Ll}+)*|\p{Lu}+)$`)
	manyConsonants = regexp.MustCompile(`(?i)[b-df-hj-np-tv-xz]{5}`)
)

// isPlainWord is true for "preview" and "pre-prod", and false for what looks like a token or a strong password.
func isPlainWord(secret string) bool {
	const maxLetters = 14
	isShort := utf8.RuneCountInString(secret) <= maxLetters
	return isShort && wordsInOneCase.MatchString(secret) && !manyConsonants.MatchString(secret)
}
