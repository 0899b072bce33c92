package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/signal"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var googlebot = robots.NewAgent("Googlebot")

// effect is what a mistake in a line does.
type effect struct {
	clause     string // such as "GPTBot is not blocked"; empty if nothing is lost
	closesSite bool   // correcting the line closes the home page to Googlebot
}

// unjudged is the effect of a mistake that could not be shown to be harmless.
var unjudged = effect{clause: "A line may not do what was meant"}

// finding words a mistake with its effect first. A mistake without an effect is info.
func (e effect) finding(cause string, line int) *Finding {
	if e.clause == "" {
		f := failed("Nothing important is lost, but %s (line %d).", cause, line)
		return f.withFacts(cause).withSeverity(result.Info)
	}
	f := failed("%s: %s (line %d).", e.clause, cause, line)
	return f.withFacts(cause).withDetails(e.clause).withSeverity(result.Warning)
}

// mistake reports a line that is not what its author meant. The advice adds the corrected line to fix.
func (in *intent) mistake(line robots.Line, cause, fix string) *Finding {
	e := in.effectOf(line)
	steps := []string{fix}
	meant := in.meantAt(line.Number)
	isCorrected := strings.Join(meant, "\n") != strings.TrimSpace(withoutComment(line.Text))
	if isCorrected && len(meant) > 0 && len(meant) <= maxAlternativeLines {
		steps = append(steps, fmt.Sprintf("Line %d was probably meant to be:", line.Number), indented(meant))
	}
	if e.closesSite {
		steps = append(steps, "Check the whole group first: the corrected line closes the site to search engines.")
	}
	return e.finding(cause, line.Number).withFix(strings.Join(steps, "\n"))
}

// mostTelling picks the change to name: a site closed by mistake, or else one for a crawler that the line names.
func mostTelling(changes []robots.Change, meant []string) robots.Change {
	for _, change := range changes {
		if change.URL == "/" && change.Verdict.Allowed && slices.ContainsFunc(change.Agents, bringsVisitors) {
			return change
		}
	}
	for _, text := range meant {
		line := parseLine(text)
		if line.Kind != robots.UserAgent {
			continue
		}
		for _, change := range changes {
			i := slices.IndexFunc(change.Agents, func(a robots.Agent) bool {
				return strings.EqualFold(a.String(), line.Value)
			})
			if i >= 0 {
				change.Agents = change.Agents[i : i+1]
				return change
			}
		}
	}
	return changes[0]
}

// bringsVisitors reports whether a site loses something when this crawler is kept out.
func bringsVisitors(agent robots.Agent) bool {
	crawler, known := crawlers.Find(agent.String())
	takesOnly := crawler.Set == "seo-tools" || crawler.Set == crawlers.AITraining
	return agent.String() == robots.Wildcard || known && !takesOnly
}

// describe says what the file does in place of the change's verdict.
func (in *intent) describe(change robots.Change) string {
	who := words.AgentsAsSubject(change.Agents, in.file, in.corrected)
	switch {
	case change.Verdict.Allowed:
		return who + " cannot fetch " + foundIn(change.Difference).String()
	case !coversEverything(change.Verdict.Rule):
		return who + " can fetch " + foundIn(change.Difference).String()
	case len(change.Agents) > 1 || crawlers.Contains(change.Agents, robots.Wildcard):
		return who + " are not blocked"
	}
	return who + " is not blocked"
}

func coversEverything(rule *robots.Rule) bool { return strings.Trim(rule.Pattern, "/*") == "" }

// lostDeclaration says which sitemap or signal of a line is not read, if any.
func (in *intent) lostDeclaration(written robots.Line, meant []string) string {
	for _, text := range meant {
		line := parseLine(text)
		key := strings.ToLower(line.Key)
		isListed := func(sitemap robots.Line) bool { return sitemap.Value == line.Value }
		switch {
		case line.Kind == robots.Sitemap && line.Value != "" && !slices.ContainsFunc(in.file.Sitemaps(), isListed):
			return "Crawlers are not told of the sitemap " + words.Quote(line.Value)
		case line.Key == written.Key && line.Value == written.Value:
		case key == "crawl-delay" || signal.IsKey(key):
			return "Crawlers do not read " + words.Quote(text)
		}
	}
	return ""
}
