package check

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// verdictEvidence shows that agents get a verdict on a URL. It points to the
// deciding rule or, if no rule matches, to the group that lacks one.
func verdictEvidence(agents []robots.Agent, url string, verdict robots.Verdict) result.Evidence {
	evidence := result.Evidence{Agents: crawlers.Names(agents), URL: url, Line: verdict.Line()}
	if verdict.Rule == nil && verdict.Group != nil {
		evidence.Line = lineNaming(verdict.Group, agents[0])
	}
	return evidence
}

// lineNaming returns the group's User-agent line for the agent, or else its first line.
func lineNaming(group *robots.Group, agent robots.Agent) int {
	for _, name := range group.Names {
		if name.Is(agent.String()) {
			return name.Line
		}
	}
	return group.Line()
}

// Cite names a rule and its line in a sentence.
func Cite(rule *robots.Rule) string {
	if rule.Implied {
		return fmt.Sprintf("the Allow for its index page (line %d)", rule.Line)
	}
	return fmt.Sprintf("%s (line %d)", words.Quote(rule.String()), rule.Line)
}

// quoteEvidence fills in the text of each line that evidence points to, and adds the agents and
// rules of the evidence to what each finding involves. It then shortens the evidence of the checks.
func quoteEvidence(outcomes []Outcome, text string) {
	lines := linesInEvidence(outcomes, text)
	for i := range outcomes {
		r := &outcomes[i].Result
		for j := range r.Evidence {
			evidence := &r.Evidence[j]
			line := lines[evidence.Line]
			evidence.Example = evidence.Example || strings.HasSuffix(evidence.URL, madeUpPage)
			evidence.Text = strings.TrimSpace(line.Text)
			switch {
			case r.Status == result.Pass:
			case outcomes[i].isOfSample(): // the agents in its evidence vary with its costliest causes
				r.Involves = append(r.Involves, involvedIn(nil, line)...)
			default:
				r.Involves = append(r.Involves, involvedIn(evidence.Agents, line)...)
			}
		}
		if outcomes[i].Expectation == nil {
			r.Evidence = r.Evidence[:min(len(r.Evidence), result.MaxEvidence)]
		}
	}
}

func linesInEvidence(outcomes []Outcome, text string) map[int]robots.Line {
	lines := map[int]robots.Line{}
	last := 0
	for i := range outcomes {
		for _, evidence := range outcomes[i].Result.Evidence {
			lines[evidence.Line] = robots.Line{}
			last = max(last, evidence.Line)
		}
	}
	for line := range robots.Lines(text) {
		if line.Number > last {
			break
		}
		if _, wanted := lines[line.Number]; wanted {
			lines[line.Number] = line
		}
	}
	return lines
}

// The history stores the entries of Result.Involves and compares them from run to
// run. If their form changed, every open finding would be reported as worse.

func involvedIn(agents []string, line robots.Line) []string {
	var involved []string
	for _, agent := range agents {
		involved = append(involved, "agent "+strings.ToLower(agent))
	}
	if line.Kind == robots.Allow || line.Kind == robots.Disallow {
		involved = append(involved, involvedRule(robots.Rule{Pattern: line.Value, Allow: line.Kind == robots.Allow}))
	}
	return involved
}

// involvedRule is the same for all spellings of a rule.
func involvedRule(rule robots.Rule) string {
	rule.Pattern = strings.TrimRight(robots.Escape(rule.Pattern), "*")
	return rule.String()
}

func involvedLackOfRule(agent robots.Agent) string {
	return "no rule for " + strings.ToLower(agent.String())
}
