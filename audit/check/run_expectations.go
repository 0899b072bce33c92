package check

import (
	"cmp"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func (c *Checker) expectationOutcome(e *policy.Expectation) Outcome {
	f := c.judge(e)
	r := c.newResult(e.Key, f)
	r.Target = e.Target
	r.Severity = e.Severity
	if f.Severity != 0 {
		r.Severity = min(r.Severity, f.Severity)
	}
	r.Critical = f.isCriticalAt(r.Severity)
	r.Expectation = e.Label
	if f.Status != result.Pass {
		r.Expected = KindOf(e).Describe(e)
		r.Fix = cmp.Or(f.Fix, ByID(e.Key).Fix)
		r.Subject = subjectOf(e)
	}
	return Outcome{Result: r, Expectation: e, Facts: f.Facts}
}

// judge runs an expectation, unless something that it needs is not there.
func (c *Checker) judge(e *policy.Expectation) *Finding {
	needs := NeedsOn(c.in.Robots.File, e)
	if needs.Has(NeedsFile) && c.in.Robots.File == nil {
		return rulesUnknown(c.in.Robots)
	}
	p := c.newPass(needs, e)
	if !needs.Has(NeedsServer) || c.hasServer() {
		f := ByID(e.Key).Run(p)
		if err := p.Prover.Err(); f.Status == result.Pass && err != nil {
			return undecided(err)
		}
		return f
	}
	if c.in.Server != nil {
		return rulesUnknown(c.in.Robots)
	}
	if withoutServer := KindOf(e).WithoutServer; withoutServer != nil {
		if f := withoutServer(p); f != nil {
			return f
		}
	}
	if c.in.Site.Offline {
		return unknown("This was not checked, because it needs the site's server.").
			withSeverity(result.Info).
			withFacts("offline").
			withFix(`"robotsaudit check --config FILE --online" asks the server too.`)
	}
	return unknown("This needs a server to ask, and only a file was given.").
		withFacts("no server").
		withFix("Check the site itself, with this file as --robots-file.")
}

// newResult starts the result for a finding, and gives it its cause if it is due to an outage.
func (c *Checker) newResult(id string, f *Finding) result.Result {
	r := f.result(id)
	if f.DueToOutage && c.outage != nil {
		r.Cause = c.outage.ID
	}
	return r
}

func (f *Finding) result(id string) result.Result {
	return result.Result{
		Check:    id,
		Status:   f.Status,
		Title:    f.Title,
		Message:  f.Message,
		Harm:     int(f.harm),
		Evidence: f.Evidence,
		Found:    f.Found,
		Involves: f.Involves,
	}
}

// subjectOf names the URLs that an expectation covers, for a heading. It is empty for a keyword.
func subjectOf(e *policy.Expectation) string {
	written := strings.TrimPrefix(e.Label, e.Key+": ")
	switch {
	case !strings.ContainsAny(e.Target, "/*"):
		return ""
	case e.Target != "/":
		return written
	case e.WholeSite:
		return "the whole site"
	case e.Exact:
		return "the home page" + strings.TrimPrefix(written, "/")
	}
	return "the whole site" + strings.TrimPrefix(written, "/")
}
