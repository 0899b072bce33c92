package traffic_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/traffic"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

var start = time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)

func hour(n int) time.Time { return start.Add(time.Duration(n) * time.Hour) }

func line(at time.Time, agent, url string) string {
	return fmt.Sprintf(`192.0.2.1 - - [%s] "GET %s HTTP/1.1" 200 5 "https://x.test/?from=secret" "%s"`+"\n",
		at.Format("02/Jan/2006:15:04:05 -0700"), url, agent)
}

func count(t *testing.T, site traffic.Site, ranges *traffic.Ranges, log string) *result.Traffic {
	t.Helper()
	counter := traffic.NewCounter(ranges, site)
	require.NoError(t, counter.Read("access.log", strings.NewReader(log)))
	counted, err := counter.Result(0)
	require.NoError(t, err)
	return counted
}

func TestARequestIsDisallowedOnlyIfEveryVersionThatItCouldHaveHeldForbidsIt(t *testing.T) {
	// The file changed at some time between the audits of hours 100 and 124.
	var versions traffic.Versions
	versions.Add("User-agent: *\nDisallow: /old\nDisallow: /both", time.Time{}, hour(0))
	versions.Add("User-agent: *\nDisallow: /new\nDisallow: /both", hour(100), hour(124))
	for _, c := range []struct {
		agent string
		hour  int
		want  string
	}{
		{"GPTBot", -1, ""},
		{"GPTBot", 99, "/old /both"},
		{"GPTBot", 101, "/both"},
		{"GPTBot", 147, "/both"},
		{"GPTBot", 149, "/new /both"},
		{"DuckAssistBot", 149, "/both"},
		{"DuckAssistBot", 197, "/new /both"},
		{"AdsBot-Google", 149, ""},
	} {
		var disallowed []string
		for _, url := range []string{"/old", "/new", "/both"} {
			crawler := count(t, traffic.Site{Versions: versions}, nil, line(hour(c.hour), c.agent, url)).Crawlers[0]
			assert.Equal(t, c.hour < 0, crawler.NotJudged == 1, c)
			if crawler.Disallowed == 1 {
				disallowed = append(disallowed, url)
			}
		}
		assert.Equal(t, c.want, strings.Join(disallowed, " "), c)
	}
}

func TestNoAddressAndNoQueryIsKept(t *testing.T) {
	log := line(start, "GPTBot", "/a?token=secret") + line(start, "GPTBot", "/b;jsessionid=secret")
	counted := count(t, traffic.Site{Versions: traffic.Always("User-agent: *\nDisallow: /")}, nil, log)
	encoded, err := json.Marshal(counted)
	require.NoError(t, err)
	assert.Len(t, counted.Crawlers[0].Examples, 2)
	assert.NotRegexp(t, `secret|192\.0\.2`, string(encoded))
}

func TestOnlyRequestsOfKnownCrawlersToThisSiteCount(t *testing.T) {
	log := "XN--MLLER-KVA.test:443 " + line(start, "GPTBot/1.3", "/") +
		"müller.test. " + line(start, "GPTBot/1.3", "/") +
		"www.müller.test:443 " + line(start, "GPTBot/1.3", "/") +
		line(start, "TelegramBot (like TwitterBot)", "/") +
		line(start, "Mozilla/5.0 (compatible; Googlebot/2.1) robotsaudit/1.0", "/") +
		line(start, "Mozilla/5.0 (Linux; Android 10; CUBOT X30) Chrome/90.0", "/")
	counted := count(t, traffic.Site{Host: "xn--mller-kva.test"}, nil, log)
	assert.Equal(t, 1, counted.OtherHosts)
	assert.Equal(t, []result.CrawlerTraffic{
		{Agent: "GPTBot", Requests: 2, NotJudged: 2},
		{Agent: "TelegramBot", Requests: 1, NotJudged: 1},
	}, counted.Crawlers)
}

func TestATwinCountsForTheSiteThatRedirectsToIt(t *testing.T) {
	log := "a.test " + line(start, "GPTBot", "/") + "www.a.test " + line(hour(1), "GPTBot", "/")
	counted := count(t, traffic.Site{Host: "a.test", Twin: "www.a.test"}, nil, log)
	assert.Zero(t, counted.OtherHosts)
	assert.Equal(t, 2, counted.Crawlers[0].Requests)
	assert.Equal(t, hour(1), counted.To)
}

func TestSeveralSitesCannotShareALogWithoutHosts(t *testing.T) {
	for other, isUsable := range map[string]bool{"b.test": false, "www.a.test": true} {
		counter := traffic.NewCounter(nil, traffic.Site{Host: "a.test"}, traffic.Site{Host: other})
		require.NoError(t, counter.Read("access.log", strings.NewReader(line(start, "GPTBot", "/"))))
		_, err := counter.Result(0)
		if isUsable {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, "its lines name no host")
		}
	}
}

func TestOnlyUsableRequestsDecideWhenALogEnds(t *testing.T) {
	withoutAgent, _, _ := strings.Cut(line(hour(5), "", "/"), ` "https:`)
	log := line(start, "GPTBot", "/") + line(hour(1000), "Firefox", "/") + withoutAgent
	counter := traffic.NewCounter(nil, traffic.Site{})
	counter.Now = hour(10)
	require.NoError(t, counter.Read("access.log", strings.NewReader(log)))
	counted, err := counter.Result(0)
	require.NoError(t, err)
	assert.Equal(t, start, counted.To)
	assert.Equal(t, 1, counted.Unreadable)
}

func TestAListVerifiesOnlyItsOwnOperatorsCrawlers(t *testing.T) {
	log := line(start, "Googlebot", "/") + line(start, "GPTBot", "/")
	for name, want := range map[string]string{
		"googlebot.json":        "Googlebot",
		"special-crawlers.json": "Googlebot",
		"searchbot.json":        "GPTBot",
		"OpenAI (1).json":       "GPTBot",
		"bingbot.json":          "",
		"addresses.json":        "GPTBot Googlebot",
	} {
		path := filepath.Join(t.TempDir(), name)
		list := `{"prefixes": [{"ipv6Prefix": "2001:db8::/32"}, {"ipv4Prefix": "192.0.2.0/28"}]}`
		require.NoError(t, os.WriteFile(path, []byte(list), 0o600))
		ranges, err := traffic.LoadRanges([]string{path})
		require.NoError(t, err)
		var verified []string
		for _, crawler := range count(t, traffic.Site{}, ranges, log).Crawlers {
			if crawler.Verified > 0 {
				verified = append(verified, crawler.Agent)
			}
		}
		assert.Equal(t, want, strings.Join(verified, " "), name)
	}
}

// The other count uses only regular expressions, and none of the program's code.
func TestARealLogAgreesWithAnIndependentCount(t *testing.T) {
	log := robotstest.Read(t, "access-2015.log.gz")
	site := traffic.Site{Versions: traffic.Always("User-agent: *\nDisallow: /files/\nDisallow: /*?flav=")}
	counted := count(t, site, nil, string(log))

	whole := regexp.MustCompile(`(?m)^\S+ \S+ \S+ \[[^]]+] "\S+ (\S+) [^"]*" (\d+) \S+ "[^"]*" "([^"\n]*)"$`)
	lines := whole.FindAllStringSubmatch(string(log), -1)
	assert.Equal(t, bytes.Count(log, []byte("\n")), counted.Lines)
	assert.Equal(t, counted.Lines-len(lines), counted.Unreadable)

	isDisallowed, isRefused := regexp.MustCompile(`^/files/|\?flav=`), regexp.MustCompile(`40[136]|429|5..`)
	require.Len(t, counted.Crawlers, 14)
	for _, crawler := range counted.Crawlers {
		isOwn := regexp.MustCompile(`(?i)(^|; )` + crawler.Agent + `([/;+]|$)`)
		var requests, disallowed, refused int
		for _, fields := range lines {
			if isOwn.MatchString(fields[3]) {
				requests++
				disallowed += min(1, len(isDisallowed.FindString(fields[1])))
				refused += min(1, len(isRefused.FindString(fields[2])))
			}
		}
		assert.Equal(t, []int{requests, disallowed, refused},
			[]int{crawler.Requests, crawler.Disallowed, crawler.Refused}, crawler.Agent)
	}
}
