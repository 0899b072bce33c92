package change_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/change"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

const (
	closed          = "User-agent: *\nDisallow: /private\n"
	oneHole         = closed + "Allow: /private/a\n"
	twoHoles        = oneHole + "Allow: /private/b\n"
	withGoogleGroup = closed + "\nUser-agent: Googlebot\nDisallow:\n"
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
		"a group is added": {
			before: closed,
			after:  withGoogleGroup,
			messages: []string{`Googlebot gained /private (line 4): ` +
				`a new group for Googlebot replaces the * group, and with it "Disallow: /private".`},
		},
		"a group is removed": {
			before: withGoogleGroup,
			after:  closed,
			messages: []string{`Googlebot lost /private (was line 4): ` +
				`the group for Googlebot is gone, so "Disallow: /private" in the * group applies.`},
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
		changes := change.Between(robots.Parse(test.before), robots.Parse(test.after)).All()
		assert.Equal(t, test.messages, messages(changes), name)
	}
}

func TestChangesOnURLsNameOnlyThoseURLs(t *testing.T) {
	agents := []robots.Agent{robots.NewAgent("Googlebot")}
	changes := change.OnURLs(robots.Parse(closed), robots.Parse(twoHoles), agents, []string{"/", "/private/b/c"})
	assert.Equal(
		t,
		[]string{`Googlebot gained /private/b/c (line 4): "Allow: /private/b" now applies.`},
		messages(changes),
	)
}

func TestARemovalMarksNoLineOfTheNewFile(t *testing.T) {
	const general = "User-agent: *\nAllow: /\n"
	changes := change.Between(robots.Parse(general+"Disallow: /old\n"), robots.Parse(general)).All()
	require.Len(t, changes, 1)
	assert.Equal(t, 2, changes[0].Line, "it decides now")
	assert.Zero(t, changes[0].EditedLine)
}

func TestBriefPutsWhatCostsMostFirstAndSumsUpTheRest(t *testing.T) {
	before := robots.Parse("User-agent: *\nDisallow: /a\nDisallow: /b\nDisallow: /c\nDisallow: /d\n")
	after := robots.Parse("User-agent: *\nDisallow: /shop\n")
	assert.Equal(t, []string{
		`Googlebot, Bingbot and other crawlers lost /shop (line 2): "Disallow: /shop" now applies.`,
		"Googlebot, Bingbot and other crawlers gained 4 paths: /a, /b, /c and /d.",
	}, messages(change.Between(before, after).Brief()))
}

func TestOnlyCacheBustersAreIgnored(t *testing.T) {
	isIgnored := map[[2]string]bool{
		{"Sitemap: /m.xml?v=1", "Sitemap: /m.xml?v=2"}:                   true,
		{"Sitemap: /m.xml?1799030000", "Sitemap: /m.xml?1799116400"}:     true,
		{"Sitemap: /m.xml?a=1&cb=x", "Sitemap: /m.xml?a=1&cb=y"}:         true,
		{"Disallow: /?nonce=0a1b2c3d4e", "Disallow: /?nonce=9f8e7d6c5b"}: true,
		{"Sitemap: /m.xml", "Sitemap: /m.xml?v=1799030000"}:              true,
		{"Sitemap: /m.xml?v=1&a=1", "Sitemap: /m.xml?a=1"}:               true,
		{"Sitemap: /m.xml?page=1", "Sitemap: /m.xml?page=2"}:             false,
		{"Sitemap: /a.xml?v=1", "Sitemap: /b.xml?v=1"}:                   false,
		{"Disallow: /?v=1", "Disallow: /?v=2"}:                           false,
		{"Disallow: /?id=12345678", "Disallow: /?id=87654321"}:           false,
		{"Disallow: /20270101", "Disallow: /20270102"}:                   false,
	}
	for pair, want := range isIgnored {
		before, after := robots.Parse(closed+pair[0]), robots.Parse(closed+pair[1])
		assert.Equal(t, want, change.Between(change.Stable(before), change.Stable(after)).IsEmpty(), pair)
		assert.Equal(t, want, change.IsSameVersion(before, after), pair)
	}
}

func TestADifferenceFromAModelIsNotToldAsAnEvent(t *testing.T) {
	template := robots.Parse("User-agent: GPTBot\nDisallow: /cart/\nSitemap: /a.xml\n")
	file := robots.Parse("User-agent: GPTBot\nDisallow: /blog/\nSitemap: /b.xml\n")
	var messages []string
	for _, c := range change.From("the template", template, file).Brief() {
		messages = append(messages, c.Message)
	}
	assert.ElementsMatch(t, []string{
		`GPTBot cannot fetch /blog/ (line 2): "Disallow: /blog/" applies, but not in the template.`,
		`GPTBot can fetch /cart/ (line 2 of the template): "Disallow: /cart/" applies only in the template.`,
		`"Sitemap: /a.xml" is missing (line 3 of the template).`,
		`"Sitemap: /b.xml" is not in the template (line 3).`,
	}, messages)
}
