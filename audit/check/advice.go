package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// A repair costs more than a proof, so advice is given within these limits.
const (
	maxRepairs = 20
	maxGoals   = 200
)

// Advice lists at most so many lines. It lists fewer where adding them is only the second choice.
const (
	maxAdviceLines      = 16
	maxAlternativeLines = 8
)

// adviseRepairs puts the exact lines to add into the advice of each failed expectation. The
// lines keep the expectations that hold. They ignore the others that fail, which may be waived.
func adviseRepairs(outcomes []Outcome, fetched *web.RobotsTxt, injected injection) {
	file := fetched.File
	if file == nil {
		return
	}
	var holding []repair.Goal
	var broken []*Outcome
	for i := range outcomes {
		outcome := &outcomes[i]
		goalOf := KindOf(outcome.Expectation).Goal
		switch {
		case goalOf == nil:
		case outcome.Result.Status == result.Fail:
			broken = append(broken, outcome)
		case outcome.Result.Status == result.Pass:
			holding = append(holding, goalOf(outcome.Expectation))
		}
		if len(holding) > maxGoals {
			return
		}
	}
	for _, outcome := range broken[:min(len(broken), maxRepairs)] {
		goal := KindOf(outcome.Expectation).Goal(outcome.Expectation)
		edits, err := repair.Edits(file, slices.Concat(holding, []repair.Goal{goal}))
		edits = injected.moveOut(edits, file)
		r := &outcome.Result
		blockingLine := r.FirstEvidence().Line
		switch {
		case err != nil:
			r.Fix = words.Capital(err.Error()) + "."
		case len(edits) == 0:
		case fetched.State == result.Missing || injected.isAlone:
			r.Fix = describeNewFile(edits)
		case goal.Allowed && blockingLine > 0:
			// Removing the rule that is in the way is the likelier fix, so it comes first.
			r.Fix = fmt.Sprintf("If line %d is a mistake, remove it. Otherwise, to open no more than this:\n%s",
				blockingLine, describeEdits(edits, maxAlternativeLines))
		default:
			r.Fix = describeEdits(edits, maxAdviceLines)
		}
	}
}

func describeEdits(edits []repair.Edit, maxLines int) string {
	steps, complete := repair.Describe(edits, maxLines)
	if complete {
		return steps
	}
	return strings.TrimSpace(steps + "\n\"robotsaudit fix\" prints all the lines to add.")
}

// describeNewFile is the advice where there is no file to edit. It also suits a redirect loop.
func describeNewFile(edits []repair.Edit) string {
	const start = "Make the site's server answer /robots.txt with a file"
	var lines []string
	for _, edit := range edits {
		lines = append(lines, edit.Lines...)
	}
	if len(lines) > maxAdviceLines {
		return start + `. "robotsaudit fix" writes one from the policy.`
	}
	return start + " that has these lines:\n" + indented(lines)
}

// indented sets lines of robots.txt apart from the advice around them.
func indented(lines []string) string {
	const maxBytes = 200
	shown := make([]string, len(lines))
	for i, line := range lines {
		shown[i] = "  " + words.Visible(words.Clip(line, maxBytes))
	}
	return strings.Join(shown, "\n")
}
