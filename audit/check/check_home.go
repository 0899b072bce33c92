package check

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/page"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// These checks look at the home page. A sound robots.txt is of no use to a site whose home page is not.
var homeChecks = []*Check{homeNoindex, HomeError, homeElsewhere}

var homeNoindex = &Check{
	ID:       "home-noindex",
	Severity: result.Error,
	Title:    "The home page tells search engines not to list it",
	Effect:   "The home page, and often the whole site, disappears from search results.",
	Expected: "A home page without a noindex",
	Why: "A noindex removes a page from search results, whatever robots.txt allows. " +
		"On the home page it usually comes from a staging setting, and then covers the whole site.",
	Fix:   removeNoindex + "\n" + words.ForOperator(sayIfHidden),
	Needs: NeedsHome,
	Run:   findHomeNoindex,
}

const (
	removeNoindex = `Remove the noindex. In WordPress, untick "Discourage search engines" under Settings, Reading.`
	sayIfHidden   = `If the site is meant to be hidden, give it the policy "staging".`
)

// enginesForHome returns the search engines that the site is meant to be
// open to, apart from those for which "indexable: /" judges the home page.
func (p *Pass) enginesForHome() []robots.Agent {
	return slices.DeleteFunc(slices.Clone(p.IntendedEngines()), func(engine robots.Agent) bool {
		judgesHome := func(e *policy.Expectation) bool {
			return e.Key == Indexable.ID && e.Path == "/" && e.Agents.Covers(engine)
		}
		// If the rules block the page, that expectation reports only them.
		return homeIsOpen(p.File, engine) && slices.ContainsFunc(p.Site.Expect, judgesHome)
	})
}

func findHomeNoindex(p *Pass) *Finding {
	engines := p.enginesForHome()
	if len(engines) == 0 {
		return notChecked()
	}
	if f := judgeWithoutHome(p); f != nil {
		return f
	}
	if elsewhere := findOtherHost(p, p.Home.URL); elsewhere != nil && elsewhere.severity == result.Error {
		return notChecked() // it is somebody else's page
	}
	f := findNoindex(p, "/", p.Home, engines)
	if f == nil && p.Home.IsBlank {
		return sourceUnseen()
	}
	return f
}

// judgeWithoutHome is for the checks on what the home page says. It returns nil if there is a page to read.
func judgeWithoutHome(p *Pass) *Finding {
	if p.Home.IsShown() {
		return nil
	}
	return sourceUnseen()
}

// findNoindex reports a noindex for one of the agents, or that there may be one.
func findNoindex(p *Pass, path string, fetched *web.Page, agents []robots.Agent) *Finding {
	excluded, _ := splitByNoindex(p, fetched, agents)
	if len(excluded) == 0 {
		return unclearNoindex(p, path, fetched, agents)
	}
	noindex := fetched.Noindex(excluded[0], p.Now)
	f := failed("%s has %s, which keeps it out of the results of %s.",
		theFinalPage(path, fetched), noindex, words.Agents(excluded))
	f.Critical = path == "/" && p.losesSite(excluded)
	return f.withFacts(noindex, words.AgentNames(excluded), fetched.URL.Path).
		withHarm(harmToWhole).
		withFound("noindex").
		withEvidence(result.Evidence{Agents: crawlers.Names(excluded), URL: path})
}

// unclearNoindex is unknown if the page may have a noindex for one of the agents. Otherwise it returns nil.
func unclearNoindex(p *Pass, path string, fetched *web.Page, agents []robots.Agent) *Finding {
	for _, agent := range agents {
		if noindex := fetched.UnclearNoindex(agent, p.Now); noindex != "" {
			return unknown("It is unknown whether search engines list %s: it has %s.", pageName(path), noindex).
				withFacts("unclear", path, noindex).
				withReason("May have a noindex").
				withEvidence(result.Evidence{URL: path}).
				withFix("If the page should be listed, remove that. " +
					`If not, put <meta name="robots" content="noindex"> at the top of its head.`)
		}
	}
	if fetched.TooLarge {
		return pageTooLarge(path)
	}
	return nil
}

func pageTooLarge(path string) *Finding {
	return unknown("%s was not read to its end, because it is larger than %d MiB.", thePage(path), page.MaxSize>>20).
		withFacts("too large", path).
		withReason("Is too large to read").
		withEvidence(result.Evidence{URL: path}).
		withFix("Make the page smaller. Googlebot reads only its first 2 MB.")
}

// HomeError reports a home page that gives crawlers nothing to list.
var HomeError = &Check{
	ID:       "home-error",
	Severity: result.Error,
	Title:    "The home page does not work",
	Effect:   "Search engines drop a home page that they cannot open.",
	Expected: "A home page that answers 200",
	Why: "robots.txt is often a static file, so it can answer while the site behind it is down or its domain " +
		"has expired. Search engines soon drop pages that keep failing. A missing home page, or one that asks " +
		"for a sign-in, is only a warning, because API hosts and portals have those on purpose.",
	Fix:   "Open the home page in a browser, and repair what it shows.",
	Needs: NeedsHome,
	Run:   findHomeError,
}

func findHomeError(p *Pass) *Finding {
	if p.Robots.Parking != "" {
		return describeParking(p)
	}
	engines := p.enginesForHome()
	if len(engines) == 0 {
		return notChecked()
	}
	f := describeHomeError(p.Home)
	if f == nil {
		return findBlockedRedirect(p, engines)
	}
	// A page that was sent to a stranger is lost, whatever the stranger answers.
	if stranger := findStranger(p); stranger != nil {
		f = failed("Visitors and search engines are sent away: the home page redirects to %s, %s.",
			stranger.host, stranger.relation).
			withFacts("sent away", stranger.host).
			withTitle("The home page sends visitors to another site").
			withFix(fixForOtherHost("redirect", stranger.host))
		f.Involves = []string{"host " + stranger.host}
	}
	isError := cmp.Or(f.Severity, result.Error) == result.Error
	f.Critical = isError
	if isError {
		f.harm = harmByAnswer
	}
	f.IsOutage = isError || f.Status == result.Unknown || p.Home.IsRefusal()
	return f.withEvidence(result.Evidence{URL: "/"})
}

// findStranger returns the host that the home page is sent to, if that is an error. A real sign-on may
// be on any host, but the site sends visitors straight to it, and its URL says where to go back to.
func findStranger(p *Pass) *otherHost {
	destination := p.Home.URL
	if signIn := p.Home.SignIn(); signIn != nil {
		urls := p.Home.URLs()
		isSignIn := func(u *url.URL) bool { return u.String() == signIn.String() }
		destination = urls[max(0, slices.IndexFunc(urls, isSignIn)-1)]
		if origin.SameHost(destination.Hostname(), p.Site.Origin.Host) && !mayBeSignOn(signIn) {
			destination = signIn
		}
	}
	if other := findOtherHost(p, destination); other != nil && other.severity == result.Error {
		return other
	}
	return nil
}

func mayBeSignOn(signIn *url.URL) bool {
	return signIn.RawQuery != "" || strings.HasPrefix(signIn.Hostname(), "login.")
}

// parkedMark is what a finding about a parked domain involves.
const parkedMark = "parked"

// IsParking reports whether a finding that involves this is about a parked domain.
func IsParking(involves string) bool { return involves == parkedMark }

func describeParking(p *Pass) *Finding {
	f := failed("The site is gone: %s shows a page for parked, expired or suspended domains in its place.",
		p.Robots.Parking)
	f.Involves = []string{parkedMark}
	f.Critical = p.isPublic()
	return f.withFacts("parked", p.Robots.Parking).
		withHarm(harmByAnswer).
		withTitle("The site is gone, and its domain shows a parking page").
		withFound("A parking page").
		withFix("Renew the domain or the hosting account, and check its DNS records.\n" +
			words.ForOperator("If the site was given up, remove it from the list."))
}

// describeHomeError returns nil if the page answers.
func describeHomeError(home *web.Page) *Finding {
	const openIt = "Open the page to everyone, unless it is meant to be private."
	onPurpose := "\n" + words.ForOperator(`If it is, add the expectation "protected: /".`)
	hasNoPage := "\n" + words.ForOperator("If this host has no page on purpose, as with an API, waive this finding.")
	var f *Finding
	switch signIn := home.SignIn(); {
	case signIn != nil:
		return failed("Search engines cannot list the home page: it redirects to a sign-in page, %s.",
			withoutQuery(signIn)).
			withFacts("sign-in").
			withDetails(withoutQuery(signIn)).
			withTitle("The home page asks for a sign-in").
			withSeverity(result.Warning).
			withFix(openIt + onPurpose)
	case home.Failure != nil && home.Failure.CertificateFault != "":
		f = failed("Visitors get a security warning in place of the home page: on %s, %s.",
			home.URL.Host, home.Failure.CertificateFault).
			withTitle("Visitors get a security warning in place of the home page").
			withFix("Install a new certificate for that name.")
	case home.Failure != nil:
		f = unknown("It is unknown whether the site works: the home page %s.", home.Describe()).
			withTitle("The home page could not be reached")
	case home.Firewall != "" || home.Status == http.StatusTooManyRequests:
		f = unknown("It is unknown what search engines see: the home page %s.", home.Describe()).
			withSeverity(result.Warning).
			withTitle("The site refused the audit's request for its home page").
			withFix("Let the audit's address through the site's firewall or rate limit.")
	case home.TooManyRedirects || home.IsServerError():
		f = failed("The site is down for search engines: the home page %s.", home.Describe())
	case isDenied(home):
		f = failed("Search engines may not be able to list the home page: it %s.", home.Describe()).
			withSeverity(result.Warning).
			withTitle("The home page refuses visitors").
			withFix("If a firewall refuses only the audit, let its address through. " + openIt + onPurpose)
	case !home.IsOK() || home.Status == http.StatusNoContent:
		f = failed("Search engines cannot list the home page: it %s.", home.Describe()).
			withSeverity(result.Warning).
			withTitle("The site has no home page").
			withFix("Serve a page at /." + hasNoPage)
	case home.IsBlank:
		return failed("Search engines have nothing to list: the home page is empty.").
			withFacts("blank").
			withSeverity(result.Warning).
			withTitle("The home page is empty").
			withFix("Look for an error in the server's log." + hasNoPage)
	default:
		return nil
	}
	return f.withFacts(home.Facts()...)
}

// findBlockedRedirect reports a home page that is open itself, but leads to a URL that is blocked.
func findBlockedRedirect(p *Pass, engines []robots.Agent) *Finding {
	engines = slices.DeleteFunc(engines, func(engine robots.Agent) bool { return !homeIsOpen(p.File, engine) })
	// Each host has a robots.txt of its own. A stranger's need not be asked, as home-elsewhere reports an error.
	steps := p.Home.URLs()[1:]
	if other := findOtherHost(p, p.Home.URL); other != nil && other.severity == result.Error {
		steps = slices.DeleteFunc(steps, func(u *url.URL) bool { return findOtherHost(p, u) != nil })
	}
	f := firstBlocked(p, steps, engines, web.WithCredentials)
	if f == nil {
		return nil
	}
	if f.Status == result.Unknown {
		f.Message = fmt.Sprintf("The home page redirects, and %s.", f.Message)
		return f.withSeverity(result.Warning)
	}
	last := robotsTxtFor(p, steps[len(steps)-1], web.WithCredentials)
	f.Critical = last.File != nil && p.isClosedTo(last.File, engines)
	f.Message = fmt.Sprintf("Search engines cannot list the home page: it redirects, and %s.", f.Message)
	f.Title = "The home page redirects to a page that is blocked"
	return f.withFix("Remove or narrow that rule, or let the home page lead to a URL that is allowed.")
}
