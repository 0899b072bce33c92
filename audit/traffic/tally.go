package traffic

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/accesslog"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// siteTally counts one site's requests.
type siteTally struct {
	Site
	hosts    []*hostTally
	crawlers map[*crawlers.Crawler]*crawlerTally
}

type crawlerTally struct {
	result.CrawlerTraffic
	hours *recentHours // nil unless it is a search engine
}

// visit is a request that has a known crawler's name.
type visit struct {
	*accesslog.Request
	crawler    *crawlers.Crawler
	isVerified bool
}

// These statuses are nginx's own, and 460 is an AWS load balancer's.
const (
	statusClosedByServer   = 444
	statusClosedAtBalancer = 460
	statusClosedByClient   = 499
)

func (v visit) isRefused() bool {
	switch v.Status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotAcceptable, http.StatusTooManyRequests,
		statusClosedByServer:
		return true
	}
	return v.Status/100 == 5
}

func (v visit) isServed() bool {
	hasAnswer := v.Status != 0 && v.Status != statusClosedByClient && v.Status != statusClosedAtBalancer
	return hasAnswer && !v.isRefused()
}

func (s *siteTally) add(v visit) {
	tally := s.tallyOf(v.crawler)
	tally.Requests++
	tally.Verified += oneIf(v.isVerified)
	tally.Refused += oneIf(v.isRefused())
	if tally.hours != nil {
		tally.hours.add(v)
	}
	// No rule applies to robots.txt itself (RFC 9309, section 2.2.2).
	if path, _, _ := strings.Cut(v.URL, "?"); path == "/robots.txt" {
		tally.addRobotsRequest(v)
		return
	}
	j := s.Versions.judge(*v.crawler, v.URL, v.Time)
	tally.NotJudged += oneIf(!j.isJudged)
	if j.rule != nil {
		tally.Disallowed++
		tally.DisallowedVerified += oneIf(v.isVerified)
		tally.addExample(v, j)
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (s *siteTally) tallyOf(crawler *crawlers.Crawler) *crawlerTally {
	tally := s.crawlers[crawler]
	if tally != nil {
		return tally
	}
	tally = &crawlerTally{Agent: crawler.String()}
	if crawlers.Contains(s.Engines, tally.Agent) {
		tally.hours = &recentHours{}
	}
	s.crawlers[crawler] = tally
	return tally
}

func (t *crawlerTally) addRobotsRequest(v visit) {
	t.RobotsRefused += oneIf(v.isRefused())
	if v.isServed() {
		t.LastRead = later(t.LastRead, v.Time.UTC())
	}
}

// addExample keeps the latest request for each of a few paths. A log need not be in order.
func (t *crawlerTally) addExample(v visit, j judgement) {
	const maxExamples, maxPathLength = 3, 300
	if len(t.Examples) == maxExamples && !v.Time.After(t.Examples[maxExamples-1].At) {
		return
	}
	path := words.Visible(words.Clip(withoutQuery(v.URL), maxPathLength))
	same := slices.IndexFunc(t.Examples, func(e result.DisallowedRequest) bool { return e.Path == path })
	if same >= 0 {
		if !v.Time.After(t.Examples[same].At) {
			return
		}
		t.Examples = slices.Delete(t.Examples, same, same+1)
	}
	t.Examples = append(t.Examples, result.DisallowedRequest{
		At:       v.Time.UTC(),
		Path:     strings.Clone(path),
		Status:   v.Status,
		Verified: v.isVerified,
		Version:  j.version,
		Line:     int(j.rule.Line),
		Rule:     words.Visible(words.Clip(j.rule.String(), maxPathLength)),
	})
	slices.SortStableFunc(t.Examples, func(a, b result.DisallowedRequest) int { return b.At.Compare(a.At) })
	t.Examples = t.Examples[:min(len(t.Examples), maxExamples)]
}

var queryStart = regexp.MustCompile(`[?;]|%3F`)

// withoutQuery also leaves out what follows a semicolon, where some servers put a session's ID.
func withoutQuery(url string) string {
	path := robots.Path(url)
	if start := queryStart.FindStringIndex(path); start != nil {
		return path[:start[1]] + "…"
	}
	return path
}

// results returns the crawlers, the busiest first. end is the time of the site's last request.
func (s *siteTally) results(end time.Time) []result.CrawlerTraffic {
	all := []result.CrawlerTraffic{}
	for _, tally := range s.crawlers {
		counts := tally.CrawlerTraffic
		if tally.hours != nil {
			counts.Recent = tally.hours.until(end)
		}
		all = append(all, counts)
	}
	slices.SortFunc(all, func(a, b result.CrawlerTraffic) int {
		return cmp.Or(cmp.Compare(b.Requests, a.Requests), strings.Compare(a.Agent, b.Agent))
	})
	return all
}
