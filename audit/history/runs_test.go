package history_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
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
	first := news.Finding{
		Site:          "https://a.test",
		ID:            "f1",
		Check:         "blocked",
		Target:        "/private",
		IsExpectation: true,
		FirstSeen:     at,
		State:         news.State{Severity: result.Warning, Status: result.Unknown, Waived: true, Involves: "a"},
		Message:       "First.",
		Signature:     "first",
	}
	run := result.Tally{At: at, Fail: 1, Unknown: 2, Warn: 3, Pass: 4}
	store := open(t, newPath(t))
	recordAndRead := func(update news.Update) news.Past {
		require.NoError(t, store.Record(update))
		past, err := store.Past(&result.Report{})
		require.NoError(t, err)
		return past
	}

	past := recordAndRead(news.Update{Run: run, Started: []news.Finding{first}})
	first.Number = 1
	assert.Equal(t, []news.Finding{first}, past.Open[first.Site])

	changed := first
	changed.State = news.State{Severity: result.Error, Status: result.Fail, Alerted: true, Involves: "a\nb"}
	changed.Message = "Second."
	changed.Signature = "second"
	past = recordAndRead(news.Update{Run: run, Changed: []news.Finding{changed}})
	assert.Equal(t, []news.Finding{changed}, past.Open[first.Site])

	ended := changed
	ended.Ended = at.Add(time.Hour)
	ended.Ending = news.Resolved
	past = recordAndRead(news.Update{Run: result.Tally{At: ended.Ended}, Partial: true, Ended: []news.Finding{ended}})
	assert.Empty(t, past.Open)
	assert.Equal(t, ended.Ended, past.LastRun)
	assert.Equal(t, []result.Tally{run, run}, past.Runs, "a filtered run is not among them")
}

func TestTheTimelineHasEachVersionAndFinding(t *testing.T) {
	path := newPath(t)
	commit(t, path, auditOf(t, oneHole))
	commit(t, path, auditOf(t, closed))
	noFile := audittest.Run(t, audittest.Web{"a.test/": audittest.OK("")}, "sites: a.test\n"+expectPrivate)
	compared := commit(t, path, noFile)
	assert.NotEmpty(t, compared.Sites[0].Changes)

	timeline, err := openToRead(t, path).Timeline("https://a.test")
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

func TestUndeliveredEventsAreKeptUntilTheyAreReplaced(t *testing.T) {
	store := open(t, newPath(t))
	event := news.Event{At: audittest.Now, Kind: news.KindNew, Sites: []string{"https://a.test"}, Message: "Text."}
	for _, events := range [][]news.Event{{event}, {event, event}, nil} {
		require.NoError(t, store.SetUndelivered("channel", events))
		stored, err := store.Undelivered("channel")
		require.NoError(t, err)
		assert.Equal(t, events, stored)
	}
}
