package news_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// fleet returns a web of ten sites that have the text, and a config that lists the first few.
func fleet(text string, listed int) (audittest.Web, string) {
	sites := audittest.Web{}
	var hosts []string
	for i := range 10 {
		hosts = append(hosts, fmt.Sprintf("s%d.test", i))
		sites[hosts[i]+"/robots.txt"] = audittest.OK(text)
	}
	return sites, "sites: [" + strings.Join(hosts[:listed], ", ") + "]\n" + expectPrivate
}

func TestAListThatIsCutShortIsNotGreen(t *testing.T) {
	d := newDiary(t)
	d.runWeb(fleet(closed, 10))
	assert.Equal(t, []string{
		"New (unknown): 7 of 10 sites were not audited, because they are no longer in the config. " +
			"Check that no list was cut short." +
			"\n  Removed from the audit: 7 sites (s3.test, s4.test, s5.test, s6.test and 3 more).",
	}, lines(d.runWeb(fleet(closed, 3))))
	assert.Equal(t, result.Unknown, d.last.Verdict())

	assert.Empty(t, d.runWeb(fleet(closed, 3)))
	assert.Equal(t, result.Pass, d.last.Verdict())
	assert.Len(t, d.last.Scope, 1, "the report still shows it")
}

func TestSitesThatReturnKeepTheirFindings(t *testing.T) {
	d := newDiary(t)
	d.runWeb(fleet(oneHole, 10))
	assert.Equal(t, []string{"scope"}, headings(d.runWeb(fleet(oneHole, 6))), "four sites are too few for a finding")
	assert.Equal(t,
		[]string{"Scope changed: Added to the audit: 4 sites (s6.test, s7.test, s8.test and s9.test)."},
		lines(d.runWeb(fleet(oneHole, 10))))
}

func TestAFilterRemovesNothing(t *testing.T) {
	d := newDiary(t)
	sites, yaml := fleet(closed, 10)
	d.runWeb(sites, yaml)
	cfg := audittest.Load(t, sites, yaml)
	require.NoError(t, cfg.Select([]string{"s1.test"}, nil))
	assert.Empty(t, d.runConfig(cfg))
	assert.Empty(t, d.runWeb(sites, yaml))
}

func TestEveryChangeOfThePolicyIsNews(t *testing.T) {
	const waiver = "waivers: {site: '*', check: blocked, reason: Later"
	steps := []struct{ yaml, told string }{
		{"expect: [{blocked: /private}, {allowed: /}]", ""},
		{"# reordered\nexpect: [{allowed: /}, {blocked: /private}]", ""},
		{expectPrivate, `The expectation "allowed: /" was removed on a.test.`},
		{"expect: {blocked: /private, severity: info}", `The expectation "blocked: /private" was changed on a.test.`},
		{expectPrivate, `The expectation "blocked: /private" was changed on a.test.`},
		{expectPrivate + waiver + "}", `The waiver for blocked on * was added: "Later", with no end.`},
		{
			expectPrivate + waiver + ", until: 2099-01-01}",
			`The waiver for blocked on * was changed: "Later", until 2099-01-01.`,
		},
		{expectPrivate, "The waiver for blocked on * was removed."},
		{expectPrivate + "checks: {site-blocked: off}", "The setting for the check site-blocked was added: off."},
	}
	d := newDiary(t)
	for _, step := range steps {
		told := strings.Join(lines(d.runFiles(step.yaml, closed)), "\n")
		assert.Equal(t, step.told, strings.TrimPrefix(told, "Scope changed: "), step.yaml)
	}
}

func TestASiteKeepsItsPastWhenItMoves(t *testing.T) {
	moves := [][2]string{
		{"http://a.test", "a.test"},
		{"{site: a.test, connect_to: b.test}", "{site: a.test, connect_to: c.test}"},
		{"{site: a.test, connect_to: b.test}", "a.test"},
	}
	for _, move := range moves {
		sites := serving(oneHole)
		sites["b.test/"] = audittest.OK("")
		sites["c.test/"] = audittest.OK("")
		d := newDiary(t)
		d.runWeb(sites, "sites: "+move[0]+"\n"+expectPrivate)
		before := d.last.Sites[0].Results[0]

		sites["a.test/robots.txt"] = audittest.OK(oneHole + "Disallow: /x\n")
		events := d.runWeb(sites, "sites: "+move[1]+"\n"+expectPrivate)
		require.Equal(t, []string{"scope", "changed"}, headings(events), move)
		assert.Contains(t, events[0].Message, "keeps its history")
		after := d.last.Sites[0].Results[0]
		assert.Equal(t, before.ID, after.ID, "notes are stored under it")
		assert.True(t, before.FirstSeen.Equal(after.FirstSeen))
	}
}

func TestTheOldAddressOfASiteThatMovedIsAnotherSite(t *testing.T) {
	d := newDiary(t)
	d.runWeb(serving(oneHole), "sites: http://a.test\n"+expectPrivate)
	d.runWeb(serving(oneHole), "sites: a.test\n"+expectPrivate)
	const both = "sites: [a.test, 'http://a.test']\n" + expectPrivate
	assert.Equal(t, []string{"new blocked", "scope"}, headings(d.runWeb(serving(oneHole), both)))
	assert.NotEqual(t, d.last.Sites[0].Results[0].ID, d.last.Sites[1].Results[0].ID)
	assert.Empty(t, d.runWeb(serving(oneHole), both))
}

func TestASiteThatLeavesWithACriticalErrorDoesNotLookRepaired(t *testing.T) {
	const yaml = "expect: {allowed: /}"
	d := newDiary(t)
	d.runFiles(yaml, closed, closedFile, closed)
	d.runFiles(yaml, closed)
	assert.Equal(t,
		[]string{"Scope changed: Removed from the audit: b.test. A critical error was still open on b.test."},
		lines(news.Events(d.last, result.LevelCritical)))
}

func TestANewClientOrOwnerIsNews(t *testing.T) {
	d := newDiary(t)
	d.runWeb(serving(closed), "sites: {site: a.test, labels: {client: Acme, cms: Old}}\n"+expectPrivate)
	events := d.runWeb(serving(closed), "sites: {site: a.test, labels: {client: Acme Ltd, cms: New}}\n"+expectPrivate)
	assert.Equal(t, []string{"Scope changed: The client was changed on a.test: Acme Ltd."}, lines(events))

	toClient := func(name string) []string {
		share := view.ForLabels(d.last, result.Labels{result.ClientLabel: {name}})
		return lines(news.Events(share.Report, result.LevelWarning))
	}
	assert.Equal(t, []string{"Scope changed: Removed from the audit: a.test."}, toClient("Acme"))
	assert.Equal(t, []string{"Scope changed: Added to the audit: a.test."}, toClient("Acme Ltd"))
	assert.Empty(t, toClient("Other"))
}

func TestANightWithoutANetworkIsInThePeriodAndIsNoFlapping(t *testing.T) {
	d := newDiary(t)
	sites, yaml := fleet(closed, 10)
	oneDown := maps.Clone(sites)
	oneDown["s0.test/robots.txt"] = serverError
	for _, web := range []audittest.Web{oneDown, sites, oneDown, sites, {}} {
		d.runWeb(web, yaml)
	}
	assert.Equal(t, []string{"resolved our-network"}, headings(d.runWeb(sites, yaml)))
	require.Len(t, d.last.Timeline, 1)
	assert.Equal(t, "our-network", d.last.Timeline[0].Check)
	assert.Equal(t, d.now, d.last.Timeline[0].Ended)
}
