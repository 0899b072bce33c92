package audit

import (
	"net/url"
	"slices"
	"strings"
	"unique"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/words"
)

// quoteLines fills in the text of each line that evidence points to, and marks
// each finding with its agents and rules.
func (v *visit) quoteLines() {
	lines, last := map[int]robots.Line{}, 0
	for _, r := range v.out.Results {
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
	for _, r := range v.out.Results {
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

// sanitise is the one place where a site's text is made safe to show and keep.
// It also copies that text, so that no result holds on to a whole file.
func (v *visit) sanitise() {
	secrets := redactor(v.site)
	clean := func(text *string, limit int) {
		*text = words.Visible(words.Clip(secrets.Replace(*text), limit))
	}
	const message, line, address = 4000, 300, origin.MaxURLLength
	for _, r := range v.out.Results {
		clean(&r.Message, message)
		clean(&r.Found, line)
		r.Target, r.Expectation, r.Expected = words.Visible(r.Target), words.Visible(r.Expectation), words.Visible(r.Expected)
		r.Fix = words.VisibleLines(words.Clip(secrets.Replace(r.Fix), message))
		for i := range r.Evidence {
			evidence := &r.Evidence[i]
			clean(&evidence.Text, line)
			clean(&evidence.URL, address)
			evidence.Text, evidence.URL = strings.Clone(evidence.Text), strings.Clone(evidence.URL)
			for j := range evidence.Agents {
				clean(&evidence.Agents[j], line)
				evidence.Agents[j] = unique.Make(evidence.Agents[j]).Value()
			}
		}
		for i := range r.Marks {
			clean(&r.Marks[i], line)
		}
		slices.Sort(r.Marks)
		r.Marks = slices.Compact(r.Marks)
	}
	clean(&v.out.Robots.URL, address)
	for i := range v.out.Robots.Redirects {
		clean(&v.out.Robots.Redirects[i].URL, address)
	}
	if v.own.State == fetch.Found {
		v.out.Robots.Source = v.sources.of(secrets.Replace(v.own.Text))
	}
}

type replacer interface{ Replace(text string) string }

type noSecrets struct{}

func (noSecrets) Replace(text string) string { return text }

// redactor hides the site's secrets, which a server may echo in a redirect or
// a body. Very short ones, such as a header "X-Preview: 1", would hide everything.
func redactor(site *config.Site) replacer {
	const shortest = 5
	var pairs []string
	for _, secret := range slices.SortedFunc(slices.Values(site.Secrets), func(a, b string) int { return len(b) - len(a) }) {
		// Nor can a word that the site's own name has in it be kept secret.
		if len(secret) >= shortest && !strings.Contains(site.Name(), secret) {
			for _, form := range []string{secret, url.QueryEscape(secret), url.PathEscape(secret), robots.Escape(secret)} {
				pairs = append(pairs, form, "[secret]")
			}
		}
	}
	if pairs == nil {
		return noSecrets{}
	}
	return strings.NewReplacer(pairs...)
}
