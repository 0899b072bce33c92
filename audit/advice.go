package audit

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/robots/repair"
	"github.com/robotsaudit/robotsaudit/robots/words"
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
		const mostLines = 16
		steps, whole := repair.Describe(edits, mostLines)
		if steps == "" {
			continue
		}
		if !whole {
			steps += "\nThere is more to add: \"robotsaudit fix\" prints the whole repaired file."
		}
		if r.Fix = steps; goal.Allowed && r.Example().Line > 0 {
			r.Fix = fmt.Sprintf("If line %d is a mistake, remove it. Otherwise, to open no more than this:\n%s", r.Example().Line, steps)
		}
	}
}
