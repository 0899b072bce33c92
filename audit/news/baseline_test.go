package news_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const withTypo = closed + "Disalow: /x\n"

func TestABaselineLeavesOnlyTheErrors(t *testing.T) {
	const yaml = "expect: {blocked: /admin}"
	d := newDiary(t)
	assert.Equal(t, news.Approval{Sites: 1, Warnings: 1, Open: 1}, d.approve(serving(withTypo), yaml))
	assert.Equal(t, []string{"new blocked"}, d.runFile(withTypo, yaml))
	assert.Equal(t, []string{"blocked fail", "misspelled-directive waived"}, audittest.Outcomes(&d.last.Sites[0]))
}

func TestDriftStaysOpenUntilItIsUndoneOrApproved(t *testing.T) {
	const edited = closed + "Disallow: /shop\n"
	d := newDiary(t)
	d.approve(serving(closed), expectPrivate)
	d.runFile(closed, expectPrivate)
	assert.Empty(t, d.runFiles(expectPrivate, "# tidied\n"+closed))

	assert.Equal(t, []string{`Changed: a.test: Googlebot, Bingbot and other crawlers lost /shop (line 3): ` +
		`"Disallow: /shop" now applies. That differs from the approved version.`,
	}, lines(d.runFiles(expectPrivate, edited)))
	assert.Empty(t, d.runFiles(expectPrivate, edited))
	assert.Equal(t, result.Warn, d.last.Sites[0].Status)
	d.run(nil, expectPrivate)
	assert.Empty(t, d.runFiles(expectPrivate, edited), "an outage does not end it")
	assert.Equal(t, []string{"resolved drift"}, headings(d.runFiles(expectPrivate, closed)))

	d.runFile(edited, expectPrivate)
	d.approve(serving(edited), expectPrivate)
	assert.Empty(t, d.runFiles(expectPrivate, edited))
	assert.Equal(t, result.Pass, d.last.Sites[0].Status)
	assert.Contains(t, d.last.Scope[0].Message, "A baseline approved the robots.txt of a.test")
}

func TestABaselinesWaiverEndsWhenTheFindingGetsWorse(t *testing.T) {
	d := newDiary(t)
	d.approve(serving(withTypo), expectPrivate)
	d.runFile(withTypo, expectPrivate)
	assert.Contains(t, d.runFile(withTypo+"Disalow: /y\n", expectPrivate), "worse misspelled-directive")
	d.runFile(withTypo, expectPrivate)
	assert.Contains(t, audittest.Outcomes(&d.last.Sites[0]), "misspelled-directive fail")
}

func TestABaselineNeverCoversAnOutage(t *testing.T) {
	file := audittest.OK(closed)
	d := newDiary(t)
	d.approve(audittest.Web{"a.test/robots.txt": file, "a.test/": http.NotFound}, expectPrivate)
	verdict, trends := d.night(file, http.NotFound, expectPrivate)
	assert.Equal(t, result.Pass, verdict)
	assert.Empty(t, trends)

	verdict, trends = d.night(file, audittest.Answer(http.StatusBadGateway, ""), expectPrivate)
	assert.Equal(t, result.Fail, verdict)
	assert.Equal(t, []string{"worse home-error"}, trends)
}

func TestAFaultThatReturnsAfterItsRepairIsNews(t *testing.T) {
	file := audittest.OK(closed)
	d := newDiary(t)
	d.approve(audittest.Web{"a.test/robots.txt": file, "a.test/": http.NotFound}, expectPrivate)
	d.night(file, http.NotFound, expectPrivate)
	d.night(file, audittest.OK(audittest.HomePage), expectPrivate)
	_, trends := d.night(file, http.NotFound, expectPrivate)
	assert.Equal(t, []string{"new home-error"}, trends)
}

func TestUndoingABadDeployBringsBackNoOldWarning(t *testing.T) {
	const yaml = "expect: {allowed: /}"
	d := newDiary(t)
	d.approve(serving(withTypo), yaml)
	d.runFile(withTypo, yaml)
	d.runFile(closedFile, yaml)
	assert.Equal(t,
		[]string{"Resolved after 1 day: a.test: It was closed to all search engines. robots.txt is as approved again."},
		lines(d.runFiles(yaml, withTypo)))
	assert.Equal(t, result.Pass, d.last.Sites[0].Status)
}

func TestASiteThatWasNotSeenIsNotApproved(t *testing.T) {
	down := audittest.Web{"a.test/*": audittest.Answer(http.StatusServiceUnavailable, "")}
	d := newDiary(t)
	assert.Equal(t, news.Approval{Unseen: []string{"a.test"}}, d.approve(down, expectPrivate))
	assert.Empty(t, d.runFile(closed, expectPrivate))
}

func TestClearingABaselineOpensItsWarnings(t *testing.T) {
	d := newDiary(t)
	d.approve(serving(withTypo), expectPrivate)
	d.runFile(withTypo, expectPrivate)
	cfg := audittest.Load(t, serving(withTypo), "sites: a.test\n"+expectPrivate)
	past, scope, _ := audittest.RunWithPast(t, d.store, cfg, d.now)
	update, sites := news.ClearBaseline(past, scope, d.now)
	require.NoError(t, d.store.Record(update))
	assert.Equal(t, 1, sites)
	assert.Equal(
		t,
		[]string{"new misspelled-directive", "changed"},
		d.runFile(withTypo+"Disallow: /y\n", expectPrivate),
	)
}

func TestApprovingAnEditThatNoRunHasSeenIsNoRepair(t *testing.T) {
	const once, twice = closed + "Disallow: /tmp/\n", closed + "Disallow: /tmp/\nDisallow: /products/\n"
	d := newDiary(t)
	d.approve(serving(closed), expectPrivate)
	d.runFile(once, expectPrivate)
	assert.Len(t, d.approve(serving(twice), expectPrivate).Drifts, 1)
	events := d.runFiles(expectPrivate, twice)
	require.Equal(t, []string{"changed"}, headings(events))
	assert.Contains(t, events[0].Message, "lost /products/")
}

func TestABaselineNamesASiteThatIsClosed(t *testing.T) {
	assert.Equal(t, []string{"a.test"}, newDiary(t).approve(serving(closedFile), "expect: {allowed: /}").Critical)
}
