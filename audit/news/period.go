package news

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// fillInPeriod gives the report its period, its changes of scope, and a timeline for each site and for the notices.
func (c *comparison) fillInPeriod(report *result.Report, sites []Site) error {
	period := c.past.Period
	report.Period = period
	report.NewScope = c.update.Scope
	scope := slices.Clone(c.past.Scope)
	if c.update.Scope != nil {
		scope = append(scope, *c.update.Scope)
	}
	// The changes of scope are about all sites, so the report of a filtered run must not show them.
	if !report.Partial {
		report.Scope = slices.DeleteFunc(scope, func(s result.ScopeChange) bool { return !period.Has(s.At) })
	}

	stored, err := c.describeStoredEdits()
	if err != nil {
		return err
	}
	edits := map[string][]Version{}
	for _, version := range slices.Concat(stored, c.update.Versions) {
		if version.Edit != nil && period.Has(version.At) {
			edits[version.Site] = append(edits[version.Site], version)
		}
	}
	// These are added only now, so that the loop above does not see them twice.
	for i, version := range stored {
		if c.past.Edits[i].Previous != nil {
			c.update.Versions = append(c.update.Versions, version)
		}
	}

	findings := c.findingsBySite()
	worsenings := map[int64][]Worsening{}
	for _, w := range slices.Concat(c.past.Worsenings, c.update.Worsenings) {
		worsenings[w.Finding] = append(worsenings[w.Finding], w)
	}
	timelineOf := func(key string) []result.Event {
		var timeline []result.Event
		for _, version := range edits[key] {
			timeline = append(timeline, editEvents(version)...)
		}
		for _, f := range mergeGroups(findings[key]) {
			timeline = append(timeline, findingEvents(f, worsenings[f.Number], period)...)
		}
		slices.SortStableFunc(timeline, func(a, b result.Event) int { return a.At.Compare(b.At) })
		return timeline
	}
	for i, site := range sites {
		report.Sites[i].Timeline = timelineOf(site.Key)
	}
	if !report.Partial {
		report.Timeline = timelineOf("")
	}
	return nil
}

// describeStoredEdits returns the past's edits, after working out those that were stored without their effects.
func (c *comparison) describeStoredEdits() ([]Version, error) {
	versions := slices.Clone(c.past.Edits)
	workers := newWorkers()
	for i := range versions {
		version := &versions[i]
		if version.Previous == nil {
			continue
		}
		workers.Go(func() error {
			before, err := parseFile(c.past.Files, *version.Previous)
			if err != nil {
				return err
			}
			after, err := parseFile(c.past.Files, version.Digest)
			version.Edit = compareFiles(before, after, originOf(version.Site).Authority()).summary
			version.Previous = nil
			return err
		})
	}
	return versions, workers.Wait()
}

// findingsBySite returns the findings that were open at some time since the period began, as they are after this run.
func (c *comparison) findingsBySite() map[string][]*Finding {
	bySite := map[string][]*Finding{}
	isUpdated := map[int64]bool{}
	for i := range c.update.Findings {
		isUpdated[c.update.Findings[i].Number] = true
	}
	for i := range c.past.Ended {
		f := &c.past.Ended[i]
		bySite[f.Site] = append(bySite[f.Site], f)
	}
	for key, open := range c.past.Open {
		for i := range open {
			if !isUpdated[open[i].Number] {
				bySite[key] = append(bySite[key], &open[i])
			}
		}
	}
	for i := range c.update.Findings {
		f := &c.update.Findings[i]
		bySite[f.Site] = append(bySite[f.Site], f)
	}
	return bySite
}

// mergeGroups returns one finding for the key URLs that failed for one cause and for the same time.
func mergeGroups(findings []*Finding) []*Finding {
	type occurrence struct {
		group        string
		began, ended int64
	}
	occurrenceOf := func(f *Finding) occurrence {
		return occurrence{group: f.Group, began: f.FirstSeen.Unix(), ended: f.Ended.Unix()}
	}
	sizes := map[occurrence]int{}
	var merged []*Finding
	for _, f := range findings {
		if f.Group != "" {
			sizes[occurrenceOf(f)]++
		}
		if sizes[occurrenceOf(f)] <= 1 {
			merged = append(merged, f)
		}
	}
	for i, f := range merged {
		if others := sizes[occurrenceOf(f)] - 1; others > 0 {
			first := *f
			first.Message += " The same holds for " + words.Count(others, "more key URL") + "."
			merged[i] = &first
		}
	}
	return merged
}

func editEvents(version Version) []result.Event {
	var events []result.Event
	if cause := version.Edit.Cause; cause != result.PlainEdit {
		events = append(events, result.Event{
			Kind:      result.ChangeEvent,
			At:        version.At,
			Message:   cause + ".",
			Signature: result.NewSignature(cause),
		})
	}
	for _, effect := range version.Edit.Effects {
		events = append(events, effect.Event(version.At))
	}
	return events
}

// findingEvents returns an event for the finding's start and for each time that it got worse. The
// last one has its end. An event is left out unless it began or ended in the period.
func findingEvents(f *Finding, worsenings []Worsening, period result.Period) []result.Event {
	if f.Severity == result.Info {
		return nil
	}
	event := result.Event{
		Kind:    result.FindingEvent,
		At:      f.FirstSeen,
		ID:      f.ID,
		Check:   f.Check,
		Clause:  f.Clause,
		Initial: f.IsInitial,
	}
	var events []result.Event
	for _, w := range worsenings {
		event.Level = w.Level
		event.Message = w.Message + " Later it got worse."
		if period.Has(event.At) {
			events = append(events, event)
		}
		event.At = w.At
		event.Worse = true
		event.Initial = false
	}
	event.Level = f.shownLevel()
	event.Title = f.Title
	event.Message = f.Message
	event.Signature = f.Signature
	if f.Ending != stillOpen && period.Has(f.Ended) {
		event.Ended = f.Ended
		event.Withdrawn = f.Ending == Withdrawn
	}
	if period.Has(event.At) || !event.Ended.IsZero() {
		events = append(events, event)
	}
	return events
}
