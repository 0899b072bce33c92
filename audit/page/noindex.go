package page

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// directive is a rule that keeps a page out of an index.
type directive struct {
	agent  string    // empty for every crawler
	from   time.Time // zero for always
	phrase string    // the rule and its place, for a message
	// isUnclear is set if no source says whether search engines obey it.
	isUnclear bool
}

func (d directive) addresses(agent robots.Agent) bool {
	if d.agent == "" || d.agent == "robots" {
		return true
	}
	return slices.ContainsFunc(agent.Tokens, func(token string) bool { return strings.EqualFold(token, d.agent) })
}

// Noindex says what keeps the page out of the agent's index now, or returns "".
// Restrictions add up, so an "index" elsewhere undoes none.
func (c *Content) Noindex(agent robots.Agent, now time.Time) string {
	return c.findDirective(agent, now, false)
}

// UnclearNoindex is like [Content.Noindex], for a noindex that the agent may or may not obey.
func (c *Content) UnclearNoindex(agent robots.Agent, now time.Time) string {
	return c.findDirective(agent, now, true)
}

func (c *Content) findDirective(agent robots.Agent, now time.Time, isUnclear bool) string {
	for _, d := range c.directives {
		if d.isUnclear == isUnclear && d.addresses(agent) && now.After(d.from) {
			return d.phrase
		}
	}
	return ""
}

// parseDirectives reads the content of the meta tag for an agent. Given no
// agent, it reads a header's value, which may name agents itself.
func parseDirectives(agent, list, place string) iter.Seq[directive] {
	return func(yield func(directive) bool) {
		isHeader := agent == ""
		for rest := list; rest != ""; {
			var item string
			item, rest, _ = strings.Cut(rest, ",")
			item = strings.TrimSpace(item)
			name, value, hasValue := strings.Cut(item, ":")
			if isHeader && hasValue && isAgentName(name, value) {
				agent = strings.TrimSpace(name)
				item = value
			}
			nextItem, _, _ := strings.Cut(rest, ",")
			d, found := parseRule(item, nextItem, place)
			d.agent = agent
			if found && !yield(d) {
				return
			}
		}
	}
}

// parseRule reads one item of a list. It reports false unless that can keep a page out of an index.
func parseRule(item, nextItem, place string) (directive, bool) {
	name, value, _ := strings.Cut(item, ":")
	for rule := range strings.FieldsSeq(strings.ToLower(name)) {
		switch rule {
		case "noindex", "none":
			return directive{phrase: `"` + rule + `" in ` + place}, true
		case "unavailable_after":
			from, isDate := parseExpiry(value, nextItem)
			phrase := `"unavailable_after: ` + from.Format(time.DateOnly) + `" in ` + place
			return directive{from: from, phrase: phrase}, isDate
		}
	}
	if !misseparated.MatchString(item) {
		return directive{}, false
	}
	phrase := words.Quote(strings.TrimSpace(item)) + " in " + place + ", where a comma should separate the rules"
	return directive{phrase: phrase, isUnclear: true}, true
}

// rulesWithValues are followed by a colon, as an agent's name is.
var rulesWithValues = []string{
	"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after", "ai-training", "ai-grounding",
}

var plainRules = strings.Fields("all index follow noindex nofollow none nosnippet noarchive nocache notranslate " +
	"noimageindex indexifembedded nositelinkssearchbox noodp noydir noai noimageai")

// misseparated matches a noindex that is joined to other text by something else than a comma or a space.
var misseparated = regexp.MustCompile(`(?i)[;|/.'"，、]\s*noindex\b|\bnoindex[;|/.'"，、]|^\s*none[;|/]|\d\s+noindex\b`)

// isAgentName reports whether the text before a colon names a crawler. It may also
// be a key that is not about indexing, as in "tdm-reservation: 1".
func isAgentName(name, value string) bool {
	name = strings.ToLower(strings.TrimSpace(name))
	if robots.ParseName(name).Token == "" || strings.Contains(name, " ") || slices.Contains(rulesWithValues, name) {
		return false
	}
	_, isCrawler := crawlers.Find(name)
	firstRule := strings.ToLower(robots.ParseName(strings.TrimSpace(value)).Token)
	return isCrawler || slices.Contains(plainRules, firstRule) || slices.Contains(rulesWithValues, firstRule)
}

// parseExpiry reads the date of unavailable_after. A date may have a comma in it,
// as in "Friday, 25-Jun-27", so it may go on in the next item of the list.
func parseExpiry(value, nextItem string) (time.Time, bool) {
	date, ok := parseDate(value)
	if !ok {
		return parseDate(value + "," + nextItem)
	}
	return date, ok
}

var dateLayouts = []string{
	time.RFC3339, time.DateOnly, time.DateTime,
	"2006-01-02T15:04:05", "2006-01-02T15:04:05-0700", "2006-01-02T15:04Z07:00",
	time.RFC822, time.RFC822Z, time.RFC850,
	"Mon, 2 Jan 2006 15:04:05 MST", "Mon, 2 Jan 2006 15:04:05 -0700",
	"2 Jan 2006 15:04:05 MST", "2 Jan 2006 15:04:05 -0700",
	"2-Jan-2006 15:04:05 MST", "Monday, 2-Jan-2006 15:04:05 MST",
	"2 Jan 2006", "2 January 2006",
}

func parseDate(text string) (time.Time, bool) {
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, strings.TrimSpace(text)); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}
