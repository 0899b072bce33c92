package audit_test

import (
	"context"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestAnOutageEverywhereIsToldOnce(t *testing.T) {
	const tenSites = "sites: [a.test, b.test, c.test, d.test, e.test, f.test, g.test, h.test, i.test, j.test]"
	report := audittest.Run(t, audittest.Web{}, tenSites)

	open, _ := report.Findings()
	require.Len(t, open, 1)
	assert.Contains(t, open[0].Message, "10 of 10 sites could not be reached, so our own network is the likely cause")
	assert.Equal(t, result.Unknown, report.Verdict())
}

func TestAPanicCostsOneSite(t *testing.T) {
	web := audittest.Serving("Sitemap: https://a.test/s.xml")
	cfg := audittest.Load(t, web, "sites: [b.test, a.test]\nfetch: {concurrency: 1}")
	lookup := cfg.Fetch.Network.Lookup
	cfg.Fetch.Network.Lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
		if host == "b.test" {
			panic("a bug")
		}
		return lookup(ctx, host)
	}
	report := audittest.RunConfig(t, cfg)

	broken := &report.Sites[0]
	require.Equal(t, []string{"internal-error unknown"}, audittest.Outcomes(broken))
	assert.Equal(t, "robotsaudit itself failed on this site (a bug), so nothing is known of it.", lastMessage(broken))
	assert.Equal(t, result.Pass, report.Sites[1].Status)
}

func TestAnIDOutlastsChangesToTheFileButNotToTheAgents(t *testing.T) {
	id := func(robotsTxt, expectation string) string {
		return audittest.Judge(t, audittest.Serving(robotsTxt), expectation).ID
	}
	original := id("User-agent: *\nDisallow: /private\nUser-agent: A\nDisallow: /x\n", "{blocked: /private}")
	assert.Equal(t, original, id("# moved\n\nUser-agent: A\n", "{blocked: /private, severity: warning}"))
	assert.NotEqual(t, original, id("", "{blocked: /private, agents: A}"))
}
