package view_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
)

func TestCountsAndProblems(t *testing.T) {
	v := view.New(reporttest.Read(t, reporttest.Testdata("stored", "report-1.json")), nil)
	assert.Equal(
		t,
		"14 sites: 4 fail, 1 could not be checked, 2 have warnings and 7 pass.",
		view.Headline(v.SiteCounts),
	)
	assert.Equal(t, "NO-GO", v.Decision())
	assert.Len(t, v.Open, 14)
	assert.Len(t, v.Remarks, 1)
	assert.Len(t, v.Waived, 1)
	assert.Len(t, v.Resolved, 1)
	assert.Equal(t, 5, v.NewCount)
	assert.Equal(t, 2, v.CountHappenings(view.WhatChanged))
	for _, f := range v.Open {
		assert.Contains(t, v.ProblemOf(f.Result).Findings, f)
		assert.NotEmpty(t, view.TitleOf(f.Result))
	}
	assert.True(t, slices.IsSortedFunc(v.Problems, func(a, b view.Problem) int { return int(a.Level - b.Level) }))
}

// manySites returns a report in which site i fails the expectation "e<i>", and has the label client=c<i/2>.
func manySites(count int) *result.Report {
	report := &result.Report{Sites: make([]result.Site, count)}
	for i := range report.Sites {
		site := &report.Sites[i]
		site.Status = result.Fail
		site.Results = []result.Result{{Expectation: fmt.Sprint("e", i), Status: result.Fail, Severity: result.Error}}
		site.SetLabels(result.Labels{"client": {fmt.Sprint("c", i/2)}, "comment": {fmt.Sprint("text ", i)}})
	}
	return report
}

func TestTheLastPolicyColumnStandsForAllThatDoNotFit(t *testing.T) {
	columns := view.New(manySites(42), nil).PolicyColumns
	require.Len(t, columns, 40)
	last := columns[39]
	assert.Equal(t, "The worst of 3 other expectations", last.Title)
	assert.Equal(t, []result.Level{0, result.LevelError, result.LevelError, result.LevelError}, last.Levels[38:])
}

func TestBreakdownsLeaveOutFreeTextAndSumUpTheRest(t *testing.T) {
	breakdowns := view.New(manySites(40), nil).Breakdowns
	require.Len(t, breakdowns, 1)
	assert.Equal(t, "client", breakdowns[0].Label)
	require.Len(t, breakdowns[0].Rows, 12)
	want := view.BreakdownRow{Value: "9 others", IsSummary: true, Tally: result.Tally{Fail: 18}}
	assert.Equal(t, want, breakdowns[0].Rows[11])
}

func TestAClientsReportHasOnlyItsOwnSites(t *testing.T) {
	report := reporttest.Load(t, "clients")
	v := view.ForLabels(report, result.Labels{"client": {"acme"}})

	require.Len(t, v.Sites, 1, "a site with two clients is in neither's report")
	assert.Equal(t, map[string]string{"client": "acme"}, v.Sites[0].Labels)
	assert.Len(t, v.Files, 1)
	assert.Equal(t, "Waived", view.WaiverText(v.Waived[0].Result))
	assert.Equal(t, reporttest.Load(t, "clients"), report, "the team's report is unchanged")

	both := view.ForLabels(report, result.Labels{"client": {"Acme", "Other-Client"}})
	assert.Len(t, both.Sites, 4)
}

func TestRemarksAreNotCountedAndNotSentToClients(t *testing.T) {
	report := manySites(2)
	remark := result.Result{Check: "order-dependent", Status: result.Fail, Severity: result.Info, Trend: result.New}
	report.Sites[0].Results = append(report.Sites[0].Results, remark)

	v := view.New(report, nil)
	assert.Len(t, v.Open, 2)
	assert.Len(t, v.Problems, 2)
	assert.Len(t, v.Remarks, 1)
	assert.Zero(t, v.NewCount)
	assert.Len(t, view.SplitBy(report, "client")[0].Sites[0].Results, 1)
}
