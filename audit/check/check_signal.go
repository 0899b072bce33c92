package check

import (
	"fmt"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/signal"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// This check looks at the lines that say how AI may use the site's content.
var signalChecks = []*Check{invalidSignal}

var invalidSignal = &Check{
	ID:       "invalid-signal",
	Severity: result.Warning,
	Title:    "A line about AI use in robots.txt cannot be read",
	Effect:   "AI companies do not learn what the site allows.",
	Expected: "Content-Signal, Content-Usage and License lines that are valid and agree",
	Why: "These lines state how AI may use the site's content. Their readers skip what they do not understand, " +
		"so a small mistake loses an opt-out. An unknown label is only info, " +
		"because new labels are still being added.",
	Fix: `Write "` + signalExamples[signal.ContentSignal] + `" or "` + signalExamples[signal.ContentUsage] +
		`" below a User-agent line. Give License a full URL.`,
	Needs:    NeedsFile,
	YieldsTo: []string{"invisible-character"},
	RunLine: func(p *Pass, line robots.Line) *Finding {
		if line.Kind != robots.Other {
			return nil
		}
		if p.signalFindings == nil {
			p.signalFindings = findSignalMistakes(p.File)
		}
		return p.signalFindings[line.Number]
	},
}

var signalExamples = map[string]string{
	signal.ContentSignal: "Content-Signal: search=yes, ai-train=no",
	signal.ContentUsage:  "Content-Usage: search=y, train-ai=n",
	signal.License:       "License: https://example.com/license.xml",
}

// findSignalMistakes returns the findings by the numbers of their lines.
func findSignalMistakes(file *robots.File) map[int]*Finding {
	findings := map[int]*Finding{}
	signals := signal.Read(file)
	conflicts := signal.Conflicts(signals)
	for _, line := range signals {
		conflict, hasConflict := conflicts[line.Number]
		switch {
		case hasConflict:
			findings[line.Number] = describeSignalConflict(conflict)
		case line.Fault.Kind != 0:
			findings[line.Number] = describeSignalFault(line)
		}
	}
	return findings
}

func describeSignalConflict(c signal.Conflict) *Finding {
	where := fmt.Sprintf("line %d allows it, and line %d forbids it", c.Allowing, c.Forbidding)
	if c.Allowing == c.Forbidding {
		where = fmt.Sprintf("line %d both allows and forbids it", c.Allowing)
	}
	return failed("AI companies cannot tell whether the site allows %s: %s.", c.Use, where).
		withTitle("The lines about AI use in robots.txt disagree").
		withFacts("conflict", c.Use).
		withFix("Decide which is meant, and change the other to match.")
}

func describeSignalFault(line signal.Line) *Finding {
	fault := line.Fault
	text := words.Quote(fault.Text)
	lost := effect{clause: "AI companies skip a " + line.Key + " line"}
	if line.IsRead() {
		lost.clause = "AI companies skip a part of a " + line.Key + " line"
	}
	fix := fmt.Sprintf("Write the line as in %q.", signalExamples[line.Key])
	var cause string
	switch fault.Kind {
	case signal.MisspelledKey:
		cause = fmt.Sprintf("%s is written in place of %q", text, line.Key)
	case signal.NoColon:
		cause = "its colon is missing"
	case signal.NoGroup:
		cause = "it has no User-agent line above it"
		fix = `Move the line below "User-agent: *".`
	case signal.NoValue:
		cause = "it states nothing"
	case signal.NotAURL:
		cause = text + " is not a full URL"
	case signal.NotAList:
		cause = text + ` is not a list of lower-case labels with commas between them, and no spaces around "="`
	case signal.NoCommas:
		cause = text + " needs a comma between its preferences"
	case signal.WrongItem:
		cause = text + " is not valid there"
	case signal.OtherLabel, signal.NewLabel:
		cause = text + " has a label that " + line.Key + " does not define"
		if line.IsRead() {
			lost = effect{}
		}
	}
	if fault.Meant != nil {
		var meant []string
		for _, choice := range fault.Meant {
			meant = append(meant, words.Quote(choice))
		}
		fix = "Write " + words.Or(meant) + " in place of " + text + "."
	}
	return lost.finding(cause, line.Number).withFix(fix)
}
