package audit

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/page"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// visit is the audit of one site while it is under way.
type visit struct {
	*auditor
	ctx     context.Context
	site    *config.Site
	session *fetch.Session // nil if there is no server to ask
	secrets redactor
	out     *Site

	own    view           // the robots.txt being judged
	agents []robots.Agent // see everyone
	views  map[viewKey]view
	pages  map[pageKey]*page.Page
}

// view is a robots.txt as it was fetched. Its file is nil if the rules are unknown.
type view struct {
	fetch.Robots
	file *robots.File
}

type viewKey struct {
	origin    origin.Origin
	anonymous bool
}

type pageKey struct {
	path      string
	anonymous bool
}

func (a *auditor) visit(ctx context.Context, site *config.Site, session *fetch.Session) *visit {
	if site.Origin.IsZero() {
		session = nil
	}
	out := &Site{Site: words.Visible(site.Name()), Key: site.Key(), Labels: site.Labels, Results: []*Result{}, Changes: []Change{}}
	if site.IsCandidate() {
		out.Candidate = CandidateMark
	}
	return &visit{auditor: a, ctx: ctx, site: site, session: session, secrets: redactorFor(site), out: out}
}

func localView(text string) view {
	return view{fetch.Robots{Response: &fetch.Response{}, State: fetch.Found, Text: text}, robots.Parse(text)}
}

// load returns the robots.txt to judge.
func (v *visit) load() view {
	if v.site.RobotsFile != "" {
		return localView(v.site.RobotsText)
	}
	return v.served(v.site.Origin, false)
}

// served returns the robots.txt that an origin serves, fetching it only once.
func (v *visit) served(at origin.Origin, anonymous bool) view {
	key := viewKey{at, anonymous && v.session.HasSecrets() && at == v.site.Origin}
	seen, ok := v.views[key]
	if !ok {
		if seen.Robots = v.session.Robots(v.ctx, at, key.anonymous); seen.State.Known() {
			seen.file = robots.Parse(seen.Text)
		}
		if v.views == nil {
			v.views = map[viewKey]view{}
		}
		v.views[key] = seen
	}
	return seen
}

// governing returns the robots.txt that applies to a URL.
func (v *visit) governing(u *url.URL, anonymous bool) view {
	at, _ := origin.Of(u) // it has been fetched, so it has one
	if at == v.site.Origin && v.site.RobotsFile != "" {
		return v.own
	}
	return v.served(at, anonymous)
}

// page returns one of the site's pages, fetching it only once.
func (v *visit) page(path string, anonymous bool) *page.Page {
	key := pageKey{path, anonymous && v.session.HasSecrets()}
	if v.pages[key] == nil {
		if v.pages == nil {
			v.pages = map[pageKey]*page.Page{}
		}
		v.pages[key] = page.Fetch(v.ctx, v.session, v.site.Origin.URL(path), key.anonymous)
	}
	return v.pages[key]
}

// evaluate judges the file against the expectations, and then the checks.
func (v *visit) evaluate(own view) {
	v.own = own
	v.describeFetch()
	v.recall(v.judgeContent)
	for _, r := range v.out.Results {
		if r.of != nil {
			r.ID = identify(v.out.Key, r.of.Identity)
		} else {
			r.ID = identify(v.out.Key, r.Check)
		}
	}
	shared := len(v.out.Results)
	v.checkDelivery()
	v.lint(true)
	v.polish(v.out.Results[shared:])
}

// judgeContent does the part of the work that sites with one file can share.
func (v *visit) judgeContent() {
	if v.own.file != nil {
		v.out.Access = accessOf(v.own.file)
	}
	for _, e := range v.site.Expect {
		kind := kindOf(e)
		r := kind.judge(v, e)
		r.of, r.Check, r.Target, r.Severity, r.Expectation = e, e.Key, e.Target, e.Severity, e.Label
		if r.Status != Pass {
			r.Expected, r.Fix = kind.expected(e), cmp.Or(r.Fix, kind.Fix)
		}
		v.out.Results = append(v.out.Results, r)
	}
	v.adviseRepairs()
	v.lint(false)
	v.polish(v.out.Results)
}

func (v *visit) describeFetch() {
	own := v.own
	v.out.Robots = Robots{State: own.State, HTTPStatus: own.Status, File: words.Visible(v.site.RobotsPath)}
	if own.URL != nil {
		v.out.Robots.URL = v.clean(own.URL.String(), origin.MaxURLLength)
	}
	for _, hop := range own.Redirects {
		v.out.Robots.Redirects = append(v.out.Robots.Redirects, fetch.Hop{URL: v.clean(hop.URL, origin.MaxURLLength), Status: hop.Status})
	}
	if own.State == fetch.Found {
		v.out.Robots.Source = v.sources.of(v.secrets.hide(own.Text))
	}
}

// everyone returns the agents that the file tells apart.
func (v *visit) everyone() []robots.Agent {
	if v.agents == nil {
		v.agents = crawlers.Everyone(cmp.Or(v.own.file, robots.Parse("")))
	}
	return v.agents
}

func (a *auditor) enabled(id string) bool {
	severity, set := a.Checks[id]
	return !set || severity != lint.Off
}

// addCheck records a check's result. A severity in the config overrides both
// the check's default and the result's own.
func (v *visit) addCheck(doc *lint.Doc, r *Result) {
	v.out.Results = append(v.out.Results, v.checkResult(v.out.Key, "", doc, r))
}

func (a *auditor) checkResult(owner, target string, doc *lint.Doc, r *Result) *Result {
	r.ID, r.Check, r.Severity = identify(owner, doc.ID+target), doc.ID, cmp.Or(a.Checks[doc.ID], r.Severity, doc.Severity)
	r.Expected, r.Found, r.Fix = doc.Expected, cmp.Or(r.Found, doc.Title), cmp.Or(r.Fix, doc.Fix)
	return r
}

// finish applies waivers and settles the status.
func (v *visit) finish() *Site {
	v.waive()
	for id, severity := range v.Checks {
		if severity == lint.Off {
			v.out.Skipped = append(v.out.Skipped, id)
		}
	}
	has := func(status Status, severity lint.Severity) bool {
		return slices.ContainsFunc(v.out.Results, func(r *Result) bool { return r.Status == status && r.Severity >= severity })
	}
	switch {
	case has(Fail, lint.Error):
		v.out.Status = Fail
	case has(Unknown, lint.Info):
		v.out.Status = Unknown
	case has(Fail, lint.Warning):
		v.out.Status = Warn
	default:
		v.out.Status = Pass
	}
	return v.out
}
