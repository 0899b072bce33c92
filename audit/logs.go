package audit

import (
	"context"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/traffic"
)

// addLogs reads the sites' access logs, and adds their traffic and findings in place. It comes after all
// the fetches, so that it delays no request, and so that a log which several sites share is read once.
func (a *auditor) addLogs(ctx context.Context, sites []result.Site, remarks []siteRemarks) error {
	sharers := map[string][]int{}
	for i, site := range a.policy.Sites {
		if site.Logs != nil {
			key := strings.Join(site.Logs, "\x00")
			sharers[key] = append(sharers[key], i)
		}
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, indexes := range sharers {
		workers.Go(func() error {
			logs, err := a.readLogs(ctx, indexes, sites)
			if err != nil {
				return err
			}
			for j, i := range indexes {
				used := a.judgeLogs(a.policy.Sites[i], &sites[i], logs[j])
				remarks[i].usedWaivers = slices.Concat(remarks[i].usedWaivers, used)
			}
			return nil
		})
	}
	return workers.Wait()
}

// readLogs takes the indexes of sites that have the same logs.
func (a *auditor) readLogs(ctx context.Context, indexes []int, audited []result.Site) ([]check.Logs, error) {
	var counted []traffic.Site
	for _, i := range indexes {
		site := a.policy.Sites[i]
		versions, err := a.versionsOf(site, audited[i].Robots)
		if err != nil {
			return nil, err
		}
		counted = append(counted, traffic.Site{
			Host:     site.Origin.Host,
			Twin:     twinRedirectedTo(site, audited[i].Robots),
			Versions: versions,
			Engines:  a.policy.Engines(),
		})
	}
	counter := traffic.NewCounter(a.policy.CrawlerRanges, counted...)
	counter.Now = a.now
	readErr := counter.ReadFiles(ctx, a.policy.Sites[indexes[0]].Logs)
	logs := make([]check.Logs, len(indexes))
	for i := range logs {
		logs[i].Err = readErr
		if readErr == nil {
			logs[i].Traffic, logs[i].Err = counter.Result(i)
		}
	}
	return logs, ctx.Err()
}

// twinRedirectedTo returns the site's host with or without "www.", if its robots.txt is served from there.
func twinRedirectedTo(site *policy.Site, fetched result.Robots) string {
	twin, hasTwin := site.Origin.Twin()
	final, err := url.Parse(fetched.URL)
	if !hasTwin || err != nil || !strings.EqualFold(final.Hostname(), twin.Host) {
		return ""
	}
	return twin.Host
}

// versionsOf returns the site's earlier versions, and the one that this run has seen.
func (a *auditor) versionsOf(site *policy.Site, fetched result.Robots) (traffic.Versions, error) {
	var versions traffic.Versions
	if past := a.past.Sites[site.Key()]; past != nil {
		versions = past.Versions
	}
	if !fetched.State.Known() {
		return versions, nil
	}
	text, err := a.files.all.Text(fetched.SHA256)
	versions.See(text, a.now.Truncate(time.Second))
	return versions, err
}

// judgeLogs adds to the audited site, and returns the waivers that it has used.
func (a *auditor) judgeLogs(site *policy.Site, audited *result.Site, logs check.Logs) []*policy.Waiver {
	clean := a.sanitizerFor(site)
	j := check.OnLogs(a.policy, site, logs, a.now)
	clean.outcomes(j.Outcomes)
	clean.traffic(logs.Traffic)
	waivers := a.waiversFor(site)
	used := a.applyWaivers(waivers, j.Outcomes, nil)

	audited.Traffic = logs.Traffic
	audited.Results = append(audited.Results, a.resultsOf(site, j.Outcomes, clean)...)
	audited.Status = result.StatusOf(audited.Results)
	audited.NotChecked = append(audited.NotChecked, j.NotChecked...)
	audited.Unseen = slices.Concat(audited.Unseen, j.Unseen)
	if logs.Err != nil {
		return waivers // the fault may hide the findings that they are for
	}
	return used
}
