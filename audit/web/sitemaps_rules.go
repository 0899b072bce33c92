package web

import (
	"net/http"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Block is a rule that keeps some search engines from a URL.
type Block struct {
	Origin  origin.Origin
	Path    string
	Agents  []robots.Agent
	Verdict robots.Verdict
	// InOwnFile is set if the rule is in the robots.txt that is being audited.
	InOwnFile bool
}

// hostRules are what search engines obey on one origin.
type hostRules struct {
	origin    origin.Origin
	audiences []robots.Audience
	isOwnFile bool
	unknown   *RobotsTxt // set if they could not be read
}

// blockOf returns nil if all search engines may fetch the URL.
func (r hostRules) blockOf(url string) *Block {
	for _, audience := range r.audiences {
		verdict := audience.Rules.Verdict(url)
		if !verdict.Allowed {
			return &Block{
				Origin:    r.origin,
				Path:      robots.Path(url),
				Agents:    audience.Agents,
				Verdict:   verdict,
				InOwnFile: r.isOwnFile,
			}
		}
	}
	return nil
}

func (w *sitemapWalker) rulesOf(o origin.Origin) hostRules {
	if rules, known := w.rules[o]; known {
		return rules
	}
	rules := hostRules{origin: o, isOwnFile: w.Scope.hasOwnFile(o)}
	robotsTxt := w.namedBy
	if !rules.isOwnFile {
		robotsTxt = w.server.RobotsTxt(o, WithCredentials)
		w.elapsed += robotsTxt.Elapsed
	}
	// File stores answer 403 for a file that they do not have, and search engines take that as no rules.
	hasNone := robotsTxt.State == result.Refused && robotsTxt.Firewall == "" &&
		robotsTxt.Status != http.StatusTooManyRequests
	switch {
	case robotsTxt.File != nil:
		rules.audiences = robotsTxt.File.Audiences(w.engines)
	case !hasNone:
		rules.unknown = robotsTxt
	}
	w.rules[o] = rules
	return rules
}

// checkAccess asks the robots.txt of each host on the way to the file, as a search engine does.
func (w *sitemapWalker) checkAccess(file *SitemapFile) {
	for _, u := range file.Response.URLs() {
		rules := w.rulesOf(OriginOf(u))
		if rules.unknown != nil {
			file.UnknownRules = rules.unknown
		}
		file.Block = rules.blockOf(u.String())
		if file.Block != nil {
			return
		}
	}
}
