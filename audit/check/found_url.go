package check

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// foundURL is a URL that a proof gives to show a verdict. Readers must not take a made-up one for a page of the site.
type foundURL struct {
	path     string
	isMadeUp bool
}

// foundBy takes the URL as made up, unless it is the home page or one of the rules has just that text.
// A rule may be nil.
func foundBy(path string, rules ...*robots.Rule) foundURL {
	u := foundURL{path: path, isMadeUp: path != "/"}
	for _, rule := range rules {
		if rule != nil {
			u = u.unlessWritten(rule.Pattern)
		}
	}
	return u
}

// foundIn returns the URL on which a verdict changes.
func foundIn(change robots.Difference) foundURL {
	return foundBy(change.URL, change.Verdict.Rule, change.Before.Rule)
}

// unlessWritten takes the URL as real if the pattern has just that text.
func (u foundURL) unlessWritten(pattern string) foundURL {
	isFolder := strings.HasSuffix(u.path, "/") && pattern == u.path+"*"
	if isFolder || strings.TrimSuffix(pattern, "$") == u.path {
		u.isMadeUp = false
	}
	return u
}

// String names the URL in a sentence.
func (u foundURL) String() string {
	if u.isMadeUp {
		return "a URL such as " + u.path
	}
	return u.path
}

// evidence is [verdictEvidence] for this URL.
func (u foundURL) evidence(agents []robots.Agent, verdict robots.Verdict) result.Evidence {
	evidence := verdictEvidence(agents, u.path, verdict)
	evidence.Example = u.isMadeUp
	return evidence
}

// atLine returns evidence on this URL that points to a line.
func (u foundURL) atLine(agents []robots.Agent, line int) result.Evidence {
	return result.Evidence{Agents: crawlers.Names(agents), URL: u.path, Line: line, Example: u.isMadeUp}
}
