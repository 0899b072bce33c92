package audit

import (
	"fmt"
	"net/http"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/page"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var assets = kind{
	Doc: lint.Doc{
		ID: "assets", Title: "The home page's style sheets or scripts are blocked",
		Expected: "crawlable: no rule blocks the home page's own CSS and JavaScript, or such files in general",
		Why:      lint.AssetsBlocked.Why,
		Fix:      lint.AssetsBlocked.Fix,
	},
	syntax:     config.Syntax{Keywords: []string{"crawlable"}, Agents: crawlers.SearchEngines},
	expected:   func(e *config.Expectation) string { return "Style sheets and scripts are allowed for " + e.Who },
	supersedes: lint.AssetsBlocked,
	judge:      (*visit).judgeAssets,
}

func (v *visit) judgeAssets(e *config.Expectation) *Result {
	if v.own.file == nil {
		return v.blind()
	}
	agents := e.Agents.Among(v.everyone())
	r := v.judgeHomeAssets(e, agents)
	if finding := lint.AssetsBlocked.Apply(v.lintInput(agents)); finding != nil && r.Status != Fail {
		r = resultOf(finding)
		r.Found = lint.AssetsBlocked.Title
	}
	return r
}

func (v *visit) judgeHomeAssets(e *config.Expectation, agents []robots.Agent) *Result {
	if r := v.noServer(); r != nil {
		return r
	}
	home := v.page("/", false)
	if home.Failure != nil || home.Firewall != "" || home.Status != http.StatusOK {
		return v.unseen("/", home)
	}
	base, err := home.URL.Parse(home.Base)
	if err != nil {
		base = home.URL
	}
	own := 0
	for _, reference := range home.Assets {
		asset, err := base.Parse(reference)
		if err != nil || asset.Host != home.URL.Host || asset.Scheme != home.URL.Scheme {
			continue // another host's files are under its own robots.txt
		}
		own++
		if barred := v.barrier(&page.Page{Response: &fetch.Response{URL: asset}}, agents, false); barred != nil {
			barred.Message = fmt.Sprintf("The home page loads %s, but %s.", asset.RequestURI(), barred.Message)
			return barred
		}
	}
	return passed("Style sheets and scripts are allowed for %s; the home page loads %s of its own.", e.Who, words.Number(own))
}
