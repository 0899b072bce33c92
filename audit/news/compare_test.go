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

func serving(text string) audittest.Web {
	return audittest.Web{"a.test/robots.txt": audittest.OK(text)}
}

func encode(t *testing.T, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	require.NoError(t, err)
	return string(encoded)
}

func TestCompareDoesNotChangeItsArguments(t *testing.T) {
	d := newDiary(t)
	d.record(d.audit(serving(oneHole+"Disalow: /x\n"), withNotice))
	report := d.audit(serving(twoHoles+"Noindex: /y\n"), withNotice)
	// Runs has spare capacity, which an append would overwrite.
	runs := []result.Tally{d.past.Runs[0], {Pass: 99}}
	d.past.Runs = runs[:1]
	before := encode(t, []any{d.past, report, runs})

	compared, update, err := news.Compare(d.past, report)
	require.NoError(t, err)
	assert.JSONEq(t, before, encode(t, []any{d.past, report, runs}))

	// The comparison had every kind of work to do.
	assert.NotEmpty(t, update.Started)
	assert.NotEmpty(t, update.Changed)
	assert.NotEmpty(t, update.Ended)
	assert.NotEmpty(t, compared.Sites[0].Changes)
	assert.Equal(t, result.Open, compared.Notices[0].Trend)
}

func TestAFilteredRunEndsNoNoticeAndJoinsNoTrend(t *testing.T) {
	d := newDiary(t)
	first := d.record(d.audit(serving(closed), withNotice))
	require.Len(t, d.past.Open[""], 1)

	filtered := d.audit(serving(closed), "sites: a.test\n"+expectPrivate)
	filtered.Partial = true
	compared := d.record(filtered)
	assert.Equal(t, first.Started, compared.Previous)
	assert.Empty(t, compared.Runs)
	assert.Len(t, d.past.Open[""], 1)

	compared = d.record(d.audit(serving(closed), "sites: a.test\n"+expectPrivate))
	assert.Len(t, compared.Runs, 2)
	assert.Empty(t, d.past.Open[""])
}

func TestTheTrendHasOnlyRecentRuns(t *testing.T) {
	past := news.Past{Runs: make([]result.Tally, news.RecentRuns)}
	compared, _, err := news.Compare(past, &result.Report{Started: audittest.Now})
	require.NoError(t, err)
	require.Len(t, compared.Runs, news.RecentRuns)
	assert.Equal(t, audittest.Now, compared.Runs[news.RecentRuns-1].At)
}

func TestADamagedEarlierFileIsAnError(t *testing.T) {
	d := newDiary(t)
	d.runFile(closed, expectPrivate)
	d.past.Files[result.Digest(closed)] = result.Deflate("something else")
	_, _, err := news.Compare(d.past, d.audit(serving(oneHole), withNotice))
	assert.ErrorIs(t, err, result.ErrDamagedFile)
}
