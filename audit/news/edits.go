package news

import (
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/robotsaudit/robotsaudit/audit/change"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// fileComparison is how a site's file compares with its last version.
type fileComparison struct {
	isSameFile, isNewVersion bool
	// summary is nil if the file does what it did before.
	summary *result.Edit
	changes []result.Change
}

// isVersion reports whether a fetch shows the site's file. A web page in its place says nothing about it.
func isVersion(fetched result.Robots, stored Site) bool {
	return fetched.State.Known() && (!fetched.WebPage || !stored.HasVersion)
}

// FilesNeeded returns the digests of the stored files that [Compare] reads.
func FilesNeeded(past Past, scope Scope, report *result.Report) []string {
	var digests []string
	for i, site := range scope.audited() {
		fetched := report.Sites[i].Robots
		if isVersion(fetched, site.stored) && fetched.SHA256 != site.stored.Digest {
			digests = append(digests, site.stored.Digest)
		}
	}
	for _, version := range past.Edits {
		if version.Previous != nil {
			digests = append(digests, *version.Previous, version.Digest)
		}
	}
	return digests
}

// newWorkers returns a group for comparing files. One comparison can take a second.
func newWorkers() *errgroup.Group {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	return &workers
}

// findEdits compares the file of each of the report's sites.
func findEdits(past Past, scope Scope, report *result.Report) ([]fileComparison, error) {
	edits := make([]fileComparison, len(report.Sites))
	workers := newWorkers()
	for i, site := range scope.audited() {
		stored, fetched := site.stored, report.Sites[i].Robots
		switch {
		case !isVersion(fetched, stored):
		case !stored.HasVersion:
			edits[i].isNewVersion = true
		case fetched.SHA256 == stored.Digest:
			edits[i].isSameFile = true
		default:
			workers.Go(func() error {
				before, err := parseFile(past.Files, stored.Digest)
				if err != nil {
					return err
				}
				after, err := parseFile(report.Files, fetched.SHA256)
				edits[i] = compareFiles(before, after, site.entry.Origin.Authority())
				return err
			})
		}
	}
	return edits, workers.Wait()
}

// parseFile returns nil for a site that has no file. A nil file has no rules.
func parseFile(files result.Files, digest string) (*robots.File, error) {
	text, err := files.Text(digest)
	if err != nil || digest == "" {
		return nil, err
	}
	return robots.Parse(text), nil
}

// maxEffects limits what is told and stored of one edit. The history has the files themselves.
const maxEffects = 20

// compareFiles takes the host of the files' site, which is left out of the edit's signature.
func compareFiles(before, after *robots.File, host string) fileComparison {
	if before != nil && after != nil && change.IsSameVersion(before, after) {
		return fileComparison{isSameFile: true}
	}
	before = change.Stable(before)
	after = change.Stable(after)
	diff := change.Between(before, after)
	if diff.IsEmpty() {
		return fileComparison{isNewVersion: true}
	}
	summary := &result.Edit{Effects: diff.Brief()}
	if more := len(summary.Effects) - maxEffects; more > 1 {
		message := "There are " + words.Count(more, "more change") + "."
		rest := result.Change{Now: result.Undecided, Message: message, Summary: message}
		summary.Effects = append(summary.Effects[:maxEffects:maxEffects], rest)
	}
	cause, facts := causeOf(before, after, host)
	if len(facts) == 0 && cause == result.PlainEdit {
		for _, effect := range summary.Effects {
			facts = append(facts, effect.Signature)
		}
	}
	summary.Cause = cause
	summary.Signature = result.NewSignature(append(facts, cause)...)
	return fileComparison{isNewVersion: true, summary: summary, changes: diff.All()}
}

// causeOf says how the file came to differ, and gives the lines that tell this edit from others with that cause.
func causeOf(before, after *robots.File, host string) (cause string, facts []string) {
	if after == nil {
		return "robots.txt is gone", nil
	}
	ownBefore, hadBlock := check.WithoutCloudflare(before)
	ownAfter, hasBlock := check.WithoutCloudflare(after)
	was, is := countDirectives(ownBefore, host), countDirectives(ownAfter, host)
	edited := editedLines(was, is)
	switch {
	case hasBlock && !hadBlock:
		return "Cloudflare now adds its own block to robots.txt", edited
	case hadBlock && !hasBlock:
		return "Cloudflare no longer adds its own block to robots.txt", edited
	case hasBlock && len(edited) == 0:
		return "Cloudflare has changed the block that it adds to robots.txt", nil
	case before == nil:
		return "The site now has a robots.txt", edited
	case isReplaced(was, is):
		return "robots.txt was replaced", slices.Sorted(maps.Keys(is))
	}
	return result.PlainEdit, edited
}

// countDirectives counts the lines that say something, in a form that is the same on any site. A rule
// comes with the crawlers that it is for. "User-agent: *" is left out, because nearly every file has it.
func countDirectives(file *robots.File, host string) map[string]int {
	counts := map[string]int{}
	groups := file.Groups()
	var audience string
	for line := range file.Lines() {
		if len(groups) > 0 && groups[0].Line() == line.Number {
			audience = audienceOf(groups[0])
			groups = groups[1:]
		}
		if line.Kind == robots.Blank || line.Kind == robots.UserAgent && line.Value == robots.Wildcard {
			continue
		}
		directive := strings.ToLower(line.Key) + ": " + strings.Replace(line.Value, "//"+host, "//", 1)
		if line.Kind == robots.Allow || line.Kind == robots.Disallow {
			directive += " for " + audience
		}
		counts[directive]++
	}
	return counts
}

// audienceOf is the same for groups that name the same crawlers. It is short, because a group can name thousands.
func audienceOf(group robots.Group) string {
	var names []string
	for _, name := range group.Names {
		if name.Is(robots.Wildcard) {
			return robots.Wildcard
		}
		names = append(names, strings.ToLower(name.Whole))
	}
	slices.Sort(names)
	return result.NewSignature(names...)
}

func editedLines(was, is map[string]int) []string {
	var lines []string
	for line, count := range was {
		if is[line] < count {
			lines = append(lines, "-"+line)
		}
	}
	for line, count := range is {
		if was[line] < count {
			lines = append(lines, "+"+line)
		}
	}
	slices.Sort(lines)
	return lines
}

// isReplaced reports whether most of the old lines are gone. One line in place of another is only an edit.
func isReplaced(was, is map[string]int) bool {
	common := 0
	for line := range was {
		if is[line] > 0 {
			common++
		}
	}
	differences := len(was) + len(is) - 2*common
	return common*2 < len(was) && differences > 2
}
