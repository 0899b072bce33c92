package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// openToEngines returns the search engines that may fetch the home page. For
// the others, site-blocked says all there is to say.
func (p *pass) openToEngines() []robots.Audience {
	return slices.DeleteFunc(p.File.Audiences(p.Engines), func(a robots.Audience) bool { return !a.Rules.Verdict("/").Allowed })
}

// SiteBlocked finds a site that is closed to search engines.
var SiteBlocked = &Check{
	Doc: Doc{
		ID: "site-blocked", Severity: Error,
		Title:    "The site is closed to search engines",
		Expected: "Search engines may crawl the site",
		Why:      "A site that search engines cannot crawl fades from their results. The usual cause is a staging server's \"Disallow: /\" that went live. It is a warning when the home page alone is open.",
		Fix:      "Remove the rule. If the site is meant to be closed, say so with the expectation \"blocked: /\".",
	},
	file: func(p *pass) *Finding {
		var closed folded
		for _, audience := range p.File.Audiences(p.Engines) {
			rules, who := audience.Rules, words.Agents(audience.Agents)
			finding := &Finding{Severity: Error}
			if home := rules.Verdict("/"); !home.Allowed {
				finding.Message = fmt.Sprintf("%s cannot fetch the home page: %s blocks it.", who, Cite(home.Rule))
				finding.Evidence = []Evidence{Witness(audience.Agents, "/", home)}
			} else if page := rules.Verdict("/x"); !page.Allowed && p.prover.Find(rules, beyondHome, true, 1) == nil && p.prover.Err() == nil {
				finding.Severity = Warning
				finding.Message = fmt.Sprintf("%s can fetch only the home page: %s blocks the rest.", who, Cite(page.Rule))
				finding.Evidence = []Evidence{Witness(audience.Agents, "/x", page)}
			} else {
				continue
			}
			closed.add(finding)
		}
		return closed.finding()
	},
}

// beyondHome is the pages other than the home page. Assets and sitemaps are not pages.
var beyondHome = robots.Region{Except: strings.Fields("/$ /? /index.htm *.css *.js *.xml *.txt *.png *.jpg *.jpeg *.gif *.svg *.webp *.ico *.woff")}

// assetProbes are typical asset URLs. A rule counts only if it spells out the
// word, so that one which matches by accident raises no alarm.
var assetProbes = []struct{ url, word string }{
	{"/style.css", ".css"}, {"/app.js", ".js"}, {"/css/style.css", "css"}, {"/js/app.js", "js"},
	{"/assets/style.css", "assets"}, {"/assets/app.js", "assets"}, {"/static/app.js", "static"}, {"/static/style.css", "static"},
	{"/assets/css/style.css", "css"}, {"/assets/js/app.js", "js"}, {"/static/css/style.css", "css"}, {"/static/js/app.js", "js"},
	{"/wp-content/themes/site/style.css", "wp-"}, {"/wp-includes/js/jquery/jquery.js", "wp-"}, {"/_next/static/app.js", "_next"},
}

// AssetsBlocked finds rules that close style sheets and scripts.
var AssetsBlocked = &Check{
	Doc: Doc{
		ID: "assets-blocked", Severity: Warning,
		Title:    "Style sheets or scripts are blocked",
		Expected: "Search engines may fetch CSS and JavaScript",
		Why:      "Search engines draw a page as a browser does. Without its styles and scripts they may see it broken or empty, and rank it so.",
		Fix:      "Remove the rule, or add longer Allow rules for the .css and .js files under it.",
	},
	file: func(p *pass) *Finding {
		var blocked folded
		for _, audience := range p.openToEngines() {
			blamed := map[*robots.Rule]bool{}
			for _, probe := range assetProbes {
				if verdict := audience.Rules.Verdict(probe.url); !verdict.Allowed && strings.Contains(verdict.Rule.Pattern, probe.word) && !blamed[verdict.Rule] {
					blamed[verdict.Rule] = true
					blocked.add(&Finding{
						Message: fmt.Sprintf("%s cannot fetch style sheets or scripts such as %s: %s blocks them.",
							words.Agents(audience.Agents), probe.url, Cite(verdict.Rule)),
						Evidence: []Evidence{Witness(audience.Agents, probe.url, verdict)},
					})
				}
			}
		}
		return blocked.finding()
	},
}

var cdnManaged = &Check{
	Doc: Doc{
		ID: "cdn-managed", Severity: Info,
		Title:    "Cloudflare adds rules to robots.txt",
		Expected: "The file as the site's own server has it",
		Why:      "Cloudflare can put its own block in front of the site's file. Its \"Allow: /\" ties with the site's \"Disallow: /\" and wins, which reopens a closed site; that is an error.",
		Fix:      "These lines are not in the site's own file: change or turn off managed robots.txt in the Cloudflare dashboard.",
	},
	file: func(p *pass) *Finding {
		text := p.File.Text()
		start := strings.Index(text, "# BEGIN Cloudflare Managed")
		if start < 0 {
			return nil
		}
		_, own, _ := strings.Cut(text[start:], "# END Cloudflare Managed")
		line := 1 + strings.Count(text[:start], "\n")
		for _, change := range p.prover.Diff(robots.Parse(text[:start]+"#"+own), p.File, []robots.Agent{robots.NewAgent()}, robots.Unlimited) {
			if change.Verdict.Allowed && change.Verdict.Rule != nil {
				return &Finding{
					Severity: Error,
					Message: fmt.Sprintf("Cloudflare's %s reopens %s, which the site's own %s closes. The fix is in the Cloudflare dashboard.",
						Cite(change.Verdict.Rule), change.URL, words.Quote(change.Before.Rule.String())),
					Evidence: []Evidence{Witness(change.Agents, change.URL, change.Verdict)},
				}
			}
		}
		return &Finding{
			Message:  fmt.Sprintf("Cloudflare injects the block at line %d. It is changed in the Cloudflare dashboard, not on the site.", line),
			Evidence: []Evidence{{Line: line}},
		}
	},
}
