package history_test

import (
	"bytes"
	"database/sql"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/review"
)

type diary struct {
	*testing.T
	path string
	day  int
}

func newDiary(t *testing.T) *diary {
	return &diary{T: t, path: filepath.Join(t.TempDir(), "a b?#%.history.db")}
}

// run audits a.test on the next day, and returns the news without its messages.
func (d *diary) run(robots http.HandlerFunc, yaml string) (news []string) {
	d.Helper()
	web := at.Web{"b.test/*": at.OK("")}
	if robots != nil {
		web["a.test/robots.txt"] = robots
	}
	d.day++
	report, err := audit.Run(d.Context(), at.Load(d, web, "sites: a.test\n"+yaml), at.Now.AddDate(0, 0, d.day), nil)
	require.NoError(d, err)
	store, err := history.Open(d.path)
	require.NoError(d, err)
	defer store.Close()
	require.NoError(d, store.Record(report))
	require.NoError(d, store.Commit())
	for _, event := range report.News() {
		news = append(news, strings.TrimSpace(event.Kind+" "+event.Check))
	}
	return news
}

const (
	private = "expect: {blocked: /private}\n"
	closed  = "User-agent: *\nDisallow: /private\n"
	hole    = closed + "Allow: /private/a\n"
)

func TestWhatMakesAFindingWorse(t *testing.T) {
	d := newDiary(t)
	warning := "expect: {blocked: /private, severity: warning}"
	assert.Equal(t, []string{"new blocked"}, d.run(at.OK(hole), warning))
	assert.Empty(t, d.run(at.OK("# moved\n"+closed+"allow: /private/a* # respelled\n"), warning))
	assert.Equal(t, []string{"worse blocked"}, d.run(at.OK(hole), private))
	assert.Equal(t, []string{"worse blocked", "changed"}, d.run(at.OK(hole+"Allow: /private/b\n"), private))
	assert.Equal(t, []string{"changed"}, d.run(at.OK(hole), private))
	assert.Equal(t, []string{"worse blocked", "changed"}, d.run(at.OK("User-agent: *\nDisallow:\n"), private))
	assert.Equal(t, []string{"worse blocked"}, d.run(at.OK("User-agent: *\nUser-agent: New\nDisallow:\n"), private))
}

func TestOnlyTheSiteResolvesAFinding(t *testing.T) {
	d := newDiary(t)
	assert.Equal(t, []string{"new blocked", "new misspelled-directive"}, d.run(at.OK(hole+"Disalow: /x\n"), private))
	assert.Empty(t, d.run(nil, private), "one night's outage")
	assert.Empty(t, d.run(at.OK(hole+"Disalow: /x\n"), private), "and its end")
	assert.Equal(t, []string{"new robots-server-error"}, d.run(at.Answer(500, ""), private))
	assert.Equal(t, []string{"resolved robots-server-error"}, d.run(at.OK(hole+"Disalow: /x\n"), "expect: {allowed: /}\nchecks: {misspelled-directive: off}"))
}

func TestWaiversAndTheNews(t *testing.T) {
	d := newDiary(t)
	waived := private + "waivers: {site: a.test, check: blocked, reason: r, until: " + at.Now.Local().AddDate(0, 0, 3).Format(time.DateOnly) + "}"
	assert.Empty(t, d.run(at.OK(hole), waived))
	assert.Equal(t, []string{"worse blocked", "changed"}, d.run(at.OK(hole+"Allow: /private/b\n"), waived))
	assert.Empty(t, d.run(at.OK(hole+"Allow: /private/b\n"), waived), "its last day")
	assert.Equal(t, []string{"new blocked"}, d.run(at.OK(hole+"Allow: /private/b\n"), waived))
	assert.Empty(t, d.run(at.OK(hole+"Allow: /private/b\n"), waived))
}

func TestOnlyRunsGrowWithoutChanges(t *testing.T) {
	d := newDiary(t)
	d.path = filepath.Join(t.TempDir(), "h.db")
	for _, text := range []string{hole, hole, hole, closed, hole, hole} {
		d.run(at.OK(text), private)
	}
	db, err := sql.Open("sqlite", d.path)
	require.NoError(t, err)
	defer db.Close()
	for table, want := range map[string]int{"runs": 6, "files": 2, "versions": 3, "findings": 4} {
		var rows int
		require.NoError(t, db.QueryRow("SELECT count(*) FROM "+table).Scan(&rows))
		assert.Equal(t, want, rows, table)
	}
}

func TestASecondRunIsTurnedAwayButAReaderIsNot(t *testing.T) {
	d := newDiary(t)
	d.run(at.OK(closed), private)
	first, err := history.Open(d.path)
	require.NoError(t, err)
	defer first.Close()
	_, err = history.Open(d.path)
	assert.ErrorContains(t, err, "another run is already using the history")
	reader, err := history.OpenToRead(d.path)
	require.NoError(t, err)
	defer reader.Close()
	sites, err := reader.Sites()
	require.NoError(t, err)
	assert.Equal(t, []string{"https://a.test"}, sites)
}

func copyOf(t *testing.T, path string, change func([]byte) []byte) (string, []byte) {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	content, path = change(content), filepath.Join(t.TempDir(), "h.db")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path, content
}

func TestStoresOfEveryFormatOpen(t *testing.T) {
	pattern, _ := filepath.Abs("../../testdata/stored/history-*.db")
	fixtures, _ := filepath.Glob(pattern)
	require.NotEmpty(t, fixtures)
	for _, fixture := range fixtures {
		path, _ := copyOf(t, fixture, slices.Clone)
		store, err := history.Open(path)
		require.NoError(t, err)
		defer store.Close()
		timeline, err := store.Timeline("https://a.test (candidate: robots.txt)")
		require.NoError(t, err)
		require.Len(t, timeline.Versions, 2)
		assert.Equal(t, hole, timeline.Versions[1].Text)
		assert.Equal(t, "blocked", timeline.Findings[0].Check)
		notes, err := store.Notes()
		require.NoError(t, err)
		assert.Equal(t, review.Cells{"To fix", "Web team", "First note"}, slices.Collect(maps.Values(notes))[0].Cells)
		assert.NotEmpty(t, store.Undelivered("webhook [${HOOK}] map[] 1"))

		// The finding keeps its ID and its marks, so it is neither new nor worse.
		t.Chdir(t.TempDir())
		require.NoError(t, os.WriteFile("robots.txt", []byte(hole), 0o600))
		report := at.Run(t, at.Web{}, "sites: {site: a.test, robots_file: robots.txt}\n"+private)
		require.NoError(t, store.Record(report))
		assert.Equal(t, audit.Open, report.Sites[0].Results[0].Trend)
	}
}

func TestANewerOrDamagedStoreIsLeftUntouched(t *testing.T) {
	const userVersion, applicationID, page = 63, 68, 4096
	for name, c := range map[string]struct {
		change func([]byte) []byte
		says   string
	}{
		"newer":          {func(b []byte) []byte { b[userVersion] = 99; return b }, "it has format 99"},
		"someone else's": {func(b []byte) []byte { b[applicationID] = 0; return b }, "not a robotsaudit history"},
		"text":           {func([]byte) []byte { return bytes.Repeat([]byte("text\n"), 100) }, "is damaged"},
		"cut":            {func(b []byte) []byte { return b[:len(b)-page] }, "is damaged"},
		"overwritten":    {func(b []byte) []byte { clear(b[2*page : 3*page]); return b }, "is damaged"},
	} {
		path, before := copyOf(t, "../../testdata/stored/history-1.db", c.change)
		_, err := history.Open(path)
		assert.ErrorContains(t, err, c.says, name)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, before, after, name)
	}
}
