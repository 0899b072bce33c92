package access

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/signal"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// reach is how many of a site's pages a crawler may read.
type reach uint8

const (
	reachUnknown reach = iota
	reachMost
	reachSome
	reachNone
)

// purpose is the crawlers that have one of the [result.Purposes].
type purpose struct {
	members []crawlers.Crawler
	// allOpen is what most sites have. They share it, to save memory.
	allOpen *result.Posture
}

var purposes = [result.PurposeCount]purpose{
	newPurpose(crawlers.AITraining),
	newPurpose(crawlers.AISearch),
	newPurpose(crawlers.AIAssistants),
}

func newPurpose(set string) purpose {
	var p purpose
	for _, agent := range crawlers.Sets()[set] {
		p.members = append(p.members, crawlers.Of(agent))
	}
	p.allOpen = p.posture(slices.Repeat([]reach{reachMost}, len(p.members)))
	return p
}

// AI returns what the file says to AI crawlers. It has no dates.
func AI(file *robots.File) *result.AI {
	file.ShareRulesets()
	prover := robots.NewProver()
	reachOf := oncePerRuleset(func(rules *robots.Ruleset) reach { return reachUnder(rules, prover) })
	ai := &result.AI{Signals: signalsOf(file, reachOf)}
	for i, stance := range ai.Stances() {
		p := purposes[i]
		reaches := make([]reach, len(p.members))
		for j, crawler := range p.members {
			reaches[j] = agreed(file, crawler, reachOf)
		}
		stance.Posture = p.allOpen
		if slices.ContainsFunc(reaches, func(r reach) bool { return r != reachMost }) {
			stance.Posture = p.posture(reaches)
		}
	}
	return ai
}

// notContent matches the patterns that leave an opt-out whole. Pictures and folders can be content.
var notContent = regexp.MustCompile(`(?i)` + strings.Join([]string{
	homePageFile,
	`\.(css|m?js|ico|woff2?)([?$*]|$)`,
	`^/(robots|ads|app-ads|llms|security)\.txt\$?$`,
	`sitemap[\w*-]*\.xml`,
	`^/\.well-known/|admin-ajax\.php`,
}, "|"))

func reachUnder(rules *robots.Ruleset, prover *robots.Prover) reach {
	switch {
	case isOpenInGeneral(rules):
		return reachMost
	case opensOnly(notContent, prover, rules):
		return reachNone
	case prover.Err() != nil:
		return reachUnknown
	}
	return reachSome
}

// posture takes the reach of each member.
func (p purpose) posture(reaches []reach) *result.Posture {
	posture := &result.Posture{Blocked: []string{}, Open: []string{}}
	// Nobody blocks every minor crawler. Where some are the main ones, those decide.
	hasMain := slices.ContainsFunc(p.members, func(c crawlers.Crawler) bool { return c.Main })
	isBlocked := true
	for i, crawler := range p.members {
		name := crawler.String()
		switch reaches[i] {
		case reachNone:
			posture.Blocked = append(posture.Blocked, name)
		case reachMost:
			posture.Open = append(posture.Open, name)
		case reachSome:
			posture.Open = append(posture.Open, name)
			posture.Limited = append(posture.Limited, name)
		case reachUnknown:
			posture.Unknown = append(posture.Unknown, name)
		}
		if crawler.Main || !hasMain {
			isBlocked = isBlocked && reaches[i] == reachNone
		}
	}
	switch {
	case isBlocked:
		posture.State = result.PostureBlocked
	case len(posture.Open) == len(p.members) && posture.Limited == nil:
		posture.State = result.PostureOpen
	default:
		posture.State = result.PostureMixed
	}
	posture.Signature = result.NewSignature(
		strings.Join(posture.Blocked, " "), strings.Join(posture.Open, " "), strings.Join(posture.Limited, " "))
	return posture
}

// trainingToken is not a crawler. A group with this name states a preference to all operators.
var trainingToken, _ = crawlers.Find("__usage_ai-training")

// signalsOf returns the first few distinct signals that readers can use.
func signalsOf(file *robots.File, reachOf func(*robots.Ruleset) reach) []string {
	const maxSignals = 10
	signals := []string{}
	if reachOf(file.Rules(trainingToken.Agent)) == reachNone {
		signals = append(signals, trainingToken.String()+": Disallow: /")
	}
	for _, line := range signal.Read(file) {
		if len(signals) == maxSignals {
			break
		}
		if text := describeSignal(line); line.IsRead() && !slices.Contains(signals, text) {
			signals = append(signals, text)
		}
	}
	return signals
}

func describeSignal(line signal.Line) string {
	text := line.Key + ": " + line.Value
	if line.Group == nil {
		return text
	}
	var names []string
	for _, name := range line.Group.Names {
		if name.Is(robots.Wildcard) {
			return text
		}
		names = append(names, name.Whole)
	}
	return text + " (for " + words.List(names) + ")"
}

// ForbidsTraining reports whether a signal says that the whole site must not be used to train AI.
func ForbidsTraining(file *robots.File) bool {
	forbids := func(line signal.Line) bool { return line.Path == "/" && line.Forbids(signal.Training) }
	return slices.ContainsFunc(signal.Read(file), forbids) ||
		BlocksAllPages(robots.NewProver(), file.Rules(trainingToken.Agent))
}
