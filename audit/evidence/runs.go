package evidence

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

const day = 24 * time.Hour

// Span returns the numbers of the first and the last run of a period. Both are zero if it has none.
func Span(runs []Run, period result.Period) (first, last int64) {
	for _, run := range runs {
		if !period.Has(run.At) {
			continue
		}
		if first == 0 {
			first = run.Number
		}
		last = run.Number
	}
	return first, last
}

// periodRuns are the recorded runs of a period, oldest first.
type periodRuns struct {
	all []*Run
	// whole has the numbers of the runs without a filter, and filtered has those of each site's other runs.
	whole    []int64
	filtered map[string][]int64
}

func recordedRuns(runs []Run, period result.Period) periodRuns {
	p := periodRuns{filtered: map[string][]int64{}}
	for i := range runs {
		run := &runs[i]
		if !period.Has(run.At) || run.Provenance == nil {
			continue
		}
		p.all = append(p.all, run)
		if !run.Partial {
			p.whole = append(p.whole, run.Number)
			continue
		}
		for key := range strings.SplitSeq(run.Sites, "\n") {
			p.filtered[key] = append(p.filtered[key], run.Number)
		}
	}
	return p
}

// count returns how many of the runs audited the snapshot's site while it held.
func (p periodRuns) count(s *Snapshot) int {
	from, to := within(p.whole, s)
	firstOwn, endOwn := within(p.filtered[s.Site], s)
	return to - from + endOwn - firstOwn
}

// within returns the part of some sorted numbers of runs that the snapshot holds for.
func within(numbers []int64, s *Snapshot) (from, to int) {
	from, _ = slices.BinarySearch(numbers, s.FirstRun)
	if s.EndRun == 0 {
		return from, len(numbers)
	}
	to, _ = slices.BinarySearch(numbers, s.EndRun)
	return from, max(from, to)
}

// complete returns the runs that audited all the sites.
func (p periodRuns) complete(sites []string) []*Run {
	covers := map[string]bool{} // by Run.Sites, which most filtered runs repeat
	return slices.DeleteFunc(slices.Clone(p.all), func(run *Run) bool {
		if _, known := covers[run.Sites]; !known {
			covers[run.Sites] = cover([]*Run{run}, sites)
		}
		return !covers[run.Sites]
	})
}

func (p periodRuns) editions(withClauses bool) []result.Edition {
	var editions []result.Edition
	clauses := ""
	for i, run := range p.all {
		if i == 0 || *run.Provenance != *p.all[i-1].Provenance {
			editions = append(editions, result.Edition{Provenance: *run.Provenance, Since: run.At})
		}
		edition := &editions[len(editions)-1]
		if withClauses && !run.Partial && run.Clauses != clauses && edition.Clauses == nil {
			clauses = run.Clauses
			_ = json.Unmarshal([]byte(clauses), &edition.Clauses) // damaged text leaves them out
		}
	}
	return editions
}

// lastOfEachDay returns the last run of each UTC day on which all the sites were audited.
func (p periodRuns) lastOfEachDay(sites []string) []*Run {
	var last []*Run
	for start, end := 0, 0; start < len(p.all); start = end {
		for end < len(p.all) && dayOf(p.all[end].At).Equal(dayOf(p.all[start].At)) {
			end++
		}
		if cover(p.all[start:end], sites) {
			last = append(last, p.all[end-1])
		}
	}
	return last
}

func dayOf(t time.Time) time.Time { return t.UTC().Truncate(day) }

// gaps returns the UTC days of the period, after the first run, on which the sites were not audited. Several
// filtered runs can cover a day together. A day counts if it is over, and its noon is in the period.
func gaps(runs []Run, period result.Period, sites []string, now time.Time) []string {
	days := []string{}
	if len(runs) == 0 {
		return days
	}
	runsOn := map[time.Time][]*Run{}
	for i := range runs {
		date := dayOf(runs[i].At)
		runsOn[date] = append(runsOn[date], &runs[i])
	}
	date := dayOf(runs[0].At).Add(day)
	if period.Since.After(date) {
		date = dayOf(period.Since)
	}
	for ; !date.After(period.Until) && !date.Add(day).After(now); date = date.Add(day) {
		if period.Has(date.Add(day/2)) && !cover(runsOn[date], sites) {
			days = append(days, date.Format(time.DateOnly))
		}
	}
	return days
}

func cover(runs []*Run, sites []string) bool {
	audited := map[string]bool{}
	for _, run := range runs {
		if !run.Partial {
			return true
		}
		for key := range strings.SplitSeq(run.Sites, "\n") {
			audited[key] = true
		}
	}
	return len(runs) > 0 && !slices.ContainsFunc(sites, func(key string) bool { return !audited[key] })
}
