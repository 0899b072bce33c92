package news_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/news"
)

func lines(events []news.Event) []string {
	var texts []string
	for _, event := range events {
		texts = append(texts, event.String())
	}
	return texts
}

// onFourLines returns four files with the line in a different place in each.
func onFourLines(line string) []string {
	var texts []string
	for comments := range 4 {
		texts = append(texts, "User-agent: *\n"+strings.Repeat("# comment\n", comments)+line+"\n")
	}
	return texts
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
	d.runFiles(yaml, onFourLines("Disalow: /2020/")...)
	events := d.runFiles(yaml, onFourLines("Allow: /")...)
	const where = " on 4 sites (https://a.test, https://b.test, https://c.test and https://d.test): "
	assert.Equal(t, []string{
		"Changed" + where + `Googlebot, Bingbot and other crawlers gained /2020/: "Allow: /" now applies.`,
		"Resolved" + where + "Every URL matching /* is allowed for Googlebot and Bingbot.",
		"Resolved" + where + `No longer so: Crawlers other than Google's may not follow the rules for /2020/: ` +
			`"Disalow" is written in place of "Disallow" (line 2).`,
	}, lines(events))
}

func TestWithoutAHistoryEveryOpenFindingIsNew(t *testing.T) {
	report := audittest.Run(t, serving(oneHole), "sites: a.test\n"+expectPrivate)
	assert.Equal(t, []string{
		"New (error) on https://a.test: Googlebot, Bingbot and other crawlers can fetch /private/a: " +
			`"Allow: /private/a" (line 3) opens it.`,
	}, lines(news.Events(report)))
}

func TestAnEventSaysWhenItsWaiverEnded(t *testing.T) {
	const waiver = "waivers: {site: a.test, check: blocked, reason: r, until: 2026-12-31}"
	events := newDiary(t).runFiles(expectPrivate+waiver, oneHole)
	require.Len(t, events, 1)
	assert.Contains(t, events[0].Message, "opens it. Its waiver ended 2026-12-31.")
}
