package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// breached words the failure of a proof. The message is about the first breach,
// and the evidence lists them all.
func (v *visit) breached(p proof, breaches []breach) *Result {
	r := &Result{Status: Fail}
	var agents []robots.Agent
	for _, b := range breaches {
		agents = append(agents, b.Agents...)
		r.with(lint.Witness(b.Agents, b.examples[0].URL, b.examples[0].Verdict))
		if b.examples[0].Verdict.Rule == nil {
			for _, agent := range b.Agents {
				r.Marks = append(r.Marks, "no rule for "+strings.ToLower(agent.String()))
			}
		}
		for _, example := range b.examples[1:] {
			r.Marks = append(r.Marks, ruleMark(*example.Verdict.Rule))
		}
	}
	r.Found = words.Capital(verdictWord(!p.allow)) + " for " + words.Agents(agents, v.own.file)

	if rule := p.onlyTheFolder(breaches); rule != nil {
		r.Message = fmt.Sprintf("The file blocks %s/ (line %d), but not %s itself or longer names such as %s.html. Drop the slash from the rule, or add it to the expectation.",
			p.Target, rule.Line, p.Target, p.Target)
		return r
	}
	first := breaches[0]
	r.Message = v.explainVerdict(first.Agents, first.examples[0], r.Evidence[0].Line)
	if others := crawlers.Names(agents[len(first.Agents):]); len(others) > 0 {
		if i := slices.Index(others, robots.Wildcard); i >= 0 {
			others[i] = "unnamed crawlers"
		}
		r.Message += " It also fails for " + words.List(others) + "."
	}
	return r
}

// explainVerdict says why agents get their verdict on a URL.
func (v *visit) explainVerdict(agents []robots.Agent, example robots.Example, line int) string {
	file, verdict := v.own.file, example.Verdict
	who := theAgents(agents, file)
	if !verdict.Allowed {
		return fmt.Sprintf("%s cannot fetch %s: %s blocks it.", who, example.URL, lint.Cite(verdict.Rule))
	}
	general := file.Rules(robots.NewAgent()).Verdict(example.URL)
	its := words.Plural(len(agents), "its", "their")
	var why string
	switch {
	case verdict.Rule != nil:
		why = lint.Cite(verdict.Rule) + " opens it"
	case v.own.State == fetch.Missing:
		why = "the site has no robots.txt"
	case verdict.Group == nil && agents[0].IgnoresWildcard:
		why = "the * group does not bind it, and it has no group of its own"
	case verdict.Group == nil:
		why = "the file has no group for " + words.Plural(len(agents), "it", "them")
		if crawlers.Contains(agents, robots.Wildcard) {
			why = "the file has no * group"
		}
	case !general.Allowed:
		why = fmt.Sprintf("%s own group (line %d) replaces the * group and has no rule for it", its, line)
	default:
		why = fmt.Sprintf("no rule in the group at line %d covers it", line)
	}
	return fmt.Sprintf("%s can fetch %s: %s.", who, example.URL, why)
}

// theAgents starts a sentence about agents. A crawler's own name keeps its case.
func theAgents(agents []robots.Agent, files ...*robots.File) string {
	who := words.Agents(agents, files...)
	if crawlers.Contains(agents, robots.Wildcard) {
		return words.Capital(who)
	}
	return who
}

// onlyTheFolder returns the rule for /private/, if its slash is all that keeps
// "blocked: /private" from holding.
func (p proof) onlyTheFolder(breaches []breach) (folder *robots.Rule) {
	if p.allow || strings.HasSuffix(p.Path, "/") || strings.ContainsAny(p.Path, "*$?") {
		return nil
	}
	for _, b := range slices.Backward(breaches) {
		if len(b.examples) > 1 || b.examples[0].URL != p.Path {
			return nil
		}
		opener := b.examples[0].Verdict.Rule
		if folder = b.Rules.Verdict(p.Path + "/").Rule; folder.Allows() || strings.TrimRight(folder.Pattern, "*") != p.Path+"/" ||
			opener != nil && len(opener.Pattern) >= len(p.Path) ||
			p.prover.Find(b.Rules, robots.Region{Match: []string{p.Path + "/"}, Except: p.Except}, true, 1) != nil {
			return nil
		}
	}
	return folder
}
