package result

import "time"

// Trail is the evidence on a period. It comes from recorded runs alone,
// so that of a closed period is the same whenever it is asked for.
type Trail struct {
	// RecordedRuns and UnrecordedRuns count the period's runs.
	// Those from before format 2 of the history are not recorded.
	RecordedRuns   int `json:"recorded_runs,omitempty"`
	UnrecordedRuns int `json:"unrecorded_runs,omitempty"`
	// FirstRun and LastRun are the runs that give a record's First and Last. They are zero if no run audited
	// all the sites, and each site's own first and last runs then count.
	FirstRun time.Time `json:"first_run,omitzero"`
	LastRun  time.Time `json:"last_run,omitzero"`
	// GroupBy is the label that gives a record's Groups.
	GroupBy string `json:"group_by,omitempty"`
	// Gaps are the period's UTC days without a run, as in 2027-03-31.
	Gaps []string `json:"gaps,omitzero"`
	// Editions are the policies and releases that the period's runs had, oldest first.
	Editions []Edition `json:"editions,omitempty"`
	// Standings has the last run of each day on which all the sites were audited.
	Standings []Standing `json:"standings,omitempty"`
	// Compliance has a record for each site and clause of the period. Those of one site are together.
	Compliance []Record `json:"compliance,omitzero"`
}

// State is how a site met a clause in one run. The zero value means that it did not have the clause.
type State string

// The states.
const (
	StateFailed State = "failed"
	StateUnseen State = "unseen"
	StateWaived State = "waived"
	StatePassed State = "passed"
)

// States lists the states, worst first.
var States = []State{StateFailed, StateUnseen, StateWaived, StatePassed}

// Worse returns the worse of two states. Either may be zero.
func (s State) Worse(other State) State {
	for _, state := range States {
		if s == state || other == state {
			return state
		}
	}
	return ""
}

// StateCounts counts runs or sites by their state.
type StateCounts struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
	Waived int `json:"waived"`
	Unseen int `json:"unseen"`
}

// Add counts n more in a state. The zero state is not counted.
func (c *StateCounts) Add(state State, n int) {
	switch state {
	case StatePassed:
		c.Passed += n
	case StateFailed:
		c.Failed += n
	case StateWaived:
		c.Waived += n
	case StateUnseen:
		c.Unseen += n
	}
}

// Worst returns the worst state that has a count.
func (c StateCounts) Worst() State {
	for i, count := range []int{c.Failed, c.Unseen, c.Waived, c.Passed} {
		if count > 0 {
			return States[i]
		}
	}
	return ""
}

// Total is the sum of the counts.
func (c StateCounts) Total() int { return c.Passed + c.Failed + c.Waived + c.Unseen }

// Record is how one site met one clause in the runs of a period.
type Record struct {
	Site      string `json:"site"`
	Candidate bool   `json:"candidate,omitempty"`
	Clause    string `json:"clause"`
	StateCounts
	// Groups are the site's values of the label Trail.GroupBy, in its last run of the period.
	Groups []string `json:"groups,omitempty"`
	// First and Last are the states at the start and the end of the period.
	// One is zero if the site lacked the clause then.
	First State `json:"first,omitempty"`
	Last  State `json:"last,omitempty"`
	// States has each state of the period, oldest first. The first may have begun before it.
	States []StateChange `json:"states"`
}

// Title is the site's name, marked if it is a candidate.
func (r *Record) Title() string { return Title(r.Site, r.Candidate) }

// StateChange is a state, and the first run that found it.
type StateChange struct {
	State State     `json:"state"`
	Since time.Time `json:"since"`
}

// Standing counts the sites at one run, each by the worst state of its clauses.
type Standing struct {
	At time.Time `json:"at"`
	StateCounts
	Skipped int `json:"skipped"`
}

// Exception is an entry of the register of waivers.
type Exception struct {
	Grant
	// Scope says what a config's waiver is for.
	Scope string `json:"scope,omitempty"`
	// Since is the first run that had it. Ended is zero if it was in force at the end of the period.
	Since  time.Time `json:"since"`
	Ended  time.Time `json:"ended,omitzero"`
	Covers []Cover   `json:"covers,omitempty"`
}

// Cover is a finding that a waiver covered for some time.
type Cover struct {
	ID     string    `json:"id"`
	Site   string    `json:"site"` // its title
	Title  string    `json:"title"`
	Check  string    `json:"check"`
	Clause string    `json:"clause,omitempty"`
	Since  time.Time `json:"since"`
	Ended  time.Time `json:"ended,omitzero"`
}
