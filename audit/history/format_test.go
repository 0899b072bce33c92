package history_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
)

// Every fixture holds the same story. The site had the file closed, and then oneHole for two
// runs. Its finding has a note, and its two events were not delivered. A fixture never changes.
const (
	fixtureSite    = "https://a.test (candidate: robots.txt)"
	fixtureFinding = "fcf6d6e24c92b54"
	fixtureChannel = "webhook [${HOOK}] map[] 1"
)

var fixtureFirstSeen = time.Unix(1798914246, 0)

func fixture(t *testing.T, format int) []byte {
	t.Helper()
	return readFile(t, fmt.Sprintf("../../testdata/stored/history-%d.db", format))
}

func writeStore(t *testing.T, content []byte) string {
	t.Helper()
	path := newPath(t)
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

// forEachFixture runs the test on a copy of each fixture.
func forEachFixture(t *testing.T, test func(t *testing.T, path string)) {
	t.Helper()
	fixtures, err := filepath.Glob("../../testdata/stored/history-*.db")
	require.NoError(t, err)
	require.NotEmpty(t, fixtures)
	for _, path := range fixtures {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, writeStore(t, readFile(t, path))) })
	}
}

// auditOfFixtureSite returns the config for the fixtures' site when its local file has the text.
func auditOfFixtureSite(t *testing.T, text string) *config.Config {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("robots.txt", []byte(text), 0o600))
	return audittest.Load(t, audittest.Web{}, "sites: {site: a.test, robots_file: robots.txt}\n"+expectPrivate)
}

func assertHasFixtureContent(t *testing.T, store *history.Store) {
	t.Helper()
	sites, err := store.Sites()
	require.NoError(t, err)
	require.Equal(t, []news.Site{{Key: fixtureSite, PolicyKey: fixtureSite}}, sites)

	timeline, err := store.Timeline(sites[0])
	require.NoError(t, err)
	require.Len(t, timeline.Versions, 2)
	assert.Equal(t, closed, timeline.Versions[0].Text)
	assert.Equal(t, oneHole, timeline.Versions[1].Text)
	require.Len(t, timeline.Findings, 2)
	assert.Equal(t, "blocked", timeline.Findings[0].Check)
	assert.Equal(t, fixtureFirstSeen, timeline.Findings[0].FirstSeen)

	notes, err := store.Notes()
	require.NoError(t, err)
	assert.Equal(t, review.Cells{"To fix", "Web team", "First note"}, notes[fixtureFinding].Cells)
}

func TestUndeliveredAlertsOfEveryFormatPassToANewChannel(t *testing.T) {
	forEachFixture(t, func(t *testing.T, path string) {
		outbox, err := open(t, path).Outbox()
		require.NoError(t, err)
		require.Contains(t, outbox, fixtureChannel)
		events := outbox.For([]policy.Channel{{Key: "new"}}, fixtureFirstSeen)["new"].Events
		require.Len(t, events, 2)
		assert.Equal(t, result.LevelError, events[0].Level)
		assert.Equal(t, "Allow: /private/a", events[0].Evidence[0].Text)
		assert.Equal(t, news.KindChanged, events[1].Kind)
	})
}

func TestThePeriodShowsWhatHappenedBeforeAnUpgrade(t *testing.T) {
	forEachFixture(t, func(t *testing.T, path string) {
		for range 2 { // the second run reads what the first has worked out
			timeline := commit(t, path, auditOfFixtureSite(t, oneHole)).Sites[0].Timeline
			require.Len(t, timeline, 2)
			assert.Contains(t, timeline[0].Message, "gained /private/a")
			assert.Equal(t, fixtureFinding, timeline[1].ID)
			assert.Equal(t, fixtureFirstSeen, timeline[1].At)
		}
		assert.Zero(t, queryNumber(t, path, "SELECT count(*) FROM versions WHERE edit IS NULL"))
	})
}

func TestEveryFormatHasAFixture(t *testing.T) {
	for format := 1; format <= history.LatestFormat(); format++ {
		path := writeStore(t, fixture(t, format))
		assert.Equal(t, format, queryNumber(t, path, "PRAGMA user_version"))
	}
}

func TestEveryFormatOpensWhole(t *testing.T) {
	forEachFixture(t, func(t *testing.T, path string) {
		store := open(t, path)
		assertHasFixtureContent(t, store)
		require.NoError(t, store.Commit())
		assert.Equal(t, history.LatestFormat(), queryNumber(t, path, "PRAGMA user_version"))
	})
}

func TestEveryFormatIsReadWithoutBeingChanged(t *testing.T) {
	forEachFixture(t, func(t *testing.T, path string) {
		before := readFile(t, path)
		store := openToRead(t, path)
		assertHasFixtureContent(t, store)
		store.Close()
		assert.Equal(t, before, readFile(t, path))
	})
}

func TestStoredFindingsAreNeitherNewNorWorse(t *testing.T) {
	forEachFixture(t, func(t *testing.T, path string) {
		compared := commit(t, path, auditOfFixtureSite(t, oneHole))
		findings, _ := compared.Findings()
		require.Len(t, findings, 2)
		for _, f := range findings {
			assert.Equal(t, result.Open, f.Trend, f.Check)
			assert.Equal(t, fixtureFirstSeen, f.FirstSeen, f.Check)
		}
		assert.Empty(t, news.Events(compared, result.LevelWarning))
		assert.Len(t, compared.Runs, 4)
	})
}

func TestStoredFindingsCanGetWorse(t *testing.T) {
	forEachFixture(t, func(t *testing.T, path string) {
		compared := commit(t, path, auditOfFixtureSite(t, twoHoles))
		assert.Equal(t, result.Worse, compared.Sites[0].Results[0].Trend)
		assert.Len(t, compared.Sites[0].Changes, 1)
	})
}

func TestFormat1FindingsWithOneMessageGetOneSignature(t *testing.T) {
	path := writeStore(t, fixture(t, 1))
	queryNumber(t, path, `
		INSERT INTO findings
		SELECT NULL, 'https://b.test', id, check_id, target, expectation, severity, status, waived, told,
			message, marks, first_seen, ended, ending
		FROM findings WHERE check_id = 'blocked' RETURNING spell`)

	past, err := open(t, path).Past(result.Period{})
	require.NoError(t, err)
	original, other, copied := past.Open[fixtureSite][0], past.Open[fixtureSite][1], past.Open["https://b.test"][0]
	assert.NotEmpty(t, original.Signature)
	assert.Equal(t, original.Signature, copied.Signature)
	assert.NotEqual(t, original.Signature, other.Signature)
}

func TestAFailedMigrationLeavesTheStoreAsItWas(t *testing.T) {
	// The good step at the end must not hide the failure before it.
	history.AddMigrations(t, "DELETE FROM findings", "DELETE FROM notes; DROP TABLE absent", "DELETE FROM runs")
	forEachFixture(t, func(t *testing.T, path string) {
		before := readFile(t, path)
		_, err := history.Open(path)
		assert.ErrorContains(t, err, "no such table: absent")
		assert.Equal(t, before, readFile(t, path))
		assertHasFixtureContent(t, openToRead(t, path))
	})
}

func TestANewerOrDamagedStoreIsLeftUntouched(t *testing.T) {
	// These are places in SQLite's file format.
	const userVersion, applicationID, page = 63, 68, 4096
	good := fixture(t, 1)
	overwritten := func(offset int, content ...byte) []byte {
		changed := slices.Clone(good)
		copy(changed[offset:], content)
		return changed
	}
	tests := map[string]struct {
		content []byte
		message string
	}{
		"newer":          {content: overwritten(userVersion, 99), message: "it has format 99"},
		"someone else's": {content: overwritten(applicationID, 0), message: "not a robotsaudit history"},
		"text":           {content: bytes.Repeat([]byte("text\n"), 100), message: "is damaged"},
		"cut":            {content: good[:len(good)-page], message: "is damaged"},
		"a blank page":   {content: overwritten(2*page, make([]byte, page)...), message: "is damaged"},
	}
	for name, test := range tests {
		path := writeStore(t, test.content)
		_, err := history.Open(path)
		assert.ErrorContains(t, err, test.message, name)
		_, err = history.OpenToRead(path)
		assert.ErrorContains(t, err, test.message, name)
		assert.Equal(t, test.content, readFile(t, path), name)
	}
}
