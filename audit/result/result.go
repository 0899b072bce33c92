package result

import (
	"strings"
	"time"
)

// Status is the outcome of a result or of a site.
type Status string

// A result is Pass, Fail, Unknown or Waived. A site may also be Warn. A site is Waived if its outage is.
const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Unknown Status = "unknown"
	Waived  Status = "waived"
	Warn    Status = "warn"
)

// Trend is how a finding compares with the past. It is empty without a history.
type Trend string

// The trends.
const (
	New      Trend = "new"
	Open     Trend = "open"
	Worse    Trend = "worse"
	Resolved Trend = "resolved"
)

// Result is the outcome of one expectation for one target, or a check that did not pass.
type Result struct {
	ID       string   `json:"id"`
	Check    string   `json:"check"`
	Target   string   `json:"target,omitempty"`
	Status   Status   `json:"status"`
	Severity Severity `json:"severity"`
	// Critical marks an error that loses the whole site, or opens one that should be closed.
	Critical bool `json:"critical,omitempty"`
	// Title is the fault in a few plain words, without a full stop. A pass has none.
	Title    string     `json:"title,omitempty"`
	Message  string     `json:"message"`
	Evidence []Evidence `json:"evidence,omitempty"`
	Expected string     `json:"expected,omitempty"`
	Found    string     `json:"found,omitempty"`
	Fix      string     `json:"fix,omitempty"`
	// Expectation is the expectation in brief. It is empty for a check.
	Expectation string `json:"expectation,omitempty"`
	// Names are those of the expectation's clauses in the written policy.
	Names []string `json:"clauses,omitempty"`
	// Cause is the check that reports this result's cause, such as an outage. This result is then no finding.
	Cause     string    `json:"cause,omitempty"`
	Waiver    *Waiver   `json:"waiver,omitempty"`
	Trend     Trend     `json:"trend,omitempty"`
	FirstSeen time.Time `json:"first_seen,omitzero"`
	Review    *Review   `json:"review,omitempty"`

	// ClosedTo names the search engines that have lost the whole site through its rules.
	ClosedTo string `json:"closed_to,omitempty"`
	// Mistake is the same for the findings of a check that have the same cause, on any site.
	Mistake string `json:"mistake,omitempty"`
	// Signature is the same for results that state the same facts, whatever the
	// site and line. A result without one is like no other.
	Signature string `json:"signature,omitempty"`
	// Involves lists the agents and rules of a finding, sorted. A new one makes the finding worse.
	Involves []string `json:"involves,omitempty"`
	// NewlyInvolves has those that have made it worse in this run.
	NewlyInvolves []string `json:"newly_involves,omitempty"`
	// Harm orders the ways in which one check can fail. A higher one makes the finding worse.
	Harm int `json:"harm,omitempty"`
	// Extent is how much of an expectation's path has the wrong verdict. A larger one makes the finding worse.
	Extent Extent `json:"extent,omitempty"`
	// Outage is set if the site, or its home page, was not seen.
	Outage bool `json:"outage,omitempty"`
	// Muted keeps the result out of this run's alerts.
	Muted bool `json:"muted,omitempty"`
	// Reminder is set if the finding is critical, and a day has passed since its last alert.
	Reminder bool `json:"reminder,omitempty"`
	// Group is the same for the results of a site that fail for one cause. Reports show them as one.
	Group string `json:"group,omitempty"`
	// URLs are the requested URLs that are at fault, the most valuable first.
	URLs []FailedURL `json:"urls,omitempty"`
	// Labels are those of the list row that a notice is about.
	Labels Labels `json:"labels,omitempty"`
}

// Extent is zero where it is not known or does not apply. The history stores it, so no value may change.
type Extent int

// The extents, from the smallest.
const (
	ExtentName  Extent = iota + 1 // the path itself and longer names, but not the folder
	ExtentPart                    // some of the URLs under the path
	ExtentWhole                   // all of them, for some agent
)

// Evidence shows a finding to be true.
type Evidence struct {
	Agents []string `json:"agents,omitempty"`
	URL    string   `json:"url,omitempty"`  // a path with its query
	Line   int      `json:"line,omitempty"` // of robots.txt, counted from 1
	Text   string   `json:"text,omitempty"` // of that line
	// Example is set if the URL was made up to show what a pattern covers. The site may have no such page.
	Example bool `json:"example,omitempty"`
}

// MaxEvidence is how many cases of one mistake a finding lists. Involves is complete.
const MaxEvidence = 25

// IsFinding reports whether the result is a problem of its own, waived or not.
func (r *Result) IsFinding() bool { return r.Status != Pass && r.Cause == "" }

// IsRemark reports whether the result is only info. Remarks are not counted, and not sent to clients.
func (r *Result) IsRemark() bool {
	return r.Severity == Info && (r.Status == Fail || r.Status == Unknown || r.Trend == Resolved)
}

// HasExpiredWaiver reports whether the result was waived until a day that has passed.
func (r *Result) HasExpiredWaiver() bool { return r.Waiver != nil && r.Waiver.Expired }

// Clauses returns the names of the result's clauses, or else its expectation in brief. A check has none.
func (r *Result) Clauses() []string {
	if r.Names != nil || r.Expectation == "" {
		return r.Names
	}
	return []string{r.Expectation}
}

// Clause returns the names of the result's clauses as one text. It is empty if the config gives none.
func (r *Result) Clause() string { return strings.Join(r.Names, "; ") }

// Name says which clause, expectation or check the result is of.
func (r *Result) Name() string {
	switch {
	case r.Names != nil:
		return r.Clause()
	case r.Expectation != "" && strings.Contains(r.Expectation, r.Target):
		return r.Expectation
	case r.Target != "":
		return r.Check + ": " + r.Target
	}
	return r.Check
}

// FirstEvidence returns the evidence that the message is about, or the zero value.
func (r *Result) FirstEvidence() Evidence {
	if len(r.Evidence) == 0 {
		return Evidence{}
	}
	return r.Evidence[0]
}

// Change is something that a robots.txt does differently than before.
type Change struct {
	Agents  []string `json:"agents,omitempty"`
	URL     string   `json:"url,omitempty"` // an example
	Now     Effect   `json:"now"`
	Line    int      `json:"line,omitempty"`     // that decides, in the new file
	OldLine int      `json:"old_line,omitempty"` // that decided, in the old file
	// EditedLine is the line of the new file that is responsible. It is zero if a line was removed.
	EditedLine int    `json:"edited_line,omitempty"`
	Rule       string `json:"rule,omitempty"` // the line that is responsible
	Message    string `json:"message"`
	// Summary is the message without line numbers, which differ from site to site.
	Summary string `json:"summary,omitempty"`
	// Signature is the same for the same change on any site. A change without one is like no other.
	Signature string `json:"signature,omitempty"`
}

// Effect is what a change does.
type Effect string

// A URL is now blocked or allowed. A sitemap or signal is added or removed.
// Undecided stands for the changes that could not be worked out.
const (
	Blocked   Effect = "blocked"
	Allowed   Effect = "allowed"
	Added     Effect = "added"
	Removed   Effect = "removed"
	Undecided Effect = "unknown"
)
