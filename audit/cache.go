package audit

import (
	"slices"
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// These limit the cache's memory where every file differs, or where a site has very many expectations.
const (
	maxCached             = 5000
	maxCachedExpectations = 1000
)

// cache lets sites with the same file and the same expectations share one
// judgement. Sites on one platform often serve the same file.
type cache struct {
	mu      sync.Mutex
	entries map[cacheKey]cacheEntry
}

// cacheKey finds the entry that may fit. The entry's own list of expectations decides whether it does.
type cacheKey struct {
	digest       string
	expectations int
	last         *policy.Expectation
}

type cacheEntry struct {
	expect    []*policy.Expectation
	judgement judgement
}

// isCacheable reports whether the file and the expectations alone decide the
// judgement of the rules. A site's secrets are redacted in its results, so it shares none.
func isCacheable(site *policy.Site, robotsTxt *web.RobotsTxt) bool {
	// Each site has its own expectations on key URLs, so their entry would never be used again.
	isOnKeyURL := func(e *policy.Expectation) bool { return e.Listed.In != nil }
	if robotsTxt.File == nil || len(site.Expect) > maxCachedExpectations ||
		slices.ContainsFunc(site.Expect, isOnKeyURL) {
		return false
	}
	return len(site.AllSecrets()) == 0 && check.NeedsOn(robotsTxt.File, site.Expect...).FileOnly()
}

// get returns a copy of the judgement of a file under the expectations, and calls judge if it has none.
func (c *cache) get(digest string, expect []*policy.Expectation, judge func() judgement) judgement {
	key := cacheKey{digest: digest, expectations: len(expect)}
	if len(expect) > 0 {
		key.last = expect[len(expect)-1]
	}
	entry, found := c.load(key)
	if !found || !slices.Equal(entry.expect, expect) {
		entry = cacheEntry{expect: expect, judgement: judge()}
		c.store(key, entry)
	}
	// One site's waivers and further checks must not reach other sites.
	own := entry.judgement
	own.Judgement = check.Judgement{}
	own.Add(entry.judgement.Judgement)
	return own
}

func (c *cache) load(key cacheKey) (cacheEntry, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, found := c.entries[key]
	return entry, found
}

func (c *cache) store(key cacheKey, entry cacheEntry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[cacheKey]cacheEntry{}
	}
	if len(c.entries) < maxCached {
		c.entries[key] = entry
	}
}
