package audittest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// RunWithPast audits a config from [Load] at a time, and returns all that [news.Compare] takes.
func RunWithPast(
	tb testing.TB, store *history.Store, cfg *config.Config, now time.Time,
) (news.Past, news.Scope, *result.Report) {
	tb.Helper()
	period, err := cfg.Reports.Period(now)
	require.NoError(tb, err)
	past, err := store.Past(period)
	require.NoError(tb, err)
	scope := news.Match(past, &cfg.Policy)
	options := audit.Options{Fetch: &cfg.Fetch, Now: now, Past: scope.ForChecks(past)}
	report, err := audit.Run(tb.Context(), &cfg.Policy, options)
	require.NoError(tb, err)
	require.NoError(tb, store.LoadFiles(past.Files, news.FilesNeeded(past, scope, report)))
	require.NoError(tb, store.LoadVersions(&past, news.VersionsNeeded(scope, report)))
	return past, scope, report
}

// Record adds a run to the store without committing it, and returns its report with the trends.
func Record(tb testing.TB, store *history.Store, cfg *config.Config, now time.Time) *result.Report {
	tb.Helper()
	compared, update, err := news.Compare(RunWithPast(tb, store, cfg, now))
	require.NoError(tb, err)
	require.NoError(tb, store.Record(update))
	return compared
}
