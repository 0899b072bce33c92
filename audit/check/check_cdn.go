package check

import (
	"strings"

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
	Expected: "The file as the site's own server has it",
	Why: "Cloudflare can put its own block in front of the site's file. " +
		`Its "Allow: /" ties with the site's "Disallow: /" and wins, which reopens a closed site; that is an error.`,
	Fix: "These lines are not in the site's own file: " +
		"change or turn off managed robots.txt in the Cloudflare dashboard.",
	Needs: NeedsFile,
	Run:   findCloudflareBlock,
}

func findCloudflareBlock(p *Pass) *Finding {
	before, rest, found := strings.Cut(p.File.Text(), "# BEGIN Cloudflare Managed")
	if !found {
		return nil
	}
	_, after, _ := strings.Cut(rest, "# END Cloudflare Managed")
	// The "#" keeps the rest of the END line a comment.
	withoutBlock := robots.Parse(before + "#" + after)

	changes := p.Prover.Diff(withoutBlock, p.File, []robots.Agent{robots.NewAgent()}, robots.Unlimited)
	for _, change := range changes {
		injected, own := change.Verdict.Rule, change.Before.Rule
		if injected == nil || !injected.Allow {
			continue
		}
		return failed("Cloudflare's %s reopens %s, which the site's own %s closes. "+
			"The fix is in the Cloudflare dashboard.",
			Cite(injected), change.URL, words.Quote(own.String())).
			withFacts(injected, change.URL, own).
			withSeverity(result.Error).
			withEvidence(verdictEvidence(change.Agents, change.URL, change.Verdict))
	}
	line := 1 + strings.Count(before, "\n")
	return failed("Cloudflare injects the block at line %d. "+
		"It is changed in the Cloudflare dashboard, not on the site.", line).
		withFacts("injected").
		atLine(line)
}
