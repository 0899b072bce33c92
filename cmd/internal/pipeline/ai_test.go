package pipeline_test

import (
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

const (
	ordinaryFile = "User-agent: *\nDisallow: /admin\nSitemap: https://news.sites.test/sitemap.xml\n"
	optOut       = "User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /\n"
)

func march(day int) time.Time { return time.Date(2027, 3, day, 0, 0, 0, 0, time.UTC) }

// night audits one site on a day of March.
func (a *agency) night(day int, s site) *view.Report {
	s.host = "news.sites.test"
	return a.run(a.job(march(day), []site{s}))
}

func (a *agency) changeHistory(statements string) {
	db, err := sql.Open("sqlite", filepath.Join(a.dir, "h.db"))
	require.NoError(a.t, err)
	defer db.Close()
	_, err = db.ExecContext(a.t.Context(), statements)
	require.NoError(a.t, err)
}

func TestAPostureKeepsItsDateUntilItsCrawlersChange(t *testing.T) {
	a := newAgency(t, time.Now())
	days := func(v *view.Report) (days []int) {
		for _, stance := range v.Sites[0].AI.Stances() {
			days = append(days, stance.Since.UTC().Day())
		}
		return days
	}
	a.night(1, site{robotsTxt: ordinaryFile})
	a.night(2, site{robotsTxt: ordinaryFile + optOut})
	assert.Nil(t, a.night(3, site{status: http.StatusServiceUnavailable}).Sites[0].AI)
	edited := site{robotsTxt: optOut + ordinaryFile + "Disallow: /cart\n"}
	assert.Equal(t, []int{2, 1, 1}, days(a.night(4, edited)))

	// A history of format 1 has the versions, but no postures.
	a.changeHistory(`UPDATE sites SET training = '', training_since = NULL, search = '', search_since = NULL`)
	assert.Equal(t, []int{2, 1, 1}, days(a.night(5, edited)))

	a.night(6, site{robotsTxt: ordinaryFile})
	assert.Equal(t, []int{7, 1, 1}, days(a.night(7, edited)))
}

func TestLosingAnOptOutIsNewsInThoseWords(t *testing.T) {
	const lost = "The site lost its opt-out from AI training: "
	signal := strings.Replace(ordinaryFile, "\n", "\nContent-Signal: ai-train=no\n", 1)
	for _, c := range []struct {
		before string
		after  site
		want   string
	}{
		{ordinaryFile + optOut, site{robotsTxt: ordinaryFile}, lost + "GPTBot and CCBot can now fetch its pages."},
		{ordinaryFile + optOut, site{status: http.StatusNotFound}, lost + "GPTBot and CCBot can now fetch its pages."},
		{signal, site{robotsTxt: ordinaryFile}, lost + "robots.txt no longer has a signal that forbids it."},
		{"User-agent: *\nDisallow: /\n", site{robotsTxt: ordinaryFile}, ""},
		{ordinaryFile + optOut, site{status: http.StatusServiceUnavailable}, ""},
	} {
		a := newAgency(t, time.Now())
		a.night(1, site{robotsTxt: c.before})
		a.night(2, c.after)
		if c.want == "" {
			assert.NotContains(t, a.alert("all").Text, "opt-out")
		} else {
			assert.Contains(t, a.alert("all").Text, c.want)
		}
	}
}

func TestTheWarningOnSmallerCrawlersIsNoNewsAfterAnUpgrade(t *testing.T) {
	a := newAgency(t, time.Now())
	main := "User-agent: " + strings.Join(crawlers.Names(crawlers.Sets()["ai-training-main"]), "\nUser-agent: ")
	sites := []site{{host: "news.sites.test", robotsTxt: main + "\nDisallow: /\n"}}
	const config = "notify: {webhook: HOOKS/all}\nsites: [{site: news.sites.test, %s}]"
	// This is what the policy meant when the history had format 1, which had no postures.
	released := a.run(a.jobWith(march(1), fmt.Sprintf(config, "expect: {blocked: /, agents: ai-training}"), sites))
	a.changeHistory(
		`UPDATE sites SET training='', training_since=NULL, search='', search_since=NULL,
			assistants='', assistants_since=NULL`,
	)
	down := []site{{host: "news.sites.test", status: http.StatusServiceUnavailable}}
	a.run(a.jobWith(march(2), fmt.Sprintf(config, "policy: no-ai-training"), down))
	a.alert("all")

	for day := 3; day <= 4; day++ {
		v := a.run(a.jobWith(march(day), fmt.Sprintf(config, "policy: no-ai-training"), sites))
		assert.Equal(t, released.Sites[0].Results[0].ID, v.Sites[0].Results[0].ID)
		assert.Equal(t, result.Warn, v.Sites[0].Status)
		assert.NotContains(t, strings.Join(a.alert("all").items(), "\n"), "blocked")
		assert.Equal(t, result.Open, v.Sites[0].Results[1].Trend)
	}
}

func TestAnOutageWidensTheTimeInWhichTheFileMayHaveChanged(t *testing.T) {
	a := newAgency(t, time.Now())
	var log strings.Builder
	for day := 1; day <= 4; day++ {
		fmt.Fprintf(&log, `192.0.2.1 - - [0%d/Mar/2027:12:00:00 +0000] "GET /a HTTP/1.1" 200 5 "-" "GPTBot"`+"\n", day)
	}
	require.NoError(t, os.WriteFile(filepath.Join(a.dir, "access.log"), []byte(log.String()), 0o600))
	a.night(1, site{robotsTxt: optOut})
	a.night(2, site{robotsTxt: optOut})
	a.night(3, site{isUnreachable: true})
	a.night(4, site{isUnreachable: true})
	for day := 5; day <= 6; day++ {
		v := a.night(day, site{robotsTxt: ordinaryFile, entry: "logs: access.log"})
		assert.Equal(t, 1, v.Sites[0].Traffic.Crawlers[0].Disallowed)
	}
}

func TestALostLogResolvesNothing(t *testing.T) {
	a := newAgency(t, time.Now())
	path := filepath.Join(a.dir, "access.log")
	writeLog := func(status, lines int) {
		const format = `192.0.2.1 - - [01/Mar/2027:00:00:00 +0000] "GET / HTTP/1.1" %d 5 "-" "bingbot"`
		line := fmt.Sprintf(format+"\n", status)
		require.NoError(t, os.WriteFile(path, []byte(strings.Repeat(line, lines)), 0o600))
	}
	s := site{robotsTxt: ordinaryFile, entry: "logs: access.log"}
	writeLog(http.StatusForbidden, 20)
	a.night(1, s)
	assert.Equal(t, []string{"new crawler-refused news"}, a.alert("all").items())

	require.NoError(t, os.Remove(path))
	assert.Empty(t, a.night(2, s).Resolved)
	assert.Equal(t, []string{"new log-unreadable news"}, a.alert("all").items())

	writeLog(http.StatusForbidden, 19)
	a.night(3, s)
	assert.Equal(t, []string{"resolved log-unreadable news"}, a.alert("all").items())

	writeLog(http.StatusOK, 20)
	a.night(4, s)
	assert.Equal(t, []string{"resolved crawler-refused news"}, a.alert("all").items())
}
