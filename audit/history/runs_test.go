package history_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
)

func TestOnlyRunsGrowWithoutChanges(t *testing.T) {
	path := newPath(t)
	for _, text := range []string{oneHole, oneHole, oneHole, closed, oneHole, oneHole} {
		commit(t, path, auditOf(t, text))
	}
	for table, rows := range map[string]int{"runs": 6, "files": 2, "versions": 3, "findings": 4} {
		assert.Equal(t, rows, queryNumber(t, path, "SELECT count(*) FROM "+table), table)
	}
}

func TestThePastIsWhatWasRecorded(t *testing.T) {
	at := time.Unix(1_800_000_000, 0)
	state := news.State{
		Severity: result.Error,
		Status:   result.Fail,
		Waived:   true,
		Critical: true,
		Harm:     2,
		Involves: "a",
	}
	finding := news.Finding{
		Site: "key", ID: "f1", Check: "blocked", Target: "/private", IsExpectation: true,
		FirstSeen: at, AlertedAt: at, Peak: result.LevelCritical, State: state,
		Title: "Title", Message: "Message.", Signature: "signature",
	}
	site := news.Site{
		Key: "key", PolicyKey: "policy key", LocalFile: "robots.txt", FirstRun: at, Removed: at,
		Listing:    news.Listing{PolicyKey: "listed", Labels: "{}", Expectations: "a\tb\n"},
		HasVersion: true, Digest: "digest", Outages: 5, Baseline: check.Baseline{At: at, Digest: result.Digest(closed)},
	}
	waiver := news.Waiver{Site: "key", ID: "f1", Since: at, Accepted: state}
	run := result.Tally{At: at, Fail: 1, Unknown: 2, Warn: 3, Pass: 4}
	files := result.Files{result.Digest(closed): result.Deflate(closed)}
	store := open(t, newPath(t))
	recordAndRead := func(update news.Update) news.Past {
		require.NoError(t, store.Record(update))
		past, err := store.Past(result.Period{Since: at})
		require.NoError(t, err)
		return past
	}

	past := recordAndRead(news.Update{
		Run:      &run,
		Sites:    []news.Site{site},
		Files:    files,
		Findings: []news.Finding{finding},
		Waivers:  []news.Waiver{waiver},
	})
	finding.Number = 1
	waiver.Number = 1
	assert.Equal(t, site, past.Sites["key"])
	assert.Equal(t, files, past.Files)
	assert.Equal(t, []news.Finding{finding}, past.Open["key"])
	assert.Equal(t, []news.Waiver{waiver}, past.Waivers["key"])

	later := at.Add(time.Hour)
	finding.Ended = later
	finding.Ending = news.Resolved
	waiver.Ended = later
	past = recordAndRead(news.Update{
		Run: &result.Tally{At: later}, Partial: true, Findings: []news.Finding{finding}, Waivers: []news.Waiver{waiver},
	})
	assert.Empty(t, past.Open)
	assert.Empty(t, past.Waivers)
	assert.Equal(t, []news.Finding{finding}, past.Ended)
	assert.Equal(t, later, past.LastRun)
	assert.Equal(t, []result.Tally{run}, past.Runs, "a filtered run is not among them")
}

func TestTheTimelineHasEachVersionAndFinding(t *testing.T) {
	path := newPath(t)
	commit(t, path, auditOf(t, oneHole))
	commit(t, path, auditOf(t, closed))
	noFile := audittest.Load(t, audittest.Web{"a.test/": audittest.OK("")}, "sites: a.test\n"+expectPrivate)
	compared := commit(t, path, noFile)
	assert.NotEmpty(t, compared.Sites[0].Changes)

	timeline, err := openToRead(t, path).Timeline(news.Site{Key: "https://a.test"})
	require.NoError(t, err)
	require.Len(t, timeline.Versions, 3)
	assert.Equal(t, oneHole, timeline.Versions[0].Text)
	assert.Equal(t, closed, timeline.Versions[1].Text)
	assert.True(t, timeline.Versions[2].IsMissing())
	assert.Equal(t, compared.Sites[0].Changes, timeline.ChangesAt(2))

	var endings []news.Ending
	for _, f := range timeline.Findings {
		if f.Check == "blocked" {
			endings = append(endings, f.Ending)
		}
	}
	assert.Equal(t, []news.Ending{news.Resolved, ""}, endings)
}

func TestNotesAreKept(t *testing.T) {
	store := open(t, newPath(t))
	for _, text := range []string{"first", "second"} {
		notes := review.Notes{"f1": {Cells: review.Cells{"To fix", "", text}, Updated: 1, Applied: []string{"a"}}}
		require.NoError(t, store.SaveNotes(notes))
		stored, err := store.Notes()
		require.NoError(t, err)
		assert.Equal(t, notes, stored)
	}
}

func TestTheOutboxIsKeptUntilItIsReplaced(t *testing.T) {
	store := open(t, newPath(t))
	event := news.Event{
		At:    audittest.Now,
		Kind:  news.KindNew,
		Level: result.LevelError,
		Sites: []string{"https://a.test"},
	}
	for _, outbox := range []news.Outbox{{"a": {Audience: "all", Events: []news.Event{event}}}, {"b": {}}, {}} {
		require.NoError(t, store.SetOutbox(outbox))
		stored, err := store.Outbox()
		require.NoError(t, err)
		assert.Equal(t, outbox, stored)
	}
}
