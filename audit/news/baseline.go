package news

import (
	"fmt"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Approval says what a new baseline covers.
type Approval struct {
	Sites, Warnings int
	// Open is the number of findings that stay open, because a baseline cannot waive them.
	Open int
	// Forbidden is the number of those that it could have waived, if the config allowed that.
	Forbidden int
	// Unseen names the sites whose robots.txt could not be read. Their baselines stay as they were.
	Unseen []string
	// Drifts has a line for each site whose file differs from the one that was approved before.
	Drifts []string
	// Critical names the sites that were approved although they have a critical error.
	Critical []string
}

// Approve makes each site's present file its baseline, and waives its open warnings.
// The report must be of the scope's policy. It uses up no news.
func Approve(past Past, scope Scope, report *result.Report) (Update, Approval) {
	now := report.Started
	update := Update{Files: report.Files}
	var approval Approval
	var names []string
	for i, scoped := range scope.audited() {
		site, stored := &report.Sites[i], scoped.stored
		if !site.Robots.State.Known() {
			approval.Unseen = append(approval.Unseen, ShortName(site.Title()))
			continue
		}
		names = append(names, ShortName(site.Title()))
		stored.Baseline = check.Baseline{At: now, Digest: site.Robots.SHA256}
		update.Sites = append(update.Sites, stored)
		update.endWaivers(past.Waivers[stored.Key], now)
		update.withdrawDrift(past.Open[stored.Key], now)
		toWaive := approval.addFindings(site, scope.policy.Allows(result.FromBaseline))
		for _, r := range toWaive {
			waiver := Waiver{Site: stored.Key, ID: r.ID, Since: now, Accepted: stateOf(r)}
			update.Waivers = append(update.Waivers, waiver)
		}
	}
	approval.Sites = len(names)
	if len(names) > 0 {
		message := fmt.Sprintf("A baseline approved the robots.txt of %s, and waived %s.",
			listSites(names), words.Count(approval.Warnings, "warning"))
		update.Scope = &result.ScopeChange{At: now, Message: message}
	}
	return update, approval
}

// addFindings adds the site's findings to the approval, and returns those to waive.
func (a *Approval) addFindings(site *result.Site, mayWaive bool) (toWaive []*result.Result) {
	name := ShortName(site.Title())
	isCritical := false
	for i := range site.Results {
		r := &site.Results[i]
		switch {
		case !r.IsFinding() || r.Level() > result.LevelWarning:
		case r.Check == check.Drift.ID:
			a.Drifts = append(a.Drifts, name+": "+r.Message)
		case canBeWaived(r) && mayWaive:
			toWaive = append(toWaive, r)
		case canBeWaived(r):
			a.Forbidden++
		default:
			a.Open++
			isCritical = isCritical || r.Critical
		}
	}
	if isCritical {
		a.Critical = append(a.Critical, name)
	}
	a.Warnings += len(toWaive)
	return toWaive
}

// withdrawDrift ends a drift that is now approved. The next run would otherwise take it for repaired.
func (u *Update) withdrawDrift(open []Finding, now time.Time) {
	for _, f := range open {
		if f.Check == check.Drift.ID {
			u.endFinding(f, Withdrawn, now)
		}
	}
}

// canBeWaived leaves out the warnings that announce an outage.
func canBeWaived(r *result.Result) bool {
	return r.Level() == result.LevelWarning && r.Check != check.Certificate.ID && r.Check != check.Flapping.ID
}

// ClearBaseline removes the baseline and its waivers from each site that has one, and counts those sites.
func ClearBaseline(past Past, scope Scope, now time.Time) (update Update, sites int) {
	var names []string
	for _, site := range scope.audited() {
		stored := site.stored
		if stored.Baseline.At.IsZero() {
			continue
		}
		names = append(names, ShortName(titleOf(stored.PolicyKey)))
		stored.Baseline = check.Baseline{}
		update.Sites = append(update.Sites, stored)
		update.endWaivers(past.Waivers[stored.Key], now)
	}
	if len(names) > 0 {
		update.Scope = &result.ScopeChange{At: now, Message: "The baseline was cleared on " + listSites(names) + "."}
	}
	return update, len(names)
}

func (u *Update) endWaivers(waivers []Waiver, now time.Time) {
	for _, waiver := range waivers {
		waiver.Ended = now
		u.Waivers = append(u.Waivers, waiver)
	}
}

// applyBaseline waives the site's findings that the baseline accepts, and ends the waivers of those that got worse.
func (c *comparison) applyBaseline(stored Site, site *result.Site) {
	waivers := c.past.Waivers[stored.Key]
	if len(waivers) == 0 || !c.policy.Allows(result.FromBaseline) {
		return
	}
	results := byID(site.Results)
	isApprovedFile := site.Robots.SHA256 == stored.Baseline.Digest
	for _, waiver := range waivers {
		r := results[waiver.ID]
		if r == nil || !r.IsFinding() {
			continue
		}
		isWorse := stateOf(r).isWorseThan(waiver.Accepted, isApprovedFile && c.asksTheSame(r.ID, r.Check))
		switch {
		case r.Status == result.Unknown: // it is not waived, and the waiver waits until the site is seen again
		case isWorse:
			c.update.endWaivers([]Waiver{waiver}, c.now)
		case r.Status == result.Fail:
			reason := "The site already had this warning in the baseline of " + waiver.Since.Format(time.DateOnly)
			id := result.NewSignature(string(result.FromBaseline), fmt.Sprint(waiver.Since.Unix()))
			r.Waive(result.Grant{ID: id, Source: result.FromBaseline, Reason: reason}, c.now)
		}
	}
}

// endUnneededWaivers makes sure that a fault which returns after its repair is news. If an edit
// of the file ended the fault, the waiver stays, because undoing a bad deploy brings back all the old faults.
func (c *comparison) endUnneededWaivers(stored Site, site *result.Site) {
	if site.Edit != nil || len(site.Resolved) == 0 {
		return
	}
	resolved, results := byID(site.Resolved), byID(site.Results)
	for _, waiver := range c.past.Waivers[stored.Key] {
		isStillFound := results[waiver.ID] != nil && results[waiver.ID].IsFinding()
		if resolved[waiver.ID] != nil && !isStillFound {
			c.update.endWaivers([]Waiver{waiver}, c.now)
		}
	}
}

func byID(results []result.Result) map[string]*result.Result {
	index := make(map[string]*result.Result, len(results))
	for i := range results {
		index[results[i].ID] = &results[i]
	}
	return index
}
