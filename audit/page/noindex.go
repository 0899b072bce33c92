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

func (d directive) addresses(agent robots.Agent) bool {
	if d.agent == "" || d.agent == "robots" {
		return true
	}
	return slices.ContainsFunc(agent.Tokens, func(token string) bool { return strings.EqualFold(token, d.agent) })
}

// Noindex says what keeps the page out of the agent's index now, or returns "".
// Restrictions add up, so an "index" elsewhere undoes none.
func (c *Content) Noindex(agent robots.Agent, now time.Time) string {
	for _, d := range c.directives {
		if d.addresses(agent) && now.After(d.from) {
			return d.phrase
		}
	}
	return ""
}

// parseDirectives reads the content of the meta tag for an agent. Given no
// agent, it reads a header's value, which may name agents itself.
func parseDirectives(agent, list, place string) []directive {
	isHeader := agent == ""
	items := strings.Split(list, ",")
	var found []directive
	for i, item := range items {
		name, value, hasValue := strings.Cut(strings.TrimSpace(item), ":")
		if isHeader && hasValue && isAgentName(name) {
			agent = strings.TrimSpace(name)
			name, value, _ = strings.Cut(value, ":")
		}
		for rule := range strings.FieldsSeq(strings.ToLower(name)) {
			switch rule {
			case "noindex", "none":
				found = append(found, directive{agent: agent, phrase: `"` + rule + `" in ` + place})
			case "unavailable_after":
				if from, ok := parseExpiry(value, items[i+1:]); ok {
					phrase := `"unavailable_after: ` + from.Format(time.DateOnly) + `" in ` + place
					found = append(found, directive{agent: agent, from: from, phrase: phrase})
				}
			}
		}
	}
	return found
}

// rulesWithValues are followed by a colon, as an agent's name is.
var rulesWithValues = []string{
	"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after", "ai-training", "ai-grounding",
}

func isAgentName(name string) bool {
	trimmed := strings.TrimSpace(name)
	return robots.ParseName(name).Token != "" &&
		!strings.Contains(trimmed, " ") &&
		!slices.Contains(rulesWithValues, strings.ToLower(trimmed))
}

// parseExpiry reads the date of unavailable_after. A date may have a comma in it,
// as in "Friday, 25-Jun-27", so it may go on in the next item of the list.
func parseExpiry(value string, nextItems []string) (time.Time, bool) {
	date, ok := parseDate(value)
	if !ok && len(nextItems) > 0 {
		return parseDate(value + "," + nextItems[0])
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
