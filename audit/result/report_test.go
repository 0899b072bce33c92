package result_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const portfolio = `
sites:
  - {site: a.test, labels: {client: [Acme, Bolt], team: Web}}
  - {site: a.test, robots_file: robots.txt}
  - down.test
  - moved.test
  - {from: list.csv}
expect: [{blocked: /private}, {sitemap: present, severity: warning}]
checks: {misspelled-directive: off}
waivers:
  - {site: moved.test, check: blocked, reason: Agreed, until: 2027-03-31}
  - {site: moved.test, check: sitemap, reason: Late, until: 2026-12-31}
  - {site: other.test, check: blocked, reason: Unused}
`

// loadPortfolio gives a config with a site of every kind. a.test serves the text.
func loadPortfolio(t *testing.T, text string) *config.Config {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("robots.txt", []byte("User-agent: *\nDisallow: /caf\xE9\x1B\nAllow: <b>\n"), 0o600))
	require.NoError(t, os.WriteFile("list.csv", []byte("site,client\nnone.test,Acme\nTBD,Bolt\n"), 0o600))
	cfg := audittest.Load(t, audittest.Web{
		"a.test/robots.txt":     audittest.OK(text),
		"moved.test/robots.txt": audittest.Redirect("/new.txt"),
		"moved.test/new.txt":    audittest.OK("User-agent: *\nDisallow:\n"),
		"none.test/":            audittest.OK(""),
	}, portfolio)
	cfg.FailOn = result.Warning
	return cfg
}

// assertSurvivesJSON first puts the waivers' days in UTC, because JSON keeps a time's offset but not its zone's name.
func assertSurvivesJSON(t *testing.T, report *result.Report) {
	t.Helper()
	for _, site := range report.Sites {
		for _, r := range site.Results {
			if r.Waiver != nil {
				r.Waiver.Until = r.Waiver.Until.UTC()
			}
		}
	}
	encoded, err := json.Marshal(report)
	require.NoError(t, err)
	var decoded result.Report
	require.NoError(t, json.Unmarshal(encoded, &decoded))
	assert.Equal(t, report, &decoded)
}

func TestAReportSurvivesJSON(t *testing.T) {
	report := audittest.RunConfig(t, loadPortfolio(t, "User-agent: *\nDisallow: /private\nAllow: /private/a\n"))
	assertSurvivesJSON(t, report)

	// The report had each of the rarer parts.
	require.Len(t, report.Sites, 5)
	live, candidate, down, moved := report.Sites[0], report.Sites[1], report.Sites[2], report.Sites[3]
	assert.Equal(t, []string{"Acme", "Bolt"}, live.LabelValues("client"))
	assert.NotEmpty(t, live.NotChecked)
	assert.NotEmpty(t, candidate.Key)
	assert.Equal(t, result.Unreachable, down.Robots.State)
	assert.NotEmpty(t, moved.Robots.Redirects)
	assert.Equal(t, result.Waived, moved.Results[0].Status)
	assert.True(t, moved.Results[1].HasExpiredWaiver())
	require.Len(t, report.Notices, 2)
	assert.NotEmpty(t, report.Notices[0].Labels)
}

func TestAComparedReportSurvivesJSON(t *testing.T) {
	store, err := history.Open(filepath.Join(t.TempDir(), "h.db"))
	require.NoError(t, err)
	defer store.Close()
	audittest.Record(t, store, loadPortfolio(t, "User-agent: *\nDisallow:\n"), audittest.Now)
	repaired := loadPortfolio(t, "User-agent: *\nDisallow: /private\nSitemap: https://a.test/map.xml\n")
	repaired.Waivers = repaired.Waivers[1:]
	report := audittest.Record(t, store, repaired, audittest.Now.Add(time.Hour))
	// The history gives times in the local zone, whose name JSON does not keep.
	encoded, err := json.Marshal(report)
	require.NoError(t, err)
	var decoded result.Report
	require.NoError(t, json.Unmarshal(encoded, &decoded))
	again, err := json.Marshal(&decoded)
	require.NoError(t, err)
	assert.JSONEq(t, string(encoded), string(again))

	assert.NotEmpty(t, decoded.Scope)
	assert.NotEmpty(t, decoded.Sites[0].Timeline)
	assert.Len(t, report.Sites[0].Changes, 2)
	assert.Len(t, report.Sites[0].Resolved, 2)
	assert.Len(t, report.Runs, 2)
}

func TestVerdict(t *testing.T) {
	failure := result.Result{Status: result.Fail, Severity: result.Error}
	unknown := result.Result{Status: result.Unknown, Severity: result.Error}
	warning := result.Result{Status: result.Fail, Severity: result.Warning}
	waived := result.Result{Status: result.Waived, Severity: result.Error}
	sitesWith := func(results ...result.Result) []result.Site { return []result.Site{{Results: results}} }

	tests := map[string]struct {
		report  result.Report
		verdict result.Status
	}{
		"a warning and a waiver":   {result.Report{Sites: sitesWith(warning, waived)}, result.Pass},
		"a warning that gates":     {result.Report{Sites: sitesWith(warning), FailOn: result.Warning}, result.Fail},
		"an unknown and a failure": {result.Report{Sites: sitesWith(unknown, failure)}, result.Fail},
		"an unknown notice":        {result.Report{Notices: []result.Result{unknown}}, result.Unknown},
	}
	for name, test := range tests {
		assert.Equal(t, test.verdict, test.report.Verdict(), name)
	}
}

func TestAFileMustMatchItsDigest(t *testing.T) {
	digest := result.Digest("text")
	text, err := result.Files{digest: result.Deflate("text")}.Text(digest)
	require.NoError(t, err)
	assert.Equal(t, "text", text)

	for name, files := range map[string]result.Files{
		"absent":       {},
		"another file": {digest: result.Deflate("other")},
		"not deflated": {digest: []byte("text")},
	} {
		_, err := files.Text(digest)
		assert.ErrorIs(t, err, result.ErrDamagedFile, name)
	}
}
