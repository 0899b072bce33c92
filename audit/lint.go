package audit

import (
	"net/url"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/lint"
)

// lint runs either the checks that look at the site's address or those that do not.
func (v *visit) lint(usingSite bool) {
	if v.own.file == nil {
		return
	}
	in := v.lintInput(v.openEngines())
	// The "assets" expectation includes that check.
	superseded := slices.ContainsFunc(v.site.Expect, func(e *config.Expectation) bool { return e.Key == assets.ID })
	if !usingSite && superseded {
		v.out.Skipped = append(v.out.Skipped, lint.AssetsBlocked.ID)
	}
	if !usingSite && len(in.Engines) < len(v.Engines) {
		v.out.Skipped = append(v.out.Skipped, lint.SiteBlocked.ID)
	}
	chosen := func(check *lint.Check) bool {
		return check.UsesSite == usingSite && v.enabled(check.ID) && (check != lint.AssetsBlocked || !superseded)
	}
	for _, finding := range lint.Run(in, chosen) {
		v.addCheck(finding.Check, resultOf(&finding))
	}
}

func (v *visit) lintInput(engines []robots.Agent) lint.Input {
	in := lint.Input{File: v.own.file, Everyone: v.everyone, Engines: engines, Source: v.own.URL}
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

// openEngines returns the search engines whose access the checks should watch:
// not those that the site is meant to be closed to, nor those of which a failed
// "allowed" already says that they cannot fetch the home page.
func (v *visit) openEngines() []robots.Agent {
	return slices.DeleteFunc(slices.Clone(v.Engines), func(engine robots.Agent) bool {
		homeOpen := func() bool { return v.own.file.Rules(engine).Verdict("/").Allowed }
		for i, e := range v.site.Expect {
			whole := strings.Trim(e.Path, "/*") == "" && !strings.HasPrefix(e.Path, "//")
			switch e.Key {
			case protected.ID:
				if whole {
					return true
				}
			case blocked.ID, hidden.ID:
				if whole && e.Agents.Covers(engine) && (e.Region().Has("/") || homeOpen()) {
					return true
				}
			case allowed.ID:
				if whole && v.out.Results[i].Status == Fail && e.Agents.Covers(engine) && e.Region().Has("/") && !homeOpen() {
					return true
				}
			}
		}
		return false
	})
}
