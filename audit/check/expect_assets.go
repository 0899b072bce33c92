package check

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var assetExpectations = []*Check{assets}

var assets = &Check{
	ID:       "assets",
	Severity: result.Error,
	Title:    "The home page's style sheets or scripts are blocked",
	Effect:   "Search engines may see the page broken, and rank it lower.",
	Expected: "crawlable: no rule blocks the home page's own CSS and JavaScript, or such files in general",
	Why:      assetsBlocked.Why,
	Fix:      assetsBlocked.Fix,
	Needs:    NeedsFile | NeedsServer,
	Run:      judgeAssets,
	Expectation: &Expectation{
		Syntax: policy.Syntax{
			Key:           "assets",
			Keywords:      []string{"crawlable"},
			DefaultAgents: crawlers.SearchEngines,
		},
		Describe: func(e *policy.Expectation) string {
			return "Style sheets and scripts are allowed for " + e.Who
		},
		WithoutServer: func(p *Pass) *Finding { return judgeAssetRules(p, anyKeyword) },
	},
}

func judgeAssets(p *Pass) *Finding {
	home := p.Server.Page("/", web.WithCredentials)
	if !home.IsShown() {
		return pageUnknown(p, "/", home)
	}
	e := p.Expectation
	agents := e.Agents.Among(p.Everyone())
	own := drawingAssets(home)
	for _, asset := range own {
		if f := firstBlocked(p, []*url.URL{asset}, agents, web.WithCredentials); f != nil {
			f.Message = fmt.Sprintf("The home page loads %s, but %s.", asset.RequestURI(), f.Message)
			return f.withFacts(asset.RequestURI())
		}
	}
	if f := judgeAssetRules(p, isAboutFileType); f != nil {
		return f
	}
	switch {
	case home.TooManyAssets:
		return tooManyAssets()
	case home.TooLarge:
		return pageTooLarge("/")
	}
	return passed("Style sheets and scripts are allowed for %s; the home page loads %s from this site.",
		e.Who, words.Count(len(own), "such file")).
		withFacts(e.Identity)
}

// isAboutFileType reports whether a keyword of typicalAssets is an extension. A rule that
// blocks every .css or .js file breaks other pages, even if the home page loads none.
func isAboutFileType(keyword string) bool { return strings.HasPrefix(keyword, ".") }

func anyKeyword(string) bool { return true }

func judgeAssetRules(p *Pass, wanted func(keyword string) bool) *Finding {
	f := findAssetRules(p.File, p.Expectation.Agents.Among(p.Everyone()), wanted)
	if f == nil {
		return nil
	}
	return f.withFound(assetsBlocked.Title)
}
