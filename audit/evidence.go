package audit

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// quoteLines fills in the text of each line that evidence points to, and marks
// each finding with its agents and rules.
func (v *visit) quoteLines(results []*Result) {
	lines, last := map[int]robots.Line{}, 0
	for _, r := range results {
		for _, evidence := range r.Evidence {
			lines[evidence.Line], last = robots.Line{}, max(last, evidence.Line)
		}
	}
	for line := range robots.Lines(v.own.Text) {
		if line.Number > last {
			break
		}
		if _, wanted := lines[line.Number]; wanted {
			lines[line.Number] = line
		}
	}
	for _, r := range results {
		for i := range r.Evidence {
			evidence := &r.Evidence[i]
			line := lines[evidence.Line]
			evidence.Text = strings.TrimSpace(line.Text)
			if r.Status == Pass {
				continue
			}
			for _, agent := range evidence.Agents {
				r.Marks = append(r.Marks, "agent "+strings.ToLower(agent))
			}
			if line.Kind == robots.Allow || line.Kind == robots.Disallow {
				r.Marks = append(r.Marks, ruleMark(robots.Rule{Pattern: line.Value, Allow: line.Kind == robots.Allow}))
			}
		}
	}
}

// ruleMark is the same for all spellings of a rule.
func ruleMark(rule robots.Rule) string {
	rule.Pattern = strings.TrimRight(robots.Escape(rule.Pattern), "*")
	return rule.String()
}

// polish makes results fit to show and to keep. Every result passes through it,
// so that no format has to distrust a site's text.
func (v *visit) polish(results []*Result) {
	v.quoteLines(results)
	const message, line = 4000, 300
	for _, r := range results {
		r.Message, r.Found = v.clean(r.Message, message), v.clean(r.Found, line)
		r.Target, r.Expectation, r.Expected = words.Visible(r.Target), words.Visible(r.Expectation), v.memory.share(words.Visible(r.Expected))
		r.Fix = v.memory.share(words.VisibleLines(words.Clip(v.secrets.hide(r.Fix), message)))
		for i := range r.Evidence {
			evidence := &r.Evidence[i]
			evidence.Text, evidence.URL = v.clean(evidence.Text, line), v.clean(evidence.URL, origin.MaxURLLength)
			for j, agent := range evidence.Agents {
				evidence.Agents[j] = v.clean(agent, line)
			}
		}
		for i, mark := range r.Marks {
			r.Marks[i] = v.clean(mark, line)
		}
		slices.Sort(r.Marks)
		r.Marks, r.Evidence = slices.Clone(slices.Compact(r.Marks)), slices.Clone(r.Evidence) // without spare room
	}
}

func (v *visit) clean(text string, limit int) string {
	return v.memory.share(words.Visible(words.Clip(v.secrets.hide(text), limit)))
}
