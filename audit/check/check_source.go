package check

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// NotRobots reports source code or a template in place of the file.
var NotRobots = &Check{
	ID:       "not-robots",
	Severity: result.Error,
	Title:    "robots.txt is source code or a template",
	Effect:   "Crawlers may get other rules than were meant.",
	Expected: "The file that the site's build or server makes",
	Why: "A program or a template can give other rules than it seems to, so a local one is not judged. " +
		"On a live site it is a warning: crawlers skip the template's conditions, and obey every rule between them.",
	Fix:   "Build or render the site, and check the robots.txt that this makes.",
	Needs: NeedsSite,
	Run:   findSourceCode,
}

func findSourceCode(p *Pass) *Finding {
	if line := p.Robots.SourceLine; line != nil {
		return unknown("The rules were not judged, because the file is source code or a template: line %d is %s.",
			line.Number, words.Quote(strings.TrimSpace(line.Text))).
			withFacts(line.Text).
			withTitle("The rules were not checked, because the file is source code or a template").
			atLine(line.Number)
	}
	if p.File == nil || IsHTML(p.File.Text()) {
		return nil
	}
	line, found := web.FirstSourceLine(p.File)
	if !found {
		return nil
	}
	return failed("Crawlers do not get the rules that were meant: the site serves its template or source code, "+
		"as line %d shows: %s.", line.Number, words.Quote(strings.TrimSpace(line.Text))).
		withFacts(line.Text).
		withSeverity(result.Warning).
		withFix("Make the server or the build fill in the template before the file is served.").
		atLine(line.Number)
}
