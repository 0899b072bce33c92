package result

import "time"

// Tally counts sites by status.
type Tally struct {
	At      time.Time `json:"at"`
	Fail    int       `json:"fail"`
	Unknown int       `json:"unknown"`
	Warn    int       `json:"warn"`
	Waived  int       `json:"waived"`
	Pass    int       `json:"pass"`
}

// SiteStatuses lists the statuses of a site, worst first.
var SiteStatuses = []Status{Fail, Unknown, Warn, Waived, Pass}

// Counts returns the number of sites for each of [SiteStatuses].
func (t Tally) Counts() []int { return []int{t.Fail, t.Unknown, t.Warn, t.Waived, t.Pass} }

// Sites returns the number of sites.
func (t Tally) Sites() int { return t.Fail + t.Unknown + t.Warn + t.Waived + t.Pass }

// Add counts one more site.
func (t *Tally) Add(status Status) {
	switch status {
	case Fail:
		t.Fail++
	case Unknown:
		t.Unknown++
	case Warn:
		t.Warn++
	case Waived:
		t.Waived++
	case Pass:
		t.Pass++
	}
}
