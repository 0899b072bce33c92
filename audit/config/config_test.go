package config_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func parse(text string) (*config.Config, error) { return config.Parse("c.yaml", []byte(text)) }

func mustParse(t *testing.T, text string) *config.Config {
	t.Helper()
	cfg, err := parse(text)
	require.NoError(t, err)
	return cfg
}

// expectationsOf gives the label and severity of each of the site's expectations.
func expectationsOf(site *policy.Site) []string {
	var all []string
	for _, e := range site.Expect {
		all = append(all, e.Label+" "+e.Severity.String())
	}
	return all
}

const portfolio = `x-base: &base {Policy: Shop, labels: {Client: Acme}}
policies:
  shop: [{blocked: [/cart, /pay], severity: warning}, {blocked: /x, agents: [FooBot, MyBot]}]
sites:
  - plain.com
  - {<<: *base, site: A.com}
  - {site: "https://a.com:443/page", expect: {blocked: "https://a.com/cart"}, labels: {client: ACME}}
  - {site: a.com, policy: launch, connect_to: "a.com:443:203.0.113.7:8443"}
---
`

// parsePortfolio reads it as an editor on Windows would save it.
func parsePortfolio(t *testing.T) *config.Config {
	t.Helper()
	cfg := mustParse(t, "\uFEFF"+strings.ReplaceAll(portfolio, "\n", "\r\n"))
	require.Len(t, cfg.Sites, 3)
	return cfg
}

func TestASiteWithoutExpectationsGetsTheDefaultPolicy(t *testing.T) {
	site := parsePortfolio(t).Sites[0]
	assert.Equal(t, []string{"allowed: / error", "sitemap: present warning"}, expectationsOf(site))
}

func TestEntriesForOneSiteAreMerged(t *testing.T) {
	site := parsePortfolio(t).Sites[1]
	assert.Equal(t, []string{
		"blocked: https://a.com/cart error",
		"blocked: /pay warning",
		"blocked: /x for FooBot, MyBot error",
	}, expectationsOf(site))
	assert.Equal(t, result.Labels{"client": {"Acme"}}, site.Labels)
}

func TestACandidateIsASiteOfItsOwn(t *testing.T) {
	site := parsePortfolio(t).Sites[2]
	assert.Equal(t, "https://a.com (candidate: 203.0.113.7:8443)", site.Key())
	assert.NotContains(t, expectationsOf(site), "variants: consistent warning")
}

func TestSelect(t *testing.T) {
	cfg := parsePortfolio(t)
	err := cfg.Select([]string{"plian.com"}, nil)
	assert.EqualError(t, err, `--site "plian.com" matches no site in the config; did you mean "plain.com"?`)
	assert.False(t, cfg.Partial)

	require.NoError(t, cfg.Select([]string{"*.com"}, []string{"CLIENT=acme"}))
	assert.Len(t, cfg.Sites, 1)
	assert.True(t, cfg.Partial)
}

func TestCoverageListsUnusedExpectationsLast(t *testing.T) {
	cfg := mustParse(t, "policies: {unused: {blocked: /b}}\nsites: [a.com, b.com]\nexpect: {blocked: /a}")
	assert.Equal(t, []config.Coverage{{Label: "blocked: /a", Sites: 2}, {Label: "blocked: /b"}}, cfg.Coverage())
	require.Len(t, cfg.Hints, 1)
	assert.Contains(t, cfg.Hints[0].Message, `no site has the policy "unused"`)
}

// The history keeps undelivered alerts under these keys.
func TestChannelKeysNeverChange(t *testing.T) {
	t.Setenv("HOOK", "https://hooks.test/secret")
	cfg := mustParse(t, `sites: {site: a.com, labels: {client: Acme}}
notify:
  - webhook: ${HOOK}
  - webhook: ${HOOK}
  - {email: {to: [a@a.com, b@a.com], from: c@a.com, smtp: a.com}, label: client=Acme}
`)
	var keys []string
	for _, channel := range cfg.Channels {
		keys = append(keys, channel.Key)
	}
	assert.Equal(t, []string{
		"webhook [${HOOK}] map[] 1",
		"webhook [${HOOK}] map[] 2",
		"email [a@a.com b@a.com] map[client:[Acme]] 1",
	}, keys)
}
