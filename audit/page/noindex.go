package page

import (
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/robots"
)

// directive is a rule that keeps a page out of an index.
type directive struct {
	agent  string    // empty for every crawler
	from   time.Time // zero for always
	phrase string    // the rule and its place, for a message
}

// Noindex says what keeps the page out of the agent's index now, or returns "".
// Restrictions add up: no "index" elsewhere undoes one.
func (p *Page) Noindex(agent robots.Agent, now time.Time) string {
	for _, d := range p.directives {
		addressed := d.agent == "" || d.agent == "robots" ||
			slices.ContainsFunc(agent.Tokens, func(token string) bool { return strings.EqualFold(token, d.agent) })
		if addressed && now.After(d.from) {
			return d.phrase
		}
	}
	return ""
}

// valueRules take a value after a colon, so they are not an agent's name.
var valueRules = []string{"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after", "ai-training", "ai-grounding"}

// parseDirectives reads one meta tag's content or, given no agent, one header
// value, which may name agents itself.
func parseDirectives(agent, list, place string) []directive {
	var found []directive
	items, isHeader := strings.Split(list, ","), agent == ""
	for i, item := range items {
		name, value, hasValue := strings.Cut(strings.TrimSpace(item), ":")
		if isHeader && hasValue && robots.ParseName(name).Token != "" && !strings.Contains(strings.TrimSpace(name), " ") &&
			!slices.Contains(valueRules, strings.ToLower(strings.TrimSpace(name))) {
			agent = strings.TrimSpace(name)
			name, value, _ = strings.Cut(value, ":")
		}
		for rule := range strings.FieldsSeq(strings.ToLower(name)) {
			switch rule {
			case "noindex", "none":
				found = append(found, directive{agent: agent, phrase: `"` + rule + `" in ` + place})
			case "unavailable_after":
				// The date may hold a comma of its own, as in "Friday, 25-Jun-27".
				for _, text := range []string{value, strings.Join(append([]string{value}, items[i+1:min(i+2, len(items))]...), ",")} {
					if from, ok := parseDate(text); ok {
						found = append(found, directive{agent, from, `"unavailable_after: ` + from.Format(time.DateOnly) + `" in ` + place})
						break
					}
				}
			}
		}
	}
	return found
}

var dateLayouts = []string{
	time.RFC3339, time.DateOnly, time.DateTime, "2006-01-02T15:04:05", "2006-01-02T15:04:05-0700", "2006-01-02T15:04Z07:00",
	time.RFC822, time.RFC822Z, time.RFC850, "Mon, 2 Jan 2006 15:04:05 MST", "Mon, 2 Jan 2006 15:04:05 -0700",
	"2 Jan 2006 15:04:05 MST", "2 Jan 2006 15:04:05 -0700", "2-Jan-2006 15:04:05 MST", "Monday, 2-Jan-2006 15:04:05 MST", "2 Jan 2006", "2 January 2006",
}

func parseDate(text string) (time.Time, bool) {
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, strings.TrimSpace(text)); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}
