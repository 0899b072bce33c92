package evidence

import (
	"cmp"
	"slices"
	"time"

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
	GroupBy string          // a label, or empty
	Sites   map[string]bool // by key; nil for all, also those that have left
	Now     time.Time
}

// Count returns the evidence on a period.
func Count(ledger Ledger, q Question) result.Trail {
	c := &counter{
		groupBy: q.GroupBy,
		runs:    recordedRuns(ledger.Runs, q.Period),
		times:   make(map[int64]time.Time, len(ledger.Runs)),
		clauses: map[string][]string{},
		groups:  map[string][]string{},
	}
	trail := result.Trail{RecordedRuns: len(c.runs.all), Editions: c.runs.editions()}
	for _, run := range ledger.Runs {
		c.times[run.Number] = run.At
		if run.Provenance == nil && q.Period.Has(run.At) {
			trail.UnrecordedRuns++
		}
	}

	keys, bySite := groupBySite(ledger.Snapshots, q.Sites)
	size := 0
	for _, snapshots := range bySite {
		size += len(snapshots[0].States)
	}
	trail.Compliance = make([]result.Record, 0, size)
	for _, key := range keys {
		trail.Compliance = c.appendRecords(trail.Compliance, bySite[key])
	}
	trail.Standings = c.standings(bySite)
	trail.Gaps = gaps(ledger.Runs, q.Period, keys, q.Now)
	return trail
}

// groupBySite returns the keys of the wanted sites, sorted, and their snapshots.
func groupBySite(snapshots []Snapshot, wanted map[string]bool) ([]string, map[string][]*Snapshot) {
	var keys []string
	bySite := map[string][]*Snapshot{}
	for i := range snapshots {
		s := &snapshots[i]
		if wanted != nil && !wanted[s.Site] {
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
	// These keep what was read from the texts that many snapshots share.
	clauses, groups map[string][]string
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
		isFirst := latest == nil
		if len(c.runs.whole) > 0 {
			isFirst = s.holdsFor(c.runs.whole[0])
		}
		isLast := s.holdsFor(c.runs.all[len(c.runs.all)-1].Number)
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
		record.Groups = c.groupsOf(latest)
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

func (c *counter) groupsOf(s *Snapshot) []string {
	groups, known := c.groups[s.Labels]
	if !known {
		groups = result.LabelsFromJSON(s.Labels)[c.groupBy]
		c.groups[s.Labels] = groups
	}
	return groups
}

func (c *counter) standings(bySite map[string][]*Snapshot) []result.Standing {
	standings, numbers := c.runs.lastOfEachDay()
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
