//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const watchedSites = 1000

// history compares runs with an empty history and with a year of hourly runs.
func (b *bench) history() {
	server := b.startServer(watchedSites, b.serveCorpus)
	defer server.Close()
	sites := server.siteList(watchedSites)
	const yearFile = "year.db"
	b.measureAudit(b.binary, auditRun{sites: sites, flags: []string{"--history", yearFile}})
	b.addYear(b.path(yearFile), server)

	withFlags := func(flags ...string) *series {
		return &series{
			measure: func() measurement { return b.measureAudit(b.binary, auditRun{sites: sites, flags: flags}) },
		}
	}
	emptySeries := withFlags()
	yearSeries := withFlags("--history", yearFile)
	quarterSeries := withFlags("--history", yearFile, "--since", "90d")
	alternate(*rounds, emptySeries, yearSeries, quarterSeries)

	empty, year, quarter := emptySeries.median(), yearSeries.median(), quarterSeries.median()
	megabytes := must(os.Stat(b.path(yearFile))).Size() >> 20
	printRow(fmt.Sprintf("%d sites, an empty history", watchedSites), "%v", empty)
	printRow(
		fmt.Sprintf("a year of hourly runs, %d MB", megabytes),
		"%v  %.2f× (target 1.2)",
		year,
		year.wallRatio(empty),
	)
	printRow("the same with --since 90d", "%v  %+.2f s (target 1)", quarter, (quarter.wall - year.wall).Seconds())
}

// addYear stores made-up runs. In each, two sites change their rules, five change only
// a comment, and two have a finding that lasts three hours.
func (b *bench) addYear(path string, server *server) {
	store := must(history.Open(path))
	defer store.Close()
	random := rand.New(rand.NewPCG(1, 2))
	for hoursAgo := 365 * 24; hoursAgo > 3; hoursAgo-- {
		at := time.Now().Add(-time.Duration(hoursAgo) * time.Hour)
		update := news.Update{Run: &result.Tally{At: at, Pass: watchedSites}, Files: result.Files{}}
		for i := range 7 {
			site := random.IntN(watchedSites)
			text := fmt.Sprintf("# %d\n%s", random.Int(), b.corpus[site%len(b.corpus)].text)
			version := news.Version{Site: server.origin(site), At: at, Digest: result.Digest(text)}
			update.Files[version.Digest] = result.Deflate(text)
			if i < 2 {
				message := fmt.Sprintf(`Googlebot lost /%[1]d (line 3): "Disallow: /%[1]d" now applies.`, random.Int())
				effect := result.Change{Now: result.Blocked, Message: message, Summary: message, Signature: message}
				version.Edit = &result.Edit{Cause: result.PlainEdit, Effects: []result.Change{effect}}
				update.Findings = append(update.Findings, endedFinding(version.Site, message, at))
			}
			update.Versions = append(update.Versions, version)
		}
		panicOnError(store.Record(update))
	}
	panicOnError(store.Commit())
}

func endedFinding(site, message string, at time.Time) news.Finding {
	return news.Finding{
		Site:      site,
		ID:        result.NewID(site, message),
		Check:     "allowed",
		FirstSeen: at,
		Ended:     at.Add(3 * time.Hour),
		Ending:    news.Resolved,
		Peak:      result.LevelError,
		Severity:  result.Error,
		Status:    result.Fail,
		Message:   message,
	}
}
