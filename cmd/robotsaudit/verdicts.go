package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/robots"
)

// urlVerdict is one answer of the test command.
type urlVerdict struct {
	robots.Verdict
	agent, url string
}

// urlTester gives its answers one at a time, because there can be millions.
type urlTester struct {
	file   *robots.File
	agents []robots.Agent
	urls   []string

	foundBlocked bool // among the answers given so far
}

func (t *urlTester) verdicts(yield func(urlVerdict) bool) {
	rulesets := make([]*robots.Ruleset, len(t.agents))
	for i, agent := range t.agents {
		rulesets[i] = t.file.Rules(agent)
	}
	for _, url := range t.urls {
		for i, agent := range t.agents {
			verdict := rulesets[i].Verdict(url)
			if !verdict.Allowed {
				t.foundBlocked = true
			}
			if !yield(urlVerdict{Verdict: verdict, agent: agent.String(), url: url}) {
				return
			}
		}
	}
}

// writeVerdicts writes one line for each, with tabs between its fields. It stops if the reader has gone.
func writeVerdicts(out *bufio.Writer, verdicts iter.Seq[urlVerdict]) {
	reasons := map[robots.Verdict]string{} // many URLs are decided by the same rule
	for v := range verdicts {
		reason, found := reasons[v.Verdict]
		if !found {
			reason = reasonFor(v.Verdict)
			reasons[v.Verdict] = reason
		}
		line := words.Verdict(v.Allowed) + "\t" + v.agent + "\t" + words.Visible(v.url) + "\t" + reason + "\n"
		if _, err := out.WriteString(words.ForLog(line)); err != nil {
			return
		}
	}
}

func reasonFor(verdict robots.Verdict) string {
	const maxRuleLength = 200
	switch {
	case verdict.Rule != nil && verdict.Rule.Implied:
		return fmt.Sprintf("line %d: the Allow for its index page", verdict.Line())
	case verdict.Rule != nil:
		rule := words.Clip(verdict.Rule.String(), maxRuleLength)
		return fmt.Sprintf("line %d: %s", verdict.Line(), words.Visible(rule))
	case verdict.Group != nil:
		return fmt.Sprintf("no rule matches in the group at line %d", verdict.Group.Line())
	}
	return "no group applies"
}

type verdictJSON struct {
	Agent   string `json:"agent"`
	URL     string `json:"url"`
	Allowed bool   `json:"allowed"`
	Line    int    `json:"line"` // 0 if no rule matches
}

// writeVerdictsAsJSON writes a list. There is always at least one verdict.
func writeVerdictsAsJSON(out *bufio.Writer, verdicts iter.Seq[urlVerdict]) {
	encoder := json.NewEncoder(report.JSONForLog(out))
	separator := byte('[')
	for v := range verdicts {
		_ = out.WriteByte(separator) // if it fails, so does the next write
		separator = ','
		entry := verdictJSON{Agent: v.agent, URL: v.url, Allowed: v.Allowed, Line: v.Line()}
		if err := encoder.Encode(&entry); err != nil {
			return
		}
	}
	fmt.Fprintln(out, "]")
}
