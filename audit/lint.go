package audit

import (
	"net/url"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/lint"
)

// lint runs the checks on the file itself.
func (v *visit) lint() {
	in := v.lintInput(v.openEngines())
	if len(in.Engines) < len(v.Engines) {
		v.out.Skipped = append(v.out.Skipped, lint.SiteBlocked.ID)
	}
	if slices.ContainsFunc(v.site.Expect, func(e *config.Expectation) bool { return e.Key == assets.ID }) {
		v.out.Skipped = append(v.out.Skipped, lint.AssetsBlocked.ID)
	}
	enabled := func(id string) bool {
		return v.enabled(id) && (id != lint.AssetsBlocked.ID || !slices.Contains(v.out.Skipped, id))
	}
	for _, finding := range lint.Run(in, enabled) {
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
		for i, e := range v.site.Expect {
			whole := strings.Trim(e.Path, "/*") == "" && !strings.HasPrefix(e.Path, "//")
			switch e.Key {
			case protected.ID:
				if whole {
					return true
				}
			case blocked.ID, hidden.ID:
				if whole && e.Agents.Covers(engine) && (e.Region().Has("/") || v.own.file.Rules(engine).Verdict("/").Allowed) {
					return true
				}
			case allowed.ID:
				if whole && v.out.Results[i].Status == Fail && e.Agents.Covers(engine) && e.Region().Has("/") && !v.own.file.Rules(engine).Verdict("/").Allowed {
					return true
				}
			}
		}
		return false
	})
}
