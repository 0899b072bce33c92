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
		for _, token := range crawler.Tokens {
			_, known := crawlers.Find(token)
			assert.True(t, known, token)
			assert.True(t, robots.ParseName(token).Is(token), "no file could name %s", token)
		}
	}
	assert.Equal(t, []string{"ads", "ai-assistants", "ai-search", "ai-training", "regional-search", "search-engines", "seo-tools", "social"},
		slices.Sorted(maps.Keys(crawlers.Sets())))
}

func TestAllMeansEveryCrawlerThatFetchesAndObeysTheWildcard(t *testing.T) {
	file := robots.Parse("User-agent: mj12bot\nUser-agent: Google-Extended\nUser-agent: adsbot-google\nUser-agent: Googlebot Image\nUser-agent: Homemade/1.0\nDisallow: /")
	everyone := crawlers.Everyone(file)
	assert.Equal(t, []string{"*", "MJ12bot", "Googlebot Image", "Googlebot", "Homemade"}, crawlers.Names(crawlers.Selection{All: true}.Among(everyone)))

	ads, _ := crawlers.Find("AdsBot-Google")
	selection := crawlers.Selection{All: true, Agents: []robots.Agent{ads.Agent}, Except: []robots.Agent{robots.NewAgent("homemade")}}
	assert.Equal(t, []string{"AdsBot-Google", "*", "MJ12bot", "Googlebot Image", "Googlebot"}, crawlers.Names(selection.Among(everyone)))
}
