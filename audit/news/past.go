// Package news decides what is new, worse, resolved or changed since earlier runs,
// and what is worth an alert. Its functions are pure. The history package stores their results.
package news

import (
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Past is what earlier runs have left, as far as one report needs it.
type Past struct {
	// Open has each site's open findings, oldest first, by the site's key. The notices have the key "".
	Open map[string][]Finding
	// Versions has the digest of each site's last good fetch. It is empty for a site that had no file.
	Versions map[string]string
	// Files has the last file of each site whose file is different now.
	Files result.Files
	// LastRun is the time of the last run, filtered or not.
	LastRun time.Time
	// Runs are the last [RecentRuns] runs of the whole portfolio, oldest first.
	Runs []result.Tally
}

// RecentRuns is how many runs a report's trend shows.
const RecentRuns = 30

// Update is what a run adds to the past.
type Update struct {
	Run     result.Tally
	Partial bool

	// Versions are the sites whose file is not the same as at their last good fetch.
	Versions []Version
	Files    result.Files

	Started, Changed, Ended []Finding
}

// Version is a site's robots.txt, from when it was first fetched.
type Version struct {
	Site   string // its key
	At     time.Time
	Digest string // empty if the site had none
}

// Finding is one occurrence of a finding, from when it was first seen until it ended.
type Finding struct {
	Number            int64  // the history's own number for it; zero until it is stored
	Site              string // its key
	ID, Check, Target string
	IsExpectation     bool
	FirstSeen, Ended  time.Time
	Ending            Ending // empty while it is open

	State
	// Message and Signature are those of the run that last changed the State or the Signature.
	Message, Signature string
}

// Format1Signature starts the signature that the history gives to a finding that was stored without one.
const Format1Signature = "first "

// State is the part of a finding that is compared from run to run.
type State struct {
	Severity result.Severity
	Status   result.Status // Fail or Unknown, whether or not it is waived
	Waived   bool
	// Alerted is false while its alert is held back.
	Alerted bool
	// Involves is the result's Involves, one entry on each line.
	Involves string
}

// Ending is why a finding is no longer open.
type Ending string

// Only a change on the site resolves a finding. One that is no longer checked is withdrawn.
const (
	stillOpen Ending = ""
	Resolved  Ending = "resolved"
	Withdrawn Ending = "withdrawn"
)
