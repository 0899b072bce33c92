package check

import (
	_ "embed"
	"net/url"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/access"
	"github.com/robotsaudit/robotsaudit/audit/page"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

var assetsBlocked = &Check{
	ID:       "assets-blocked",
	Severity: result.Warning,
	Title:    "Style sheets or scripts are blocked",
	Effect:   "Search engines may see the page broken, and rank it lower.",
	Expected: "Search engines may fetch CSS and JavaScript",
	Why: "Search engines draw a page as a browser does. " +
		"Without its styles and scripts they may see it broken or empty, and rank it so. " +
		"Without a home page to look at, a rule that seems to block such files is only info.",
	Fix:      "Remove the rule, or add longer Allow rules for the .css and .js files under it.",
	Needs:    NeedsFile | NeedsHome,
	YieldsTo: []string{"assets"},
	Run:      findBlockedHomeAssets,
	WithoutHome: func(p *Pass) *Finding {
		f := findAssetRules(p.File, p.WatchedEngines(), anyKeyword)
		if f == nil {
			return nil
		}
		return f.withSeverity(result.Info)
	},
}

func findBlockedHomeAssets(p *Pass) *Finding {
	if f := judgeWithoutHome(p); f != nil {
		return f
	}
	// Other hosts have their own robots.txt, and this check makes no further request.
	own := underOwnRules(p, drawingAssets(p.Home))
	var blocked cases
	for _, audience := range withOpenHomePage(p.File, p.WatchedEngines()) {
		if access.BlocksAllPages(p.Prover, audience.Rules) {
			continue // site-blocked says enough
		}
		for _, asset := range own {
			if f := findBlockedAsset(audience, asset); f != nil {
				blocked.add(f)
			}
		}
	}
	if f := blocked.merged(); f != nil {
		return f
	}
	if p.Home.TooManyAssets {
		return tooManyAssets()
	}
	return nil
}

func findBlockedAsset(audience robots.Audience, asset *url.URL) *Finding {
	verdict := audience.Rules.Verdict(asset.RequestURI())
	if verdict.Allowed {
		return nil
	}
	// The query is left out, because it often changes with each deploy.
	path := asset.EscapedPath()
	return failed("%s may see the home page broken: it loads %s, and %s blocks that.",
		words.Agents(audience.Agents), path, Cite(verdict.Rule)).
		withFacts(audience.Agents, verdict.Rule).
		withEvidence(verdictEvidence(audience.Agents, robots.Path(asset.RequestURI()), verdict))
}

func tooManyAssets() *Finding {
	return unknown("Not every style sheet and script was checked, because the home page loads more than %s.",
		words.Number(page.MaxAssets)).
		withFacts("too many").
		withFix("Load fewer files, for example by bundling them.")
}

// sideScripts are scripts that do not draw the page, and that a hosted platform's own robots.txt blocks.
//
//go:embed side_scripts.txt
var sideScriptsFile string

var sideScripts = robots.Parse(sideScriptsFile).Rules(robots.NewAgent())

// drawingAssets returns the style sheets and scripts that a page needs from its own host.
func drawingAssets(fetched *web.Page) []*url.URL {
	var own []*url.URL
	for _, reference := range fetched.Assets {
		asset := fetched.Resolve(fetched.URL, reference)
		isOwn := asset != nil && asset.Host == fetched.URL.Host && asset.Scheme == fetched.URL.Scheme
		if isOwn && sideScripts.Verdict(asset.RequestURI()).Allowed {
			own = append(own, asset)
		}
	}
	return own
}

// typicalAssets are URLs to try where there is no page. A rule counts only if its pattern
// has the keyword in it, so that a rule which matches by accident is not reported.
var typicalAssets = []struct{ url, keyword string }{
	{"/style.css", ".css"},
	{"/app.js", ".js"},
	{"/css/style.css", "css"},
	{"/js/app.js", "js"},
	{"/assets/style.css", "assets"},
	{"/assets/app.js", "assets"},
	{"/static/app.js", "static"},
	{"/static/style.css", "static"},
	{"/assets/css/style.css", "css"},
	{"/assets/js/app.js", "js"},
	{"/static/css/style.css", "css"},
	{"/static/js/app.js", "js"},
	{"/wp-content/themes/site/style.css", "wp-"},
	{"/wp-includes/js/jquery/jquery.js", "wp-"},
	{"/_next/static/app.js", "_next"},
}

// findAssetRules reports rules that seem to block style sheets or scripts. It names no URL, because those are made up.
func findAssetRules(file *robots.File, agents []robots.Agent, wanted func(keyword string) bool) *Finding {
	var found cases
	for _, audience := range withOpenHomePage(file, agents) {
		reported := map[*robots.Rule]bool{}
		for _, asset := range typicalAssets {
			if !wanted(asset.keyword) {
				continue
			}
			verdict := audience.Rules.Verdict(asset.url)
			if verdict.Allowed || reported[verdict.Rule] || !strings.Contains(verdict.Rule.Pattern, asset.keyword) {
				continue
			}
			reported[verdict.Rule] = true
			found.add(failed("%s cannot fetch any style sheet or script that %s blocks.",
				words.Agents(audience.Agents), Cite(verdict.Rule)).
				withFacts(audience.Agents, verdict.Rule).
				withEvidence(verdictEvidence(audience.Agents, "", verdict)))
		}
	}
	return found.merged()
}
