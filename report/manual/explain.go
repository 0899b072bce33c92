// Package manual renders the docs of checks, expectations and crawlers: for the
// explain command, as the reference pages, and as the lists of IDs in the config's schema.
package manual

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Explain describes the check, expectation, agent set or crawler with this name.
func Explain(name string) (string, error) {
	lowerName := strings.ToLower(name)
	if c := check.ByID(lowerName); c != nil {
		return explainCheck(c), nil
	}
	if set, found := crawlers.Sets()[lowerName]; found {
		return fmt.Sprintf("The agent set %s: %s.\n", lowerName, strings.Join(crawlers.Names(set), ", ")), nil
	}
	if crawler, found := crawlers.Find(name); found {
		return explainCrawler(crawler), nil
	}
	advice := `"robotsaudit explain" lists them all`
	if nearest, found := words.Nearest(name, Topics()); found {
		advice = fmt.Sprintf("did you mean %q?", nearest)
	}
	return "", fmt.Errorf("%s is not a known check or crawler; %s", words.Quote(name), advice)
}

func explainCheck(c *check.Check) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s (%s by default)\n%s. %s\n\n", c.ID, c.Severity, c.Title, c.Effect)
	fmt.Fprintf(&out, "Expected: %s.\n\nWhy it matters: %s\n\nHow to fix it: %s\n", c.Expected, c.Why, c.Fix)
	return out.String()
}

func explainCrawler(c crawlers.Crawler) string {
	var out strings.Builder
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&out, "  %-9s %s\n", name+":", value)
		}
	}
	fmt.Fprintln(&out, c)
	field("Operator", c.Operator)
	field("Purpose", c.Purpose)
	field("Set", strings.Join(c.Sets(), ", "))
	field("Obeys", groupsObeyed(c))
	field("Note", noteOn(c))
	field("Source", c.Source)
	return out.String()
}

// Topics returns every name that Explain knows.
func Topics() []string {
	return slices.Concat(check.IDs(check.All()), setNames(), crawlers.Tokens())
}

// Index lists everything that Explain knows.
func Index() string {
	var out strings.Builder
	for _, section := range sections() {
		fmt.Fprintln(&out, section.title)
		for _, c := range section.checks {
			fmt.Fprintf(&out, "  %-25s %-8s %s\n", c.ID, c.Severity, c.Title)
		}
		fmt.Fprintln(&out)
	}
	fmt.Fprintln(&out, "Crawlers, by agent set")
	sets := crawlers.Sets()
	sets[""] = crawlers.Where(func(c crawlers.Crawler) bool { return c.Set == "" })
	for _, set := range append(setNames(), "") {
		fmt.Fprintf(&out, "  %-16s %s\n", cmp.Or(set, "(in no set)"), strings.Join(crawlers.Names(sets[set]), ", "))
	}
	return out.String()
}

type section struct {
	title  string
	checks []*check.Check
}

func sections() []section {
	return []section{{"Expectations", check.Expectations()}, {"Checks", check.Checks()}}
}

func setNames() []string { return slices.Sorted(maps.Keys(crawlers.Sets())) }

func groupsObeyed(c crawlers.Crawler) string {
	if c.IgnoresWildcard {
		return "only its own group, never *"
	}
	return strings.Join(c.Tokens, ", else ") + ", else *"
}

func noteOn(c crawlers.Crawler) string {
	switch {
	case c.NeverFetches:
		return "A control token: it sends no requests."
	case c.MayIgnore:
		return "Its operator says that it may ignore robots.txt."
	case c.CopiesEngines:
		return "If the file does not name it, it may follow the rules for a search engine."
	case c.SplitsRuns:
		return "Was seen to end a group at a line such as Crawl-delay."
	}
	return ""
}
