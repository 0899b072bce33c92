package crawlers_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

func TestCatalogueIsConsistent(t *testing.T) {
	for _, crawler := range crawlers.All() {
		found, _ := crawlers.Find(crawler.String())
		assert.Equal(t, crawler, found, "listed twice")
		assert.NotEmpty(t, crawler.Purpose, crawler.String())
		assert.NotEmpty(t, crawler.Source, crawler.String())
		for _, token := range crawler.Tokens {
			_, known := crawlers.Find(token)
			assert.True(t, known, token)
			assert.True(t, robots.ParseName(token).Is(token), "no file could name %s", token)
		}
	}
	wantSets := []string{
		"ads", "ai-assistants", "ai-search", "ai-training", "ai-training-main",
		"regional-search", "search-engines", "seo-tools", "social",
	}
	assert.Equal(t, wantSets, slices.Sorted(maps.Keys(crawlers.Sets())))
}

func TestParseAgentKnowsTheWholeCatalogue(t *testing.T) {
	for _, crawler := range crawlers.All() {
		name := crawler.String()
		assert.Equal(t, []string{name}, robots.NewAgent(name).Tokens)
		assert.Equal(t, crawler.Agent, robots.ParseAgent(name))
		assert.Equal(t, crawler.Agent, robots.ParseAgent(name+"/1.0"))
		assert.Equal(t, crawler.Agent, robots.ParseAgent("Mozilla/5.0 (compatible; "+name+"; +https://example.com)"))
	}
}

func TestAllMeansEveryCrawlerThatFetchesAndObeysTheWildcard(t *testing.T) {
	everyone := crawlers.Everyone(robots.Parse(`User-agent: mj12bot
User-agent: Google-Extended
User-agent: adsbot-google
User-agent: Googlebot Image
User-agent: Homemade/1.0
Disallow: /`))

	selection := crawlers.Selection{All: true}
	want := []string{"*", "MJ12bot", "Googlebot Image", "Googlebot", "Homemade"}
	assert.Equal(t, want, crawlers.Names(selection.Among(everyone)))

	ads, _ := crawlers.Find("AdsBot-Google")
	selection.Agents = []robots.Agent{ads.Agent}
	selection.Except = []robots.Agent{robots.NewAgent("homemade")}
	want = []string{"AdsBot-Google", "*", "MJ12bot", "Googlebot Image", "Googlebot"}
	assert.Equal(t, want, crawlers.Names(selection.Among(everyone)))
}
