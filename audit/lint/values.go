package lint

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

func isRule(line *robots.Line) bool {
	return (line.Kind == robots.Allow || line.Kind == robots.Disallow) && line.Value != ""
}

var ruleBeforeAgent = &Check{
	Doc: Doc{
		ID: "rule-before-agent", Severity: Warning,
		Title:    "A rule belongs to no crawler",
		Expected: "A User-agent line above every rule",
		Why:      "Rules apply to the User-agent lines above them. Crawlers drop a rule that has none.",
		Fix:      "Put \"User-agent: *\" above the rule, or move the rule into a group.",
	},
	line: func(p *pass, line *robots.Line) flaw {
		if groups := p.File.Groups(); !isRule(line) || len(groups) > 0 && groups[0].Line() < line.Number {
			return flaw{}
		}
		return flawed(Warning, "comes before any User-agent line, so no crawler obeys %s.", quoted(line.Text))
	},
}

var invalidAgent = &Check{
	Doc: Doc{
		ID: "invalid-agent", Severity: Warning,
		Title:    "A User-agent line does not name what it seems to",
		Expected: "One crawler's name, or *, on each User-agent line",
		Why:      "Crawlers compare only the first word, and know no lists or wildcards within a name. A version number or a full browser string is only info.",
		Fix:      "Give each crawler a User-agent line of its own, with nothing but its name.",
	},
	line: func(_ *pass, line *robots.Line) flaw {
		if line.Kind != robots.UserAgent {
			return flaw{}
		}
		name := robots.ParseName(line.Value)
		if name.Token == line.Value && name.Token != "" {
			return flaw{}
		}
		value := quoted(line.Value)
		_, knownToken := crawlers.Find(name.Token)
		_, knownWhole := crawlers.Find(name.Whole)
		switch {
		case name.Whole == "":
			return flawed(Warning, "names no crawler: %s.", value)
		case name.Token == robots.Wildcard:
			return flawed(Warning, "has more after the *, which crawlers drop: %s.", value)
		case strings.HasPrefix(line.Value[len(name.Whole):], ","):
			return flawed(Warning, "lists several crawlers, but only %s is read: %s.", quoted(name.Whole), value)
		case knownToken && !knownWhole && line.Value[len(name.Token)] == ' ':
			return flawed(Warning, "says %s, of which Google reads only %q.", value, name.Token)
		case name.Whole != line.Value:
			return flawed(Info, "says %s, of which crawlers read only %s.", value, quoted(name.Whole))
		}
		return flaw{}
	},
}

var invalidPath = &Check{
	Doc: Doc{
		ID: "invalid-path", Severity: Warning,
		Title:    "A rule's path cannot match what it was meant to",
		Expected: "One path on each rule, starting with / or *",
		Why:      "A rule is compared with a URL's path from its first character. A full URL, a missing slash or a list of paths never matches, so nothing is blocked or allowed by it.",
		Fix:      "Write one path on each line, starting with /, and %20 for a space.",
	},
	line: func(_ *pass, line *robots.Line) flaw {
		if !isRule(line) {
			return flaw{}
		}
		severity, problem := Warning, ""
		switch path := line.Value; {
		case path[0] != '/' && path[0] != '*' && strings.Contains(path, "://"):
			problem = "has a full URL where a path belongs, so it never matches"
		case path[0] != '/' && path[0] != '*':
			problem = "has a path that does not start with /, so it never matches"
		case strings.IndexByte(path, ' ') >= 0 || strings.IndexByte(path, '\t') >= 0:
			problem = "has a space or several paths, so it matches no request"
		case strings.IndexByte(path, ',') >= 0 && strings.Contains(path, ",/"):
			problem = "lists several paths, which crawlers read as one"
		case strings.IndexByte(path[:len(path)-1], '$') >= 0:
			severity, problem = Info, "has a $ before its end, where it is an ordinary character"
		default:
			return flaw{}
		}
		return flawed(severity, "%s: %s.", problem, quoted(line.Text))
	},
}
