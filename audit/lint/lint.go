// Package lint finds the mistakes in a robots.txt that an expert would, without
// being told what the file is meant to do.
package lint

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Checks lists every check. A line is blamed only by the first that objects.
var Checks = []*Check{
	HTMLBody, encoding, fileTooLarge,
	invisibleCharacter, invalidLine, misspelledDirective, unsupportedDirective,
	ruleBeforeAgent, invalidAgent, invalidPath, sitemapNotAbsolute,
	SiteBlocked, AssetsBlocked, fusedGroups, groupOverridesWildcard, deadRule, orderDependent,
	sitemapBlocked, sitemapOtherHost, cdnManaged,
}

// Check is one kind of mistake. It has either a line or a file function.
type Check struct {
	Doc
	// UsesSite is set if it reads Input.Site or Input.Source, and not Input.Everyone.
	UsesSite bool

	line func(*pass, *robots.Line) flaw
	file func(*pass) *Finding
}

// Input is a file and what is known of its site.
type Input struct {
	File *robots.File
	// Everyone is crawlers.Everyone of the file.
	Everyone []robots.Agent
	// Engines are the search engines that the site is meant to be open to.
	Engines []robots.Agent
	// Site is the origin that the file governs, and Source is where it was
	// found, after redirects. Both are nil for a file on its own.
	Site, Source *url.URL
}

// pass is the state of one run of the checks.
type pass struct {
	Input
	prover *robots.Prover
}

// Run applies the chosen checks and returns at most one finding each.
func Run(in Input, chosen func(*Check) bool) []Finding {
	byLine := sync.OnceValue((&pass{Input: in}).checkLines)
	var findings []Finding
	for _, check := range Checks {
		var finding *Finding
		switch {
		case !chosen(check):
		case check.file != nil:
			finding = check.Apply(in)
		default:
			finding = byLine()[check].finding()
		}
		if finding != nil {
			finding.Check = &check.Doc
			findings = append(findings, *finding)
		}
	}
	return findings
}

// Apply runs a check that looks at the file as a whole. It returns nil if all is well.
func (c *Check) Apply(in Input) *Finding {
	p := &pass{Input: in, prover: robots.NewProver()}
	finding := c.file(p)
	if err := p.prover.Err(); finding == nil && err != nil {
		return &Finding{Undecided: true, Message: "This could not be checked: " + err.Error() + ".", Fix: UndecidedFix}
	}
	return finding
}

func (p *pass) checkLines() map[*Check]*folded {
	// These files are one mistake, not one for each line.
	if text := p.File.Text(); IsHTML(text) || IsUTF16(text) {
		return nil
	}
	found := map[*Check]*folded{}
	var line robots.Line
	for line = range p.File.Lines() {
		if line.Kind == robots.Blank && !strings.Contains(line.Text, "\x00") {
			continue
		}
		for _, check := range lineChecks {
			if flaw := check.line(p, &line); flaw.severity != Off {
				if found[check] == nil {
					found[check] = &folded{}
				}
				found[check].addLine(line.Number, flaw)
				break
			}
		}
	}
	return found
}

var lineChecks = slices.DeleteFunc(slices.Clone(Checks), func(c *Check) bool { return c.line == nil })

// flaw is what is wrong with a line; the zero value is nothing. Only one flaw
// of each check is ever shown, so the words are put together late.
type flaw struct {
	severity Severity
	format   string // to follow "Line 3 "
	args     []any
}

func flawed(severity Severity, format string, args ...any) flaw { return flaw{severity, format, args} }

func (f flaw) at(line int) *Finding {
	return &Finding{Severity: f.severity, Message: fmt.Sprintf("Line %d ", line) + fmt.Sprintf(f.format, f.args...), Evidence: []Evidence{{Line: line}}}
}

// quoted is a site's text in a flaw.
type quoted string

func (q quoted) String() string { return words.Quote(string(q)) }
