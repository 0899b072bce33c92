package news_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// The waiver matches nothing, which gives a notice.
const withNotice = "sites: a.test\n" + expectPrivate + "waivers: {site: b.test, check: blocked, reason: r}\n"

var serving = audittest.Serving

func encode(t *testing.T, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	require.NoError(t, err)
	return string(encoded)
}

func TestCompareDoesNotChangeItsArguments(t *testing.T) {
	d := newDiary(t)
	d.runWeb(serving(oneHole+"Disalow: /x\n"), withNotice)
	cfg := audittest.Load(t, serving(twoHoles+"Noindex: /y\n"), withNotice)
	past, scope, report := audittest.RunWithPast(t, d.store, cfg, d.now.Add(d.interval))
	// Runs has spare capacity, which an append would overwrite.
	runs := []result.Tally{past.Runs[0], {Pass: 99}}
	past.Runs = runs[:1]
	before := encode(t, []any{past, report, runs})

	compared, update, err := news.Compare(past, scope, report)
	require.NoError(t, err)
	assert.JSONEq(t, before, encode(t, []any{past, report, runs}))

	// The comparison had every kind of work to do.
	assert.NotEmpty(t, update.Worsenings)
	assert.NotEmpty(t, compared.Sites[0].Resolved)
	assert.NotEmpty(t, compared.Sites[0].Changes)
	assert.Equal(t, result.Open, compared.Notices[0].Trend)
}

func TestAFilteredRunEndsNoNoticeAndJoinsNoTrend(t *testing.T) {
	d := newDiary(t)
	d.runWeb(serving(closed), withNotice)
	first := d.last

	filtered := audittest.Load(t, serving(closed), withNotice)
	filtered.Partial = true
	d.runConfig(filtered)
	assert.True(t, first.Started.Equal(d.last.Previous))
	assert.Empty(t, d.last.Runs)

	d.runWeb(serving(closed), withNotice)
	assert.Len(t, d.last.Runs, 2)
	assert.Equal(t, result.Open, d.last.Notices[0].Trend)
}

func TestTheTrendHasOnlyRecentRuns(t *testing.T) {
	d := newDiary(t)
	cfg := audittest.Load(t, serving(closed), withNotice)
	for range news.RecentRuns + 1 {
		d.runConfig(cfg)
	}
	require.Len(t, d.last.Runs, news.RecentRuns)
	assert.Equal(t, d.now, d.last.Runs[news.RecentRuns-1].At)
}

func TestADamagedEarlierFileIsAnError(t *testing.T) {
	d := newDiary(t)
	d.runFile(closed, expectPrivate)
	past, scope, report := audittest.RunWithPast(t, d.store, audittest.Load(t, serving(oneHole), withNotice), d.now)
	past.Files[result.Digest(closed)] = result.Deflate("something else")
	_, _, err := news.Compare(past, scope, report)
	assert.ErrorIs(t, err, result.ErrDamagedFile)
}
