package robots_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/robots"
)

const (
	webKit  = " AppleWebKit/537.36 (KHTML, like Gecko) "
	android = "Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P)" + webKit + "Chrome/125.0 Mobile Safari/537.36"
	mac     = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)" + webKit + "Version/17.4 Safari/605.1.15"

	googlebot = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
)

// headersByName holds User-Agent headers under the name of their sender.
var headersByName = map[string][]string{
	"Googlebot": {
		"googlebot",
		" Googlebot\n",
		"Googlebot/2.1",
		googlebot,
		android + " (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
	},
	"Bingbot": {
		"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; bingbot/2.0; " +
			"+http://www.bing.com/bingbot.htm) Chrome/116.0.1938.76 Safari/537.36",
	},
	"GPTBot": {
		"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; GPTBot/1.1; +https://openai.com/gptbot",
	},
	"ClaudeBot": {
		"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ClaudeBot/1.0; +claudebot@anthropic.com)",
	},
	"Googlebot-Image":        {"Googlebot-Image/1.0"},
	"AdsBot-Google":          {"AdsBot-Google (+http://www.google.com/adsbot.html)"},
	"AdsBot-Google-Mobile":   {android + " (compatible; AdsBot-Google-Mobile; +http://www.google.com/adsbot.html)"},
	"Mediapartners-Google":   {"DoCoMo/2.0 N905i(c100;TB;W24H16) (compatible; Mediapartners-Google/2.1)"},
	"Applebot":               {mac + " (Applebot/0.1; +http://www.apple.com/go/applebot)"},
	"MJ12bot":                {"Mozilla/5.0 (compatible; MJ12bot/v1.4.8; http://mj12bot.com/)"},
	"Sogou web spider":       {"Sogou web spider/4.0(+http://www.sogou.com/docs/help/webmasters.htm#07)"},
	"Baiduspider":            {"Baiduspider+(+http://www.baidu.com/search/spider.htm)"},
	"360Spider":              {"Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0; SLCC2); 360Spider"},
	"PetalBot":               {android + " (compatible; PetalBot;+https://webmaster.petalsearch.com/site/petalbot)"},
	"TelegramBot":            {"TelegramBot (like TwitterBot)"},
	"Slackbot-LinkExpanding": {"Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)"},
	"MyBot": {
		"MyBot",
		"MyBot v2",
		"MyBot googlebot@example.com",
		"Mozilla/5.0 (compatible; MyBot/1.0; +https://example.com/Googlebot)",
		"Mozilla/5.0 (compatible; Linux x86_64; MyBot/2.0)",
		"Mozilla/5.0 (Windows NT 10.0; Trident/7.0; rv:11.0) like Gecko MyBot/1.0",
		"MyBot/1.0 (compatible; Googlebot/2.1)",
		mac + " SomeExtension/3 MyBot/1.0",
	},
	"Reader": {
		"Reader/1.0 (a friendly crawler)",
		"Mozilla/5.0 (compatible; Reader/1.0; like Googlebot)",
		"Mozilla/5.0 (compatible; Reader/1.0; +https://example.com/a,Googlebot;GPTBot/1)",
	},
	"*": {
		"",
		"*",
		"Mozilla/5.0",
		android,
		mac,
		"Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
		"Mozilla/5.0 (Linux; Android 10; CUBOT X30)" + webKit + "Chrome/125.0 Mobile Safari/537.36 EdgA/125.0",
		"Mozilla/5.0 (compatible; +http://www.google.com/Googlebot)",
	},
}

func TestParseAgentFindsTheSender(t *testing.T) {
	for name, headers := range headersByName {
		for _, header := range headers {
			assert.Equal(t, name, robots.ParseAgent(header).String(), header)
		}
	}
}

func TestAllowedFollowsTheCatalogue(t *testing.T) {
	file := robots.Parse("User-agent: *\nDisallow: /all\n\nUser-agent: Googlebot\nDisallow: /google\n")
	for _, userAgent := range []string{googlebot, "Googlebot-Image/1.0", "Googlebot-Image", "Applebot/0.1"} {
		assert.True(t, file.Allowed(userAgent, "https://example.com/all"), userAgent)
		assert.False(t, file.Allowed(userAgent, "https://example.com/google"), userAgent)
	}
	assert.True(t, file.Allowed("AdsBot-Google (+http://www.google.com/adsbot.html)", "/all"))
	assert.False(t, file.Allowed("MyBot/1.0", "/all"))
}

func TestBrowserWordsSelectNoGroup(t *testing.T) {
	file := robots.Parse("User-agent: Mozilla\nUser-agent: Safari\nUser-agent: Linux\nUser-agent: bot\nDisallow: /\n")
	for _, headers := range headersByName {
		for _, header := range headers {
			assert.True(t, file.Allowed(header, "/"), header)
		}
	}
}

func TestVersionsAndHeadersWorkWhereverANameDoes(t *testing.T) {
	file := robots.Parse("User-agent: Googlebot\nDisallow: /\n")
	for _, token := range []string{"Googlebot/2.1", googlebot} {
		literal := robots.Agent{Tokens: []string{token}}
		assert.False(t, file.Rules(literal).Verdict("/").Allowed, token)
		assert.False(t, file.Rules(robots.NewAgent(token)).Verdict("/").Allowed, token)
		assert.False(t, file.Rules(robots.NewAgent("MyBot/1.0", token)).Verdict("/").Allowed, token)
		assert.True(t, file.Names(token), token)
		assert.True(t, robots.ParseName("Googlebot").Is(token), token)
	}
}

func TestNewAgentAddsNoFallbackToABareName(t *testing.T) {
	assert.Equal(t, []string{"Googlebot-Image"}, robots.NewAgent("Googlebot-Image").Tokens)
	assert.Equal(t, []string{"Googlebot-Image", "Googlebot"}, robots.NewAgent("Googlebot-Image/1.0").Tokens)
	assert.False(t, robots.NewAgent("AdsBot-Google").IgnoresWildcard)
	assert.True(t, robots.NewAgent("AdsBot-Google/1.0").IgnoresWildcard)
}

func TestChangingAnAgentLeavesTheCatalogueAlone(t *testing.T) {
	robots.ParseAgent("Googlebot").Tokens[0] = "Changed"
	assert.Equal(t, "Googlebot", robots.ParseAgent("Googlebot").String())
}

func FuzzParseAgent(f *testing.F) {
	f.Add(googlebot)
	f.Add(");(a://b ,/ like")
	f.Fuzz(func(t *testing.T, header string) {
		for _, token := range robots.ParseAgent(header).Tokens {
			require.NotEmpty(t, token)
			require.False(t, strings.ContainsAny(token, "/;:,("), token)
		}
	})
}
