package news

import (
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Compare returns a copy of the report with its trends, changes and resolved findings, and
// what the run adds to the past. Sites that the report lacks are left as they were.
func Compare(past Past, report *result.Report) (*result.Report, Update, error) {
	update := Update{Partial: report.Partial, Files: report.Files}
	compared := *report
	compared.Previous = past.LastRun
	compared.Notices = update.compareNotices(past.Open[""], report)
	compared.Sites = slices.Clone(report.Sites)
	var edited []*result.Site
	for i := range compared.Sites {
		site := &compared.Sites[i]
		key := site.HistoryKey()
		lastDigest, wasSeen := past.Versions[key]
		isSameFile := wasSeen && lastDigest == site.Robots.SHA256
		site.Results, site.Resolved = update.compareSite(past.Open[key], site, isSameFile, report.Started)
		if len(past.Open[key]) > 0 {
			site.Status = result.StatusOf(site.Results) // an earlier finding may have become unknown
		}

		if !site.Robots.State.Known() || site.Robots.WebPage && wasSeen || isSameFile {
			continue
		}
		update.Versions = append(update.Versions, Version{Site: key, At: report.Started, Digest: site.Robots.SHA256})
		if wasSeen {
			edited = append(edited, site)
		}
	}
	if err := fillInChanges(edited, past, report.Files); err != nil {
		return nil, Update{}, err
	}
	update.Run = compared.Tally()
	if !report.Partial {
		runs := append(slices.Clone(past.Runs), update.Run)
		compared.Runs = runs[max(0, len(runs)-RecentRuns):]
	}
	return &compared, update, nil
}

// fillInChanges works out what each site's edit does. One comparison can take a second, so they run in parallel.
func fillInChanges(edited []*result.Site, past Past, files result.Files) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, site := range edited {
		workers.Go(func() error {
			before, err := past.Files.Text(past.Versions[site.HistoryKey()])
			if err != nil {
				return err
			}
			after, err := files.Text(site.Robots.SHA256)
			if err != nil {
				return err
			}
			site.Changes = Changes(robots.Parse(before), robots.Parse(after))
			return nil
		})
	}
	return workers.Wait()
}

func (u *Update) compareNotices(open []Finding, report *result.Report) []result.Result {
	notices, absent := u.setTrends("", open, report.Notices, report.Started)
	// A filtered run does not look for every notice, so it ends none.
	if !report.Partial {
		for _, f := range absent {
			u.end(f, Withdrawn, report.Started)
		}
	}
	return notices
}

func (u *Update) compareSite(
	open []Finding,
	site *result.Site,
	isSameFile bool,
	now time.Time,
) (results, resolved []result.Result) {
	results, absent := u.setTrends(site.HistoryKey(), open, site.Results, now)
	if len(absent) == 0 {
		return results, nil
	}
	byID := make(map[string]*result.Result, len(results))
	for i := range results {
		byID[results[i].ID] = &results[i]
	}
	var unseen []result.Result
	for _, f := range absent {
		current := byID[f.ID]
		ending := endingOf(f, current, site)
		// If the file is the same, then it is the check or its settings that have changed, and nothing was fixed.
		if ending == Resolved && isSameFile && restsOnFileAlone(f) {
			ending = Withdrawn
		}
		cause := hiddenBy(f, site, open)
		switch {
		case ending == stillOpen:
		case ending == Withdrawn:
			u.end(f, Withdrawn, now)
		case cause == "":
			u.end(f, Resolved, now)
			resolved = append(resolved, resolution(f, current))
		case isAccepted(cause, site.Results): // the user accepts that it cannot be seen
			u.end(f, Withdrawn, now)
		case f.Waived || f.Severity == result.Info: // it stays open, and need not be shown
		case current != nil:
			*current = stillUnknown(f, cause, current)
		default:
			unseen = append(unseen, stillUnknown(f, cause, nil))
		}
	}
	return append(results, unseen...), resolved
}

// setTrends returns a copy of the results with their trends, and the open findings that are not among their findings.
func (u *Update) setTrends(
	siteKey string, open []Finding, results []result.Result, now time.Time,
) (withTrends []result.Result, absent []Finding) {
	unmatched := make(map[string]*Finding, len(open))
	for i := range open {
		unmatched[open[i].ID] = &open[i]
	}
	withTrends = slices.Clone(results)
	for i := range withTrends {
		r := &withTrends[i]
		if !r.IsFinding() {
			continue
		}
		if earlier := unmatched[r.ID]; earlier != nil {
			u.continueFinding(*earlier, r)
			delete(unmatched, r.ID)
		} else {
			u.startFinding(siteKey, r, now)
		}
	}
	for _, f := range open {
		if unmatched[f.ID] != nil {
			absent = append(absent, f)
		}
	}
	return withTrends, absent
}
