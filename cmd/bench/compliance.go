//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/evidence"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const (
	clauseCount = 10
	quarterDays = 90
)

// compliance compares a report that has no recorded run, and so no rates, with one on a quarter of daily runs.
// It audits local files, because the time for a network varies by more than what is measured.
func (b *bench) compliance() {
	b.writeFile("robotsaudit.yaml", complianceConfig(b.localSites(*siteCount)))
	b.measureProcess(b.binary, invocation{args: []string{"run", "--history", "today.db"}})
	addQuarter(b.path("quarter.db"), b.path("today.db"))

	reportOn := func(file string) *series {
		args := []string{"report", "--since", "90d", "--history", file}
		return &series{measure: func() measurement { return b.measureProcess(b.binary, invocation{args: args}) }}
	}
	emptySeries := reportOn("empty.db")
	quarterSeries := reportOn("quarter.db")
	alternate(*rounds, emptySeries, quarterSeries)

	empty, quarter := emptySeries.median(), quarterSeries.median()
	megabytes := must(os.Stat(b.path("quarter.db"))).Size() >> 20
	printRow(fmt.Sprintf("%d sites and %d clauses, no recorded run", *siteCount, clauseCount), "%v", empty)
	printRow(
		fmt.Sprintf("%d daily runs, %d MB", quarterDays, megabytes),
		"%v  %+.2f s (target 2)",
		quarter,
		(quarter.wall - empty.wall).Seconds(),
	)
}

// complianceConfig has one clause that most real files fail, and others that most of them meet.
func complianceConfig(sites string) string {
	clauses := joinLines(clauseCount-1, func(i int) string {
		return fmt.Sprintf("- {allowed: /area%d/, name: %d Area}", i, i+2)
	})
	return "expect:\n- {blocked: /private, name: 1 Private}\n" + clauses + "\n" +
		"sites:\n" + sites
}

// addQuarter stores made-up runs that start from the states of a real one. Every day, 2% of the sites change.
func addQuarter(path, realPath string) {
	realStore := must(history.Open(realPath))
	defer realStore.Close()
	realRun := must(realStore.Ledger(result.Period{})).Runs[0]
	store := must(history.Open(path))
	defer store.Close()

	random := rand.New(rand.NewPCG(1, 2))
	for day := range quarterDays {
		run := realRun
		run.Number = int64(day + 1)
		update := evidence.Update{Run: run}
		if day == 0 {
			update.Started = must(realStore.CurrentSnapshots())
		}
		for _, snapshot := range must(store.CurrentSnapshots()) {
			if random.IntN(50) == 0 {
				update.Ended = append(update.Ended, snapshot.Number)
				update.Started = append(update.Started, withOneChange(snapshot, run.Number, random))
			}
		}
		at := time.Now().AddDate(0, 0, day+1-quarterDays).Add(-time.Hour)
		panicOnError(store.Record(news.Update{Run: &result.Tally{At: at, Pass: *siteCount}}))
		panicOnError(store.RecordEvidence(update))
	}
	panicOnError(store.Commit())
}

func withOneChange(snapshot evidence.Snapshot, run int64, random *rand.Rand) evidence.Snapshot {
	states := []byte(snapshot.States)
	clause := random.IntN(len(states))
	if states[clause] == result.StatePassed[0] {
		states[clause] = result.StateFailed[0]
	} else {
		states[clause] = result.StatePassed[0]
	}
	began := strings.Fields(snapshot.Began)
	began[clause] = strconv.FormatInt(run, 10)

	snapshot.FirstRun = run
	snapshot.States = string(states)
	snapshot.Began = strings.Join(began, " ")
	return snapshot
}
