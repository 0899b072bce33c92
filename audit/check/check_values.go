package check

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// These checks look at the place and value of each User-agent, Allow, Disallow and Sitemap line.
var valueChecks = []*Check{ruleBeforeAgent, invalidAgent, invalidPath, sitemapNotAbsolute}

func isRule(line robots.Line) bool {
	return (line.Kind == robots.Allow || line.Kind == robots.Disallow) && line.Value != ""
}

var ruleBeforeAgent = &Check{
	ID:       "rule-before-agent",
	Severity: result.Warning,
	Title:    "A rule belongs to no crawler",
	Expected: "A User-agent line above every rule",
	Why:      "Rules apply to the User-agent lines above them. Crawlers drop a rule that has none.",
	Fix:      `Put "User-agent: *" above the rule, or move the rule into a group.`,
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "misspelled-directive"},
	RunLine: func(p *Pass, line robots.Line) *Finding {
		groups := p.File.Groups()
		isInGroup := len(groups) > 0 && groups[0].Line() < line.Number
		if !isRule(line) || isInGroup {
			return nil
		}
		return failed("Line %d comes before any User-agent line, so no crawler obeys %s.",
			line.Number, words.Quote(line.Text)).
			withFacts(line.Text)
	},
}

var invalidAgent = &Check{
	ID:       "invalid-agent",
	Severity: result.Warning,
	Title:    "A User-agent line does not name what it seems to",
	Expected: "One crawler's name, or *, on each User-agent line",
	Why: "Crawlers compare only the first word, and know no lists or wildcards within a name. " +
		"A version number or a full browser string is only info.",
	Fix:      "Give each crawler a User-agent line of its own, with nothing but its name.",
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "misspelled-directive"},
	RunLine:  findInvalidAgent,
}

func findInvalidAgent(_ *Pass, line robots.Line) *Finding {
	if line.Kind != robots.UserAgent {
		return nil
	}
	name := robots.ParseName(line.Value)
	if name.Token == line.Value && name.Token != "" {
		return nil
	}
	value := words.Quote(line.Value)
	_, tokenIsKnown := crawlers.Find(name.Token)
	_, wholeIsKnown := crawlers.Find(name.Whole)

	var f *Finding
	switch {
	case name.Whole == "":
		f = failed("Line %d names no crawler: %s.", line.Number, value)
	case name.Token == robots.Wildcard:
		f = failed("Line %d has more after the *, which crawlers drop: %s.", line.Number, value)
	case strings.HasPrefix(line.Value, name.Whole+","):
		f = failed("Line %d lists several crawlers, but only %s is read: %s.",
			line.Number, words.Quote(name.Whole), value)
	case tokenIsKnown && !wholeIsKnown && strings.HasPrefix(line.Value, name.Token+" "):
		f = failed("Line %d says %s, of which Google reads only %q.", line.Number, value, name.Token)
	case name.Whole != line.Value:
		f = failed("Line %d says %s, of which crawlers read only %s.", line.Number, value, words.Quote(name.Whole))
		f.Severity = result.Info
	default:
		return nil
	}
	return f.withFacts(line.Value)
}

var invalidPath = &Check{
	ID:       "invalid-path",
	Severity: result.Warning,
	Title:    "A rule's path cannot match what it was meant to",
	Expected: "One path on each rule, starting with / or *",
	Why: "A rule is compared with a URL's path from its first character. " +
		"A full URL, a missing slash or a list of paths never matches, so nothing is blocked or allowed by it.",
	Fix:      "Write one path on each line, starting with /, and %20 for a space.",
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "misspelled-directive", "rule-before-agent"},
	RunLine:  findInvalidPath,
}

func findInvalidPath(_ *Pass, line robots.Line) *Finding {
	if !isRule(line) {
		return nil
	}
	path := line.Value
	startsWell := path[0] == '/' || path[0] == '*'
	severity := result.Warning
	var problem string
	switch {
	case !startsWell && strings.Contains(path, "://"):
		problem = "has a full URL where a path belongs, so it never matches"
	case !startsWell:
		problem = "has a path that does not start with /, so it never matches"
	case strings.Contains(path, " ") || strings.Contains(path, "\t"):
		problem = "has a space or several paths, so it matches no request"
	case strings.Contains(path, ",/"):
		problem = "lists several paths, which crawlers read as one"
	case strings.Contains(path[:len(path)-1], "$"):
		problem = "has a $ before its end, where it is an ordinary character"
		severity = result.Info
	default:
		return nil
	}
	return failed("Line %d %s: %s.", line.Number, problem, words.Quote(line.Text)).
		withFacts(line.Text).
		withSeverity(severity)
}

var sitemapNotAbsolute = &Check{
	ID:       "sitemap-not-absolute",
	Severity: result.Warning,
	Title:    "A Sitemap line is not a full URL",
	Expected: "Sitemap lines that start with https://",
	Why:      "Google and the sitemap protocol require the scheme and host, so the sitemap may never be found.",
	Fix:      `Write the whole address, such as "Sitemap: https://example.com/sitemap.xml".`,
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "misspelled-directive"},
	RunLine: func(_ *Pass, line robots.Line) *Finding {
		if line.Kind != robots.Sitemap || origin.AbsoluteURL(line.Value) != nil {
			return nil
		}
		return failed("Line %d names the sitemap %s, which is not a full URL.", line.Number, words.Quote(line.Value)).
			withFacts(line.Value)
	},
}
