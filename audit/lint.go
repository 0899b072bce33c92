package audit

import (
	"net/url"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/robots"
)

// lint runs either the checks that look at the site's address or those that do not.
func (v *visit) lint(usingSite bool) {
	if v.own.file == nil {
		return
	}
	in := v.lintInput(v.openEngines())
	if !usingSite {
		in.Everyone = v.everyone()
		if len(in.Engines) < len(v.Engines) {
			v.out.Skipped = append(v.out.Skipped, lint.SiteBlocked.ID)
		}
	}
	chosen := func(check *lint.Check) bool {
		if check.UsesSite != usingSite || !v.enabled(check.ID) {
			return false
		}
		superseded := slices.ContainsFunc(v.site.Expect, func(e *config.Expectation) bool { return kindOf(e).supersedes == check })
		if superseded {
			v.out.Skipped = append(v.out.Skipped, check.ID)
		}
		return !superseded
	}
	for _, finding := range lint.Run(in, chosen) {
		v.addCheck(finding.Check, resultOf(&finding))
	}
}

func (v *visit) lintInput(engines []robots.Agent) lint.Input {
	in := lint.Input{File: v.own.file, Engines: engines, Source: v.own.URL}
	if !v.site.Origin.IsZero() {
		in.Site = &url.URL{Scheme: v.site.Origin.Scheme, Host: v.site.Origin.Authority()}
	}
	return in
}

func resultOf(finding *lint.Finding) *Result {
	r := &Result{Status: Fail, Severity: finding.Severity, Message: finding.Message, Evidence: finding.Evidence, Fix: finding.Fix}
	if finding.Undecided {
		r.Status = Unknown
	}
	return r
}

// openEngines returns the search engines whose access the checks should watch.
func (v *visit) openEngines() []robots.Agent {
	engines := v.Engines
	for _, r := range v.out.Results {
		if r.of != nil && kindOf(r.of).excuses != nil && slices.Contains([]string{"/", "/*", "*"}, r.of.Path) {
			engines = slices.DeleteFunc(slices.Clone(engines), func(engine robots.Agent) bool {
				return kindOf(r.of).excuses(r, engine, v.own.file.Rules(engine).Verdict("/").Allowed)
			})
		}
	}
	return engines
}
