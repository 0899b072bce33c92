package evidence

import (
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// WarningDays is how long before a waiver's last day its channels hear of its end.
const WarningDays = 14

// Register has the waivers that were in force at some time since a period began, oldest first.
type Register []*Entry

// Entry is one waiver, from the first run that had it until it ended. One whose terms change is a new entry.
type Entry struct {
	Number int64 // the history's own number for it; zero until it is stored
	result.Grant
	Scope        string
	Since, Ended time.Time
	Covers       []*Cover
	// IsChanged is set if the history does not have it in this form. A cover has a mark of its own.
	IsChanged bool
}

// Cover is a finding that an entry has covered.
type Cover struct {
	Number int64  // the history's own number for it; zero until it is stored
	Key    string // of its site; it is empty for a notice
	Labels string // the site's at its start, as JSON
	result.Cover
	// IsWarned is set once the site's channels have heard that the waiver will end.
	IsWarned  bool
	IsChanged bool
}

// After returns the register after a run, and leaves this one as it is. The report must be of the policy.
func (r Register) After(p *policy.Policy, report *result.Report) Register {
	u := &registerUpdate{now: report.Started, open: map[string]*Entry{}, isCovered: map[coverKey]bool{}}
	for _, entry := range r {
		u.all = append(u.all, entry.clone())
		if entry.Ended.IsZero() {
			u.open[entry.ID] = u.all[len(u.all)-1]
		}
	}
	u.addConfig(p.Waivers, report.Since)
	u.addCovers(p, report)

	hasLooked := sitesLookedAt(report)
	for _, entry := range u.open {
		u.endWhatIsOver(entry, hasLooked)
	}
	return u.all
}

func (e *Entry) clone() *Entry {
	clone := *e
	clone.Covers = make([]*Cover, len(e.Covers))
	for i, cover := range e.Covers {
		clone.Covers[i] = new(*cover)
	}
	return &clone
}

type coverKey struct{ waiver, finding string }

// registerUpdate is one run's changes to the register.
type registerUpdate struct {
	now       time.Time
	all       Register
	open      map[string]*Entry // by the waiver's ID
	inConfig  map[string]bool
	isCovered map[coverKey]bool // in this run
}

func (u *registerUpdate) start(grant result.Grant, scope string) *Entry {
	entry := &Entry{Grant: grant, Scope: scope, Since: u.now, IsChanged: true}
	u.all = append(u.all, entry)
	u.open[grant.ID] = entry
	return entry
}

// addConfig lists a waiver even if it covers nothing. One that has already expired is listed once, if that was lately.
func (u *registerUpdate) addConfig(waivers []*policy.Waiver, periodStart time.Time) {
	isListed := map[string]bool{}
	for _, entry := range u.all {
		isListed[entry.ID] = true
	}
	u.inConfig = map[string]bool{}
	for _, waiver := range waivers {
		grant := waiver.Grant()
		u.inConfig[grant.ID] = true
		isOver := grant.HasExpired(u.now) && (isListed[grant.ID] || grant.End().Before(periodStart))
		if u.open[grant.ID] == nil && !isOver {
			u.start(grant, waiver.Scope())
		}
	}
}

func (u *registerUpdate) addCovers(p *policy.Policy, report *result.Report) {
	isOpen := map[coverKey]bool{}
	for id, entry := range u.open {
		for _, cover := range entry.Covers {
			if cover.Ended.IsZero() {
				isOpen[coverKey{id, cover.ID}] = true
			}
		}
	}
	_, waived := report.Findings()
	for _, f := range waived {
		key := coverKey{f.Waiver.ID, f.ID}
		u.isCovered[key] = true
		if isOpen[key] {
			continue
		}
		entry := u.open[f.Waiver.ID]
		if entry == nil {
			entry = u.start(f.Waiver.Grant, "")
		}
		cover := result.Cover{
			ID:     f.ID,
			Site:   f.Site.Title(),
			Title:  f.Title,
			Check:  f.Check,
			Clause: f.Clause(),
			Since:  u.now,
		}
		labels := p.StoredLabels(f.Site.AllLabels()).JSON()
		entry.Covers = append(
			entry.Covers,
			&Cover{Key: f.Site.HistoryKey(), Labels: labels, Cover: cover, IsChanged: true},
		)
	}
}

// sitesLookedAt returns a test for whether this run could see what became of a covered finding.
func sitesLookedAt(report *result.Report) func(*Cover) bool {
	sites := make(map[string]*result.Site, len(report.Sites))
	for i := range report.Sites {
		sites[report.Sites[i].HistoryKey()] = &report.Sites[i]
	}
	return func(cover *Cover) bool {
		site := sites[cover.Key]
		if site == nil {
			return !report.Partial
		}
		isOpen := func(r result.Result) bool { return r.ID == cover.ID && r.IsFinding() }
		return site.WasSeenBy(cover.Check) || slices.ContainsFunc(site.Results, isOpen)
	}
}

func (u *registerUpdate) endWhatIsOver(entry *Entry, hasLooked func(*Cover) bool) {
	end := u.now
	isOver := entry.Source == result.FromConfig && !u.inConfig[entry.ID]
	if entry.HasExpired(u.now) {
		end = entry.End()
		isOver = true
	}
	hasOpenCover := false
	for _, cover := range entry.Covers {
		switch {
		case !cover.Ended.IsZero():
		case isOver || !u.isCovered[coverKey{entry.ID, cover.ID}] && hasLooked(cover):
			cover.Ended = end
			cover.IsChanged = true
		default:
			hasOpenCover = true
		}
	}
	// Only a config's waiver exists apart from its findings.
	if isOver || !hasOpenCover && entry.Source != result.FromConfig {
		entry.Ended = end
		entry.IsChanged = true
	}
}

// Warn returns a copy of the report that marks each waiver whose end is near, and notes
// in the register that it has. A site's channels hear of each waiver once.
func (r Register) Warn(report *result.Report) *result.Report {
	type waiverOnSite struct{ waiver, site string }
	isWarned := map[waiverOnSite]bool{}
	unwarned := map[coverKey]*Cover{}
	for _, entry := range r {
		if entry.Until.IsZero() || report.Started.Before(entry.Until.AddDate(0, 0, -WarningDays)) {
			continue
		}
		for _, cover := range entry.Covers {
			if cover.IsWarned {
				isWarned[waiverOnSite{entry.ID, cover.Key}] = true
			} else if cover.Ended.IsZero() {
				unwarned[coverKey{entry.ID, cover.ID}] = cover
			}
		}
	}
	coverOf := func(r *result.Result) *Cover {
		if r.Status != result.Waived {
			return nil
		}
		cover := unwarned[coverKey{r.Waiver.ID, r.ID}]
		if cover == nil || isWarned[waiverOnSite{r.Waiver.ID, cover.Key}] {
			return nil
		}
		return cover
	}
	isDue := func(r *result.Result) bool { return coverOf(r) != nil }
	return report.Edited(isDue, func(_ *result.Site, r *result.Result) {
		cover := coverOf(r)
		cover.IsWarned = true
		cover.IsChanged = true
		r.Waiver = new(*r.Waiver)
		r.Waiver.EndsSoon = true
	})
}

// During returns the waivers that were in force in the report's period, as they were at its end.
// With a selection, only those that covered one of its sites count. Without a period, it is today's.
func (r Register) During(report *result.Report, isWanted Selection) []result.Exception {
	period := report.Period
	if period.Until.IsZero() {
		period = result.Period{Since: report.Started, Until: report.Started}
	}
	var exceptions []result.Exception
	for _, entry := range r {
		e := result.Exception{Grant: entry.Grant, Scope: entry.Scope, Since: entry.Since}
		var overlaps bool
		e.Ended, overlaps = clip(entry.Since, entry.Ended, period)
		for _, stored := range entry.Covers {
			cover := stored.Cover
			var isInPeriod bool
			cover.Ended, isInPeriod = clip(cover.Since, cover.Ended, period)
			if isInPeriod &&
				(isWanted == nil || isWanted(stored.Key, cover.Site, result.LabelsFromJSON(stored.Labels))) {
				e.Covers = append(e.Covers, cover)
			}
		}
		// A waiver's scope can name other clients' sites.
		if isWanted != nil {
			e.Scope = ""
		}
		if overlaps && (isWanted == nil || e.Covers != nil) {
			exceptions = append(exceptions, e)
		}
	}
	return slices.Clip(exceptions)
}

// clip reports whether a time overlaps the period, and returns its end, or zero if that is after the period.
func clip(since, ended time.Time, period result.Period) (end time.Time, overlaps bool) {
	overlaps = !since.After(period.Until) && (ended.IsZero() || ended.After(period.Since))
	if ended.After(period.Until) {
		return time.Time{}, overlaps
	}
	return ended, overlaps
}
