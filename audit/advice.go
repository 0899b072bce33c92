package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// adviseRepairs puts the exact lines to add into each failed result's advice.
// They keep the expectations that hold, and ignore the others that fail, which
// may be waived.
func (v *visit) adviseRepairs() {
	const mostRepairs, mostGoals = 20, 200
	var holding []repair.Goal
	var broken []*Result
	for _, r := range v.out.Results {
		switch goal := kindOf(r.of).goal; {
		case goal == nil:
		case r.Status == Fail:
			broken = append(broken, r)
		case r.Status == Pass:
			holding = append(holding, goal(r.of))
		}
	}
	if v.own.file == nil || len(holding) > mostGoals {
		return
	}
	for _, r := range broken[:min(len(broken), mostRepairs)] {
		goal := kindOf(r.of).goal(r.of)
		edits, err := repair.Edits(v.own.file, append(slices.Clip(holding), goal))
		if err != nil {
			r.Fix = words.Capital(err.Error()) + "."
		}
		if len(edits) == 0 {
			continue
		}
		// Where a rule is in the way, removing it is the likelier fix, and the lines come second.
		mostLines, blamesRule := 16, goal.Allowed && r.Example().Line > 0
		if blamesRule {
			mostLines = 8
		}
		steps, whole := repair.Describe(edits, mostLines)
		if !whole {
			steps = strings.TrimSpace(steps + "\n\"robotsaudit fix\" prints all the lines to add.")
		}
		if r.Fix = steps; blamesRule {
			r.Fix = fmt.Sprintf("If line %d is a mistake, remove it. Otherwise, to open no more than this:\n%s", r.Example().Line, steps)
		}
	}
}
