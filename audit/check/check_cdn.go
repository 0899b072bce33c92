package check

import (
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// These checks look at lines that a CDN puts into the file.
var cdnChecks = []*Check{cdnManaged}

var cdnManaged = &Check{
	ID:       "cdn-managed",
	Severity: result.Info,
	Title:    "Cloudflare adds rules to robots.txt",
	Effect:   "Crawlers get rules that the site's own file does not have.",
	Expected: "The file as the site's own server has it",
	Why: "Cloudflare can put its own block in front of the site's file. " +
		`Its "Allow: /" ties with the site's "Disallow: /" and wins, which reopens a closed site; that is an error.`,
	Fix: "These lines are not in the site's own file: " +
		"change or turn off managed robots.txt or Bot Preference Sync in the Cloudflare dashboard.",
	Needs: NeedsFile,
	Run:   findCloudflareBlock,
}

func findCloudflareBlock(p *Pass) *Finding {
	injected := findInjection(p.File)
	if len(injected.blocks) == 0 {
		return nil
	}
	changes := p.Prover.Diff(injected.ownFile(p.File), p.File, []robots.Agent{robots.NewAgent()}, robots.Unlimited)
	for _, change := range changes {
		opener, own := change.Verdict.Rule, change.Before.Rule
		if opener == nil || !opener.Allow {
			continue
		}
		return failed("Crawlers can fetch %s: Cloudflare adds %s, which wins over the site's own %s.",
			foundIn(change.Difference), Cite(opener), words.Quote(own.String())).
			withFacts(opener, change.URL, own).
			withTitle("Cloudflare opens pages that the site has closed to crawlers").
			withSeverity(result.Error).
			withEvidence(foundIn(change.Difference).evidence(change.Agents, change.Verdict))
	}
	line := injected.blocks[0].first
	f := failed("Crawlers get rules that are not in the site's own file: Cloudflare adds the block at line %d.", line)
	return f.withFacts("injected").atLine(line)
}
