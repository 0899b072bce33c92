package pipeline

import (
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// openHistory reads the past, and matches the config's sites to it.
func (r *run) openHistory() error {
	period, err := r.Config.Reports.Period(r.Now)
	if err != nil {
		return err
	}
	r.store, err = history.Open(r.HistoryPath)
	if err != nil {
		return err
	}
	r.past, err = r.store.Past(period)
	if err != nil {
		return err
	}
	r.scope = news.Match(r.past, &r.Config.Policy)
	return nil
}

// pastForChecks returns what the audit needs to know of earlier runs.
func (r *run) pastForChecks() (check.Past, error) {
	if r.store == nil {
		return check.Past{}, nil
	}
	past := r.scope.ForChecks(r.past)
	withLogs := r.scope.SitesWithLogs()
	versions, err := r.store.TimedVersions(withLogs)
	for i := range versions {
		past.Sites[withLogs[i].PolicyKey].Versions = versions[i]
	}
	return past, err
}

// compareWithPast returns the report with its trends and changes, and adds the run to the uncommitted history.
func (r *run) compareWithPast(audited *result.Report) (*result.Report, error) {
	if r.store == nil {
		return audited, nil
	}
	if err := r.store.LoadFiles(r.past.Files, news.FilesNeeded(r.past, r.scope, audited)); err != nil {
		return nil, err
	}
	if err := r.store.LoadVersions(&r.past, news.VersionsNeeded(r.scope, audited)); err != nil {
		return nil, err
	}
	compared, update, err := news.Compare(r.past, r.scope, audited)
	if err != nil {
		return nil, r.store.Explain(err)
	}
	// A large portfolio's past would otherwise stay in memory while the reports are written.
	r.past = news.Past{}
	r.scope = news.Scope{}
	if r.LeavesNews {
		return compared, nil
	}
	return compared, r.store.Record(update)
}
