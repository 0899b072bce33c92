package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// listing checks the pages that a site's sitemaps list, as they stream past.
type listing struct {
	audiences []robots.Audience
	hosts     []string // that are the site's own, with any port

	foreign, blocked tally
	evidence         []lint.Evidence
	lastOwn          string // the scheme and host of the last URL on the site
}

// tally counts URLs and keeps the first few.
type tally struct {
	count    int
	examples []string
}

func (t *tally) add(url string) (kept bool) {
	const most = 3
	if t.count++; t.count <= most {
		t.examples = append(t.examples, words.Clip(url, 200))
	}
	return t.count <= most
}

func (l *listing) isOwn(url string) bool {
	// Nearly every URL starts like the one before, which saves parsing it.
	if l.lastOwn != "" && strings.HasPrefix(url, l.lastOwn) {
		return true
	}
	site, path, err := origin.Parse(url)
	if err != nil || !slices.Contains(l.hosts, site.Authority()) {
		return false
	}
	l.lastOwn = strings.TrimSuffix(url, path) + "/"
	return true
}

// tallyIfBlocked counts a URL that some search engine may not fetch.
func (l *listing) tallyIfBlocked(t *tally, url string) {
	for _, audience := range l.audiences {
		if verdict := audience.Rules.Verdict(url); !verdict.Allowed {
			if t.add(robots.Path(url)) {
				l.evidence = append(l.evidence, lint.Witness(audience.Agents, robots.Path(url), verdict))
			}
			return
		}
	}
}

func (l *listing) add(page string) {
	if l.isOwn(page) {
		l.tallyIfBlocked(&l.blocked, page)
	} else {
		l.foreign.add(page)
	}
}

// blockedFiles is the problem, if any, that search engines may not read the sitemaps themselves.
func (l *listing) blockedFiles(sitemaps []string) []string {
	var blocked tally
	for _, url := range sitemaps {
		if l.isOwn(url) {
			l.tallyIfBlocked(&blocked, url)
		}
	}
	if blocked.count == 0 {
		return nil
	}
	return []string{"Search engines cannot read " + words.List(blocked.examples) + ", because robots.txt blocks the sitemap itself"}
}

func (l *listing) problems() (problems []string) {
	if l.blocked.count > 0 {
		problems = append(problems, fmt.Sprintf("The sitemaps list %s that robots.txt blocks, such as %s", words.Count(l.blocked.count, "URL"), words.List(l.blocked.examples)))
	}
	if l.foreign.count > 0 {
		problems = append(problems, fmt.Sprintf("The sitemaps list %s on another host, such as %s", words.Count(l.foreign.count, "URL"), words.List(l.foreign.examples)))
	}
	return problems
}
