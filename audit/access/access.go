// Package access says how much of a site its robots.txt leaves open to a crawler. It states facts, and judges none.
package access

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var searchEngines = crawlers.Sets()[crawlers.SearchEngines]

// Readings returns each set of rules that the crawler may be following. Most crawlers have one.
func Readings(file *robots.File, crawler crawlers.Crawler) []*robots.Ruleset {
	readings := []*robots.Ruleset{file.Rules(crawler.Agent)}
	if split := file.SplitReading(); crawler.SplitsRuns && split != file {
		readings = append(readings, split.Rules(crawler.Agent))
	}
	if crawler.CopiesEngines && !file.Names(crawler.String()) {
		for _, engine := range searchEngines {
			readings = append(readings, file.Rules(engine))
		}
	}
	return readings
}

// agreed returns what measure gives for every reading. If they differ, it returns the zero value.
func agreed[T comparable](file *robots.File, crawler crawlers.Crawler, measure func(*robots.Ruleset) T) T {
	readings := Readings(file, crawler)
	first := measure(readings[0])
	for _, rules := range readings[1:] {
		if measure(rules) != first {
			var unknown T
			return unknown
		}
	}
	return first
}

// oncePerRuleset saves a proof for each further crawler that has the same rules.
func oncePerRuleset[T any](measure func(*robots.Ruleset) T) func(*robots.Ruleset) T {
	known := map[*robots.Ruleset]T{}
	return func(rules *robots.Ruleset) T {
		value, found := known[rules]
		if !found {
			value = measure(rules)
			known[rules] = value
		}
		return value
	}
}

// isOpenInGeneral reports whether the home page is open, and also the pages that no rule names.
func isOpenInGeneral(rules *robots.Ruleset) bool {
	const unnamedPage = "/0a1b2c3d"
	return rules.Verdict("/").Allowed && rules.Verdict(unnamedPage).Allowed
}

// SomePage stands for the pages that no rule names.
const SomePage = "/x"

// BlocksAllPages reports whether nothing is open, apart from the home page, assets and sitemaps.
func BlocksAllPages(prover *robots.Prover, rules *robots.Ruleset) bool {
	return opensOnly(notPages, prover, rules)
}

// opensOnly reports whether all is blocked but the home page, and what Allow rules of this kind open.
func opensOnly(harmless *regexp.Regexp, prover *robots.Prover, rules *robots.Ruleset) bool {
	if rules.Verdict(SomePage).Allowed {
		return false
	}
	// There is one example for each rule that opens something.
	const maxOpenings = 200
	openings := prover.Find(rules, robots.Region{Except: []string{"/$", "/?"}}, true, maxOpenings)
	opensPages := func(e robots.Example) bool {
		return e.Verdict.Rule == nil || !harmless.MatchString(e.Verdict.Rule.Pattern)
	}
	return prover.Err() == nil && len(openings) < maxOpenings && !slices.ContainsFunc(openings, opensPages)
}

// homePageFile matches a pattern such as /index.html.
const homePageFile = `^/(index|default)\.\w*[$*]?$`

// notPages matches the patterns that open only the home page, assets or sitemaps.
var notPages = regexp.MustCompile(`(?i)` + strings.Join([]string{
	homePageFile,
	`\.(css|m?js|json|map|xml|xsl|gz|txt|png|jpe?g|gif|svg|webp|avif|ico|woff2?|[to]tf|eot|webmanifest)([?$*]|$)`,
	`/(assets?|static|css|js|scripts|styles|fonts|images|img|icons|build|dist|themes|` +
		`_next|_nuxt|_astro|_app|wp-content|wp-includes|\.well-known|cdn|cdn-cgi)(/|[$*]?$)`,
	`/(media|uploads)/[$*]?$`,
	`sitemap|favicon|admin-ajax\.php`,
}, "|"))
