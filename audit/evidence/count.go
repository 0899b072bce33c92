package evidence

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Ledger is the stored evidence that a period needs.
type Ledger struct {
	Runs []Run // all of them, oldest first
	// Snapshots are those that hold for some run of the period, oldest first.
	Snapshots []Snapshot
}

// Question says which evidence is wanted.
type Question struct {
	Period  result.Period
	GroupBy string    // a label; empty for the first usual one that the period has
	Sites   Selection // nil for all
	Now     time.Time
}

// Selection picks a site by its key, and by the name and labels that it had at the time.
type Selection func(key, name string, labels result.Labels) bool

// SelectionOf returns the selection for a report, or nil if it has no filter. The filter is asked about
// the past, so that a site which has since left or moved is still where it was.
func SelectionOf(p *policy.Policy, report *result.Report) Selection {
	if !report.Partial {
		return nil
	}
	isStored := len(p.StoredLabels(p.Filter.Labels)) == len(p.Filter.Labels)
	if !isStored || p.Filter.Labels == nil && p.Filter.Sites == nil {
		today := report.SiteKeys()
		return func(key, _ string, _ result.Labels) bool { return today[key] }
	}
	return func(_, name string, labels result.Labels) bool {
		address, _, _ := strings.Cut(name, " ")
		site, _, _ := origin.Parse(address) // a file on its own has no origin
		return p.Filter.Picks(site, labels)
	}
}

// Count returns the evidence on a period.
func Count(ledger Ledger, q Question) result.Trail {
	c := &counter{
		runs:    recordedRuns(ledger.Runs, q.Period),
		times:   make(map[int64]time.Time, len(ledger.Runs)),
		clauses: map[string][]string{},
		labels:  map[string]result.Labels{},
	}
	trail := result.Trail{RecordedRuns: len(c.runs.all), Editions: c.runs.editions(q.Sites == nil)}
	for _, run := range ledger.Runs {
		c.times[run.Number] = run.At
		if run.Provenance == nil && q.Period.Has(run.At) {
			trail.UnrecordedRuns++
		}
	}

	keys, bySite := c.groupBySite(ledger.Snapshots, q.Sites)
	c.groupBy = cmp.Or(q.GroupBy, c.usualLabel(bySite))
	trail.GroupBy = c.groupBy
	if complete := c.runs.complete(keys); len(complete) > 0 {
		c.first, c.last = complete[0], complete[len(complete)-1]
		trail.FirstRun, trail.LastRun = c.first.At, c.last.At
	}
	size := 0
	for _, snapshots := range bySite {
		size += len(snapshots[0].States)
	}
	trail.Compliance = make([]result.Record, 0, size)
	for _, key := range keys {
		trail.Compliance = c.appendRecords(trail.Compliance, bySite[key])
	}
	trail.Standings = c.standings(keys, bySite, q.Sites == nil)
	trail.Gaps = gaps(ledger.Runs, q.Period, keys, q.Now)
	return trail
}

// groupBySite returns the keys of the wanted sites, sorted, and their snapshots.
func (c *counter) groupBySite(snapshots []Snapshot, isWanted Selection) ([]string, map[string][]*Snapshot) {
	var keys []string
	bySite := map[string][]*Snapshot{}
	for i := range snapshots {
		s := &snapshots[i]
		if isWanted != nil && !isWanted(s.Site, s.Name, c.labelsOf(s)) {
			continue
		}
		if bySite[s.Site] == nil {
			keys = append(keys, s.Site)
		}
		bySite[s.Site] = append(bySite[s.Site], s)
	}
	slices.Sort(keys)
	return keys, bySite
}

// counter is one count of a period.
type counter struct {
	groupBy string
	runs    periodRuns
	times   map[int64]time.Time // of the runs
	// first and last are nil if no run audited all the sites.
	first, last *Run
	// These keep what was read from the texts that many snapshots share.
	clauses map[string][]string
	labels  map[string]result.Labels
}

// appendRecords adds a record for each clause that one site had in the period.
func (c *counter) appendRecords(records []result.Record, snapshots []*Snapshot) []result.Record {
	start := len(records)
	indexes := map[string]int{}
	var latest *Snapshot
	for _, s := range snapshots {
		runs := c.runs.count(s)
		if runs == 0 {
			continue
		}
		isFirst, isLast := latest == nil, s.holdsFor(c.runs.all[len(c.runs.all)-1].Number)
		if c.first != nil {
			isFirst, isLast = s.holdsFor(c.first.Number), s.holdsFor(c.last.Number)
		}
		latest = s

		began := s.beginnings()
		for i, clause := range c.clausesOf(s) {
			if _, known := indexes[clause]; !known {
				indexes[clause] = len(records)
				records = append(records, result.Record{Clause: clause})
			}
			record, state := &records[indexes[clause]], s.state(i)
			addState(record, result.StateChange{State: state, Since: c.times[began[i]]}, runs)
			if isFirst {
				record.First = state
			}
			if isLast {
				record.Last = state
			}
		}
	}
	for i := range records[start:] {
		record := &records[start+i]
		record.Site = latest.Name
		record.Candidate = latest.Candidate
		record.Groups = c.labelsOf(latest)[c.groupBy]
	}
	slices.SortFunc(records[start:], func(a, b result.Record) int { return cmp.Compare(a.Clause, b.Clause) })
	return records
}

func addState(record *result.Record, change result.StateChange, runs int) {
	record.Add(change.State, runs)
	if len(record.States) == 0 || record.States[len(record.States)-1] != change {
		record.States = append(record.States, change)
	}
}

// clausesOf returns only the clauses that have a state.
func (c *counter) clausesOf(s *Snapshot) []string {
	clauses, known := c.clauses[s.Clauses]
	if !known {
		clauses = s.clauses()
		c.clauses[s.Clauses] = clauses
	}
	return clauses[:min(len(clauses), len(s.States))]
}

func (c *counter) labelsOf(s *Snapshot) result.Labels {
	labels, known := c.labels[s.Labels]
	if !known {
		labels = result.LabelsFromJSON(s.Labels)
		c.labels[s.Labels] = labels
	}
	return labels
}

// usualLabel returns the first usual grouping name that a site had, or "".
func (c *counter) usualLabel(bySite map[string][]*Snapshot) string {
	isPresent := map[string]bool{}
	for _, snapshots := range bySite {
		for name := range c.labelsOf(snapshots[len(snapshots)-1]) {
			isPresent[name] = true
		}
	}
	for _, name := range result.GroupingLabels {
		if isPresent[name] {
			return name
		}
	}
	return ""
}

func (c *counter) standings(keys []string, bySite map[string][]*Snapshot, countsSkipped bool) []result.Standing {
	var standings []result.Standing
	var numbers []int64
	for _, run := range c.runs.lastOfEachDay(keys) {
		standing := result.Standing{At: run.At}
		if countsSkipped {
			standing.Skipped = run.Skipped
		}
		standings = append(standings, standing)
		numbers = append(numbers, run.Number)
	}
	for _, snapshots := range bySite {
		for _, s := range snapshots {
			state := s.worstState()
			from, to := within(numbers, s)
			for i := from; i < to; i++ {
				standings[i].Add(state, 1)
			}
		}
	}
	return standings
}
