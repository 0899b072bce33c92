package check_test

import (
	"testing"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestACrawlerThatCopiesSearchEngines(t *testing.T) {
	const (
		allClosed = "User-agent: *\nDisallow: /\n"
		allowList = allClosed + "User-agent: Bingbot\nAllow: /\n"
		blocked   = "{blocked: /, agents: ai-search}"
	)
	testFileCases(t, []fileCase{
		{allowList, blocked, result.Unknown, "It is unknown whether Amzn-SearchBot can fetch /"},
		{allowList, "{allowed: /, agents: Amzn-SearchBot}", result.Unknown, "allowed for Bingbot and blocked for"},
		{allowList, "{allowed: /, agents: ai-search}", result.Fail, "cannot fetch /"},
		{allowList + "User-agent: Amzn-SearchBot\nDisallow: /\n", blocked, result.Pass, "is blocked"},
		{allowList + "Disallow: /a\n", "{blocked: /a, agents: ai-search}", result.Pass, "is blocked"},
		{allClosed, blocked, result.Pass, "is blocked"},
		{"User-agent: *\nDisallow:\n", "{blocked: /, agents: Amzn-SearchBot}", result.Fail, "can fetch /"},
		{allowList, "{blocked: /, except_agents: Bingbot}", result.Pass, "Amzn-SearchBot can get in too"},
	})
}

func TestPinterestIsJudgedByItsCrawlersName(t *testing.T) {
	const closed = "User-agent: *\nDisallow: /\nUser-agent: Pinterestbot\nAllow: /\n"
	testFileCases(t, []fileCase{{closed, "{blocked: /, agents: social}", result.Fail, "Pinterestbot can fetch /"}})
}
