package access_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/access"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

func TestPostures(t *testing.T) {
	main := "User-agent: " + strings.Join(crawlers.Names(crawlers.Sets()["ai-training-main"]), "\nUser-agent: ")
	for text, want := range map[string]string{
		"":                                   "open open open",
		"User-agent: *\nDisallow: /admin":    "open open open",
		"User-agent: *\nDisallow: /":         "blocked blocked blocked",
		"User-agent: GPTBot\nDisallow: /":    "mixed open open",
		"User-agent: Googlebot\nDisallow: /": "open mixed open",

		main + "\nDisallow: /":                  "blocked open open",
		main + "\nDisallow: /\nAllow: /ads.txt": "blocked open open",
		main + "\nDisallow: /\nAllow: /blog/":   "mixed open open",

		main + "\nDisallow: /\nAllow: /sitemap.xml":         "blocked open open",
		main + "\nDisallow: /\nAllow: /sitemap-of-recipes/": "mixed open open",
		main + "\nDisallow: /\nAllow: /images/":             "mixed open open",
		main + "\nDisallow: /\nAllow: /*.txt":               "mixed open open",
	} {
		var states []string
		for _, stance := range access.AI(robots.Parse(text)).Stances() {
			states = append(states, string(stance.State))
		}
		assert.Equal(t, want, strings.Join(states, " "), text)
	}
}

func TestACrawlerThatMayReadTheFileInTwoWaysIsUnknown(t *testing.T) {
	allowList := robots.Parse("User-agent: *\nDisallow: /\nUser-agent: Googlebot\nAllow: /")
	search := access.AI(allowList).Search
	assert.Equal(t, []string{"Applebot"}, search.Open)
	assert.Equal(t, []string{"Amzn-SearchBot"}, search.Unknown)

	fused := robots.Parse("User-agent: Bingbot\nCrawl-delay: 5\nUser-agent: dotbot\nDisallow: /")
	assert.Equal(t, result.AccessUnknown, access.RowOf(fused).Degrees[slices.Index(access.Featured(), "Bingbot")])
}

func TestSignalsAreThoseThatCanBeRead(t *testing.T) {
	file := robots.Parse(`User-agent: *
Content-Signal: ai-train=no
Content-Signal: ai-train=no
Content-Usage: train-ai=no
Allow: /
User-agent: GPTBot
Content-Usage: train-ai=n
Allow: /
User-agent: __usage_ai-training
Disallow: /`)
	assert.Equal(t, []string{
		"__usage_ai-training: Disallow: /", "Content-Signal: ai-train=no", "Content-Usage: train-ai=n (for GPTBot)",
	}, access.AI(file).Signals)
}
