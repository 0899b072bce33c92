// Package news decides what is new, worse, resolved or changed since earlier runs,
// and what is worth an alert. Its functions are pure. The history package stores their results.
package news

import (
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Past is what earlier runs have left, as far as one report needs it.
type Past struct {
	// Sites has every site that was ever audited, by its key.
	Sites map[string]Site
	// Open has each site's open findings, oldest first, by the site's key. The notices have the key "".
	Open map[string][]Finding
	// Waivers has each site's waivers from the baseline that are still in force.
	Waivers map[string][]Waiver
	// Settings are those of the last run without a filter. They are nil if there was none.
	Settings *Terms
	// moved has the new IDs of the findings and waivers that the history still has under their old ones.
	moved map[string]bool
	// Files has the approved files, and those that [FilesNeeded] names.
	Files result.Files
	// Versions has all the versions of the sites that [VersionsNeeded] names, oldest first. Files has their texts.
	Versions map[string][]Version
	// LastRun is the time of the last run, filtered or not.
	LastRun time.Time
	// Runs are the last [RecentRuns] runs of the whole portfolio, oldest first.
	Runs []result.Tally

	// Period is the time to look back on. The other fields have all that happened since it began, oldest first.
	Period     result.Period
	Ended      []Finding
	Worsenings []Worsening
	Edits      []Version
	Scope      []result.ScopeChange
}

// RecentRuns is how many runs a report's trend shows.
const RecentRuns = 30

// Update is what a command adds to the past.
type Update struct {
	// Run is nil if the command was not a run.
	Run     *result.Tally
	Partial bool

	// Sites are those that are new, or differ from the stored ones.
	Sites    []Site
	Settings *Terms
	Scope    *result.ScopeChange

	// Versions are the new ones, and stored ones whose Edit was not worked out before.
	Versions []Version
	Files    result.Files

	// Findings are the new ones, and stored ones that have changed or ended.
	Findings   []Finding
	Worsenings []Worsening
	// Waivers are the new ones, and stored ones that have ended.
	Waivers []Waiver
}

// Site is the present state of one site.
type Site struct {
	// Key is the site's name in the history. Its findings' IDs are made from it, so it never changes.
	Key string
	// PolicyKey is its key in the policy. That differs from Key after a move to https or to another server.
	PolicyKey string
	// LocalFile names the file that is judged in place of the live one, if any.
	LocalFile string
	// FirstRun is zero until a run has audited it. Removed is zero unless it has left the config.
	FirstRun, Removed time.Time
	// Listing is its entry in the last run without a filter.
	Listing Listing

	// HasVersion is set once its robots.txt was seen. Digest is the last one's, or empty if it had none.
	HasVersion bool
	Digest     string
	Outages    check.Outages
	Baseline   check.Baseline
	Postures   Postures
}

// Listing is a site's entry in a config. The zero value means that it has none.
type Listing struct {
	PolicyKey    string
	Labels       string // as JSON
	Expectations Terms
}

// Version is a site's robots.txt, from when it was first fetched.
type Version struct {
	Number int64  // the history's own number for it; zero until it is stored
	Site   string // its key
	At     time.Time
	Digest string // empty if the site had none; among a past's edits, it comes only with Previous
	// Edit is what it does differently from the version before it. It is nil if there is no difference.
	Edit *result.Edit
	// Previous is the digest of that version. It is set only if Edit is still to be worked out, as after an upgrade.
	Previous *string
}

// Finding is one occurrence of a finding, from when it was first seen until it ended.
type Finding struct {
	Number            int64  // the history's own number for it; zero until it is stored
	Site              string // its key
	ID, Check, Target string
	IsExpectation     bool
	// IsInitial is set if the site's first audit found it.
	IsInitial        bool
	FirstSeen, Ended time.Time
	Ending           Ending // empty while it is open
	// AlertedAt is the time of its last alert or reminder. It is zero while its alert is held back.
	AlertedAt time.Time
	// Peak is the worst level that an alert has told, or LevelPass. A channel that heard of it also hears of its end.
	Peak result.Level

	State
	// These are from the run that last changed the State or the Signature.
	Title, ClosedTo, Clause, Message, Signature, Group, WaiverID string
}

// Format1Signature starts the signature that the history gives to a finding that was stored without one.
const Format1Signature = "first "

// State is the part of a finding that is compared from run to run. The history stores its JSON form.
type State struct {
	Severity result.Severity `json:"severity"`
	Status   result.Status   `json:"status"` // Fail or Unknown, whether or not it is waived
	Waived   bool            `json:"waived,omitempty"`
	Critical bool            `json:"critical,omitempty"`
	// Harm is the result's Harm, or [HarmNotRecorded].
	Harm int `json:"harm,omitempty"`
	// Extent is the result's Extent. Format 1 of the history had none.
	Extent result.Extent `json:"extent,omitempty"`
	// Involves is the result's Involves, one entry on each line.
	Involves string `json:"involves,omitempty"`
}

// HarmNotRecorded marks a state from format 1 of the history, which had neither Harm nor Critical.
const HarmNotRecorded = -1

// Worsening is a time at which a finding got worse, and what it was until then.
type Worsening struct {
	Finding int64 // its number
	At      time.Time
	Level   result.Level
	Message string
}

// Waiver accepts a warning that a site had when its baseline was made.
type Waiver struct {
	Number       int64  // the history's own number for it; zero until it is stored
	Site         string // its key
	ID           string // the finding's
	Since, Ended time.Time
	// Accepted is the state of the finding then. Anything worse ends the waiver.
	Accepted State
}

// Ending is why a finding is no longer open.
type Ending string

// Only a change on the site resolves a finding. One that is no longer checked is withdrawn.
const (
	stillOpen Ending = ""
	Resolved  Ending = "resolved"
	Withdrawn Ending = "withdrawn"
)
