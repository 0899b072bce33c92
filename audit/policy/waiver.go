package policy

import (
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Waiver accepts a finding for a stated reason.
type Waiver struct {
	Sites   []SitePattern // nil for any
	Labels  result.Labels // nil for any
	Checks  []string
	Targets []string       // nil for any
	Agents  []robots.Agent // nil for any
	Reason  string
	// Approver and Ticket say who granted it, and where that is recorded. They are optional.
	Approver, Ticket string
	Until            time.Time // the last day on which it holds; zero for no end
	Line             int       // in the config
}

// AppliesTo reports whether the waiver is about the site.
func (w *Waiver) AppliesTo(site *Site) bool {
	return site.Labels.Match(w.Labels) && w.namesSite(site.Origin)
}

func (w *Waiver) namesSite(site origin.Origin) bool { return matchesAny(w.Sites, site) }

// MatchesRow reports whether the waiver is about the row. Its target is the list's file, or the text at fault.
// A row's number is no target, because rows move, and the waiver would then hide another.
func (w *Waiver) MatchesRow(row *UnreadRow) bool {
	if !slices.Contains(w.Checks, RowCheck) || !row.Labels.Match(w.Labels) || w.Agents != nil {
		return false
	}
	isTarget := func(target string) bool { return target == row.File || strings.EqualFold(target, row.Value) }
	if w.Targets != nil && !slices.ContainsFunc(w.Targets, isTarget) {
		return false
	}
	// People also write what the cell says, as in "site: TBC". Other text has no host, which only "*" matches.
	var written origin.Origin
	if row.Fault == NotASite {
		written, _, _ = origin.Parse(row.Value)
	}
	return w.namesSite(written) || slices.ContainsFunc(row.Sites, w.namesSite)
}

// Expired reports whether the waiver's last day has ended.
func (w *Waiver) Expired(now time.Time) bool { return result.Grant{Until: w.Until}.HasExpired(now) }

// Grant returns the waiver's terms as reports show them.
func (w *Waiver) Grant() result.Grant {
	return result.Grant{
		ID:       result.NewSignature(w.Scope(), w.Reason, w.Approver, w.Ticket, w.Until.Format(time.DateOnly)),
		Source:   result.FromConfig,
		Reason:   words.Visible(w.Reason),
		Approver: words.Visible(w.Approver),
		Ticket:   words.Visible(w.Ticket),
		Until:    w.Until,
	}
}

// Scope says what the waiver is for, as in "blocked /admin on old.example.com".
func (w *Waiver) Scope() string {
	if w.Sites == nil {
		return w.Subject()
	}
	sites := make([]string, len(w.Sites))
	for i, site := range w.Sites {
		sites[i] = site.String()
	}
	return w.Subject() + " on " + sortedText(sites)
}

// Subject is [Waiver.Scope] without the sites.
func (w *Waiver) Subject() string {
	subject := sortedText(w.Checks)
	if w.Targets != nil {
		subject += " " + sortedText(w.Targets)
	}
	if w.Agents != nil {
		subject += " for " + sortedNames(w.Agents)
	}
	var labels []string
	for name, values := range w.Labels {
		labels = append(labels, name+" is "+sortedText(values))
	}
	if labels != nil {
		subject += " where " + sortedText(labels)
	}
	return words.Visible(subject)
}

// OpenRows returns the unread rows that no waiver accepts at this time.
func (p *Policy) OpenRows(now time.Time) []UnreadRow {
	return slices.DeleteFunc(slices.Clone(p.UnreadRows), func(row UnreadRow) bool {
		return slices.ContainsFunc(p.Waivers, func(w *Waiver) bool { return w.MatchesRow(&row) && !w.Expired(now) })
	})
}
