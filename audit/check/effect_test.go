package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

const closedToBadBot = "User-agent: BadBot\nDisallow: /\n"

func TestAHarmlessMistakeIsInfo(t *testing.T) {
	for text, check := range map[string]string{
		star + "Disallow: /a\nDisallow: a/b\n":                                     "invalid-path",
		star + "Disallow: /a\nDisallow: https://example.com/a\n":                   "invalid-path",
		star + "Allow: open page\n":                                                "invalid-path",
		star + "Disallow: /sitecore modules/\n":                                    "invalid-path",
		star + "Alow: /a\n":                                                        "misspelled-directive",
		"User-agent: BadBot\nDisalow: /\n":                                         "misspelled-directive",
		"User-agent: Googlebot\nDisallow /a\n":                                     "misspelled-directive",
		star + "Disallow: /a\nDisallow: /a/b\u200B\n":                              "invisible-character",
		"Allow: /a\n" + star + "Disallow: /b\n":                                    "rule-before-agent",
		"User-agent: *Grabber*\nDisallow: /\n":                                     "invalid-agent",
		"User-agent: Old Grabber [NC,OR]\nDisallow: /\n":                           "invalid-agent",
		"User-agent: TelegramBot (like Twitterbot)\nDisallow: /\n":                 "invalid-agent",
		star + "We allow any agent here\n":                                         "invalid-line",
		star + "// Disallow: /a\n":                                                 "invalid-line",
		star + "Disallow: /a\nNoindex: /a\n":                                       "unsupported-directive",
		star + "Disallow: /a # caf\xE9\n":                                          "encoding",
		"Sitemap:\n":                                                               "sitemap-not-absolute",
		"User-agent: AhrefsBot\nCrawl-delay: 9\n" + closedToBadBot:                 "fused-groups",
		"User-agent: Googlebot\nCrawl-delay: 9\n" + star + "Disallow: /a\n":        "fused-groups",
		star + "Disallow: /a\nUser-agent: Googlebot\nAllow: /\n":                   "group-overrides-wildcard",
		star + "Disallow: /a\nDisallow: /b\nUser-agent: Googlebot\nDisallow: /a\n": "group-overrides-wildcard",
	} {
		assert.Equal(t, result.Info, findingsOn(t, text)[check].Severity, text)
		assert.Empty(t, alarmsOn(t, text), text)
	}
}

func TestALostRuleIsOneWarning(t *testing.T) {
	for text, check := range map[string]string{
		star + "Disallow: a\nDisallow: https://example.com/a\n":           "invalid-path",
		star + "Disallow: /my files/\n":                                   "invalid-path",
		star + "Disallow: /a\nAllow: a/b\n":                               "invalid-path",
		star + "Disallow: https://test.example.com/\n":                    "invalid-path",
		star + "Disalow: /a\n":                                            "misspelled-directive",
		"User-agent: Googlebot\nDisalow: a\n":                             "misspelled-directive",
		"User-agnet: *\nDisallow: /a\n":                                   "misspelled-directive",
		"Sitemap https://example.com/s.xml\n":                             "misspelled-directive",
		"User-agent: *\xA0\nDisallow: /a\n":                               "invisible-character",
		"User-agent: GPTBot CCBot\nDisallow: /\n":                         "invalid-agent",
		"User-agent: *GPTBot*\nDisallow: /\n":                             "invalid-agent",
		"User-agent: Mozilla/5.0 (compatible; GPTBot/1.0)\nDisallow: /\n": "invalid-agent",
		"User-agent:\nDisallow: /\n":                                      "invalid-agent",
		star + "1.) Disallow: /a\n":                                       "invalid-line",
		star + "Do not allow /a\n":                                        "invalid-line",
		star + "Noindex: /a\n":                                            "unsupported-directive",
		"# caf\xE9\n" + star + "Disallow: /caf\xE9\n":                     "encoding",
		"User-agent: Applebot\nCrawl-delay: 9\n" + closedToBadBot:         "fused-groups",
		"User-agent: Bingbot\nCrawl-delay: 9\n" + star + "Disallow: /a\n": "fused-groups",
		star + "Disallow: /admin/\nUser-agent: Googlebot\nAllow: /\n":     "group-overrides-wildcard",
		star + "Disallow: /a\nUser-agent: Bingbot\nCrawl-delay: 9\n":      "group-overrides-wildcard",
	} {
		found := alarmsOn(t, text)
		if assert.Len(t, found, 1, text) {
			assert.Equal(t, check, found[0].Check, text)
			assert.Equal(t, result.Warning, found[0].Severity, text)
		}
	}
}

func TestMistakesPastTheWorkLimitStayWarnings(t *testing.T) {
	text := star + strings.Repeat("Allow: open\n", 2000) + "Disallow: a\n"
	assert.Equal(t, result.Warning, findingsOn(t, text)["invalid-path"].Severity)
}

func TestBingbotIsNotBlockedByGooglesReadingAlone(t *testing.T) {
	const fused = "User-agent: Bingbot\nCrawl-delay: 5\n" + closedToBadBot
	found := alarmsOn(t, fused)
	require.Len(t, found, 1)
	assert.Equal(t, "fused-groups", found[0].Check)
	assert.Contains(t, found[0].Fix, "End the group of Bingbot")

	assert.Contains(t, findingsOn(t, fused+"User-agent: Bingbot\nDisallow: /\n"), "site-blocked")
	assert.Contains(t, findingsOn(t, star+"Crawl-delay: 5\n"+closedToBadBot), "site-blocked")
}
