package report_test

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

var terminalChecklist = &report.Format{Name: "terminal", Write: func(w io.Writer, v *view.Report) error {
	out := terminal.New(w)
	out.Checklist(v)
	return out.Flush()
}}

func TestAChecklistHasTheDecisionThenTheBlockersThenEveryItem(t *testing.T) {
	inOrder := regexp.MustCompile(`(?s)NO-GO.*7 URLs end in a 404.*1,000 URLs in all, with 500,500 clicks.*` +
		`A rule is dead.*default checks found no problem`)
	for _, format := range []*report.Format{terminalChecklist, report.Markdown, report.JUnit, report.Page} {
		text := render(t, format, reporttest.Launch(1000))
		// The page's script puts its texts in order.
		if format != report.Page {
			assert.True(t, inOrder.MatchString(text), format.Name)
		}
		for _, fact := range []string{
			"2027-01-04 09:30 UTC: 2 blockers",
			"Server asked: 203.0.113.7:443",
			"/old/7 (7 clicks, status 404, ends at https://a.test/new/7): not found",
			"and 995 more",
		} {
			assert.Contains(t, text, fact, format.Name)
		}
		assert.NotContains(t, text, "/products/500", format.Name)
	}
}

func TestTheTerminalChecklistStartsAndEndsWithTheDecision(t *testing.T) {
	r := reporttest.Launch(0)
	r.Sites[0].Results = r.Sites[0].Results[:2]
	r.Partial = true
	assert.Regexp(t, `(?s)^GO\n.*only some of the config's sites.\nGO\n$`, render(t, terminalChecklist, r))
}

func TestThePatchIsWholeOnceAndNoCommand(t *testing.T) {
	for _, format := range []*report.Format{terminalChecklist, report.Markdown, report.JUnit, report.Workbook} {
		text := render(t, format, reporttest.Launch(2))
		for _, once := range []string{"+++ robots.txt", "+Allow: /products/", `\x3A:error::planted`, "will not apply"} {
			assert.Equal(t, 1, strings.Count(text, once), "%s: %s", format.Name, once)
		}
		assert.NotContains(t, text, "##[", format.Name)
		assert.NotContains(t, text, "\x1b", format.Name)
	}
	assert.Contains(t, render(t, report.Markdown, reporttest.Launch(2)), "\n``````diff\n--- robots.txt\n")
}

func TestAClientsPageHasNoDecisionAndNoServer(t *testing.T) {
	r := reporttest.Launch(2)
	r.Sites[0].SetLabels(result.Labels{"client": {"Acme"}})
	for _, file := range report.ClientFiles(r, "out", "client") {
		text := textOf(t, file.Write)
		assert.Contains(t, text, "2 URLs in all", file.Path)
		assert.NotContains(t, text, ">NO-GO", file.Path)
		assert.NotContains(t, text, "203.0.113.7", file.Path)
	}
}

// manyLaunches returns a report on this many sites, each with one blocker.
func manyLaunches(count int) *result.Report {
	all := reporttest.Launch(0)
	all.Sites = nil
	for i := range count {
		site := reporttest.Launch(0).Sites[0]
		site.Site = fmt.Sprintf("https://s%d.test", i)
		all.Sites = append(all.Sites, site)
	}
	return all
}

func TestMarkdownFitsAStepSummary(t *testing.T) {
	const mebibyte = 1 << 20
	leftOut := regexp.MustCompile(`it leaves out [^.]*`)

	assert.NotRegexp(t, leftOut, render(t, report.Markdown, manyLaunches(100)))

	text := render(t, report.Markdown, manyLaunches(1200))
	require.Less(t, len(text), mebibyte)
	assert.Equal(t, 1200, strings.Count(text, "7 URLs end in a 404"))
	assert.Equal(t, 1200, strings.Count(text, "A rule is dead"))
	assert.Regexp(t, `^it leaves out [\d,]+ patches and [\d,]+ other items$`, leftOut.FindString(text[:500]))

	text = render(t, report.Markdown, manyLaunches(3000))
	require.Less(t, len(text), mebibyte)
	shown := strings.Count(text, "7 URLs end in a 404")
	assert.Contains(t, text[:500], "it leaves out "+words.Count(3000-shown, "blocker"))
	assert.True(t, strings.HasSuffix(text, "\n**NO-GO**\n"))
}

func TestJUnitRepeatsNoName(t *testing.T) {
	r := reporttest.Launch(0)
	r.Sites[0].Results = append(r.Sites[0].Results, r.Sites[0].Results[1])
	assert.Contains(t, render(t, report.JUnit, r), `name="dead-rule (2)"`)
}

func TestJSONHasNoCommandAndTheSamePatch(t *testing.T) {
	text := render(t, report.JSON, reporttest.Launch(0))
	assert.NotContains(t, text, "##")

	var decoded result.Report
	require.NoError(t, json.Unmarshal([]byte(text), &decoded))
	assert.Equal(t, reporttest.LaunchPatch, decoded.Sites[0].Patch)
}
