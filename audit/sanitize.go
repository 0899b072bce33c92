package audit

import (
	"slices"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// The longest texts that a result holds, in bytes.
const (
	maxMessageLength = 4000
	maxLineLength    = 300
)

// sanitizer makes a site's text safe to show and to store. Every result passes
// through it, so no format has to distrust one.
type sanitizer struct {
	redactor
	pool *stringPool
}

func (a *auditor) sanitizerFor(site *policy.Site) sanitizer {
	return sanitizer{redactor: newRedactor(site), pool: &a.pool}
}

// withRules returns a sanitizer that leaves the plain words in the rules of a robots.txt as they are.
func (s sanitizer) withRules(robotsTxt string) sanitizer {
	s.public = findPublicWords(robotsTxt, s.secrets)
	return s
}

func (s sanitizer) message(text string) string { return s.text(text, maxMessageLength) }
func (s sanitizer) line(text string) string    { return s.text(text, maxLineLength) }
func (s sanitizer) url(text string) string     { return s.text(text, origin.MaxURLLength) }

func (s sanitizer) text(text string, limit int) string {
	return s.pool.intern(words.Visible(words.Clip(s.redact(text), limit)))
}

// phrase is for text that only people read. Its URLs show their letters, and not their escapes.
func (s sanitizer) phrase(text string, limit int) string {
	return s.pool.intern(words.Visible(words.Clip(words.Unescape(s.redact(text)), limit)))
}

// advice keeps its line breaks.
func (s sanitizer) advice(text string) string {
	return s.pool.intern(words.VisibleLines(words.Clip(s.redact(text), maxMessageLength)))
}

// outcomes sanitizes the outcomes in place.
func (s sanitizer) outcomes(outcomes []check.Outcome) {
	for i := range outcomes {
		s.result(&outcomes[i].Result)
		s.lines(outcomes[i].Targets)
	}
}

func (s sanitizer) result(r *result.Result) {
	// These come from the user's own policy, so they are neither secret nor too long.
	r.Target = words.Visible(r.Target)
	r.Expectation = words.Visible(r.Expectation)
	r.Expected = s.pool.intern(words.Visible(r.Expected))

	r.Title = s.phrase(r.Title, maxLineLength)
	r.Message = s.phrase(r.Message, maxMessageLength)
	r.Found = s.phrase(r.Found, maxLineLength)
	r.Group = s.phrase(r.Group, maxLineLength)
	for i := range r.URLs {
		failed := &r.URLs[i]
		failed.URL = s.url(failed.URL)
		failed.FinalURL = s.url(failed.FinalURL)
		failed.Via = s.url(failed.Via)
		failed.Reason = s.phrase(failed.Reason, maxLineLength)
	}
	r.Fix = s.advice(r.Fix)
	for i := range r.Evidence {
		evidence := &r.Evidence[i]
		evidence.Text = s.line(evidence.Text)
		evidence.URL = s.url(evidence.URL)
		s.lines(evidence.Agents)
	}
	s.lines(r.Involves)
	slices.Sort(r.Involves)

	// The clones drop spare capacity, which adds up over a large portfolio.
	r.Involves = slices.Clone(slices.Compact(r.Involves))
	r.Evidence = slices.Clone(r.Evidence)
}

// traffic sanitizes the examples in place. It takes nil too.
func (s sanitizer) traffic(traffic *result.Traffic) {
	if traffic == nil {
		return
	}
	for _, crawler := range traffic.Crawlers {
		for i := range crawler.Examples {
			crawler.Examples[i].Path = s.url(crawler.Examples[i].Path)
		}
	}
}

func (s sanitizer) lines(texts []string) {
	for i, text := range texts {
		texts[i] = s.line(text)
	}
}

// maxPooledStrings limits the pool's own memory. A full pool starts again.
const maxPooledStrings = 100_000

// stringPool lets results share the texts that recur across sites. At 100,000 sites
// that saves a sixth of the memory. It is safe for concurrent use.
type stringPool struct {
	mu    sync.Mutex
	texts map[string]string
}

// intern returns a copy of the text. The text itself may point into a whole file, and would keep that in memory.
func (p *stringPool) intern(text string) string {
	if text == "" {
		return ""
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if shared, found := p.texts[text]; found {
		return shared
	}
	if p.texts == nil || len(p.texts) == maxPooledStrings {
		p.texts = map[string]string{}
	}
	shared := strings.Clone(text)
	p.texts[shared] = shared
	return shared
}
