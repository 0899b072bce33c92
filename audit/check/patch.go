package check

import (
	"errors"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Patch is a site's repair as a report gives it. Sites with the same file, expectations
// and outcomes can share one.
type Patch struct {
	// Diff is a unified diff of the file as it was served. It is empty if there is no exact one.
	Diff string

	// whyNoDiff is set if only "fix" can give the repair.
	whyNoDiff string
	// failures has the expectations that need the repair, each with nil or the reason why it leaves them out.
	failures map[*policy.Expectation]error
}

// Patch returns the patch for the outcomes, once they have their waivers.
// hasSecret tests a text for the site's secrets.
func (c *Checker) Patch(outcomes []Outcome, hasSecret func(text string) bool) Patch {
	// Most sites need no repair, and some have thousands of key URLs.
	isOpen := func(o Outcome) bool { return o.Expectation != nil && o.Result.Status != result.Pass }
	if c.in.Robots.File == nil || !slices.ContainsFunc(outcomes, isOpen) {
		return Patch{}
	}
	demands := c.demands(outcomes)
	if IsWebPage(c.in.Robots.File) {
		return patchForWebPage(demands)
	}
	repaired := c.meetWhatCanBeMet(demands)
	patch := Patch{failures: repaired.failures}
	if repaired.revision.After == repaired.revision.Before {
		return patch
	}
	patch.Diff = c.exactDiff(repaired.revision, hasSecret)
	if patch.Diff == "" {
		patch.whyNoDiff = "the lines to change have text that a report cannot show exactly"
	}
	return patch
}

// patchForWebPage has no diff, because such a page is no file that anyone could edit.
func patchForWebPage(demands []demand) Patch {
	patch := Patch{
		whyNoDiff: "its robots.txt is a web page, and a new file must take its place",
		failures:  map[*policy.Expectation]error{},
	}
	for _, d := range demands {
		if !d.holds {
			patch.failures[d.expectation] = nil
		}
	}
	return patch
}

// exactDiff returns the diff with the most context that a report can hold unchanged, or "" if there is none.
// It leaves out Cloudflare's lines, so that it applies to the site's own file too.
func (c *Checker) exactDiff(revision repair.Revision, hasSecret func(string) bool) string {
	mostContext := repair.UsualContext
	if c.injected().isAlone {
		mostContext = 0
	}
	for context := mostContext; context >= 0; context-- {
		diff := revision.Diff("robots.txt", context)
		shown := withoutMarks(diff)
		if canBeShown(shown) && !hasSecret(shown) && !hasCloudflareMarker(shown) {
			return diff
		}
	}
	return ""
}

// withoutMarks returns the lines of a diff as the file has them.
func withoutMarks(diff string) string {
	var text strings.Builder
	text.Grow(len(diff))
	for line := range strings.Lines(diff) {
		text.WriteString(line[1:])
	}
	return text.String()
}

// canBeShown reports whether the text survives JSON, and has nothing that could control a terminal or mislead
// a reader. It accepts the invisible characters that healthy files have.
func canBeShown(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return words.Invisible(r) && !strings.ContainsRune("\n\r\t\uFEFF", r)
	})
}

// AdviceOnPatch returns what the patch means for an outcome, to follow its other advice. It may be empty.
func (c *Checker) AdviceOnPatch(patch Patch, o *Outcome) string {
	err, needsRepair := patch.failures[o.Expectation]
	switch {
	case !needsRepair || o.Result.Status != result.Fail:
		return ""
	case errors.Is(err, errNewFinding) || errors.Is(err, errTooManyConflicts):
		return "No patch is given for this, because " + err.Error() + "." + commandLead + c.fixCommand()
	case err != nil:
		return "No patch can fix this: " + err.Error() + "."
	case patch.whyNoDiff != "":
		return "The site has no patch, because " + patch.whyNoDiff + "." + commandLead + c.fixCommand()
	case patch.Diff == "":
		return ""
	case asksToAllow(o.Expectation):
		return "Or apply the site's patch, which opens no more than the policy asks."
	}
	return "The site's patch has the lines to change."
}
