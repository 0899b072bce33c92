package news_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

func messages(changes []result.Change) []string {
	var texts []string
	for _, change := range changes {
		texts = append(texts, change.Message)
	}
	return texts
}

func TestChanges(t *testing.T) {
	const sitemap = "Sitemap: https://a.test/map.xml\n"
	tests := map[string]struct {
		before, after string
		messages      []string
	}{
		"a comment and a duplicate": {before: closed, after: "# new\n" + closed + "Disallow: /private\n"},
		"a rule is added": {
			before: closed,
			after:  oneHole,
			messages: []string{
				`Googlebot, Bingbot and other crawlers gained /private/a (line 3): "Allow: /private/a" now applies.`,
			},
		},
		"a rule is removed": {
			before: oneHole,
			after:  closed,
			messages: []string{
				`Googlebot, Bingbot and other crawlers lost /private/a (was line 3): ` +
					`"Allow: /private/a" no longer applies.`,
			},
		},
		"a sitemap is added": {
			before:   closed,
			after:    closed + sitemap,
			messages: []string{`"Sitemap: https://a.test/map.xml" was added (line 3).`},
		},
		"a sitemap is removed": {
			before:   sitemap + closed,
			after:    closed,
			messages: []string{`"Sitemap: https://a.test/map.xml" was removed (was line 1).`},
		},
	}
	for name, test := range tests {
		changes := news.Changes(robots.Parse(test.before), robots.Parse(test.after))
		assert.Equal(t, test.messages, messages(changes), name)
	}
}

func TestChangesOnURLsNameOnlyThoseURLs(t *testing.T) {
	agents := []robots.Agent{robots.NewAgent("Googlebot")}
	changes := news.ChangesOnURLs(robots.Parse(closed), robots.Parse(twoHoles), agents, []string{"/", "/private/b/c"})
	assert.Equal(
		t,
		[]string{`Googlebot gained /private/b/c (line 4): "Allow: /private/b" now applies.`},
		messages(changes),
	)
}

func TestTheMostWidespreadChangeComesFirst(t *testing.T) {
	const yaml = "expect: {allowed: /}"
	d := newDiary(t)
	d.runFiles(yaml, closed, closed, closed)
	events := d.runFiles(yaml, closed+"Disallow: /1\n", closed+"Disallow: /2\n", closed+"\nDisallow: /2\n")
	assert.Equal(t, []string{
		"Changed on 2 sites (https://b.test and https://c.test): " +
			`Googlebot, Bingbot and other crawlers lost /2: "Disallow: /2" now applies.`,
		"Changed on https://a.test: " +
			`Googlebot, Bingbot and other crawlers lost /1 (line 3): "Disallow: /1" now applies.`,
	}, lines(events))
}
