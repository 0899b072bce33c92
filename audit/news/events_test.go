package news_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// onFourLines returns four files with the line in a different place in each.
func onFourLines(line string) []string {
	var texts []string
	for comments := range 4 {
		texts = append(texts, "User-agent: *\n"+strings.Repeat("# comment\n", comments)+line+"\n")
	}
	return texts
}

// numbered returns a line for each number below count.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

const acmeShop = `
sites: {site: a.test, policy: production, labels: {client: Acme, owner: SEO}}
expect: [{indexable: /}, {allowed: [/shop, /blog]}]
`

var shopFile = closed + numbered("Disallow: /cart%d", 17) + numbered("Sitemap: https://a.test/%d.xml", 40)

func TestABadDeployIsOneItemWhenItStartsEachDayAndWhenItEnds(t *testing.T) {
	d := newDiary(t)
	assert.Empty(t, d.runWeb(serving(shopFile), acmeShop))
	assert.Equal(t, []string{
		"New (critical): Acme, a.test (owner: SEO): Closed to all search engines. " +
			`robots.txt was replaced; line 2 is "Disallow: /".` +
			"\n  Also new (warning): robots.txt names no sitemap." +
			"\n  Also changed: 40 Sitemap lines were removed.",
	}, lines(d.runWeb(serving(closedFile), acmeShop)))
	assert.Equal(t, []string{
		"Still open after 1 day (critical): Acme, a.test (owner: SEO): Closed to all search engines. " +
			`Line 2 of robots.txt is "Disallow: /".`,
	}, lines(d.runWeb(serving(closedFile), acmeShop)))

	events := d.runWeb(serving(shopFile), acmeShop)
	require.Len(t, events, 1)
	assert.Equal(t, "Resolved after 2 days: Acme, a.test (owner: SEO): It was closed to all search engines. "+
		"robots.txt was replaced.", events[0].Headline())
	assert.Empty(t, d.runWeb(serving(shopFile), acmeShop))
}

func TestALostFileIsOneShortItem(t *testing.T) {
	d := newDiary(t)
	d.runWeb(serving(shopFile), acmeShop)
	events := lines(d.runWeb(audittest.Web{"a.test/robots.txt": http.NotFound}, acmeShop))
	require.Len(t, events, 1)
	assert.Contains(t, events[0], "gained 18 paths")
	assert.LessOrEqual(t, strings.Count(events[0], "\n"), 3)
}

func TestCloudflareIsNamedAsTheCause(t *testing.T) {
	const yaml = "expect: {allowed: /}"
	block := func(agents ...string) string {
		var groups strings.Builder
		for _, agent := range agents {
			groups.WriteString("User-agent: " + agent + "\nDisallow: /\n")
		}
		return "# BEGIN Cloudflare Managed content\n" + groups.String() + "# END Cloudflare Managed Content\n" + closed
	}
	d := newDiary(t)
	d.runFiles(yaml, closed)
	assert.Equal(t, []string{"Changed: a.test: Cloudflare now adds its own block to robots.txt. " +
		`CCBot and GPTBot lost / (line 3): "Disallow: /" now applies.`,
	}, lines(d.runFiles(yaml, block("CCBot", "GPTBot"))))
	assert.Contains(t, lines(d.runFiles(yaml, block("CCBot")))[0], "Cloudflare has changed the block")
	assert.Contains(t, lines(d.runFiles(yaml, closed))[0], "Cloudflare no longer adds")
}

func TestFindingsThatDifferOnlyInDigitsAreToldApart(t *testing.T) {
	folders := []string{"/2020/", "/2021/", "/2022/", "/2023/"}
	var texts []string
	for _, folder := range folders {
		texts = append(texts, "User-agent: *\nDisallow: "+folder+"\n")
	}
	events := newDiary(t).runFiles(`expect: {allowed: "/*"}`, texts...)
	require.Len(t, events, len(folders))
	for i, event := range events {
		assert.Len(t, event.Sites, 1)
		assert.Contains(t, event.Message, folders[i])
	}
}

func TestOneFaultOnFourSitesIsOneEventWhateverItsLine(t *testing.T) {
	tests := map[string]struct{ line, yaml string }{
		"allowed":              {line: "Disallow: /2020/", yaml: `expect: {allowed: "/*"}`},
		"misspelled-directive": {line: "Disalow: /x", yaml: "expect: {allowed: /}"},
	}
	for check, test := range tests {
		events := newDiary(t).runFiles(test.yaml, onFourLines(test.line)...)
		require.Len(t, events, 1, check)
		assert.Equal(t, check, events[0].Check)
		assert.Equal(
			t,
			[]string{"https://a.test", "https://b.test", "https://c.test", "https://d.test"},
			events[0].Sites,
		)
	}
}

func TestOneFaultOnThreeSitesIsThreeEvents(t *testing.T) {
	events := newDiary(t).runFiles(`expect: {allowed: "/*"}`, onFourLines("Disallow: /2020/")[:3]...)
	assert.Len(t, events, 3)
}

func TestOneRepairOnFourSitesIsToldOnce(t *testing.T) {
	const yaml = `expect: {allowed: "/*"}`
	d := newDiary(t)
	d.runFiles(yaml, onFourLines("Disallow: /2020/")...)
	assert.Equal(t, []string{
		"Resolved after 1 day: 4 sites (a.test, b.test, c.test and d.test): The problem was: " +
			`Googlebot and Bingbot cannot fetch /2020/: "Disallow: /2020/" (line 2) blocks it. robots.txt was edited.` +
			"\n  Also changed: " +
			`Googlebot, Bingbot and other crawlers gained /2020/: "Disallow: /2020/" no longer applies.`,
	}, lines(d.runFiles(yaml, onFourLines("Disallow:")...)))
}

func TestTheMostWidespreadChangeComesFirst(t *testing.T) {
	const yaml = "expect: {allowed: /}"
	d := newDiary(t)
	d.runFiles(yaml, closed, closed, closed)
	events := d.runFiles(yaml, closed+"Disallow: /1\n", closed+"Disallow: /2\n", closed+"\nDisallow: /2\n")
	assert.Equal(t, []string{
		`Changed: 2 sites (b.test and c.test): ` +
			`Googlebot, Bingbot and other crawlers lost /2: "Disallow: /2" now applies.`,
		`Changed: a.test: Googlebot, Bingbot and other crawlers lost /1 (line 3): "Disallow: /1" now applies.`,
	}, lines(events))
}

func TestAnErrorIsNotBuriedInAWidespreadEdit(t *testing.T) {
	const yaml = "sites: [a.test, b.test, c.test, d.test, {site: e.test, expect: {allowed: /shop}}]\n" +
		"expect: {allowed: /}"
	fleet := func(text string) audittest.Web {
		sites := audittest.Web{}
		for _, name := range "abcde" {
			sites[string(name)+".test/robots.txt"] = audittest.OK(text)
		}
		return sites
	}
	d := newDiary(t)
	d.runWeb(fleet(closed), yaml)
	events := d.runWeb(fleet(closed+"Disallow: /shop\n"), yaml)
	require.Equal(t, []string{"new allowed", "changed"}, headings(events))
	assert.Equal(t, []string{"https://e.test"}, events[0].Sites)
	assert.Len(t, events[1].Sites, 4)
}

func TestANewErrorLeadsWhenAnOutageEnds(t *testing.T) {
	d := newDiary(t)
	d.run(audittest.Answer(http.StatusServiceUnavailable, ""), expectPrivate)
	events := d.runFiles(expectPrivate, oneHole)
	require.Equal(t, []string{"new blocked"}, headings(events))
	assert.Contains(t, events[0].Details[0], "Also resolved: The problem was: robots.txt answers 503")
	assert.Equal(t, []string{"resolved robots-server-error"}, headings(news.Events(d.last, result.LevelCritical)))
}

func TestALevelLeavesOutWhatMattersLess(t *testing.T) {
	d := newDiary(t)
	d.runFiles(expectPrivate, closed, closed, closed, closed)
	d.runFiles(expectPrivate, closed+"Disallow: /x\n", closed+"Noindex: /x\n", oneHole, closedFile)
	all := []string{"new site-blocked", "new blocked", "new unsupported-directive", "changed"}
	assert.Equal(t, all, headings(news.Events(d.last, result.LevelWarning)))
	assert.Equal(t, all[:2], headings(news.Events(d.last, result.LevelError)))
	assert.Equal(t, all[:1], headings(news.Events(d.last, result.LevelCritical)))
}

func TestAChannelThatHeardOfACriticalFindingHearsOfItsEnd(t *testing.T) {
	const yaml = "expect: {allowed: /}"
	d := newDiary(t)
	d.runFile(closedFile, yaml)
	d.runFile("User-agent: *\nDisallow: /$\n", yaml)
	d.runFile(closed, yaml)
	assert.Equal(t, []string{"resolved allowed"}, headings(news.Events(d.last, result.LevelCritical)))
}

func TestACriticalFindingIsRepeatedOnceADayWhateverTheSchedule(t *testing.T) {
	schedules := map[string][]time.Duration{
		"hourly":                  slices.Repeat([]time.Duration{time.Hour}, 72),
		"nightly, early and late": {22 * time.Hour, 27 * time.Hour, 23 * time.Hour},
	}
	for name, intervals := range schedules {
		d := newDiary(t)
		cfg := audittest.Load(t, serving(closedFile), "sites: a.test\nexpect: {allowed: /}")
		d.runConfig(cfg)
		var told []string
		for _, d.interval = range intervals {
			told = append(told, headings(d.runConfig(cfg))...)
		}
		assert.Equal(t, slices.Repeat([]string{"reminder allowed"}, 3), told, name)
	}
}

func TestWithoutAHistoryEveryOpenFindingIsNew(t *testing.T) {
	report := audittest.Run(t, serving(oneHole), "sites: a.test\n"+expectPrivate)
	assert.Equal(t, []string{
		"New (error): a.test: Googlebot, Bingbot and other crawlers can fetch /private/a: " +
			`"Allow: /private/a" (line 3) opens it.`,
	}, lines(news.Events(report, result.LevelWarning)))
}

func TestAnEventSaysWhenItsWaiverEnded(t *testing.T) {
	const waiver = "waivers: {site: a.test, check: blocked, reason: r, until: 2026-12-31}"
	events := newDiary(t).runFiles(expectPrivate+waiver, oneHole)
	require.Len(t, events, 1)
	assert.Contains(t, events[0].Message, "opens it. Its waiver ended 2026-12-31.")
}

func TestTimesAndNoncesAreNeitherNewsNorVersions(t *testing.T) {
	d := newDiary(t)
	d.approve(serving(closed+"Sitemap: https://a.test/map.xml?v=1\nAllow: /app.js?ver=0a1b2c3d\n"), expectPrivate)
	for night := range 3 {
		text := fmt.Sprintf("# made 2027-01-0%[1]d 03:1%[1]d:00, id %[1]dfa9c03be7\n"+closed+
			"Sitemap: https://a.test/map.xml?v=179903%[1]d000\nAllow: /app.js?ver=9f8e7d6%[1]d\n", night)
		assert.Empty(t, d.runFiles(expectPrivate, text))
	}
	timeline, err := d.store.Timeline(news.Site{Key: "https://a.test"})
	require.NoError(t, err)
	assert.Len(t, timeline.Versions, 1)
}

func TestTheSameLineInAnotherGroupIsAnotherEdit(t *testing.T) {
	const yaml, forAI = "expect: {allowed: /}", "User-agent: GPTBot\nDisallow: /private\n"
	const rule = "Disallow: /shop/\n"
	d := newDiary(t)
	d.runFiles(yaml, closed+forAI, closed+forAI)
	events := lines(d.runFiles(yaml, closed+forAI+rule, closed+rule+forAI))
	require.Len(t, events, 2)
	assert.Contains(t, events[1], "b.test: Googlebot, Bingbot and other crawlers lost /shop/")
}
