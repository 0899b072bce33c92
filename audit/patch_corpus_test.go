package audit_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

// corpusPolicy asks for each kind of repair, with paths that real files have rules for.
const corpusPolicy = `expect:
- allowed: [/, /search/help, "/feed/*"]
- blocked: [/private, /wp-admin/]
- {blocked: /, agents: ai-training}
- sitemap: https://www.example.com/sitemap.xml
`

func TestPatchesSettleRealFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("it audits thousands of files twice")
	}
	for _, corpus := range []string{"corpus", "corpus-2025"} {
		t.Run(corpus, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			writeCorpus(t, dir, robotstest.Files(t, corpus+".tar.gz"))
			oldSites, before := auditFolder(t, dir)

			// One run of the program applies all the patches, so each must name its own file.
			var diffs strings.Builder
			for _, site := range before.Sites {
				diffs.WriteString(strings.Replace(site.Patch, " robots.txt\n", " "+site.Site+"\n", 2))
			}
			audittest.RunPatch(t, dir, diffs.String())
			newSites, after := auditFolder(t, dir)

			var patched, settled, left int
			for i := range before.Sites {
				old, current := &before.Sites[i], &after.Sites[i]
				if old.Patch != "" {
					patched++
				}
				settled += assertPromisesKept(t, old, current)
				left += countFailedExpectations(current)
				assertNothingNew(t, old, current)
				assertOnlyPolicyChanged(t, oldSites[i], newSites[i])
			}
			t.Logf("%d files, %d patches, %d findings settled, %d left", len(before.Sites), patched, settled, left)
			assert.Greater(t, patched, len(before.Sites)*9/10)
		})
	}
}

func writeCorpus(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	hosts := slices.Sorted(maps.Keys(files))
	for _, host := range hosts {
		require.NoError(t, os.WriteFile(filepath.Join(dir, host), []byte(files[host]), 0o600))
	}
	yaml := corpusPolicy + "sites:\n- robots_file: " + strings.Join(hosts, "\n- robots_file: ")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "robotsaudit.yaml"), []byte(yaml), 0o600))
}

func auditFolder(t *testing.T, dir string) ([]*policy.Site, *result.Report) {
	t.Helper()
	cfg, err := config.Load(filepath.Join(dir, "robotsaudit.yaml"))
	require.NoError(t, err)
	return cfg.Sites, audittest.RunConfig(t, cfg)
}

// assertPromisesKept checks that a finding is gone exactly if its advice points to the patch, and counts those.
func assertPromisesKept(t *testing.T, before, after *result.Site) (settled int) {
	t.Helper()
	for _, old := range before.Results {
		if old.Expectation == "" || old.Status != result.Fail {
			continue
		}
		isGone := resultWithID(after, old.ID).Status == result.Pass
		assert.Equal(
			t,
			strings.Contains(old.Fix, "site's patch"),
			isGone,
			"%s: %s\n%s",
			before.Site,
			old.Name(),
			old.Fix,
		)
		if isGone {
			settled++
		}
	}
	return settled
}

func countFailedExpectations(site *result.Site) (count int) {
	for _, r := range site.Results {
		if r.Expectation != "" && r.Status == result.Fail {
			count++
		}
	}
	return count
}

// assertNothingNew allows a check's finding that was a part of another one before, as a garbled line's is.
func assertNothingNew(t *testing.T, before, after *result.Site) {
	t.Helper()
	for _, r := range after.Results {
		wasMerged := r.Check != check.SiteBlocked.ID && slices.Contains(before.NotChecked, r.Check)
		if r.Level() > result.LevelWarning || wasMerged {
			continue
		}
		old := resultWithID(before, r.ID)
		assert.LessOrEqual(t, old.Level(), r.Level(), "%s has a new finding: %s: %s", before.Site, r.Name(), r.Message)
	}
}

// resultWithID returns a pass if the site has no such result.
func resultWithID(site *result.Site, id string) *result.Result {
	for i := range site.Results {
		if site.Results[i].ID == id {
			return &site.Results[i]
		}
	}
	return &result.Result{Status: result.Pass}
}

// assertOnlyPolicyChanged compares the files for every known crawler, and for all that they name.
func assertOnlyPolicyChanged(t *testing.T, before, after *policy.Site) {
	t.Helper()
	old, current := robots.Parse(before.LocalFile.Text), robots.Parse(after.LocalFile.Text)
	known := crawlers.Where(func(c crawlers.Crawler) bool { return !c.NeverFetches })
	prover := robots.NewProver()
	for _, change := range prover.Diff(old, current, crawlers.Union(crawlers.Everyone(old, current), known), 0) {
		for _, agent := range change.Agents {
			asksForIt := func(e *policy.Expectation) bool {
				goalOf := check.KindOf(e).Goal
				if goalOf == nil {
					return false
				}
				goal := goalOf(e)
				region := robots.Region{Match: []string{goal.Pattern}, Except: goal.Except}
				return goal.Allowed == change.Verdict.Allowed && goal.Agents.Covers(agent) && region.Has(change.URL)
			}
			if !slices.ContainsFunc(before.Expect, asksForIt) {
				assert.Fail(t, "a verdict changed outside the policy", "%s: %s on %s", before.Name(), agent, change.URL)
			}
		}
	}
	assert.NoError(t, prover.Err(), before.Name())
}
