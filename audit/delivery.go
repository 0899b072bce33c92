package audit

import (
	"net/http"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// deliveryCheck looks at how robots.txt arrived, not at what it says.
type deliveryCheck struct {
	lint.Doc
	state fetch.State // in which it runs; empty for any
	run   func(*visit) *Result
}

// The checks under which an unread robots.txt is told.
const (
	refusedID     = "robots-refused"
	serverErrorID = "robots-server-error"
	// UnreachableID is told of only when it lasts, as networks have passing faults.
	UnreachableID = "robots-unreachable"
)

var causes = map[fetch.State]string{fetch.Refused: refusedID, fetch.ServerError: serverErrorID, fetch.Unreachable: UnreachableID}

// IsOutage reports whether the check is one under which an unread robots.txt is told.
func IsOutage(check string) bool {
	return check == refusedID || check == serverErrorID || check == UnreachableID
}

// blind is the result of an expectation on rules that could not be read.
func (v *visit) blind() *Result {
	return v.blame(unknown("This could not be checked, because robots.txt %s.", v.own.Describe()))
}

// blame files an unknown result under the failure to read robots.txt, if there was one.
func (v *visit) blame(r *Result) *Result {
	if cause := causes[v.own.State]; v.enabled(cause) {
		r.Cause = cause
	}
	return r
}

// noServer returns the result of an expectation that needs a server, if there
// is none to ask or it gave no sign of life.
func (v *visit) noServer() *Result {
	switch {
	case v.session == nil:
		return unknown("This needs a server to ask, and only a file was given.").advise("Check the site itself, with this file as --robots-file.")
	case v.own.State == fetch.Unreachable && v.own.Status == 0 && v.own.Redirects == nil:
		return v.blind()
	}
	return nil
}

func (v *visit) checkDelivery() {
	for _, check := range deliveryChecks {
		if (check.state == "" || check.state == v.own.State) && v.enabled(check.ID) {
			if r := check.run(v); r != nil {
				v.addCheck(&check.Doc, r)
			}
		}
	}
}

var deliveryChecks = []*deliveryCheck{
	{
		Doc: lint.Doc{
			ID: UnreachableID, Severity: lint.Error,
			Title: "robots.txt could not be reached", Expected: "robots.txt can be fetched",
			Why: "Nothing is known of a site that does not answer. If crawlers meet the same fault, they stop crawling it.",
			Fix: "Open the site in a browser, and mend what the message names. If the site is gone, remove it from the list.",
		},
		state: fetch.Unreachable,
		run:   func(v *visit) *Result { return unknown("robots.txt %s.", v.own.Describe()) },
	},
	{
		Doc: lint.Doc{
			ID: refusedID, Severity: lint.Error,
			Title: "The site refused to show robots.txt", Expected: "robots.txt can be fetched",
			Why: "Firewalls often turn away unknown clients and let real crawlers in, so a refusal says nothing of what crawlers see.",
			Fix: "Exempt /robots.txt, or this machine's address, from the firewall or password. For a site behind a password, give basic_auth or headers.",
		},
		state: fetch.Refused,
		run: func(v *visit) *Result {
			if !slices.ContainsFunc(v.out.Results, func(r *Result) bool { return r.Cause == refusedID }) {
				return nil
			}
			effect := "take the site to have no rules, and fetch everything"
			if v.own.Status == http.StatusTooManyRequests || v.own.Status >= http.StatusInternalServerError {
				effect = "take it as a server error, and pause crawling"
			}
			return unknown("robots.txt %s. Crawlers may get another answer; if they get this one, they %s.", v.own.Describe(), effect)
		},
	},
	{
		Doc: lint.Doc{
			ID: serverErrorID, Severity: lint.Error,
			Title: "robots.txt gives a server error", Expected: "robots.txt answers 200, or 404 if there is none",
			Why: "While robots.txt gives a 5xx error, crawlers assume that everything is blocked. Google stops for 12 hours, and then uses its last good copy for up to 30 days.",
			Fix: "Make /robots.txt answer 200 or 404, during maintenance too.",
		},
		state: fetch.ServerError,
		run: func(v *visit) *Result {
			return failed("", "robots.txt %s, so crawlers stop crawling the site.", v.own.Describe())
		},
	},
	{
		Doc: lint.Doc{
			ID: "robots-missing", Severity: lint.Warning,
			Title: "The site has no robots.txt", Expected: "A robots.txt at the root of the site",
			Why: "Without the file, crawlers may fetch everything and are told of no sitemap. That is allowed, but a file that vanished in a deploy looks the same.",
			Fix: "Publish a robots.txt. \"robotsaudit fix\" writes one from the policy.",
		},
		state: fetch.Missing,
		run: func(v *visit) *Result {
			if v.own.Endless {
				return nil
			}
			return failed("", "robots.txt %s, so crawlers may fetch everything.", v.own.Describe())
		},
	},
	{
		Doc: lint.Doc{
			ID: "redirect-loop", Severity: lint.Warning,
			Title: "robots.txt redirects without end", Expected: "robots.txt within five redirects",
			Why: "Crawlers follow five redirects, and then act as if the site had no robots.txt.",
			Fix: "Mend the redirect rules, so that /robots.txt is served directly or after one redirect.",
		},
		state: fetch.Missing,
		run: func(v *visit) *Result {
			if !v.own.Endless {
				return nil
			}
			return failed("", "robots.txt %s, by way of %s, so crawlers take the site to have none and may fetch everything.", v.own.Describe(), v.own.URL)
		},
	},
	{
		Doc: lint.Doc{
			ID: "content-type", Severity: lint.Warning,
			Title: "robots.txt is not served as plain text", Expected: "Content-Type: text/plain",
			Why: "The standard requires text/plain. Google reads the file anyway; stricter crawlers may not.",
			Fix: "Serve /robots.txt with \"Content-Type: text/plain; charset=utf-8\".",
		},
		state: fetch.Found,
		run: func(v *visit) *Result {
			given, _, _ := strings.Cut(v.own.Header.Get("Content-Type"), ";")
			if given = strings.TrimSpace(given); given == "" || strings.EqualFold(given, "text/plain") || lint.IsHTML(v.own.Text) {
				return nil
			}
			return failed("Content-Type: "+given, "robots.txt is served as %s, not as text/plain. Its rules were judged all the same.", words.Quote(given))
		},
	},
	{
		Doc: lint.Doc{
			ID: "robots-misplaced", Severity: lint.Warning,
			Title: "The listed robots.txt is where no crawler looks", Expected: "/robots.txt, in lower case, at the root",
			Why: "Crawlers read only /robots.txt at the root of a host. A file in a subfolder, or under another spelling, has no effect.",
			Fix: "Move its rules into /robots.txt, with the folder before each path, and list the site without the path.",
		},
		run: func(v *visit) *Result {
			if v.site.Misplaced == "" {
				return nil
			}
			return failed("", "The site's entry names %s, which no crawler reads. /robots.txt was audited instead.", v.site.Misplaced)
		},
	},
}
