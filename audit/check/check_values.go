package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// These checks look at the place and value of each User-agent, Allow, Disallow and Sitemap line.
var valueChecks = []*Check{ruleBeforeAgent, invalidAgent, invalidPath, sitemapNotAbsolute}

var ruleBeforeAgent = &Check{
	ID:       "rule-before-agent",
	Severity: result.Warning,
	Title:    "A rule in robots.txt applies to no crawler",
	Effect:   "Crawlers skip that rule.",
	Expected: "A User-agent line above every rule",
	Why:      "Rules apply to the User-agent lines above them. Crawlers drop a rule that has none. " + harmlessIsInfo,
	Fix:      ruleBeforeAgentFix,
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "misspelled-directive"},
	RunLine: func(p *Pass, line robots.Line) *Finding {
		groups := p.File.Groups()
		isInGroup := len(groups) > 0 && groups[0].Line() < line.Number
		if !isRule(line) || isInGroup {
			return nil
		}
		if p.intent.meansAgentBefore(line.Number) {
			return nil // the mistake is in that User-agent line
		}
		return p.intent.mistake(line, "crawlers drop the rules before the first User-agent line", ruleBeforeAgentFix)
	},
}

const ruleBeforeAgentFix = `Put "User-agent: *" above the rule, or move the rule into a group.`

var invalidAgent = &Check{
	ID:       "invalid-agent",
	Severity: result.Warning,
	Title:    "A crawler's name in robots.txt is written wrongly",
	Effect:   "The crawler that was meant does not get its rules.",
	Expected: "One crawler's name, or *, on each User-agent line",
	Why: "Crawlers compare only the first word, and know no lists or wildcards within a name. " +
		harmlessIsInfo + " So is an odd name of no known crawler.",
	Fix:      invalidAgentFix,
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "misspelled-directive"},
	RunLine:  findInvalidAgent,
}

const invalidAgentFix = "Give each crawler a User-agent line of its own, with nothing but its name."

func findInvalidAgent(p *Pass, line robots.Line) *Finding {
	if line.Kind != robots.UserAgent {
		return nil
	}
	name := robots.ParseName(line.Value)
	if name.Token == line.Value && name.Token != "" {
		return nil
	}
	value := words.Quote(line.Value)
	var cause string
	switch {
	case name.Whole == "":
		cause = "the User-agent value " + value + " names no crawler"
	case isKnownCrawler(name.Token) && !isKnownCrawler(name.Whole) && strings.HasPrefix(line.Value, name.Token+" "):
		cause = "Google reads only " + words.Quote(name.Token) + " of the name " + value
	case name.Whole != line.Value:
		cause = "crawlers read only " + words.Quote(name.Whole) + " of the name " + value
	default:
		return nil
	}

	meant := meantNames(line.Value)
	switch {
	case line.Value == "" && isOnlyNameOfRules(p.File, line.Number):
		return effect{clause: "No crawler obeys a group"}.finding(cause, line.Number)
	case len(meant) == 0 || len(meant) == 1 && name.Is(meant[0]):
		return failed("%s (line %d).", words.Capital(cause), line.Number).withFacts(cause).withSeverity(result.Info)
	}
	return p.intent.mistake(line, cause, invalidAgentFix)
}

func isOnlyNameOfRules(file *robots.File, line int) bool {
	return slices.ContainsFunc(file.Groups(), func(group robots.Group) bool {
		return group.Line() == line && len(group.Names) == 1 && len(group.Rules) > 0
	})
}

var invalidPath = &Check{
	ID:       "invalid-path",
	Severity: result.Warning,
	Title:    "A path in robots.txt is written wrongly",
	Effect:   "The rule does not block or open the pages that were meant.",
	Expected: "One path on each rule, starting with / or *",
	Why: "A rule is compared with a URL's path from its first character. " +
		"A full URL, a missing slash or a list of paths never matches, so nothing is blocked or allowed by it. " +
		harmlessIsInfo,
	Fix:      "Write one path on each line, starting with /, and %20 for a space.",
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character", "misspelled-directive", "rule-before-agent"},
	RunLine:  findInvalidPath,
}

func findInvalidPath(p *Pass, line robots.Line) *Finding {
	if !isRule(line) {
		return nil
	}
	path := line.Value
	var problem, fix string
	switch {
	case startsAsPath(path) && strings.Contains(path, ",/"):
		problem = "lists several paths, which crawlers read as one"
		fix = "Write one path on each line."
	case startsAsPath(path) && (strings.Contains(path, " ") || strings.Contains(path, "\t")):
		problem = "has a space, so it matches no URL"
		fix = "Write one path on each line, and %20 for a space inside a path."
	case startsAsPath(path):
		return findInnerDollar(line)
	case namesWholeHost(path):
		return findRuleForHost(line)
	case hostFirst.MatchString(path):
		problem = "has a full URL in place of a path, so it matches no URL"
		fix = "Write only the path. If the URL is on another host, put the rule in that host's robots.txt."
	default:
		problem = "does not start with /, so it matches no URL"
		fix = "Start the path with /, or with /* to match it anywhere in a URL."
	}
	cause := quoteRule(line) + " " + problem
	if neverAPage.MatchString(path) {
		return effect{}.finding(cause, line.Number).withFix(fix)
	}
	return p.intent.mistake(line, cause, fix)
}

// neverAPage matches paths with a space that lead to no page: stock folders of program code, and a script's stray text.
var neverAPage = regexp.MustCompile(`(?i)^\*?/(sitecore modules|(service|web) references|\[object Object\])/?\*?$`)

func quoteRule(line robots.Line) string { return words.Quote(line.Key + ": " + line.Value) }

func findInnerDollar(line robots.Line) *Finding {
	if !strings.Contains(line.Value[:len(line.Value)-1], "$") {
		return nil
	}
	return failed("%s matches only URLs that have a $ in them: a $ ends a path only as its last character (line %d).",
		quoteRule(line), line.Number).
		withFacts(line.Key, line.Value).
		withSeverity(result.Info).
		withFix("If the $ was meant to end the path, remove what follows it.")
}

func findRuleForHost(line robots.Line) *Finding {
	var e effect
	if line.Kind == robots.Disallow {
		e.clause = "A host is not blocked"
	}
	return e.finding(quoteRule(line)+" names a host, but a rule can only name a path on this site", line.Number).
		withFix(`Remove the line. To close a host, put "Disallow: /" in that host's own robots.txt.`)
}

var sitemapNotAbsolute = &Check{
	ID:       "sitemap-not-absolute",
	Severity: result.Warning,
	Title:    "The sitemap's address in robots.txt is incomplete",
	Effect:   "Search engines may not find the sitemap.",
	Expected: "Sitemap lines that start with https://",
	Why:      "Google and the sitemap protocol require the scheme and host, so the sitemap may never be found.",
	Fix:      `Write the whole address, such as "Sitemap: https://example.com/sitemap.xml".`,
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character"},
	RunLine: func(_ *Pass, line robots.Line) *Finding {
		if line.Kind != robots.Sitemap || origin.AbsoluteURL(line.Value) != nil {
			return nil
		}
		if line.Value == "" {
			return effect{}.finding("a Sitemap line is empty", line.Number)
		}
		if strings.ContainsAny(line.Key, " \t") && strings.HasPrefix(line.Value, "//") {
			return nil // the key lacks its colon, which misspelled-directive reports
		}
		lost := effect{clause: "Search engines may not find a sitemap"}
		return lost.finding(words.Quote(line.Value)+" is not a full URL", line.Number)
	},
}
