package check

import (
	"time"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// This check looks at the certificates that came with robots.txt, so it costs no request.
var certificateChecks = []*Check{Certificate}

// Certificate reports a certificate that browsers refuse, or soon will.
var Certificate = &Check{
	ID:       "certificate",
	Severity: result.Error,
	Title:    "The certificate has expired, ends soon, or is for another name",
	Effect:   "Browsers show visitors a security warning when the certificate is not valid.",
	Expected: "A certificate for the site's name that is renewed in time",
	Why: "Browsers show a security warning in place of a site whose certificate has expired or is for another name. " +
		"That is an error. It is a warning when less than 14 days and less than a fifth of its lifetime are left, " +
		"because an automatic renewal would have come by then.",
	Fix:   "Install a new certificate for the site's name, and check that it is renewed automatically.",
	Needs: NeedsSite,
	Run: func(p *Pass) *Finding {
		if fault := certificateFault(p.Site, p.Robots); fault != "" {
			f := failed("Visitors get a security warning in place of %s: %s.", p.Robots.URL.Host, fault)
			f.Critical = p.isPublic()
			return f.withFacts("refused").
				withDetails(fault).
				withTitle("Visitors get a security warning in place of the site").
				withFound("A certificate that browsers refuse")
		}
		for _, certificate := range p.Robots.Certificates {
			if origin.SameHost(p.Site.Origin.Host, certificate.Host) && endsSoon(certificate, p.Now) {
				return certificateEndsSoon(certificate)
			}
		}
		return nil
	},
}

// certificateFault says why the site's own certificate is certain to be refused, or returns "".
func certificateFault(site *policy.Site, robotsTxt *web.RobotsTxt) string {
	if robotsTxt.Failure == nil || !origin.SameHost(site.Origin.Host, robotsTxt.URL.Hostname()) {
		return ""
	}
	return robotsTxt.Failure.CertificateFault
}

// endsSoon looks at the lifetime too, because some certificates last only a few days.
func endsSoon(certificate web.Certificate, now time.Time) bool {
	const notice = 14 * 24 * time.Hour
	left := certificate.NotAfter.Sub(now)
	lifetime := certificate.NotAfter.Sub(certificate.NotBefore)
	return left < notice && left < lifetime/5
}

// certificateEndsSoon gives the date and not the days left, so that the message is the same each night.
func certificateEndsSoon(certificate web.Certificate) *Finding {
	date := certificate.NotAfter.Format(time.DateOnly)
	return failed("Visitors will soon get a security warning in place of %s: its certificate expires on %s.",
		certificate.Host, date).
		withFacts("ends").
		withDetails(date).
		withTitle("The site's certificate expires soon").
		withSeverity(result.Warning).
		withFound("A certificate that expires on " + date).
		withFix("Renew the certificate. If that should happen automatically, find out why it has not.")
}
