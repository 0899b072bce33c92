package junit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const decisionSuite = "robots.txt audit"

// decisionCase is named GO or NO-GO, and lists the blockers.
func decisionCase(v *view.Report) testCase {
	lines := append([]string{v.Basis()}, v.Caveats...)
	for _, f := range v.Blockers {
		lines = append(lines, fmt.Sprintf("%s: %s on %s: %s",
			view.LevelWord(f.Level()), view.Heading(f.Result), f.Site.Title(), f.Message))
	}
	lines = append(lines, view.ProvenanceText(v.Provenance))
	detail := joinLines(lines...)

	test := testCase{Name: v.Decision(), Class: decisionSuite}
	switch v.Outcome {
	case result.Fail:
		test.Failure = &outcome{Message: v.Basis(), Detail: detail}
	case result.Unknown:
		test.Error = &outcome{Message: v.Basis(), Detail: detail}
	default:
		test.Output = detail
	}
	return test
}

// casesOf returns a site's blockers, and then its other cases.
func casesOf(v *view.Report, site *result.Site) []testCase {
	var blockers, cases []testCase
	for _, r := range v.Checklist(site) {
		if v.IsBlocker(r) {
			blockers = append(blockers, resultCase(v, site, r))
		} else {
			cases = append(cases, resultCase(v, site, r))
		}
	}
	for i := range site.Resolved {
		cases = append(cases, resultCase(v, site, &site.Resolved[i]))
	}
	if site.Patch != "" {
		patch := view.ShowPatch(site.Patch)
		output := joinLines(patch.Warning, patch.Text) + "\n"
		cases = append(cases, testCase{Name: view.PatchTitle, Class: site.Title(), Output: output})
	}
	if len(site.Changes) > 0 {
		cases = append(cases, changesCase(site))
	}
	return withDistinctNames(append(blockers, cases...))
}

func changesCase(site *result.Site) testCase {
	var messages strings.Builder
	for _, change := range site.Changes {
		fmt.Fprintln(&messages, change.Message)
	}
	return testCase{Name: "changes since the last run", Class: site.Title(), Output: words.ForLog(messages.String())}
}

func resultCase(v *view.Report, site *result.Site, r *result.Result) testCase {
	test := testCase{Name: words.ForLog(r.Name()), Class: site.Title(), File: site.Robots.File}
	if r.Trend == result.Resolved {
		test.Name += " (resolved)"
	}
	message := words.ForLog(r.Message)
	detail := joinLines(r.Title, r.Message, joinLines(view.TopURLs(r)...), r.Fix, view.TrendText(r), v.Source(site))
	switch {
	case r.Status == result.Fail && v.Gates(r):
		test.Failure = &outcome{Message: message, Type: r.Severity.String(), Detail: detail}
	case r.Status == result.Unknown && v.Gates(r):
		test.Error = &outcome{Message: message, Type: r.Severity.String(), Detail: detail}
	case r.Status == result.Waived || r.Status == result.Unknown:
		test.Skipped = &outcome{Message: strings.TrimSpace(message + " " + view.WaiverText(r))}
	default:
		test.Output = strings.TrimSuffix(view.LevelWord(r.Level())+": "+detail, ": ")
	}
	return test
}

// joinLines leaves out the empty texts.
func joinLines(texts ...string) string {
	texts = slices.DeleteFunc(texts, func(text string) bool { return text == "" })
	return words.ForLog(strings.Join(texts, "\n"))
}

// withDistinctNames numbers the cases that repeat a name, because GitLab keeps only the first of them.
func withDistinctNames(cases []testCase) []testCase {
	uses := map[string]int{}
	for i := range cases {
		name := cases[i].Name
		uses[name]++
		if uses[name] > 1 {
			cases[i].Name = fmt.Sprintf("%s (%d)", name, uses[name])
		}
	}
	return cases
}
