// Package audit fetches each site of a portfolio, judges it against its
// expectations and the checks, and gives one [Report].
//
// It keeps three things apart: a site that breaks its policy (Fail), a site
// that could not be checked (Unknown), and a fault of the tool (an error).
package audit

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// maxInFlight bounds the sites that have started and are waiting for their
// server. They hold no worker, but each has a goroutine.
const maxInFlight = 20_000

// auditor is what all the sites of one run share.
type auditor struct {
	*config.Config
	now     time.Time
	sources sources
	memory  memory
	used    sync.Map // of the waivers that matched a result
}

// Run audits the config's sites. It calls progress, if not nil, from any
// goroutine as each is done. On an error there is no report, not even of the
// sites that were finished.
func Run(ctx context.Context, cfg *config.Config, now time.Time, progress func()) (*Report, error) {
	a := &auditor{Config: cfg, now: now}
	report := &Report{Schema: Schema, Started: now.Truncate(time.Second), FailOn: lint.Error, Partial: cfg.Partial, Sites: make([]*Site, len(cfg.Sites)), Crawlers: crawlers.Names(featured)}
	client := fetch.NewClient(cfg.Fetch)

	// A site's own trouble is a result. Only ours is an error, and ends the run.
	workers, working := errgroup.WithContext(ctx)
	inFlight := semaphore.NewWeighted(maxInFlight)
	for i, site := range cfg.Sites {
		// This comes first: waiting here with a worker in hand could starve the sites under way.
		if inFlight.Acquire(working, 1) != nil {
			break
		}
		target := site.Target
		target.KeepAlive = !fileOnly(site)
		session, err := client.Open(working, target)
		if err != nil {
			break
		}
		workers.Go(func() error {
			defer inFlight.Release(1)
			defer session.Close()
			report.Sites[i] = a.auditSite(working, site, session)
			if progress != nil {
				progress()
			}
			return session.Err()
		})
	}
	if err := cmp.Or(workers.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	report.Notices = a.notices(report)
	return report, nil
}

func (a *auditor) auditSite(ctx context.Context, site *config.Site, session *fetch.Session) (out *Site) {
	defer func() {
		if fault := recover(); fault != nil {
			v := a.visit(ctx, site, nil)
			v.out.Robots.State = fetch.Unreachable
			v.addCheck(&internalError, unknown("robotsaudit itself failed on this site (%v), so nothing is known of it.", fault))
			v.polish(v.out.Results)
			out = v.finish()
		}
	}()
	v := a.visit(ctx, site, session)
	v.evaluate(v.load())
	return v.finish()
}

// Read returns a site's robots.txt as crawlers see it, without auditing it.
func Read(ctx context.Context, cfg *config.Config, site *config.Site) (file *robots.File, err error) {
	err = (&auditor{Config: cfg}).withFile(ctx, site, func(v *visit) error {
		file = v.own.file
		return nil
	})
	return file, err
}

// withFile calls use with a visit that has read the site's robots.txt.
func (a *auditor) withFile(ctx context.Context, site *config.Site, use func(*visit) error) error {
	session, err := fetch.NewClient(a.Fetch).Open(ctx, site.Target)
	if err != nil {
		return err
	}
	defer session.Close()
	v := a.visit(ctx, site, session)
	if v.own = v.load(); v.own.file == nil {
		err = &UnreadError{v.clean(site.Name()+"/robots.txt "+v.own.Describe()+", so its rules are unknown", origin.MaxURLLength)}
	} else {
		err = use(v)
	}
	return cmp.Or(ctx.Err(), session.Err(), err)
}

// UnreadError means that a site's robots.txt could not be seen.
type UnreadError struct{ message string }

func (e *UnreadError) Error() string { return e.message }
