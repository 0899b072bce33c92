// Package audit fetches each site of a policy, runs the checks on it, and gives one report.
//
// It keeps three things apart: a site that breaks its policy (Fail), a site
// that could not be checked (Unknown), and a fault of the tool (an error).
package audit

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/robotsaudit/robotsaudit/audit/access"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Options say how an audit is run. The zero value gives the defaults.
type Options struct {
	Fetch *fetch.Options // nil means [fetch.Defaults]
	Now   time.Time      // zero means the present
	// Tool is the version of the program, for the report to state.
	Tool string
	// Past is what earlier runs have left. Without it, the checks that need it are not run.
	Past check.Past
	// Progress, if set, is called from any goroutine each time a site is done.
	Progress func()
	// URLProgress, if set, is told how many listed URLs have been requested, out of how many. The total
	// grows as sites start on their lists. It is called from any goroutine, but by one at a time.
	URLProgress func(done, total int)
}

// maxStartedSites limits the sites that have started and not finished. One that
// waits for its server holds no worker, but it has a goroutine.
const maxStartedSites = 20_000

// expectationsPerSite is how many expectations count as one more started site. Each has
// a result until its site is done, and this keeps those of long lists within a few hundred megabytes.
const expectationsPerSite = 8

// auditor is what all the sites of one run share.
type auditor struct {
	policy   *policy.Policy
	client   *fetch.Client
	now      time.Time
	began    time.Time // by the real clock, which now need not follow
	past     check.Past
	grants   map[*policy.Waiver]result.Grant
	public   check.PublicSites
	disabled []string // the checks that are turned off
	urls     urlProgress

	files fileStore
	cache cache
	pool  stringPool
}

func newAuditor(p *policy.Policy, options Options) *auditor {
	fetchOptions := fetch.Defaults()
	if options.Fetch != nil {
		fetchOptions = *options.Fetch
	}
	a := &auditor{policy: p, client: fetch.NewClient(fetchOptions), now: options.Now, public: check.NewPublicSites(p)}
	a.began = time.Now()
	a.past = options.Past
	a.urls.report = options.URLProgress
	if a.now.IsZero() {
		a.now = a.began
	}
	a.grants = make(map[*policy.Waiver]result.Grant, len(p.Waivers))
	for _, waiver := range p.Waivers {
		a.grants[waiver] = waiver.Grant()
	}
	for _, c := range check.Checks() {
		if !p.Enabled(c.ID) {
			a.disabled = append(a.disabled, c.ID)
		}
	}
	return a
}

// Run audits the policy's sites. On an error there is no report, not even of the sites that were finished.
func Run(ctx context.Context, p *policy.Policy, options Options) (*result.Report, error) {
	if err := check.Validate(p); err != nil {
		return nil, err
	}
	a := newAuditor(p, options)
	sites, remarks, err := a.auditSites(ctx, options.Progress)
	if err != nil {
		return nil, err
	}
	if err := a.addLogs(ctx, sites, remarks); err != nil {
		return nil, err
	}
	notices := a.notices(remarks)
	assignCauses(sites, notices)
	report := &result.Report{
		Schema:     result.Schema,
		Started:    a.now.Truncate(time.Second),
		Provenance: result.Provenance{Tool: options.Tool, Version: words.Visible(p.Version), PolicyHash: p.Hash()},
		Clauses:    clausesOf(p),
		Partial:    p.Partial,
		Sites:      sites,
		Notices:    notices,
		Crawlers:   access.Featured(),
		FailOn:     p.FailOn,
		Files:      a.files.all,
	}
	// The skipped sites are no part of what a filter picks.
	if !p.Partial {
		report.Skipped = p.Skipped
	}
	return report, nil
}

// auditSites returns the results and remarks of the sites, in the policy's order. A site's
// own trouble is a result. Only a fault of this machine is an error, and ends the run.
func (a *auditor) auditSites(ctx context.Context, progress func()) ([]result.Site, []siteRemarks, error) {
	sites := make([]result.Site, len(a.policy.Sites))
	remarks := make([]siteRemarks, len(a.policy.Sites))
	workers, workCtx := errgroup.WithContext(ctx)
	started := semaphore.NewWeighted(maxStartedSites)
	for i, site := range a.policy.Sites {
		weight := weightOf(site)
		// This comes before Open, because waiting here with a worker could starve the started sites.
		// Both fail only if the run is ending, and the reason for that is returned below.
		if err := started.Acquire(workCtx, weight); err != nil {
			break
		}
		session, err := a.client.Open(workCtx, a.targetOf(site))
		if err != nil {
			break
		}
		workers.Go(func() error {
			defer started.Release(weight)
			defer session.Close()
			sites[i], remarks[i] = a.auditInSession(workCtx, site, session)
			if progress != nil {
				progress()
			}
			return cmp.Or(session.Err(), remarks[i].err)
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, nil, err
	}
	return sites, remarks, ctx.Err()
}

// weightOf returns how many started sites a site counts as.
func weightOf(site *policy.Site) int64 {
	const ordinary = 100
	extra := max(0, site.CountExpectations()-ordinary) / expectationsPerSite
	return int64(min(1+extra, maxStartedSites))
}

func (a *auditor) auditInSession(
	ctx context.Context, site *policy.Site, session *fetch.Session,
) (result.Site, siteRemarks) {
	server := serverOf(ctx, site, session)
	if server != nil {
		a.urls.watch(server)
	}
	site = site.WithKeyURLs()
	audited, remarks := a.auditSite(site, server)
	audited.Robots.Server = session.Server()
	a.countKeyURLs(site, &audited)
	return audited, remarks
}

func (a *auditor) targetOf(site *policy.Site) fetch.Target {
	return fetch.Target{
		Origin:    site.Origin,
		ConnectTo: site.ConnectTo,
		Header:    site.Header,
		KeepAlive: check.AsksServer(a.policy, site),
	}
}

// serverOf returns nil for a file on its own, and for a site that is offline.
func serverOf(ctx context.Context, site *policy.Site, session *fetch.Session) *web.Server {
	if site.Origin.IsZero() || site.Offline {
		return nil
	}
	server := web.NewServer(site.Origin, site.Header != nil, func(request web.Request) *web.Response {
		return session.Get(ctx, request)
	})
	server.Parallel = func(count int, job web.Job) { session.Parallel(ctx, count, job) }
	return server
}
