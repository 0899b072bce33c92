package result

import "time"

// Source is where a waiver was granted.
type Source string

// The sources of waivers.
const (
	FromConfig   Source = "config"
	FromWorkbook Source = "workbook"
	FromBaseline Source = "baseline"
)

// Grant is the terms on which findings are accepted.
type Grant struct {
	// ID is the same for the results that one waiver covers, and changes with its terms.
	ID       string    `json:"id,omitempty"`
	Source   Source    `json:"source,omitempty"`
	Reason   string    `json:"reason,omitempty"`
	Approver string    `json:"approver,omitempty"`
	Ticket   string    `json:"ticket,omitempty"`
	Until    time.Time `json:"until,omitzero"` // the last day on which it holds; zero for no end
}

// End is the moment at which the last day is over. It is zero if there is none.
func (g Grant) End() time.Time {
	if g.Until.IsZero() {
		return time.Time{}
	}
	return g.Until.AddDate(0, 0, 1)
}

// HasExpired reports whether the last day is over.
func (g Grant) HasExpired(now time.Time) bool { return !g.Until.IsZero() && !now.Before(g.End()) }

// Waiver is why a result is, or was, accepted.
type Waiver struct {
	Grant
	Expired bool   `json:"expired,omitempty"`
	Hides   Status `json:"hides"` // the status without the waiver
	// EndsSoon is set in the one run that warns of its end.
	EndsSoon bool `json:"ends_soon,omitempty"`
}

// Waive accepts the result, unless it is already waived. An expired
// waiver is recorded too, so that reports can say when it ended.
func (r *Result) Waive(grant Grant, now time.Time) {
	if r.Status == Waived {
		return
	}
	r.Waiver = &Waiver{Grant: grant, Expired: grant.HasExpired(now), Hides: r.Status}
	if !r.Waiver.Expired {
		r.Status = Waived
	}
}

// IsEffectOf reports whether the result is unknown because of that outage. A waiver for the outage covers it too.
func (r *Result) IsEffectOf(outage *Result) bool { return outage.Outage && r.Cause == outage.Check }

// Review is what reviewers have typed about a finding.
type Review struct {
	Status   string `json:"status,omitempty"`
	Assignee string `json:"assignee,omitempty"`
	Notes    string `json:"notes,omitempty"`
	Until    string `json:"until,omitempty"`
	// Refusal says why the status Waive has no effect.
	Refusal string `json:"refusal,omitempty"`
}
