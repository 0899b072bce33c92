package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

// cloudflareMarker matches the first or last line of a block, whichever feature it is named after.
var cloudflareMarker = regexp.MustCompile(`(?i)^\s*#\s*(BEGIN|END) Cloudflare (Managed|Bot Preference)`)

// cloudflareNotice starts the comments that Cloudflare serves for a site without a robots.txt.
const cloudflareNotice = "As a condition of accessing this website"

// injection is the part of a file that Cloudflare adds.
type injection struct {
	blocks []lineRange
	// isAlone is set if the site's own server gave nothing.
	isAlone bool
}

type lineRange struct{ first, last int }

func findInjection(file *robots.File) injection {
	var found injection
	if file == nil {
		return found
	}
	hasNotice := strings.Contains(file.Text(), cloudflareNotice)
	if !hasNotice && !strings.Contains(file.Text(), "loudflare") {
		return found
	}
	inBlock := false
	hasOwnLines := false
	for line := range file.Lines() {
		marker := cloudflareMarker.FindStringSubmatch(line.Text)
		if marker != nil && strings.EqualFold(marker[1], "BEGIN") {
			found.blocks = append(found.blocks, lineRange{first: line.Number})
			inBlock = true
		}
		if inBlock {
			found.blocks[len(found.blocks)-1].last = line.Number
		} else if line.Kind != robots.Blank {
			hasOwnLines = true
		}
		if marker != nil && strings.EqualFold(marker[1], "END") {
			inBlock = false
		}
	}
	found.isAlone = !hasOwnLines && (hasNotice || len(found.blocks) > 0)
	return found
}

func (in injection) has(line int) bool {
	hasLine := func(block lineRange) bool { return block.first <= line && line <= block.last }
	return slices.ContainsFunc(in.blocks, hasLine)
}

// isOnlyNotice reports whether Cloudflare serves nothing but comments in place of a missing file.
func (in injection) isOnlyNotice() bool { return in.isAlone && len(in.blocks) == 0 }

// ownFile returns the file without the injected lines. The others keep their numbers.
func (in injection) ownFile(file *robots.File) *robots.File {
	var out strings.Builder
	for line := range file.Lines() {
		if !in.has(line.Number) {
			out.WriteString(line.Text)
		}
		out.WriteByte('\n')
	}
	return robots.Parse(out.String())
}

// WithoutCloudflare returns the file as the site's own server has it, and whether Cloudflare adds rules to that.
func WithoutCloudflare(file *robots.File) (own *robots.File, hasBlock bool) {
	injected := findInjection(file)
	if len(injected.blocks) == 0 {
		return file, false
	}
	return injected.ownFile(file), true
}

// hasCloudflareMarker reports whether some lines include the first or the last of a block.
func hasCloudflareMarker(text string) bool {
	return strings.Contains(text, "loudflare") &&
		slices.ContainsFunc(strings.Split(text, "\n"), cloudflareMarker.MatchString)
}

// LastInjectedLine returns the number of the line that ends Cloudflare's blocks, or 0 if the file has none.
func LastInjectedLine(file *robots.File) int {
	blocks := findInjection(file).blocks
	if len(blocks) == 0 {
		return 0
	}
	return blocks[len(blocks)-1].last
}

// adviseOnCloudflare points to the dashboard wherever a failure rests on lines that the site's owner cannot edit.
func adviseOnCloudflare(outcomes []Outcome, injected injection) {
	const dashboard = "Change the robots.txt and AI bot settings in the Cloudflare dashboard."
	for i := range outcomes {
		o := &outcomes[i]
		r := &o.Result
		if r.Status == result.Pass || r.Check == cdnManaged.ID {
			continue
		}
		line := r.FirstEvidence().Line
		addsRules := o.Expectation != nil && ByID(r.Check) == Blocked && r.Status == result.Fail
		switch {
		case injected.has(line):
			advice := fmt.Sprintf("Cloudflare adds line %d, so it is not in the site's own file. %s", line, dashboard)
			if addsRules {
				advice += "\nOr use the site's own robots.txt. " + r.Fix
			}
			r.Fix = advice
		case injected.isAlone && o.Expectation != nil && NeedsOf(o.Expectation).Has(NeedsFile):
			r.Fix = "The site has no robots.txt of its own: all that is served comes from the settings " +
				"in the Cloudflare dashboard. " + r.Fix
		}
	}
}
