package traffic

import (
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/access"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Versions are the files that a site has served as its robots.txt. The zero value has none.
type Versions struct {
	// LastSeen is the last time at which the newest one is known to have been served.
	LastSeen time.Time
	all      []version
}

// version came into force at some time after notBefore, and no later than seen.
type version struct {
	notBefore, seen time.Time
	text            string
	file            func() *robots.File
}

// Always returns versions that judge every request by one file.
func Always(text string) Versions {
	var v Versions
	v.Add(text, time.Time{}, time.Time{})
	return v
}

// See records what the site serves at a time that is later than all the others.
func (v *Versions) See(text string, now time.Time) {
	if len(v.all) == 0 || v.all[len(v.all)-1].text != text {
		v.Add(text, v.LastSeen, now)
	}
	v.LastSeen = now
}

// Add appends a version that was first seen at a time. notBefore is when the one before it was last seen.
func (v *Versions) Add(text string, notBefore, seen time.Time) {
	v.LastSeen = later(v.LastSeen, seen)
	if count := len(v.all); count > 0 {
		notBefore = later(notBefore, v.all[count-1].seen)
	}
	// A log usually needs only the last few of a site's versions.
	file := sync.OnceValue(func() *robots.File {
		parsed := robots.Parse(text)
		parsed.ShareRulesets()
		return parsed
	})
	v.all = append(slices.Clip(v.all), version{notBefore: notBefore, seen: seen, text: text, file: file})
}

// Start returns when the first version was seen. It is zero if there is none, and for [Always].
func (v *Versions) Start() time.Time {
	if len(v.all) == 0 {
		return time.Time{}
	}
	return v.all[0].seen
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// judgement is what robots.txt said of one request.
type judgement struct {
	isJudged bool
	// rule forbade it in the version with this number. It is nil unless the request was disallowed.
	rule    *robots.Rule
	version int
}

// judge finds a request disallowed only if every file that the crawler could have held forbids it.
func (v *Versions) judge(crawler crawlers.Crawler, url string, at time.Time) judgement {
	current := v.lastSeenBy(at)
	if current < 0 {
		return judgement{}
	}
	oldest := max(0, v.lastSeenBy(at.Add(-crawler.CacheTime)))
	newest := current
	// The next version may have been there already, although no audit had seen it yet.
	if next := current + 1; next < len(v.all) && !v.all[next].notBefore.After(at) {
		newest = next
	}

	j := judgement{isJudged: true}
	for i := oldest; i <= newest; i++ {
		for _, rules := range access.Readings(v.all[i].file(), crawler) {
			verdict := rules.Verdict(url)
			if verdict.Allowed {
				return judgement{isJudged: true}
			}
			if i == current && j.rule == nil {
				j.rule = verdict.Rule
			}
		}
	}
	if !v.Start().IsZero() {
		j.version = current + 1
	}
	return j
}

// lastSeenBy returns the index of the newest version that had been seen at that time, or -1.
func (v *Versions) lastSeenBy(at time.Time) int {
	return sort.Search(len(v.all), func(i int) bool { return v.all[i].seen.After(at) }) - 1
}
