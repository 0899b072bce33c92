package result

import "time"

// Provenance is what a report rests on.
type Provenance struct {
	Tool       string `json:"tool"`    // the program's version
	Version    string `json:"version"` // the config's own name for its edition; it may be empty
	PolicyHash string `json:"policy_hash"`
}

// Edition is a provenance, and the first run that had it.
type Edition struct {
	Provenance
	Since time.Time `json:"since"`
	// Clauses are there for the first edition, and for each that changes them. A filtered report has none.
	Clauses []Clause `json:"clauses,omitempty"`
}

// Clause is one part of the policy: an expectation, or all those that have one name.
type Clause struct {
	// Name is the name that the config gives it, or else the expectation in brief.
	Name    string   `json:"name"`
	IsNamed bool     `json:"named,omitempty"`
	Demands []Demand `json:"demands"`
}

// Demand is one expectation of a clause.
type Demand struct {
	Expectation string `json:"expectation"` // in brief, as its results have it
	Text        string `json:"text"`        // what must hold, as a sentence without a full stop
}

// Logo is a picture for the top of a report.
type Logo struct {
	Format  string `json:"format"` // png, jpeg or gif
	Width   int    `json:"width"`  // in pixels
	Height  int    `json:"height"`
	Content []byte `json:"content"`
}
