package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// These checks look at what crawlers did, by the site's access logs.
var logChecks = []*Check{crawlerRefused, crawlerDisobeys, LogUnreadable}

// Logs is what reading a site's access logs gave: either its traffic, or an error.
type Logs struct {
	Traffic *result.Traffic
	Err     error
}

var crawlerRefused = &Check{
	ID:       "crawler-refused",
	Severity: result.Error,
	Title:    "The server refuses a search engine's requests",
	Effect:   "Pages that a search engine cannot read lose their place in search results.",
	Expected: "A server that answers search engines",
	Why: "A firewall can refuse a search engine and still answer this audit. The access log shows it: " +
		"of 20 or more requests in its last 7 days, most got 401, 403, 406, 429, 444 or a server error. " +
		"It is an error if those requests came from the operator's published addresses. Anyone can use a " +
		"crawler's name, so otherwise it is a warning if no request was served, and info if some were.",
	Fix: "Find the firewall rule, rate limit or fault that refuses the crawler, and remove it.\n" +
		words.ForOperator(`To tell real crawlers from false ones, give their addresses as "crawler_ranges".`),
	Needs: NeedsLogs,
	Run: func(p *Pass) *Finding {
		if !p.isPublic() {
			return notChecked()
		}
		if p.Logs.Err != nil {
			return sourceUnseen()
		}
		var refused cases
		var isAnyServed, isAnyInDoubt bool
		for _, crawler := range p.Logs.Traffic.Crawlers {
			if crawler.Recent == nil || !crawlers.Contains(p.IntendedEngines(), crawler.Agent) {
				continue
			}
			isAnyServed = isAnyServed || crawler.Recent.All.Served > 0
			isAnyInDoubt = isAnyInDoubt || areMostRefused(crawler.Recent.All, minRequestsForDoubt)
			if f := findRefusal(crawler.Agent, crawler.Recent); f != nil {
				f.Message += " The log ends on " + p.Logs.Traffic.To.Format(time.DateOnly) + "."
				refused.add(f.withEvidence(result.Evidence{Agents: []string{crawler.Agent}}))
			}
		}
		finding := refused.merged()
		// A log that was just rotated, or a crawler that gave up, does not show that a refusal has ended.
		showsAnswers := isAnyServed && !isAnyInDoubt && findGapInLog(p.Logs.Traffic, p.Now) == nil
		if finding == nil && !showsAnswers {
			return sourceUnseen()
		}
		return finding
	},
}

const minRequestsForDoubt, minRequestsForFinding = 5, 20

func areMostRefused(a result.Answers, minRequests int) bool {
	return a.Requests >= minRequests && a.Refused*2 > a.Requests
}

func findRefusal(agent string, recent *result.RecentTraffic) *Finding {
	share := func(a result.Answers) string {
		return fmt.Sprintf("%s of %s in the log's last %d days",
			words.Number(a.Refused), words.Count(a.Requests, "request"), result.RecentDays)
	}
	switch {
	case areMostRefused(recent.Verified, minRequestsForFinding):
		f := failed("%s cannot read the site: the server refused %s that came from its published addresses.",
			agent, share(recent.Verified))
		f.Critical = agent == googlebot.String() && recent.Verified.Served == 0
		return f.withFacts("verified", agent).withSeverity(result.Error).withTitle("The server refuses " + agent)
	case !areMostRefused(recent.All, minRequestsForFinding):
		return nil
	case recent.All.Served == 0:
		return failed("%s may be unable to read the site: the server refused %s that claim to be from it, "+
			"and served none.", agent, share(recent.All)).
			withFacts("all", agent).
			withSeverity(result.Warning).
			withTitle("The server refuses every request that claims to be " + agent)
	}
	return failed("The server refused %s that claim to be from %s. It served others, so the refused ones may be false.",
		share(recent.All), agent).
		withFacts("most", agent).
		withSeverity(result.Info).
		withTitle("The server refuses most requests that claim to be " + agent)
}

var crawlerDisobeys = &Check{
	ID:       "crawler-disobeys",
	Severity: result.Info,
	Title:    "A crawler asked for pages that robots.txt disallows",
	Effect:   "robots.txt does not keep that crawler out.",
	Expected: "No requests for disallowed URLs",
	Why: "robots.txt is a request, and some crawlers ignore it. A request counts only if every version " +
		"that was in force in the 24 hours before it, or longer where the operator says so, disallows it. " +
		"Requests from before the history begins are not judged.",
	Fix:   "To keep a crawler out, block it in the server or the firewall, or write to its operator.",
	Needs: NeedsLogs,
	Run: func(p *Pass) *Finding {
		if p.Logs.Err != nil {
			return sourceUnseen()
		}
		byCount := func(a, b result.CrawlerTraffic) int { return cmp.Compare(b.Disallowed, a.Disallowed) }
		var disobeying cases
		for _, crawler := range slices.SortedStableFunc(slices.Values(p.Logs.Traffic.Crawlers), byCount) {
			if crawler.Disallowed > 0 {
				disobeying.add(describeDisobedience(crawler))
			}
		}
		return disobeying.merged()
	},
}

func describeDisobedience(crawler result.CrawlerTraffic) *Finding {
	who := "A client that claims to be " + crawler.Agent
	if crawler.DisallowedVerified == crawler.Disallowed {
		who = crawler.Agent
	}
	example := crawler.Examples[0]
	f := failed("%s made %s that robots.txt disallowed at the time, such as for %s on %s, against %s (then line %d).",
		who, words.Count(crawler.Disallowed, "request"), example.Path, example.At.Format(time.DateOnly),
		words.Quote(example.Rule), example.Line)
	if known, _ := crawlers.Find(crawler.Agent); known.MayIgnore {
		f.Message += " Its operator says that it may ignore robots.txt."
	}
	return f.withFacts(crawler.Agent).withEvidence(result.Evidence{Agents: []string{crawler.Agent}})
}

// LogUnreadable reports a log that the other checks cannot use.
var LogUnreadable = &Check{
	ID:       "log-unreadable",
	Severity: result.Error,
	Title:    unreadableLogTitle,
	Effect:   "Nobody would notice if the server refused a search engine.",
	Expected: "An access log that has this site's requests, with their User-Agent",
	Why: "The log is missing, is in an unknown format, has no User-Agent, or is another site's. " +
		"It is a warning if the log has no request from the last 7 days. " +
		"A missing log is not reported for a file or server that is tested in place of the live site.",
	Fix:   "Make the log available to the audit.\n" + words.ForOperator(`Check the site's "logs" in the config.`),
	Needs: NeedsLogs,
	Run: func(p *Pass) *Finding {
		err := p.Logs.Err
		if err == nil {
			return findGapInLog(p.Logs.Traffic, p.Now)
		}
		if p.Site.IsCandidate() && errors.Is(err, files.ErrNoMatch) {
			return nil
		}
		// The cause names paths and other hosts, which are not for a client to see.
		hint := words.OperatorHint(withoutBrackets.Replace(err.Error()))
		return unreadableLog("the access log could not be used" + hint).withFacts("unreadable")
	},
}

const unreadableLogTitle = "The site's access log could not be read"

func unreadableLog(cause string) *Finding {
	return unknown("What crawlers did is unknown, because %s.", cause).withTitle(unreadableLogTitle)
}

func findGapInLog(traffic *result.Traffic, now time.Time) *Finding {
	switch {
	case traffic.Unreadable*2 > traffic.Lines:
		cause := fmt.Sprintf("%s of the access log's %s are in an unknown format",
			words.Number(traffic.Unreadable), words.Count(traffic.Lines, "line"))
		return unreadableLog(cause).withFacts("format")
	case traffic.To.IsZero():
		return unreadableLog("no request to the site has a User-Agent in the access log").withFacts("format")
	case traffic.To.AddDate(0, 0, result.RecentDays).Before(now):
		return failed("What crawlers do now is not checked, because the access log has no usable request after %s.",
			traffic.To.Format(time.DateOnly)).
			withFacts("old").
			withSeverity(result.Warning).
			withTitle("The site's access log is out of date")
	}
	return nil
}

var withoutBrackets = strings.NewReplacer("(", "[", ")", "]")
