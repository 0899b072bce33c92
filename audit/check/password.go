package check

import (
	"net/http"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// madeUpPage is a page that no site has, so its answer is the general one for its folder.
const madeUpPage = "robotsaudit-made-up-page"

func madeUpPageIn(folder string) string {
	folder, _, _ = strings.Cut(folder, "?")
	return strings.TrimSuffix(folder, "/") + "/" + madeUpPage
}

// judgePassword passes if the page needs a password, and is unknown if that cannot be told.
// It fails for a 403 that only looks like one, and returns nil if the page plainly needs none.
func judgePassword(p *Pass, path string, page *web.Page) *Finding {
	if signIn := page.SignIn(); signIn != nil {
		if page.ShownBeforeRefresh {
			return unknown("It is unknown whether %s is protected: anyone gets a whole page there, "+
				"which only then refreshes to a sign-in.", path).
				withFacts("refresh", path).
				withEvidence(result.Evidence{URL: path}).
				withFix("Answer with a redirect or a 401, in place of the page.")
		}
		return passed("Without credentials, %s redirects to a sign-in page, %s.", path, withoutQuery(signIn)).
			withFacts(path, withoutQuery(signIn))
	}
	isUnclear := page.TooManyRedirects || page.Status == http.StatusTooManyRequests || page.IsServerError()
	if !page.WasAnswered() || isUnclear {
		return pageUnknown(p, path, page)
	}
	if !isDenied(page) {
		return nil
	}
	if page.Status == http.StatusForbidden {
		if f := doubt403(p, path, page); f != nil {
			return f
		}
	}
	return passed("Without credentials, %s %s.", path, page.Describe()).withFacts(path, page.Facts())
}

func isDenied(page *web.Page) bool {
	return page.Status == http.StatusUnauthorized || page.Status == http.StatusForbidden
}

// doubt403 returns why a 403 does not prove a password, or nil if it does.
func doubt403(p *Pass, path string, page *web.Page) *Finding {
	if !p.Expectation.Trust403 && !p.Server.RobotsTxt(p.Site.Origin, web.Anonymous).State.Known() {
		f := pageUnknown(p, path, page)
		f.Message = thePage(path) + " answers 403, but robots.txt could not be read either, " +
			"so only the audit may be refused" +
			words.OperatorHint(`if everyone gets the 403, say so in a config with "status: 403"`) + "."
		return f
	}
	// Servers answer 403 for a folder that has no index page, and still serve the files in it.
	if !strings.HasSuffix(page.URL.Path, "/") || !origin.SameHost(page.URL.Hostname(), p.Site.Origin.Host) {
		return nil
	}
	folder := page.URL.EscapedPath()
	if f := judgeFileInFolder(p, path, madeUpPageIn(folder)); f != nil {
		return f
	}
	// Storage buckets answer 403 for a missing file too, so a usual name is tried as well.
	indexPage := folder + "index.html"
	if index := p.Server.Page(indexPage, web.Anonymous); index.IsOK() {
		return judgeFileInFolder(p, path, indexPage)
	}
	return nil
}

// judgeFileInFolder returns nil if the file is refused, as its folder is.
func judgeFileInFolder(p *Pass, folder, path string) *Finding {
	inside := p.Server.Page(path, web.Anonymous)
	if inside.SignIn() != nil || inside.WasAnswered() && isDenied(inside) {
		return nil
	}
	if !inside.WasAnswered() || !inside.IsOK() && !inside.IsGone() {
		return pageUnknown(p, path, inside)
	}
	f := failed("The files in %s are open to anyone: its 403 only hides the list of them, and %s %s.",
		folder, pageName(path), inside.Describe())
	f.Critical = folder == "/"
	return f.withFacts("folder", folder, inside.Status).
		withFound("Only the folder's list is refused").
		withFix("Require a password for the folder and everything in it. Turning off its listing is not enough.").
		withEvidence(result.Evidence{URL: folder})
}
