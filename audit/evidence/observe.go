package evidence

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Update is what one run adds to the evidence.
type Update struct {
	Run     Run
	Started []Snapshot
	Ended   []int64 // the numbers of snapshots
}

// Observe returns what a run adds. current has the snapshots that have not ended. The report must be of the policy.
func Observe(current []Snapshot, number int64, p *policy.Policy, report *result.Report) Update {
	update := Update{Run: Run{Number: number, Provenance: &report.Provenance, Skipped: p.Skipped}}
	unmatched := make(map[string]*Snapshot, len(current))
	for i := range current {
		unmatched[current[i].Site] = &current[i]
	}
	var clauses clauseList
	for i, entry := range p.Sites {
		site := &report.Sites[i]
		clauses.setTo(entry.Expect)
		seen := Observation{
			Name:      site.Site,
			Candidate: site.Candidate != "",
			Labels:    p.StoredLabels(entry.Labels).JSON(),
			Clauses:   clauses.text,
			States:    clauses.statesOf(site.Results),
		}
		key := site.HistoryKey()
		update.add(key, unmatched[key], seen)
		delete(unmatched, key)
	}

	if report.Partial {
		update.Run.Sites = keysOf(report)
		return update
	}
	described, _ := json.Marshal(report.Clauses) // texts always can be
	update.Run.Clauses = string(described)
	for _, gone := range unmatched {
		update.Ended = append(update.Ended, gone.Number)
	}
	return update
}

// add starts a snapshot if the site differs from its earlier one, which may be nil.
func (u *Update) add(key string, earlier *Snapshot, seen Observation) {
	if earlier != nil && earlier.Observation == seen {
		return
	}
	type clauseInState struct {
		clause string
		state  result.State
	}
	began := map[clauseInState]int64{}
	if earlier != nil {
		u.Ended = append(u.Ended, earlier.Number)
		clauses := earlier.clauses()
		for i, run := range earlier.beginnings()[:min(len(earlier.States), len(clauses))] {
			began[clauseInState{clauses[i], earlier.state(i)}] = run
		}
	}
	var runs []string
	for i, clause := range seen.clauses() {
		run, goesOn := began[clauseInState{clause, seen.state(i)}]
		if !goesOn {
			run = u.Run.Number
		}
		runs = append(runs, strconv.FormatInt(run, 10))
	}
	snapshot := Snapshot{Site: key, FirstRun: u.Run.Number, Observation: seen, Began: strings.Join(runs, " ")}
	u.Started = append(u.Started, snapshot)
}

func keysOf(report *result.Report) string {
	keys := make([]string, len(report.Sites))
	for i := range report.Sites {
		keys[i] = report.Sites[i].HistoryKey()
	}
	slices.Sort(keys)
	return strings.Join(keys, "\n")
}

// clauseList is the clauses of one site. Most sites have the same as the one before them.
type clauseList struct {
	expect  []*policy.Expectation
	text    string
	indexes map[string]int
	// isStrict is set for a clause that asks for more than a remark.
	isStrict []bool
}

// setTo sorts the clauses, so that a new order in the config is no change. An
// expectation that is only info is a remark, and no clause unless it has a name.
func (l *clauseList) setTo(expect []*policy.Expectation) {
	if slices.Equal(expect, l.expect) {
		return
	}
	isStrict := map[string]bool{}
	var names []string
	for _, e := range expect {
		if e.Severity == result.Info && e.Names == nil {
			continue
		}
		for _, name := range e.Clauses() {
			names = append(names, name)
			isStrict[name] = isStrict[name] || e.Severity > result.Info
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	*l = clauseList{expect: expect, text: strings.Join(names, "\n"), indexes: make(map[string]int, len(names))}
	for i, name := range names {
		l.indexes[name] = i
		l.isStrict = append(l.isStrict, isStrict[name])
	}
}

// statesOf gives each clause the worst state of its results. One without a result was not seen.
func (l *clauseList) statesOf(results []result.Result) string {
	states := make([]result.State, len(l.isStrict))
	for i := range results {
		r := &results[i]
		for _, name := range r.Clauses() {
			if index, isClause := l.indexes[name]; isClause {
				states[index] = states[index].Worse(stateOf(r, l.isStrict[index]))
			}
		}
	}
	letters := make([]byte, len(states))
	for i, state := range states {
		if state == "" {
			state = result.StateUnseen
		}
		letters[i] = state[0]
	}
	return string(letters)
}

func stateOf(r *result.Result, isStrict bool) result.State {
	switch {
	case r.Status == result.Unknown:
		return result.StateUnseen
	// A waiver for an outage grants no exception to the clauses that the outage hides.
	case r.Status == result.Waived && r.Cause != "" && r.Waiver.Hides == result.Unknown:
		return result.StateUnseen
	case r.Status == result.Waived:
		return result.StateWaived
	case r.Status == result.Pass || isStrict && r.IsRemark():
		return result.StatePassed
	}
	return result.StateFailed
}
