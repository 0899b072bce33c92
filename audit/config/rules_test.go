package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const teamList = `Site,Client,Environment,Status,Retainer,Contact
a.test,Acme,Production,Active,4711,a@u.test
b.test,Acme, uat ,Active,4711,
c.test,Globex,Production,CHURNED,12,
TBC,Globex,Production,Churned,,
d.test,Globex,,Paused,,
d.test,Initech,,Active,,
`

func parseBesideList(t *testing.T, list, yaml string) (*config.Config, error) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "list.csv"), []byte(list), 0o600))
	return config.Parse(filepath.Join(dir, "c.yaml"), []byte(yaml))
}

func TestColumnsPickPoliciesAndSkipSites(t *testing.T) {
	for _, labels := range []string{"", ", labels: [client]"} {
		cfg, err := parseBesideList(t, teamList, `
sites: {from: list.csv`+labels+`}
apply:
- {when: {environment: [Staging, UAT]}, policy: staging}
- {when: {environment: production, client: acme}, expect: {blocked: /a}}
skip: {status: [Churned, Paused]}`)
		require.NoError(t, err)
		got := map[string]string{}
		for _, site := range cfg.Sites {
			got[site.Origin.Host] = site.Expect[0].Label
		}
		assert.Equal(
			t,
			map[string]string{"a.test": "blocked: /a", "b.test": "hidden: /, whole site", "d.test": "allowed: /"},
			got,
		)
		assert.Equal(t, 1, cfg.Skipped)
		assert.Empty(t, cfg.UnreadRows, "a former client's row need not be readable")
		assert.Equal(t, result.Labels{"client": {"Initech"}, "status": {"Active"}}, cfg.Sites[2].Labels)
	}
}

func TestOnlyColumnsThatWereAskedForAreShown(t *testing.T) {
	cfg, err := parseBesideList(t, teamList, "sites: {from: list.csv}")
	require.NoError(t, err)
	labels := cfg.Sites[0].Labels
	usual := result.Labels{"client": {"Acme"}, "environment": {"Production"}}
	assert.Equal(t, usual, cfg.ShownLabels(labels))

	require.NoError(t, cfg.Select(nil, []string{"retainer=4711"}))
	assert.Len(t, cfg.Sites, 2)
	assert.Contains(t, cfg.ShownLabels(labels), "retainer")
	assert.Equal(t, usual, cfg.StoredLabels(labels))
}

func TestARowWhoseCellsHaveMovedGetsNoPolicy(t *testing.T) {
	cfg, err := parseBesideList(t, "Site,Client,Environment\na.test,A,Live\nb.test,Smith, Jones,Staging\n",
		"sites: {from: list.csv}\napply: {when: {environment: Staging}, policy: staging}")
	require.NoError(t, err)
	assert.Len(t, cfg.Sites, 1)
	assert.Len(t, cfg.UnreadRows, 1)
	assert.Contains(t, cfg.Hints[0].Message, `this item of "apply" checks nothing`)
}

func TestMistakesInTheReviewKeys(t *testing.T) {
	for _, test := range []struct{ yaml, want string }{
		{"apply: {when: {environmentt: UAT}, policy: staging}", `"environmentt"; did you mean "environment"?`},
		{"apply: {when: {environment: UAT}}", `needs "policy"`},
		{"apply: {policy: staging}", `needs "when"`},
		{"skip: {state: Churned}", `no site has the label or column "state"`},
		{"skip: {client: [Acme, Globex, Initech]}", `"skip" leaves out every site`},
		{"reports: {group_by: faculty}", `no site has the label or column "faculty"`},
		{"reports: {logo: list.csv}", "is not a PNG, JPEG or GIF picture"},
		{"reports: {logo: none.png}", "the logo none.png cannot be read"},
		{"waivers_from: [excel]", `"excel" is not a known source of waivers`},
		{"notify: {webhook: 'https://h.test', remind: often}", `"often" is not a length of time`},
		{"notify: {email: {to: {label: mail}, from: a@u.test, smtp: m.test}}", `label or column "mail"`},
		{"waivers_from: workbook\nwaivers: {site: a.test, check: blocked, reason: r}", `"waivers_from" lacks "config"`},
	} {
		_, err := parseBesideList(t, teamList, "sites: {from: list.csv}\n"+test.yaml)
		assert.ErrorContains(t, err, test.want, test.yaml)
	}
}

func TestAddressesInACell(t *testing.T) {
	for cell, want := range map[string]string{
		"A@U.test":                       "a@u.test",
		"a@u.test; b@u.test;":            "a@u.test b@u.test",
		"a@u.test b@u.test":              "a@u.test b@u.test",
		"a@u.test / b@u.test":            "a@u.test b@u.test",
		"Web, Team <a@u.test>, b@u.test": "a@u.test b@u.test",
		"mailto:a@u.test":                "a@u.test",
		"web team@u.test":                "",
		"a@u":                            "",
		"n/a":                            "",
	} {
		cfg, err := parseBesideList(t, "Site,Contact\na.test,\""+cell+"\"\n",
			"sites: {from: list.csv}\nnotify: {email: {to: {label: Contact}, from: a@u.test, smtp: m.test}}")
		require.NoError(t, err)
		var got []string
		for _, channel := range cfg.Channels {
			got = append(got, channel.Email.To...)
		}
		assert.Equal(t, want, strings.Join(got, " "), cell)
	}
}

func TestThePolicyHashFollowsOnlyWhatDecidesResults(t *testing.T) {
	const base = `
sites: [a.test, {site: b.test, policy: staging}]
expect: [{blocked: [/a, /b], agents: [GPTBot, CCBot]}, {allowed: /}]
waivers: [{site: [a.test, b.test], check: blocked, reason: r}, {site: a.test, check: allowed, reason: s}]
checks: {dead-rule: off, encoding: error}
`
	hashOf := func(yaml string, filter ...string) string {
		cfg, err := config.Parse("c.yaml", []byte(yaml))
		require.NoError(t, err)
		require.NoError(t, cfg.Select(filter, nil))
		return cfg.Hash()
	}
	assert.Equal(t, hashOf(base), hashOf(base, "b.test"))
	assert.Equal(t, hashOf(base), hashOf(`# A comment
version: 2
checks: {encoding: error, dead-rule: off}
waivers: [{site: a.test, check: allowed, reason: s}, {site: [b.test, a.test], check: blocked, reason: r}]
expect: [{allowed: /}, {agents: [CCBot, GPTBot], blocked: [/b, /a]}]
sites: [{policy: staging, site: b.test}, "https://A.test/"]
fetch: {timeout: 3s}`))

	for _, edit := range [][2]string{
		{"/a, /b", "/a"}, {"CCBot", "ClaudeBot"},
		{"allowed: /}", "allowed: /, severity: warning}"}, {"staging", "production"},
		{"reason: r", "reason: r, until: 2027-01-01"}, {"off", "info"}, {"checks", "waivers_from: config\nchecks"},
	} {
		assert.NotEqual(t, hashOf(base), hashOf(strings.Replace(base, edit[0], edit[1], 1)), edit)
	}
}

func TestNamingAClauseKeepsItsIdentity(t *testing.T) {
	cfg, err := config.Parse("c.yaml", []byte(`
sites:
- {site: a.test, expect: {blocked: /a}}
- {site: b.test, expect: [{blocked: /a}, {blocked: /a, name: "4.2"}, {blocked: /a, name: 4.10}]}`))
	require.NoError(t, err)
	plain, named := cfg.Sites[0].Expect[0], cfg.Sites[1].Expect[0]
	assert.Equal(t, plain.Identity, named.Identity)
	assert.Equal(t, []string{"4.10", "4.2"}, named.Clauses())
}

func TestAnAccentPicksTheSameSitesHoweverItIsSaved(t *testing.T) {
	cfg, err := parseBesideList(t, "Site,Department\na.test,E\u0301conomie\nb.test,\u00c9conomie\n",
		"sites: {from: list.csv}\napply: {when: {department: \u00e9conomie}, expect: {blocked: /a}}")
	require.NoError(t, err)
	for _, site := range cfg.Sites {
		assert.Equal(t, "blocked: /a", site.Expect[0].Label)
		assert.Equal(t, "\u00c9conomie", site.Labels.Text("department"))
	}
}

func TestSitesThatLoseTheDefaultPolicyThroughApplyAreCounted(t *testing.T) {
	cfg, err := config.Parse("c.yaml", []byte(`
sites: [{site: a.test, labels: {client: A}}, {site: b.test, labels: {client: B}}, c.test]
apply:
- {when: {client: A}, expect: {blocked: /a}}
- {when: {client: B}, expect: {blocked: /b}, policy: production}`))
	require.NoError(t, err)
	assert.Equal(t, 1, cfg.NarrowedByApply)
}
