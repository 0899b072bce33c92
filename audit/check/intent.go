package check

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Each comparison parses the file again. Once a file has used this many bytes
// for that, its other mistakes are taken to matter.
const (
	maxComparedBytes   = 8 << 20
	minComparisonBytes = 10 << 10
)

// intent compares a file with what its author meant. It does no work until a check finds a mistake.
type intent struct {
	file   *robots.File
	prover robots.Prover
	spent  int

	written    []string   // by line, from 0
	meant      [][]string // by line, from 0
	firstAgent int        // the first line that was meant to name a crawler, or 0
	corrected  *robots.File
	effects    map[int]effect
}

func (in *intent) load() {
	if in.effects != nil {
		return
	}
	in.effects = map[int]effect{}
	for line := range in.file.Lines() {
		meant := meantLines(line)
		for _, text := range meant {
			directive := parseLine(text)
			if in.firstAgent == 0 && directive.Kind == robots.UserAgent {
				in.firstAgent = line.Number
			}
			if in.firstAgent == 0 && isRule(directive) {
				meant = slices.Insert(meant, 0, "User-agent: *")
				break
			}
		}
		in.written = append(in.written, line.Text)
		in.meant = append(in.meant, meant)
	}
	in.corrected = in.correcting(func(int) bool { return true })
}

// meantAt returns what a line was meant to be.
func (in *intent) meantAt(number int) []string {
	in.load()
	return in.meant[number-1]
}

// meansAgentBefore reports whether a line above this one was meant to name a crawler.
func (in *intent) meansAgentBefore(number int) bool {
	in.load()
	return in.firstAgent > 0 && in.firstAgent < number
}

// correcting returns the file with some of its lines as they were meant.
func (in *intent) correcting(isChosen func(number int) bool) *robots.File {
	in.load()
	var lines []string
	for i, text := range in.written {
		if isChosen(i + 1) {
			lines = append(lines, in.meant[i]...)
		} else {
			lines = append(lines, text)
		}
	}
	return robots.Parse(strings.Join(lines, "\n"))
}

func (in *intent) countComparison() { in.spent += max(len(in.file.Text()), minComparisonBytes) }

func (in *intent) isOverBudget() bool { return in.spent > maxComparedBytes }

// effectOf returns what the mistakes in a line do.
func (in *intent) effectOf(line robots.Line) effect {
	in.load()
	e, known := in.effects[line.Number]
	if !known {
		e = in.findEffect(line)
		in.effects[line.Number] = e
	}
	return e
}

func (in *intent) findEffect(line robots.Line) effect {
	in.countComparison()
	if in.isOverBudget() {
		return unjudged
	}
	onlyThis := in.correcting(func(number int) bool { return number == line.Number })
	changes := in.changes(in.file, onlyThis)
	if len(changes) == 0 {
		// The line may matter only once another is corrected, such as the User-agent line above it.
		allOthers := in.correcting(func(number int) bool { return number != line.Number })
		changes = in.changes(allOthers, in.corrected)
	}
	meant := in.meantAt(line.Number)
	if len(changes) > 0 {
		e := effect{clause: in.describe(mostTelling(changes, meant))}
		e.closesSite = homeIsOpen(in.file, googlebot) && !homeIsOpen(onlyThis, googlebot)
		return e
	}
	if in.prover.Err() != nil {
		return unjudged
	}
	return effect{clause: in.lostDeclaration(line, meant)}
}

// changes returns the differences between two versions in which the real file has the wrong verdict.
func (in *intent) changes(before, after *robots.File) []robots.Change {
	// A name that only the mistake makes, such as "Mozilla", is no crawler.
	agents := slices.DeleteFunc(crawlers.Everyone(before, after), func(agent robots.Agent) bool {
		name := agent.String()
		return name != robots.Wildcard && !after.Names(name) && !isKnownCrawler(name)
	})
	changes := in.prover.Diff(before, after, agents, robots.Unlimited)
	return slices.DeleteFunc(changes, func(change robots.Change) bool {
		return in.file.Rules(change.Agents[0]).Verdict(change.URL).Allowed == change.Verdict.Allowed
	})
}

// changedBySkipping names a URL that gets another verdict from crawlers which skip a line that Google forgives.
func (in *intent) changedBySkipping(line robots.Line) (url string, judged bool) {
	in.countComparison()
	if in.isOverBudget() {
		return "", false
	}
	text := in.file.Text()
	skipping := robots.Parse(text[:line.Offset] + text[endOf(line):])
	others := slices.DeleteFunc(crawlers.Everyone(in.file), func(agent robots.Agent) bool {
		crawler, known := crawlers.Find(agent.String())
		return crawler.Operator == "Google" || !known && agent.String() != robots.Wildcard
	})
	for _, change := range in.prover.Diff(in.file, skipping, others, 1) {
		return foundIn(change.Difference).String(), true
	}
	return "", in.prover.Err() == nil
}
