package check

import (
	"net/http"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// These checks look at how robots.txt was served, not at what it says.
var fetchChecks = []*Check{
	RobotsUnreachable,
	robotsRefused,
	robotsServerError,
	robotsMissing,
	redirectLoop,
	contentType,
	robotsMisplaced,
}

// RobotsUnreachable reports a site that gave no usable answer.
var RobotsUnreachable = &Check{
	ID:       "robots-unreachable",
	Severity: result.Error,
	Title:    "The site could not be reached",
	Effect:   "Nothing could be checked. If search engines have the same trouble, they stop visiting the site.",
	Expected: "robots.txt can be fetched",
	Why: "Nothing is known of a site that does not answer. " +
		"If crawlers meet the same fault, they stop crawling it.",
	Fix: "Open the site in a browser, and fix what the message names.\n" +
		words.ForOperator("If the site is gone, stop auditing it."),
	Needs:  NeedsSite,
	Outage: result.Unreachable,
	Run: func(p *Pass) *Finding {
		return unknown("robots.txt %s.", p.Robots.Describe()).withFacts(p.Robots.Facts()...)
	},
}

var robotsRefused = &Check{
	ID:       "robots-refused",
	Severity: result.Error,
	Title:    "The site refused the audit's request for robots.txt",
	Effect:   "The site's rules could not be checked.",
	Expected: "robots.txt can be fetched",
	Why: "Firewalls often turn away unknown clients and let real crawlers in, " +
		"so a refusal says nothing of what crawlers see.",
	Fix: "Let the audit's address through the site's firewall.\n" +
		words.ForOperator("For a site behind a password, give basic_auth or headers, or --basic-auth."),
	Needs:  NeedsSite,
	Outage: result.Refused,
	// A staging site behind a password is meant to refuse.
	OnlyAsCause: true,
	Run: func(p *Pass) *Finding {
		effect := "take the site to have no rules, and fetch everything"
		if p.Robots.Status == http.StatusTooManyRequests || p.Robots.IsServerError() {
			effect = "take it as a server error, and pause crawling"
		}
		return unknown("robots.txt %s. Crawlers may get another answer; if they get this one, they %s.",
			p.Robots.Describe(), effect).
			withFacts(p.Robots.Facts()...)
	},
}

var robotsServerError = &Check{
	ID:       "robots-server-error",
	Severity: result.Error,
	Title:    "robots.txt gives a server error",
	Effect:   "Search engines stop visiting the site until this is repaired.",
	Expected: "robots.txt answers 200, or 404 if there is none",
	Why: "While robots.txt gives a 5xx error, crawlers assume that everything is blocked. " +
		"Google stops for 12 hours, and then uses its last good copy for up to 30 days.",
	Fix:    "Make /robots.txt answer 200 or 404, during maintenance too.",
	Needs:  NeedsSite,
	Outage: result.ServerError,
	Run: func(p *Pass) *Finding {
		f := failed("robots.txt %s, so crawlers stop crawling the site.", p.Robots.Describe())
		f.Critical = p.isPublic()
		return f.withFacts(p.Robots.Facts()...)
	},
}

var robotsMissing = &Check{
	ID:       "robots-missing",
	Severity: result.Warning,
	Title:    "The site has no robots.txt",
	Effect:   "Crawlers may read every page, and are not told where the sitemap is.",
	Expected: "A robots.txt at the root of the site",
	Why: "Without the file, crawlers may fetch everything and are told of no sitemap. " +
		"That is allowed, but a file that vanished in a deploy looks the same.",
	Fix:   "Publish a robots.txt.\n" + words.ForOperator(`The command "fix" writes one from the policy.`),
	Needs: NeedsSite,
	Run: func(p *Pass) *Finding {
		if findInjection(p.File).isOnlyNotice() {
			return failed("Crawlers may fetch everything: the site has no robots.txt, " +
				"and Cloudflare serves a file with only comments in its place.").
				withFacts("missing").withDetails("Cloudflare's comments")
		}
		if !p.FileIsMissing || p.Robots.TooManyRedirects {
			return nil
		}
		return failed("robots.txt %s, so crawlers may fetch everything.", p.Robots.Describe()).
			withFacts("missing").
			withDetails(p.Robots.Facts()...)
	},
}

var redirectLoop = &Check{
	ID:       "redirect-loop",
	Severity: result.Warning,
	Title:    "robots.txt redirects in a loop",
	Effect:   "Crawlers get no rules, and may read every page.",
	Expected: "robots.txt within five redirects",
	Why:      "Crawlers follow five redirects, and then act as if the site had no robots.txt.",
	Fix:      "Correct the redirect rules, so that /robots.txt is served directly or after one redirect.",
	Needs:    NeedsSite,
	Run: func(p *Pass) *Finding {
		if !p.Robots.TooManyRedirects {
			return nil
		}
		return failed("robots.txt %s, by way of %s, so crawlers take the site to have none and may fetch everything.",
			p.Robots.Describe(), p.Robots.URL).
			withFacts("loop").withDetails(p.Robots.Facts(), p.Robots.URL)
	},
}

var contentType = &Check{
	ID:       "content-type",
	Severity: result.Warning,
	Title:    "robots.txt is not served as plain text",
	Effect:   "Some crawlers may ignore the site's rules.",
	Expected: "Content-Type: text/plain",
	Why:      "The standard requires text/plain. Google reads the file anyway; stricter crawlers may not.",
	Fix:      `Serve /robots.txt with "Content-Type: text/plain; charset=utf-8".`,
	Needs:    NeedsFile | NeedsSite,
	Run: func(p *Pass) *Finding {
		if p.FileIsMissing || IsHTML(p.File.Text()) {
			return nil
		}
		mediaType, _, _ := strings.Cut(p.Robots.Header.Get("Content-Type"), ";")
		mediaType = strings.TrimSpace(mediaType)
		if mediaType == "" || strings.EqualFold(mediaType, "text/plain") {
			return nil
		}
		return failed("robots.txt is served as %s, not as text/plain. Its rules were judged all the same.",
			words.Quote(mediaType)).
			withFacts(mediaType).
			withFound("Content-Type: " + mediaType)
	},
}

var robotsMisplaced = &Check{
	ID:       "robots-misplaced",
	Severity: result.Warning,
	Title:    "robots.txt is in a place where crawlers do not look",
	Effect:   "The rules in that file have no effect.",
	Expected: "/robots.txt, in lower case, at the root",
	Why: "Crawlers read only /robots.txt at the root of a host. " +
		"A file in a subfolder, or under another spelling, has no effect.",
	Fix: "Move its rules into /robots.txt, with the folder before each path.\n" +
		words.ForOperator("List the site without the path."),
	Needs: NeedsSite,
	Run: func(p *Pass) *Finding {
		path := p.Site.MisplacedPath
		if path == "" {
			return nil
		}
		return failed("The site's entry names %s, which no crawler reads. /robots.txt was audited instead.", path).
			withFacts(path)
	},
}
