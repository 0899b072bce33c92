// Package evidence keeps what an auditor asks for: how each site met each clause in each run,
// and which waivers were in force. Its functions are pure. The history package stores their results.
package evidence

import (
	"strconv"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Run is one run of the history.
type Run struct {
	Number  int64 // from 1, in the order of recording
	At      time.Time
	Partial bool
	// Provenance is nil for a run from before format 2 of the history, which has no other field below either.
	Provenance *result.Provenance
	// Sites has the key of each site of a filtered run, one on each line.
	Sites string
	// Clauses says what each asks, as JSON. A filtered run has none.
	Clauses string
	Skipped int
}

// Snapshot is the states of all of one site's clauses, for as long as they stay the same.
// So a run that finds nothing different adds none. The history stores its texts, and their form must not change.
type Snapshot struct {
	Number int64  // the history's own number for it; zero until it is stored
	Site   string // its key
	// FirstRun is the first run that it holds for. EndRun is the first that it does not, or zero.
	FirstRun, EndRun int64
	Observation
	// Began has the number of the run in which each state began, separated by spaces.
	Began string
}

// Observation is what a run saw of a site.
type Observation struct {
	Name      string
	Candidate bool
	Labels    string // as JSON
	Clauses   string // their names, one on each line
	States    string // the first letter of each one's state
}

func (o Observation) clauses() []string {
	if o.Clauses == "" {
		return nil
	}
	return strings.Split(o.Clauses, "\n")
}

// state returns the zero state for a letter that a damaged history may have.
func (o Observation) state(clause int) result.State {
	for _, state := range result.States {
		if clause < len(o.States) && o.States[clause] == state[0] {
			return state
		}
	}
	return ""
}

func (o Observation) worstState() result.State {
	var worst result.State
	for clause := range len(o.States) {
		worst = worst.Worse(o.state(clause))
	}
	return worst
}

// beginnings returns a run's number for each clause.
func (s *Snapshot) beginnings() []int64 {
	numbers := make([]int64, len(s.States))
	rest := s.Began
	for i := range numbers {
		var number string
		number, rest, _ = strings.Cut(rest, " ")
		numbers[i], _ = strconv.ParseInt(number, 10, 64) // zero stands for a run that is not known
	}
	return numbers
}

func (s *Snapshot) holdsFor(run int64) bool {
	return s.FirstRun <= run && (s.EndRun == 0 || run < s.EndRun)
}
