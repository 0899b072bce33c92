package news_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
)

func TestWhatMakesAFindingWorse(t *testing.T) {
	const (
		asWarning = "expect: {blocked: /private, severity: warning}"
		respelled = "# moved\n" + closed + "allow: /private/a* # respelled\n"
		open      = "User-agent: *\nDisallow:\n"
		openToNew = "User-agent: *\nUser-agent: New\nDisallow:\n"
	)
	d := newDiary(t)
	assert.Equal(t, []string{"new blocked"}, d.runFile(oneHole, asWarning))
	assert.Empty(t, d.runFile(respelled, asWarning), "the same rule on another line")
	assert.Equal(t, []string{"worse blocked"}, d.runFile(oneHole, expectPrivate), "a higher severity")
	assert.Equal(t, []string{"worse blocked", "changed"}, d.runFile(twoHoles, expectPrivate), "one more rule")
	assert.Equal(t, []string{"changed"}, d.runFile(oneHole, expectPrivate), "one rule less")
	assert.Equal(t, []string{"worse blocked", "changed"}, d.runFile(open, expectPrivate), "another cause")
	assert.Equal(t, []string{"worse blocked"}, d.runFile(openToNew, expectPrivate), "one more agent")
}

func TestAFindingThatSpreadsIsWorse(t *testing.T) {
	const (
		onlyName = "User-agent: *\nDisallow: /private/\n"
		part     = "User-agent: *\nDisallow: /private/keys\n"
		whole    = "User-agent: *\nDisallow: /other\n"
	)
	d := newDiary(t)
	assert.Equal(t, []string{"new blocked"}, d.runFile(onlyName, expectPrivate))
	assert.Equal(t, []string{"worse blocked", "changed"}, d.runFile(part, expectPrivate))
	assert.Equal(t, []string{"worse blocked", "changed"}, d.runFile(whole, expectPrivate))
	assert.Equal(t, []string{"changed"}, d.runFile(onlyName, expectPrivate))
	assert.Equal(t, []string{"worse blocked", "changed"}, d.runFile(whole, expectPrivate))
}

func TestOnlyTheSiteResolvesAFinding(t *testing.T) {
	const (
		misspelled  = oneHole + "Disalow: /x\n"
		otherPolicy = "expect: {allowed: /}\nchecks: {misspelled-directive: off}"
	)
	serverError := audittest.Answer(http.StatusInternalServerError, "")
	d := newDiary(t)
	assert.Equal(t, []string{"new blocked", "new misspelled-directive"}, d.runFile(misspelled, expectPrivate))
	assert.Empty(t, d.run(nil, expectPrivate), "one night's outage")
	assert.Empty(t, d.runFile(misspelled, expectPrivate), "and its end")
	assert.Equal(t, []string{"new robots-server-error"}, d.run(serverError, expectPrivate))
	assert.Equal(t, []string{"resolved robots-server-error"}, d.runFile(misspelled, otherPolicy))
}

func TestAnUnreachableSiteIsNewsOnItsSecondRun(t *testing.T) {
	d := newDiary(t)
	assert.Empty(t, d.run(nil, expectPrivate))
	assert.Equal(t, []string{"new robots-unreachable"}, d.run(nil, expectPrivate))
	assert.Empty(t, d.run(nil, expectPrivate))
	assert.Equal(t, []string{"resolved robots-unreachable"}, d.runFile(closed, expectPrivate))
}

func TestAWaivedFindingIsNewsWhenItIsWorseOrItsWaiverEnds(t *testing.T) {
	lastDay := audittest.Now.Local().AddDate(0, 0, 3).Format(time.DateOnly)
	waived := expectPrivate + "waivers: {site: a.test, check: blocked, reason: r, until: " + lastDay + "}"
	d := newDiary(t)
	assert.Empty(t, d.runFile(oneHole, waived))
	assert.Equal(t, []string{"worse blocked", "changed"}, d.runFile(twoHoles, waived))
	assert.Empty(t, d.runFile(twoHoles, waived), "its last day")
	assert.Equal(t, []string{"new blocked"}, d.runFile(twoHoles, waived))
	assert.Empty(t, d.runFile(twoHoles, waived))
}

func TestAFindingThatGetsWorseInKindIsNewsWaivedOrNot(t *testing.T) {
	const file = closed + "Sitemap: https://a.test/map.xml\n"
	const blockedPage = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` +
		`<url><loc>https://a.test/private</loc></url></urlset>`
	page, gone := audittest.OK(audittest.HomePage), audittest.Answer(http.StatusNotFound, "")
	tests := []struct {
		check, target, path string
		milder, worse       http.HandlerFunc
	}{
		{check: "protected", target: "/admin", path: "/admin", milder: gone, worse: page},
		{check: "sitemap", target: "valid", path: "/map.xml", milder: audittest.OK(blockedPage), worse: gone},
		{
			check:  "hidden",
			target: "/",
			path:   "/robots.txt",
			milder: audittest.OK(closedFile),
			worse:  audittest.OK(file),
		},
		{
			check:  "indexable",
			target: "/",
			path:   "/",
			milder: audittest.OK(noindexPage),
			worse:  audittest.Answer(500, ""),
		},
	}
	for _, test := range tests {
		for _, waiver := range []string{"", "waivers: {site: a.test, reason: r, check: " + test.check + "}"} {
			d := newDiary(t)
			run := func(answer http.HandlerFunc) []string {
				sites := serving(file)
				sites["a.test"+test.path] = answer
				return headings(
					d.runWeb(sites, fmt.Sprintf("sites: a.test\nexpect: {%s: %s}\n", test.check, test.target)+waiver),
				)
			}
			run(test.milder)
			assert.Equal(t, []string{"worse " + test.check}, run(test.worse), waiver)
			assert.NotContains(t, run(test.milder), "worse "+test.check, waiver)
		}
	}
}

func TestEveryCaseCountsHoweverManyThereAre(t *testing.T) {
	tests := map[string]struct{ start, line, end string }{
		"blocked":              {start: closed, line: "Allow: /private/%d/"},
		"misspelled-directive": {start: closed, line: "Disalow: /%d/"},
		"group-overrides-wildcard": {
			start: closed,
			line:  "Disallow: /%d/",
			end:   "User-agent: Bingbot\nDisallow: /private\n",
		},
	}
	for check, test := range tests {
		yaml := expectPrivate + "waivers: {site: a.test, reason: r, check: " + check + "}"
		_, withoutFirst, _ := strings.Cut(numbered(test.line, 41), "\n")
		d := newDiary(t)
		d.runFile(test.start+numbered(test.line, 40)+test.end, yaml)
		assert.Contains(t, d.runFile(test.start+numbered(test.line, 41)+test.end, yaml), "worse "+check)
		assert.Equal(t, []string{"changed"}, d.runFile(test.start+withoutFirst+test.end, yaml), check)
	}
}
