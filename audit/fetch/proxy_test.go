package fetch_test

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestAProxysErrorIsNotTheSites(t *testing.T) {
	tests := []struct {
		scheme  string
		status  int
		headers []string
		state   result.FetchState
		says    string
	}{
		{
			"https",
			403,
			nil,
			result.Unreachable,
			"our proxy answered 403 Forbidden (in robotsaudit: check that the proxy allows",
		},
		{
			"https",
			407,
			nil,
			result.Unreachable,
			"our proxy answered 407 Proxy Authentication Required (in robotsaudit: check the user",
		},
		{"https", 502, nil, result.Unreachable, "our proxy answered 502"},
		{"http", 407, nil, result.Unreachable, "our proxy answered 407"},
		{"http", 502, nil, result.Unreachable, "our proxy answered 502"},
		{"http", 503, []string{"X-Squid-Error: ERR_DNS_FAIL 0"}, result.Unreachable, "our proxy answered 503"},
		{"http", 503, nil, result.ServerError, "answers 503"},
		{"http", 404, nil, result.Missing, "answers 404"},
	}
	for _, test := range tests {
		network := &fakeNetwork{
			proxy:   &url.URL{Scheme: "http", Host: "proxy.test:3128"},
			handler: audittest.Answer(test.status, "", test.headers...),
		}
		target := site("a.test")
		target.Origin.Scheme = test.scheme
		fetched := fetchRobotsTxt(t, fetch.NewClient(network.options()), target)
		assert.Equal(t, test.state, fetched.State, test)
		assert.Contains(t, fetched.Describe(), test.says)
	}
}
