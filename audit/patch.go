package audit

import (
	"slices"
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// sharedPatch is the patch of the sites that share a judgement and have no waivers in effect.
// The first of them works it out.
type sharedPatch struct {
	once  sync.Once
	patch check.Patch
}

func (s *sharedPatch) get(compute func() check.Patch) check.Patch {
	s.once.Do(func() { s.patch = compute() })
	return s.patch
}

// addPatch gives the judgement its patch, and makes the advice point to it.
func (j *judgement) addPatch(checker *check.Checker, clean sanitizer) {
	hasSecret := func(text string) bool { return clean.redact(text) != text }
	compute := func() check.Patch { return checker.Patch(j.Outcomes, hasSecret) }

	var patch check.Patch
	if slices.ContainsFunc(j.Outcomes, isWaivedInPart) {
		patch = compute()
	} else {
		patch = j.sharedPatch.get(compute)
	}
	j.patch = patch.Diff
	for i := range j.Outcomes {
		outcome := &j.Outcomes[i]
		if advice := checker.AdviceOnPatch(patch, outcome); advice != "" {
			outcome.Result.Fix = clean.pool.intern(outcome.Result.Fix + "\n" + clean.advice(advice))
		}
	}
}

// isWaivedInPart reports whether a waiver covers the outcome, or some of its agents.
func isWaivedInPart(outcome check.Outcome) bool {
	return outcome.Result.Status == result.Waived || len(outcome.WaivedAgents) > 0
}
