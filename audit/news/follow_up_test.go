package news_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// These tests are about what is told after an incident has begun.

var serverError = audittest.Answer(http.StatusServiceUnavailable, "")

func TestARepairThatLeavesADriftSaysSo(t *testing.T) {
	const yaml = "expect: {allowed: /}"
	d := newDiary(t)
	d.approve(serving(closed), yaml)
	d.runFile(closed, yaml)
	d.runFile(closedFile, yaml)
	events := d.runFiles(yaml, closed+"Disallow: /products/\n")
	require.Equal(t, []string{"resolved allowed"}, headings(events))
	assert.Contains(t, events[0].Details[0], "Still open (warning): robots.txt differs")
	assert.Contains(t, events[0].Details[0], "cannot fetch /products/")
}

func TestTheEndOfAnOutageDoesNotHideThatTheSiteIsStillClosed(t *testing.T) {
	const yaml = "expect: {allowed: /}"
	d := newDiary(t)
	d.interval = time.Hour
	d.runFile(closedFile, yaml)
	d.run(serverError, yaml)
	events := d.runFiles(yaml, closedFile)
	require.Equal(t, []string{"reminder allowed"}, headings(events))
	assert.Contains(t, events[0].Details[0], "Also resolved")
}

func TestANewErrorIsNotFiledUnderAReminder(t *testing.T) {
	const yaml = "expect: [{allowed: /}, {sitemap: present}]"
	d := newDiary(t)
	d.runFile(closedFile+"Sitemap: https://a.test/map.xml\n", yaml)
	assert.Equal(t, []string{"reminder allowed", "new sitemap"}, headings(d.runFiles(yaml, closedFile)))
}

func TestAnOutageThatChangesItsKindStillHasAnEnd(t *testing.T) {
	d := newDiary(t)
	d.run(serverError, expectPrivate)
	assert.Equal(t, []string{"new robots-unreachable"}, d.run(nil, expectPrivate))
	d.runFile(closed, expectPrivate)
	assert.Equal(t, []string{"resolved robots-unreachable"}, headings(news.Events(d.last, result.LevelCritical)))
}

func TestAWarningDoesNotSilenceAHomePageThatStopsAnswering(t *testing.T) {
	hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	nights := []struct {
		home http.HandlerFunc
		told []string
	}{
		{http.NotFound, []string{"new home-error"}},
		{hangUp, nil},
		{hangUp, []string{"worse home-error"}},
		{hangUp, nil},
		{http.NotFound, []string{"new home-error", "resolved home-error"}},
		{http.NotFound, nil},
	}
	d := newDiary(t)
	for i, night := range nights {
		_, told := d.night(audittest.OK(closed), night.home, expectPrivate)
		assert.Equal(t, night.told, told, "night %d", i)
	}
}

func TestOnlyWhatWasToldIsToldAsResolved(t *testing.T) {
	const waived = expectPrivate + "waivers: {site: a.test, check: blocked, reason: Later}"
	d := newDiary(t)
	d.runFile(oneHole, waived)
	assert.NotContains(t, d.runFile(closed, waived), "resolved blocked")

	d = newDiary(t)
	d.runFile(withTypo, expectPrivate)
	d.approve(serving(withTypo), expectPrivate)
	d.runFile(withTypo, expectPrivate)
	assert.Contains(t, d.runFile(closed, expectPrivate), "resolved misspelled-directive")
}

func TestWhatIsToldOfKeyURLs(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("u.txt", []byte("/a\n/b\n/c\n/d\n/e\n/f\n"), 0o600))
	answers := map[rune]http.HandlerFunc{
		'.': audittest.OK(audittest.HomePage),
		'w': audittest.Answer(http.StatusFound, "", "Location: /new"),
		'x': http.NotFound,
		'?': audittest.Answer(http.StatusForbidden, ""),
	}
	// Each night has a letter for each URL. Only the last night's news is compared.
	stories := map[string][]string{
		"xw.... xx....":        {"worse indexable"},
		"xxxx.. ....x.":        {"worse indexable"},
		"w..... w?....":        nil,
		"w..... w?.... w.....": nil,
		"xx.... xw....":        nil,
		"xx.... x?.... xx....": nil,
		"x..... x?????":        {"worse indexable"},
		"w..... ??????":        {"worse indexable"},
		"xw.... .w....":        {"new indexable", "resolved indexable"},
	}
	for story, want := range stories {
		d := newDiary(t)
		for night := range strings.FieldsSeq(story) {
			sites := serving(closed)
			sites["a.test/new"] = answers['.']
			for i, letter := range night {
				sites[fmt.Sprintf("a.test/%c", 'a'+i)] = answers[letter]
			}
			d.runWeb(sites, "sites: a.test\nexpect: {indexable: {from: u.txt}}")
		}
		assert.Equal(t, want, d.trends(), story)
	}
}

func TestARepairTellsOfTheWarningThatIsLeft(t *testing.T) {
	d := newDiary(t)
	d.night(audittest.OK(closed), serverError, expectPrivate)
	d.night(audittest.OK(closed), http.NotFound, expectPrivate)
	events := news.Events(d.last, result.LevelWarning)
	require.Equal(t, []string{"resolved home-error"}, headings(events))
	assert.Contains(t, events[0].Details[0], "404")
}

func TestAWaivedOutageDoesNotMakeAShortOneNews(t *testing.T) {
	const waived = expectPrivate + "waivers: {site: a.test, check: robots-refused, reason: Firewall}"
	refusal := audittest.Answer(http.StatusForbidden, "")
	d := newDiary(t)
	d.run(refusal, expectPrivate)
	d.run(refusal, waived)
	assert.NotContains(t, d.run(nil, waived), "new robots-unreachable")
}

func TestAWebPageInPlaceOfTheFileRepairsNoKeyURL(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("u.txt", []byte("/private\n/moved\n"), 0o600))
	d := newDiary(t)
	for night, text := range []string{closed, audittest.HomePage, closed} {
		sites := serving(text)
		sites["a.test/private"] = audittest.OK(audittest.HomePage)
		sites["a.test/moved"] = audittest.Answer(http.StatusFound, "", "Location: /")
		d.runWeb(sites, "sites: a.test\nexpect: {indexable: {from: u.txt}}")
		assert.NotContains(t, d.trends(), "resolved indexable", night)
		assert.NotContains(t, d.trends(), "worse indexable", night)
	}
}
