package check_test

import (
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// overlapping has lines that several checks could report, and rules that several could blame.
const overlapping = "Disalow: before\nDisallow: early\nUser-agent: *\u00A0\nUser-agnt: A, B\nUser-agent: *\n" +
	"Disallow: /*.css\nDisallow: /*.xml\nAllow: /*.xml$\nDisallow: a\u200B b\nAlow /x\nCrawl delay 5\nNoindex: /n\n" +
	"Site-map: /s.xml\nSitemap: https://a.test/s.xml?1\nUser-agent: Googlebot\nDisallow: /\n"

// auditEverything returns the results of all fixtures, and of a file with many mistakes, in a fixed order.
func auditEverything(t *testing.T) map[string][]result.Site {
	t.Helper()
	all := map[string][]result.Site{}
	for _, c := range check.All() {
		if _, err := os.Stat(fixturePath(c.ID)); err != nil {
			continue // TestFixtures reports one that is missing
		}
		f := readFixture(t, c.ID)
		for _, variant := range []string{fails, clean} {
			all[c.ID+" "+variant] = sortedSites(f.audit(t, variant))
		}
	}
	const yaml = "sites: a.test\nexpect: [{blocked: /private}, {allowed: /}, {assets: crawlable}]"
	all["overlapping"] = sortedSites(audittest.Run(t, audittest.Serving(overlapping), yaml))
	return all
}

// sortedSites returns the sites and the notices, without the order that the table gave their lists.
func sortedSites(report *result.Report) []result.Site {
	var sites []result.Site
	for _, site := range report.SitesWithNotices() {
		slices.SortFunc(site.Results, func(a, b result.Result) int { return strings.Compare(a.ID, b.ID) })
		slices.Sort(site.NotChecked)
		slices.Sort(site.Unseen)
		sites = append(sites, *site)
	}
	return sites
}

func shuffleWith(seed uint64) func([]*check.Check) {
	return func(table []*check.Check) {
		random := rand.New(rand.NewPCG(seed, 0))
		random.Shuffle(len(table), reflect.Swapper(table))
	}
}

func TestResultsDoNotDependOnTheTablesOrder(t *testing.T) {
	want := auditEverything(t)
	for name, reorder := range map[string]func([]*check.Check){
		"reversed": slices.Reverse[[]*check.Check], // this swaps every pair
		"seed 1":   shuffleWith(1),
		"seed 2":   shuffleWith(2),
	} {
		t.Run(name, func(t *testing.T) {
			check.Reorder(t, reorder)
			for input, sites := range auditEverything(t) {
				assert.Equal(t, want[input], sites, input)
			}
		})
	}
}
