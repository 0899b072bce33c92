package audit

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/robotsaudit/robotsaudit/audit/config"
)

// memory holds what recurs across a portfolio's sites: whole files, and phrases.
type memory struct {
	judgements sync.Map // by judgementKey
	size       atomic.Int32

	mu      sync.Mutex
	phrases map[string]string
}

// share returns a copy of the text that all results can use. The text itself may
// point into a whole file, which must not be kept for its sake.
func (m *memory) share(text string) string {
	const most = 100_000
	m.mu.Lock()
	defer m.mu.Unlock()
	shared, known := m.phrases[text]
	if !known {
		if m.phrases == nil || len(m.phrases) == most {
			m.phrases = map[string]string{}
		}
		shared = strings.Clone(text)
		m.phrases[shared] = shared
	}
	return shared
}

// memorySize bounds the cost where every file differs.
const memorySize = 5000

type judgementKey struct {
	file   *Source // nil for none
	policy int
}

type judgement struct {
	results []*Result
	access  []Access
	skipped []string
}

// recall runs judge, unless it has run for the same file and policy, and
// nothing else about the site could matter to it.
func (v *visit) recall(judge func()) {
	if v.own.file == nil || v.site.Secrets != nil || !fileOnly(v.site) {
		judge()
		return
	}
	key := judgementKey{v.out.Robots.Source, v.site.PolicyID}
	if known, ok := v.memory.judgements.Load(key); ok {
		j := known.(judgement)
		v.out.Results, v.out.Access, v.out.Skipped = copies(j.results), j.access, slices.Clip(j.skipped)
		return
	}
	if judge(); v.memory.size.Add(1) <= memorySize {
		v.memory.judgements.Store(key, judgement{copies(v.out.Results), v.out.Access, slices.Clone(v.out.Skipped)})
	}
}

// copies returns results that can get their own ID, waiver and trend.
func copies(results []*Result) []*Result {
	copied := make([]*Result, len(results))
	for i, r := range results {
		copied[i] = new(*r)
	}
	return copied
}

// fileOnly reports whether the text of robots.txt alone decides all the site's expectations.
func fileOnly(site *config.Site) bool {
	return !slices.ContainsFunc(site.Expect, func(e *config.Expectation) bool {
		kind := kindOf(e)
		return kind.fileOnly == nil || !kind.fileOnly(e)
	})
}
