package news

import (
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Compare returns a copy of the report with its trends, changes, baseline waivers and timelines, and what
// the run adds to the past. The report must be of the scope's policy. Sites that it lacks are left as they were.
func Compare(past Past, scope Scope, report *result.Report) (*result.Report, Update, error) {
	c := &comparison{past: past, policy: scope.policy, now: report.Started}
	c.update = Update{Partial: report.Partial, Files: report.Files}
	edits, err := findEdits(past, scope, report)
	if err != nil {
		return nil, Update{}, err
	}

	compared := *report
	compared.Previous = past.LastRun
	compared.Notices, compared.ResolvedNotices = c.compareNotices(report)
	// The report is not used below, so each site's old results can be freed as soon as they are copied.
	compared.Sites = slices.Clone(report.Sites)
	sites := make([]Site, len(compared.Sites))
	for i, site := range scope.audited() {
		postures, err := c.datePostures(site.stored, &compared.Sites[i])
		if err != nil {
			return nil, Update{}, err
		}
		sites[i] = c.compareSite(site.stored, &compared.Sites[i], edits[i])
		sites[i].Postures = postures
	}
	diff := scopeDiff{decisions: c.decisions}
	if !compared.Partial {
		c.compareScope(&diff, scope, sites)
	}
	c.update.Scope = diff.change(c.now)
	for _, site := range sites {
		if site != past.Sites[site.Key] {
			c.update.Sites = append(c.update.Sites, site)
		}
	}
	if err := c.fillInPeriod(&compared, sites); err != nil {
		return nil, Update{}, err
	}

	run := compared.Tally()
	c.update.Run = &run
	if !compared.Partial {
		runs := append(slices.Clone(past.Runs), run)
		compared.Runs = runs[max(0, len(runs)-RecentRuns):]
	}
	return &compared, c.update, nil
}

// comparison is one run's comparison with the past.
type comparison struct {
	past   Past
	policy *policy.Policy
	now    time.Time
	update Update
	// decisions has a line for each waiver or approval from the workbook that this run is the first to have.
	decisions []string
}

// siteRun is what decides the trends of one site's findings.
type siteRun struct {
	key        string
	isFirst    bool
	isSameFile bool
	// isUpgrade is set if the site's file was last judged when the history had format 1.
	isUpgrade bool
	// isShortFlap is set if a flapping site is down, and has not yet been for long.
	isShortFlap bool
	// hasJustGoneDown is set in the first run of an outage.
	hasJustGoneDown bool
}

// longOutage is the number of runs from which an outage of a flapping site is news.
const longOutage = 3

// compareSite fills in the audited site, and returns the stored one as it is after this run.
func (c *comparison) compareSite(stored Site, site *result.Site, edit fileComparison) Site {
	isFirst := stored.FirstRun.IsZero()
	if isFirst {
		stored.FirstRun = c.now
	}
	isUpgrade := stored.HasVersion && stored.Postures == Postures{} // format 1 had no postures
	site.Results = slices.Clone(site.Results)
	stored.Outages = c.countOutage(stored, site)
	if edit.isNewVersion {
		stored.HasVersion = true
		stored.Digest = site.Robots.SHA256
		version := Version{Site: stored.Key, At: c.now, Digest: stored.Digest, Edit: edit.summary}
		c.update.Versions = append(c.update.Versions, version)
	}
	if edit.summary != nil {
		site.Edit = edit.summary
		site.Changes = edit.changes
	}

	isFlapping := slices.ContainsFunc(site.Results, isFlappingResult)
	run := siteRun{
		key:             stored.Key,
		isFirst:         isFirst,
		isSameFile:      edit.isSameFile,
		isUpgrade:       isUpgrade,
		isShortFlap:     isFlapping && site.Down && stored.Outages.Length() < longOutage,
		hasJustGoneDown: stored.Outages.Length() == 1,
	}
	keepUnseenErrors(c.past.Open[stored.Key], site)
	c.approveDrift(&stored, site)
	c.noteNewWaivers(stored.Key, site)
	c.recordMoves(stored.Key)
	c.applyBaseline(stored, site)
	absent := c.setTrends(run, site.Results)
	c.settleAbsent(absent, run, site)
	c.endUnneededWaivers(stored, site)
	site.Status = result.StatusOf(site.Results)
	return stored
}

// countOutage returns the site's outages with this run. One that our own network has caused does not count.
// The checks ran before that cause was known, so it also removes a flapping result that rests on such an outage.
func (c *comparison) countOutage(stored Site, site *result.Site) check.Outages {
	isOurFault := func(r result.Result) bool { return r.Cause == check.OurNetwork.ID }
	if !slices.ContainsFunc(site.Results, isOurFault) {
		return stored.Outages.Add(site.Down)
	}
	wasFlapping := slices.ContainsFunc(c.past.Open[stored.Key], Finding.isFlapping)
	if !wasFlapping {
		site.Results = slices.DeleteFunc(site.Results, isFlappingResult)
	}
	return stored.Outages
}

func isFlappingResult(r result.Result) bool { return r.Check == check.Flapping.ID }

// compareScope gives the sites their listings, and records what is different from the last run without a filter.
func (c *comparison) compareScope(diff *scopeDiff, scope Scope, sites []Site) {
	hasEarlierScope := c.past.Settings != nil
	for _, site := range scope.gone {
		diff.compareListings(site.Listing, Listing{}, c.past.Open[site.Key])
		site.Listing = Listing{}
		site.Removed = c.now
		c.update.Sites = append(c.update.Sites, site)
	}
	l := lister{policy: scope.policy}
	for i, site := range scope.audited() {
		listing := l.listingOf(site.entry)
		if hasEarlierScope {
			diff.compareListings(sites[i].Listing, listing, c.past.Open[sites[i].Key])
		}
		sites[i].Listing = listing
		sites[i].Removed = time.Time{}
	}
	settings := settingsOf(scope.policy)
	c.update.Settings = &settings
	if hasEarlierScope {
		diff.settings = c.past.Settings.changesTo(settings)
	}
}

func (c *comparison) compareNotices(report *result.Report) (notices, resolved []result.Result) {
	notices = slices.Clone(report.Notices)
	absent := c.setTrends(siteRun{}, notices)
	// A filtered run does not look for every notice, so it ends none.
	if report.Partial {
		return notices, nil
	}
	for _, f := range absent {
		if f.Check != check.OurNetwork.ID {
			c.end(f, Withdrawn)
			continue
		}
		c.end(f, Resolved)
		resolved = append(resolved, resolution(f))
	}
	return notices, resolved
}

// setTrends gives the results their trends, and returns the open findings that none of them continues.
func (c *comparison) setTrends(run siteRun, results []result.Result) (absent []Finding) {
	open := c.past.Open[run.key]
	unmatched := make(map[string]*Finding, len(open))
	for i := range open {
		unmatched[open[i].ID] = &open[i]
	}
	for i := range results {
		r := &results[i]
		if !r.IsFinding() {
			continue
		}
		if earlier := unmatched[r.ID]; earlier != nil && !stateOf(r).isRepairOf(earlier.State) {
			c.continueFinding(*earlier, r, run)
			delete(unmatched, r.ID)
		} else {
			c.startFinding(r, run)
		}
	}
	for _, f := range open {
		if unmatched[f.ID] != nil {
			absent = append(absent, f)
		}
	}
	return absent
}
