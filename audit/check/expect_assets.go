package check

import (
	"fmt"
	"net/http"
	"net/url"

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
		WithoutServer: judgeTypicalAssets,
	},
}

// judgeAssets prefers a failure on an asset that the home page really loads.
func judgeAssets(p *Pass) *Finding {
	home := judgeHomeAssets(p)
	if home.Status == result.Fail {
		return home
	}
	if typical := judgeTypicalAssets(p); typical != nil {
		return typical
	}
	return home
}

func judgeTypicalAssets(p *Pass) *Finding {
	f := findBlockedAssets(p.File, p.Expectation.Agents.Among(p.Everyone()))
	if f == nil {
		return nil
	}
	return f.withFound(assetsBlocked.Title)
}

func judgeHomeAssets(p *Pass) *Finding {
	home := p.Server.Page("/", web.WithCredentials)
	if home.Failure != nil || home.Firewall != "" || home.Status != http.StatusOK {
		return pageUnknown(p, "/", home)
	}
	e := p.Expectation
	agents := e.Agents.Among(p.Everyone())
	own := ownAssets(home)
	for _, asset := range own {
		if f := firstBlocked(p, []*url.URL{asset}, agents, web.WithCredentials); f != nil {
			f.Message = fmt.Sprintf("The home page loads %s, but %s.", asset.RequestURI(), f.Message)
			return f.withFacts(asset.RequestURI())
		}
	}
	return passed("Style sheets and scripts are allowed for %s; the home page loads %s of its own.",
		e.Who, words.Number(len(own))).
		withFacts(e.Identity)
}

// ownAssets leaves out the files of other hosts, which have their own robots.txt.
func ownAssets(page *web.Page) []*url.URL {
	base, err := page.URL.Parse(page.Base)
	if err != nil {
		base = page.URL
	}
	var own []*url.URL
	for _, reference := range page.Assets {
		asset, err := base.Parse(reference)
		if err == nil && asset.Host == page.URL.Host && asset.Scheme == page.URL.Scheme {
			own = append(own, asset)
		}
	}
	return own
}
