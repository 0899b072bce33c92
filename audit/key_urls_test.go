package audit_test

import (
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func auditKeyURLs(t *testing.T, web audittest.Web, expect string, options audit.Options) result.Site {
	t.Helper()
	t.Chdir(t.TempDir())
	list := "URL,Clicks\n/products/a,5\n/products/b,70\n/cart,1\n/about,2\n/blog,3\n"
	require.NoError(t, os.WriteFile("u.csv", []byte(list), 0o600))
	cfg := audittest.Load(t, web, "sites: a.test\nexpect: "+expect)
	options.Fetch = &cfg.Fetch
	report, err := audit.Run(t.Context(), &cfg.Policy, options)
	require.NoError(t, err)
	return report.Sites[0]
}

const allowedKeyURLs = "{allowed: {from: u.csv}}"

var closedShop = audittest.Serving("User-agent: *\nDisallow: /products/\nDisallow: /cart\n")

func TestBlockedKeyURLsAreGroupedByRuleAndTheOthersCounted(t *testing.T) {
	results := auditKeyURLs(t, closedShop, allowedKeyURLs, audit.Options{}).Results
	require.Len(t, results, 4)
	first, second, count, cart := results[0], results[1], results[2], results[3]

	const group = `Blocked for Googlebot and Bingbot by "Disallow: /products/" (line 2)`
	assert.Equal(t, group, first.Group)
	assert.Equal(t, group, second.Group)
	assert.NotEqual(t, group, cart.Group)
	assert.Equal(t, []result.FailedURL{{URL: "/products/b", Reason: group, Value: 70, Unit: "clicks"}}, first.URLs)
	assert.Equal(t, result.Pass, count.Status)
	assert.Equal(t, "2 of 5 key URLs are allowed for Googlebot and Bingbot.", count.Message)
}

func TestAKeyURLThatWasOpenKeepsItsResult(t *testing.T) {
	blocked := auditKeyURLs(t, closedShop, allowedKeyURLs, audit.Options{}).Results[0]
	options := audit.Options{Past: check.Past{OpenIDs: map[string]bool{blocked.ID: true}}}
	results := auditKeyURLs(t, audittest.Serving(""), allowedKeyURLs, options).Results
	require.Len(t, results, 2)
	assert.Equal(t, "All 5 key URLs are allowed for Googlebot and Bingbot.", results[0].Message)
	assert.Equal(t, blocked.ID, results[1].ID)
	assert.Equal(t, result.Pass, results[1].Status)
}

func TestAnOutageGivesOneResultForEachList(t *testing.T) {
	web := audittest.Web{"a.test/robots.txt": audittest.Answer(http.StatusServiceUnavailable, "")}
	site := auditKeyURLs(t, web, "["+allowedKeyURLs+", {indexable: {from: u.csv}}]", audit.Options{})
	want := []string{"allowed unknown", "indexable unknown", "robots-server-error fail"}
	assert.Equal(t, want, audittest.Outcomes(&site))
}

func TestProgressCountsTheRequestedURLs(t *testing.T) {
	var calls [][2]int
	options := audit.Options{URLProgress: func(done, total int) { calls = append(calls, [2]int{done, total}) }}
	site := auditKeyURLs(t, closedShop, "{indexable: {from: u.csv}}", options)
	assert.Equal(t, [][2]int{{0, 2}, {1, 2}, {2, 2}}, calls)
	assert.Equal(t, "127.0.0.1:443", site.Robots.Server)
}
