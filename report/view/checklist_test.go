package view_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
)

func namesOf(findings []result.Finding) []string {
	var names []string
	for _, f := range findings {
		names = append(names, f.Name())
	}
	return names
}

// itemsOf returns the message of each item of the first site, by its name.
func itemsOf(report *result.Report) map[string]string {
	v := view.New(report, nil)
	items := map[string]string{}
	for _, r := range v.Checklist(v.Sections[1]) {
		items[r.Name()] = r.Message
	}
	return items
}

func TestAGroupIsOneFinding(t *testing.T) {
	report := reporttest.Launch(1000)
	v := view.New(report, nil)

	want := []string{"indexable: URLs in Pages.csv", "allowed: /products/1000 and 999 more", "dead-rule"}
	require.Equal(t, want, namesOf(v.Open))
	assert.Equal(t, want[:2], namesOf(v.Blockers))
	assert.Equal(t,
		"Googlebot cannot fetch /products/1000. The same cause affects 1,000 URLs in all, with 500,500 clicks.",
		v.Open[1].Message)
	assert.Len(t, v.Members(v.Open[1].Result), 1000)
	assert.Equal(t, 2, view.CountFindings(v.Sections[1], result.LevelError))
	assert.Contains(t, itemsOf(report), "allowed: URLs in Pages.csv, 1 of 1,001")
	assert.Equal(t, reporttest.Launch(1000), v.Report, "the JSON keeps every member")
}

func TestAGroupHidesNoWorseMember(t *testing.T) {
	report := reporttest.Launch(4)
	members := report.Sites[0].Results[3:]
	members[3].Status = result.Waived
	members[3].Waiver = &result.Waiver{Hides: result.Fail}
	members[2].Severity = result.Warning
	members[1].Severity = result.Info

	v := view.New(report, nil)
	assert.Contains(t, namesOf(v.Blockers), "allowed: /products/1 and 2 more")
	assert.Equal(t, []string{"allowed: /products/4"}, namesOf(v.Waived))
}

func TestAGroupOfUnknownsHidesNoError(t *testing.T) {
	unknown := result.Result{Check: "allowed", Status: result.Unknown, Severity: result.Warning, Group: "unseen"}
	graver := unknown
	graver.Severity = result.Error
	v := view.New(&result.Report{Sites: []result.Site{{Results: []result.Result{unknown, graver}}}}, nil)
	assert.Equal(t, result.Unknown, v.Outcome)
	assert.Len(t, v.Blockers, 1)
}

func TestANoGoAlwaysHasABlocker(t *testing.T) {
	for severity, want := range map[result.Severity]string{result.Error: "robots-refused", result.Warning: "allowed"} {
		report := &result.Report{Sites: []result.Site{{Status: result.Unknown, Results: []result.Result{
			{Check: "allowed", Status: result.Unknown, Severity: result.Error, Cause: "robots-refused"},
			{Check: "robots-refused", Status: result.Unknown, Severity: severity},
		}}}}
		assert.Equal(t, []string{want}, namesOf(view.New(report, nil).Blockers))
	}
}

func TestAGoSaysWhatItDidNotSee(t *testing.T) {
	v := view.New(&result.Report{Partial: true, Sites: []result.Site{{
		Status:  result.Unknown,
		LeftOut: []string{"variants: consistent"},
		Results: []result.Result{
			{Check: "home-error", Status: result.Unknown, Severity: result.Warning},
			{Check: "robots-refused", Status: result.Waived, Waiver: &result.Waiver{Hides: result.Unknown}},
		},
	}}}, nil)
	assert.Equal(t, "GO", v.Decision())
	assert.Equal(t, []string{
		"This covers only some of the config's sites.",
		`Not checked, and not part of this decision: "home-error", "robots-refused" and "variants: consistent".`,
	}, v.Caveats)
}

func TestACheckThatDidNotLookIsNoPass(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*result.Site)
		id     string
	}{
		"an outage":      {func(s *result.Site) { s.Robots.State = result.Unreachable }, "robots-missing"},
		"a local file":   {func(s *result.Site) { s.Robots.File = "robots.txt" }, "certificate"},
		"no file":        {func(s *result.Site) { s.Robots.State = result.Missing }, "invalid-line"},
		"a web page":     {func(s *result.Site) { s.Robots.WebPage = true }, "invalid-line"},
		"plain HTTP":     {func(s *result.Site) { s.Site = "http://a.test" }, "certificate"},
		"turned off":     {func(s *result.Site) { s.NotChecked = []string{"site-blocked"} }, "site-blocked"},
		"no home page":   {func(s *result.Site) { s.Unseen = []string{"home-noindex"} }, "home-noindex"},
		"with a finding": {func(s *result.Site) { s.Results[1].Check = "fused-groups" }, "fused-groups"},
	} {
		report := reporttest.Launch(0)
		require.Contains(t, itemsOf(report)["default checks"], test.id, name)
		test.change(&report.Sites[0])
		assert.NotContains(t, itemsOf(report)["default checks"], test.id, name)
	}
}

func TestAPatchSaysWhenACopyWouldNotApply(t *testing.T) {
	const plain = "--- a\n+++ a\n@@ -1 +1 @@\n-Allow:\t/é\n+Allow: /"
	assert.Equal(t, view.Patch{Text: plain}, view.ShowPatch(plain+"\n"))

	shown := view.ShowPatch("-a\r\n+b\rc\x1b\r\n")
	assert.Equal(t, "-a\n"+`+b\x0Dc\x1B`, shown.Text)
	assert.Contains(t, shown.Warning, "will not apply")
}
