package check

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// This file words the advice to remove rules, with all that their removal would do.

// Each removal is parsed and proven, so advice is given within these limits.
const (
	maxRemovals     = 20
	maxRemovedRules = 5
)

// removeBlockingRules is the advice past those limits.
var removeBlockingRules = `Narrow or remove the rules that block it, but leave at least "Disallow:" in each group.` +
	"\n" + words.ForOperator(`Before you publish the file, "diff OLD NEW" shows what else that opens.`)

// removals words the advice for one file. Many key URLs are often blocked by one rule, and share its removal.
type removals struct {
	checker  *Checker
	file     *robots.File
	split    *Checker // of the file's split reading, if that differs
	outcomes []Outcome
	byLines  map[string]*removal
}

// removal is the file without some of its rules.
type removal struct {
	rules   []*robots.Rule
	checker *Checker // of the file without them
	advice  string   // empty until it is needed
}

func newRemovals(c *Checker, outcomes []Outcome) *removals {
	rs := &removals{checker: c, file: c.in.Robots.File, outcomes: outcomes, byLines: map[string]*removal{}}
	if split := rs.file.SplitReading(); split != rs.file {
		rs.split = c.withFile(split)
	}
	return rs
}

// advise returns the advice for a failure whose evidence is blocked URLs.
func (rs *removals) advise(o *Outcome) string {
	// The rule may be right for its own crawler, in a group that runs into another by mistake.
	if rs.split != nil && rs.split.settles(o) {
		crawler, _ := crawlers.Find(o.Result.FirstEvidence().Agents[0])
		return endGroupFix(rs.file, crawler.Agent)
	}
	r := rs.toOpen(o.Result.Evidence)
	if r == nil || !r.checker.settles(o) {
		return removeBlockingRules
	}
	if r.advice == "" {
		r.advice = rs.describeStep(r) + rs.describeOpening(r) + rs.describeHarm(r)
	}
	return r.advice
}

// settles reports whether this checker's rules settle an outcome that other rules gave.
func (c *Checker) settles(o *Outcome) bool {
	if o.Expectation == nil {
		return c.run(ByID(o.Result.Check)) == nil
	}
	return c.proveGoal(o.Expectation) == result.Pass
}

// toOpen returns the removal that opens the evidence's URLs, or nil past the limits. It takes
// several rounds where a weaker rule blocks a URL once a stronger one has gone.
func (rs *removals) toOpen(evidence []result.Evidence) *removal {
	current := &removal{checker: rs.checker}
	for current != nil {
		more := blockingRules(current.checker.in.Robots.File, evidence)
		if len(more) == 0 {
			break
		}
		current = rs.of(slices.Concat(current.rules, more))
	}
	if current == nil || len(current.rules) == 0 {
		return nil
	}
	return current
}

func blockingRules(file *robots.File, evidence []result.Evidence) []*robots.Rule {
	var rules []*robots.Rule
	for _, e := range evidence {
		for _, name := range e.Agents {
			crawler, _ := crawlers.Find(name)
			verdict := file.Rules(crawler.Agent).Verdict(e.URL)
			if !verdict.Allowed && !slices.Contains(rules, verdict.Rule) {
				rules = append(rules, verdict.Rule)
			}
		}
	}
	return rules
}

// of returns the removal of the rules, or nil past the limits.
func (rs *removals) of(rules []*robots.Rule) *removal {
	slices.SortFunc(rules, func(a, b *robots.Rule) int { return cmp.Compare(a.Line, b.Line) })
	lines := linesOf(rules)
	key := fmt.Sprint(lines)
	if known := rs.byLines[key]; known != nil {
		return known
	}
	if len(rules) > maxRemovedRules || len(rs.byLines) == maxRemovals {
		return nil
	}
	// An empty rule in each one's place keeps the groups apart, and the other lines' numbers as they are.
	r := &removal{rules: rules, checker: rs.checker.withFile(replaceLines(rs.file, lines, "Disallow:"))}
	rs.byLines[key] = r
	return r
}

func (rs *removals) describeStep(r *removal) string {
	cited := make([]string, len(r.rules))
	for i, rule := range r.rules {
		cited[i] = Cite(rule)
	}
	count := len(cited)
	condition := fmt.Sprintf("If %s %s", words.List(cited), words.Plural(count, "is a mistake", "are mistakes"))
	if removalJoinsGroups(rs.file, linesOf(r.rules)) {
		return fmt.Sprintf(`%s, change %s to "Disallow:" with no path. %s`,
			condition, words.Plural(count, "it", "each"), doNotJoinGroups)
	}
	return fmt.Sprintf("%s, remove %s.", condition, words.Plural(count, "it", "them"))
}

const doNotJoinGroups = "Do not just delete it: a group without rules joins the next group, and gets its rules."

// describeOpening says which URLs the removal opens, and to whom.
func (rs *removals) describeOpening(r *removal) string {
	var agents []robots.Agent
	var patterns []string
	for _, audience := range rs.file.Audiences(rs.checker.agents.everyone()) {
		for _, rule := range r.rules {
			if !slices.ContainsFunc(audience.Rules.Groups(), hasLine(int(rule.Line))) {
				continue
			}
			agents = crawlers.Union(agents, audience.Agents)
			if !slices.Contains(patterns, rule.Pattern) {
				patterns = append(patterns, rule.Pattern)
			}
		}
	}
	urls := "the URLs that match " + words.Or(patterns)
	if slices.ContainsFunc(r.rules, coversEverything) {
		urls = "the whole site"
	}
	return fmt.Sprintf(" That opens %s to %s, except where another rule blocks them.", urls, nameAllAgents(agents))
}

// nameAllAgents names all who gain access. The usual phrase for "*" would hide those that have a group.
func nameAllAgents(agents []robots.Agent) string {
	isGeneral := func(agent robots.Agent) bool { return len(agent.Tokens) == 0 }
	named := crawlers.Names(slices.DeleteFunc(slices.Clone(agents), isGeneral))
	const general = "all crawlers without a group of their own"
	switch len(named) {
	case 0:
		return general
	case len(agents):
		return words.List(named)
	}
	return words.List(named) + ", and to " + general
}

func hasLine(line int) func(*robots.Group) bool {
	return func(group *robots.Group) bool { return group.Line() <= line && line <= group.LastLine }
}

// describeHarm names the expectations that hold only because of the removed rules.
func (rs *removals) describeHarm(r *removal) string {
	var broken []string
	for i := range rs.outcomes {
		o := &rs.outcomes[i]
		if o.Result.Check == Blocked.ID && o.Result.Status == result.Pass && !r.checker.settles(o) {
			broken = append(broken, cmp.Or(strings.Join(o.Expectation.Names, "; "), o.Expectation.Target))
		}
	}
	if len(broken) == 0 {
		return ""
	}
	return fmt.Sprintf(
		" It also opens what must stay closed (%s), so check the file again before you publish it.",
		words.List(broken),
	)
}

// advisesRemoval matches this package's advice to remove a line.
var advisesRemoval = regexp.MustCompile(`\bRemove (the (rule|line|Disallow)|whichever|or narrow)`)

// warnOfJoinedGroups adds a warning to any other advice to remove a rule that is the only one of its group.
func warnOfJoinedGroups(outcomes []Outcome, file *robots.File) {
	for i := range outcomes {
		r := &outcomes[i].Result
		line := r.FirstEvidence().Line
		endsGroup := func(group robots.Group) bool { return group.LastLine == line }
		if !slices.ContainsFunc(file.Groups(), endsGroup) || !advisesRemoval.MatchString(r.Fix) {
			continue
		}
		if removalJoinsGroups(file, []int{line}) {
			const format = `Line %d is the only rule of its group, so put "Disallow:" in its place. %s`
			r.Fix += "\n" + fmt.Sprintf(format, line, doNotJoinGroups)
		}
	}
}

func removalJoinsGroups(file *robots.File, lines []int) bool {
	return len(replaceLines(file, lines).Groups()) < len(file.Groups())
}

// replaceLines returns the file with the replacement in place of each of the lines.
func replaceLines(file *robots.File, lines []int, replacement ...string) *robots.File {
	edits := make([]repair.Edit, len(lines))
	for i, line := range lines {
		edits[i] = repair.Edit{Line: line, Remove: true, Add: replacement}
	}
	return robots.Parse(repair.Apply(file.Text(), edits).After)
}

func linesOf(rules []*robots.Rule) []int {
	lines := make([]int, len(rules))
	for i, rule := range rules {
		lines[i] = int(rule.Line)
	}
	return lines
}
