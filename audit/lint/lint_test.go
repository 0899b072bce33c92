package lint_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

var update = flag.Bool("update", false, "rewrite the fixtures' findings")

func run(text string) map[string]lint.Finding {
	file := robots.Parse(text)
	in := lint.Input{File: file, Everyone: crawlers.Everyone(file), Engines: crawlers.Sets()[crawlers.SearchEngines], Site: lint.AbsoluteURL("https://example.com")}
	found := map[string]lint.Finding{}
	for _, finding := range lint.Run(in, func(*lint.Check) bool { return true }) {
		finding.Severity = cmp.Or(finding.Severity, finding.Check.Severity)
		found[finding.Check.ID] = finding
	}
	return found
}

func TestEachCheckHasAFailingAndACleanFixture(t *testing.T) {
	for _, check := range lint.Checks {
		t.Run(check.ID, func(t *testing.T) {
			path := "../../testdata/lint/" + check.ID + ".txtar"
			fixture, err := txtar.ParseFile(path)
			require.NoError(t, err)
			fails, clean, want := string(fixture.Files[0].Data), string(fixture.Files[1].Data), &fixture.Files[2]
			assert.NotContains(t, run(clean), check.ID)

			finding, failed := run(strings.Replace(fails, "PADDING", strings.Repeat("#", robots.MaxSize), 1))[check.ID]
			require.True(t, failed)
			got := fmt.Sprintf("%s: %s\n%+v\n", finding.Severity, finding.Message, finding.Evidence)
			if *update {
				want.Data = []byte(got)
				require.NoError(t, os.WriteFile(path, txtar.Format(fixture), 0o644))
			}
			assert.Equal(t, string(want.Data), got)
		})
	}
}

func TestAFileThatIsOneMistakeGivesOneFinding(t *testing.T) {
	assert.Equal(t, []string{"html-body"}, slices.Collect(maps.Keys(run("<html>\n<a href='https://x'>Allow cookies</a>\nfoo: bar\n\xE9"))))
	found := run("\xFF\xFEU\x00s\x00e\x00r\x00\n\x00")
	assert.Len(t, found, 1)
	assert.Equal(t, lint.Error, found["encoding"].Severity)
}

func TestWindowsNoBreakSpace(t *testing.T) {
	assert.Contains(t, run("User-agent: *\xA0\nDisallow: /a\n")["invisible-character"].Message, "U+00A0")
}

func TestOnlyTheHomePageOpenIsAWarning(t *testing.T) {
	assert.Equal(t, lint.Warning, run("User-agent: *\nAllow: /$\nAllow: /sitemap.xml\nAllow: /*.css\nDisallow: /\n")["site-blocked"].Severity)
}

func TestStockFilesRaiseNoWarning(t *testing.T) {
	for _, platform := range []string{"wordpress", "shopify"} {
		text, err := os.ReadFile("../../testdata/stock/" + platform + ".txt")
		require.NoError(t, err)
		for _, finding := range run(string(text)) {
			assert.Equal(t, lint.Info, finding.Severity, finding.Message)
		}
	}
}

func TestRealFilesAreDecidedAndMostlyQuiet(t *testing.T) {
	corpus, warned := robotstest.Corpus(t), 0
	for host, text := range corpus {
		worst := lint.Off
		for _, finding := range run(text) {
			require.False(t, finding.Undecided, host)
			worst = max(worst, finding.Severity)
		}
		if worst >= lint.Warning {
			warned++
		}
	}
	assert.Less(t, warned, len(corpus)/4)
}

func FuzzLint(f *testing.F) {
	f.Add("User-agent: Googlebot x\nCrawl-delay: 1\nUser-agent: *\nAllow: /index.html\nDisallow: /*\nSitemap: https://a/\n# BEGIN Cloudflare Managed")
	f.Add("user-agent:\xA0\nallow:$\ndisallow:*$\n\x00")
	f.Fuzz(func(t *testing.T, text string) {
		for _, finding := range run(text) {
			require.NotEmpty(t, finding.Message)
			require.LessOrEqual(t, len(finding.Evidence), 2*lint.MaxEvidence)
		}
	})
}
