package check_test

import (
	"context"
	"maps"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// findingsOn runs the checks on a file that stands in for example.com's, and returns the findings by check.
func findingsOn(t *testing.T, text string) map[string]result.Result {
	t.Helper()
	site := &policy.Site{
		Origin:    origin.Origin{Scheme: "https", Host: "example.com"},
		LocalFile: &policy.LocalFile{Name: "robots.txt", Text: text},
	}
	// A check that asks the server must not reach the real one.
	offline := fetch.Options{Network: fetch.Network{
		Lookup: func(_ context.Context, host string) ([]netip.Addr, error) {
			return nil, &net.DNSError{Name: host, IsNotFound: true}
		},
		Proxy: func(*url.URL) (*url.URL, error) { return nil, nil },
	}}
	report, err := audit.Run(t.Context(), &policy.Policy{Sites: []*policy.Site{site}}, audit.Options{Fetch: &offline})
	require.NoError(t, err)

	findings := map[string]result.Result{}
	for _, r := range report.Sites[0].Results {
		require.NotEqual(t, internalError, r.Check, r.Message)
		findings[r.Check] = r
	}
	return findings
}

func TestAWebPageIsOneMistake(t *testing.T) {
	findings := findingsOn(t, "<html>\n<a href='https://x'>Allow cookies</a>\nfoo: bar\n\xE9")
	assert.Equal(t, []string{"html-body"}, slices.Collect(maps.Keys(findings)))
}

func TestUTF16IsOneMistake(t *testing.T) {
	findings := findingsOn(t, "\xFF\xFEU\x00s\x00e\x00r\x00\n\x00")
	assert.Equal(t, []string{"encoding"}, slices.Collect(maps.Keys(findings)))
	assert.Equal(t, result.Error, findings["encoding"].Severity)
}

func TestWindowsNoBreakSpace(t *testing.T) {
	findings := findingsOn(t, "User-agent: *\xA0\nDisallow: /a\n")
	assert.Contains(t, findings["invisible-character"].Message, "U+00A0")
}

func TestOnlyTheHomePageOpenIsAnError(t *testing.T) {
	findings := findingsOn(t, "User-agent: *\nAllow: /$\nAllow: /sitemap.xml\nAllow: /*.css\nDisallow: /\n")
	assert.Equal(t, result.Error, findings["site-blocked"].Severity)
}

func TestStockFilesRaiseNoWarning(t *testing.T) {
	for _, platform := range []string{"wordpress", "shopify"} {
		text, err := os.ReadFile("../../testdata/stock/" + platform + ".txt")
		require.NoError(t, err)
		for _, finding := range findingsOn(t, string(text)) {
			assert.Equal(t, result.Info, finding.Severity, finding.Message)
		}
	}
}

func FuzzChecks(f *testing.F) {
	f.Add("User-agent: Googlebot x\nCrawl-delay: 1\nUser-agent: *\nAllow: /index.html\nDisallow: /*\n" +
		"Sitemap: https://a/\n# BEGIN Cloudflare Managed")
	f.Add("user-agent:\xA0\nallow:$\ndisallow:*$\n\x00")
	f.Fuzz(func(t *testing.T, text string) {
		for _, finding := range findingsOn(t, text) {
			require.NotEmpty(t, finding.Message)
			require.LessOrEqual(t, len(finding.Evidence), 2*result.MaxEvidence)
		}
	})
}
