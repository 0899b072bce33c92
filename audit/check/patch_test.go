package check_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

// auditText audits a.test with this robots.txt. The rest of the config is in YAML.
func auditText(t *testing.T, text, yaml string) *result.Site {
	t.Helper()
	return &audittest.Run(t, audittest.Serving(text), "sites: a.test\n"+yaml).Sites[0]
}

func TestThePatchIsWhatFixDoesAndSettlesAll(t *testing.T) {
	const policy = "expect: [{allowed: /shop/a*}, {blocked: /private}, {allowed: /shop/}, {sitemap: /map.xml}]"
	for name, text := range map[string]string{
		"LF":               "User-agent: *\nDisallow: /shop\n",
		"CRLF":             "User-agent: *\r\nDisallow: /shop\r\n",
		"bare CR":          "User-agent: *\rDisallow: /shop\r",
		"mixed":            "# a\rUser-agent: *\r\nDisallow: /shop\nUser-agent: Bot\rDisallow: /b\r\n",
		"no final newline": "User-agent: *\r\nDisallow: /shop",
		"BOM":              "\uFEFFUser-agent: *\nDisallow: /shop\n",
		"invalid UTF-8":    "User-agent: *\n# caf\xE9\nDisallow: /shop\n",
		"an escape code":   "User-agent: *\nDisallow: /shop # \x1B[2J\n",
		"tabs":             "User-agent:\t*\nDisallow:\t/shop\n",
		"empty":            "",
	} {
		t.Run(name, func(t *testing.T) {
			encoded, err := json.Marshal(auditText(t, text, policy))
			require.NoError(t, err)
			var site result.Site
			require.NoError(t, json.Unmarshal(encoded, &site))
			assert.NotContains(t, site.Patch, "\x1B")
			patched := audittest.Patched(t, text, site.Patch)

			cfg := audittest.Load(t, audittest.Serving(text), "sites: a.test\n"+policy)
			fixed, err := audit.Fix(t.Context(), &cfg.Policy, cfg.Sites[0], audit.Options{Fetch: &cfg.Fetch})
			require.NoError(t, err)
			assert.Equal(t, fixed.After, patched)

			again := auditText(t, patched, policy)
			assert.Equal(t, result.Pass, again.Status, "%v", again.Results)
			assert.Empty(t, again.Patch)
		})
	}
}

func TestALongPatchIsWhole(t *testing.T) {
	var paths []string
	for i := range 1000 {
		paths = append(paths, fmt.Sprint("/shop/", i))
	}
	const text = star + "Disallow: /shop\n"
	policy := "expect: {allowed: [" + strings.Join(paths, ", ") + "], agents: all}"
	patched := audittest.Patched(t, text, auditText(t, text, policy).Patch)
	assert.Equal(t, result.Pass, auditText(t, patched, policy).Status)
}

func TestWhyAFindingHasNoPatch(t *testing.T) {
	const command = "\nIn robotsaudit: To get the repaired file, run: " +
		"robotsaudit fix https://a.test --config robotsaudit.yaml"
	for _, c := range []struct{ text, expect, says string }{
		{text: star + "Disallow: /caf\xE9", expect: "{blocked: /a}", says: "cannot show exactly." + command},
		{text: "<html>Hello</html>", expect: "{blocked: /a}", says: "a new file must take its place." + command},
		{text: "\xFF\xFEU\x00s\x00", expect: "{blocked: /a}", says: "save it as UTF-8 first."},
		{text: strings.Repeat("#\n", robots.MaxSize), expect: "{blocked: /a}", says: "shorten it first."},
		{text: star + "Disallow: /*page*\n", expect: "{allowed: /page}", says: "no rule can outrank"},
		{text: star + "Disallow: /a/\n", expect: "{allowed: /a/*, agents: all}", says: "(dead-rule)." + command},
		{text: star + "Disallow: /*.xml\n", expect: "{sitemap: /s.xml}", says: "(sitemap-blocked)." + command},
	} {
		site := auditText(t, c.text, "expect: "+c.expect)
		assert.Empty(t, site.Patch, c.says)
		assert.Contains(t, site.Results[0].Fix, c.says)
	}
}

func TestThePatchHasWhatCanBeRepaired(t *testing.T) {
	const text = star + "Disallow: /*page*\n"
	site := auditText(t, text, "expect: [{allowed: /page}, {blocked: /a}]")
	assert.Equal(t, text+"Disallow: /a\n", audittest.Patched(t, text, site.Patch))
	assert.NotContains(t, site.Results[0].Fix, "site's patch")
	assert.Contains(t, site.Results[1].Fix, "The site's patch has the lines to change.")
}

func TestAPageThatFailsForAnotherReasonNeedsNoPatch(t *testing.T) {
	site := auditText(t, star+"Disallow: /b\n", "expect: [{indexable: /gone}, {blocked: /a}]")
	assert.Equal(t, result.Fail, site.Results[0].Status)
	assert.NotContains(t, site.Results[0].Fix, "patch")
}

func TestSitesWithOneFileKeepTheirOwnWaivers(t *testing.T) {
	const text = star + "Disallow: /x\n"
	web := audittest.Web{}
	for _, host := range []string{"a.test", "b.test", "c.test", "d.test"} {
		web[host+"/robots.txt"] = audittest.OK(text)
	}
	report := audittest.Run(t, web, `
sites: [a.test, b.test, c.test, d.test]
expect: {blocked: [/a, /b]}
waivers:
- {site: b.test, check: blocked, target: /a, reason: r}
- {site: c.test, check: blocked, reason: r}`)
	const both = "Disallow: /a\nDisallow: /b\n"
	for i, added := range []string{both, "Disallow: /b\n", "", both} {
		assert.Equal(t, text+added, audittest.Patched(t, text, report.Sites[i].Patch), report.Sites[i].Site)
	}
}

func TestThePatchLeavesAWaivedCrawlerAlone(t *testing.T) {
	const twitter = "User-agent: Twitterbot\nDisallow:\n"
	const text = twitter + star + "Disallow: /x\n"
	site := auditText(
		t,
		text,
		"expect: {blocked: /a}\nwaivers: {site: a.test, check: blocked, agents: Twitterbot, reason: r}",
	)
	assert.Equal(t, text+"Disallow: /a\n", audittest.Patched(t, text, site.Patch))
}

func TestThePatchHasNoSecret(t *testing.T) {
	const config = "sites: {site: a.test, headers: {X-Token: k3y-Zq81}}\nexpect: {blocked: /a}"
	const nearby = "# you sent k3y-Zq81\n" + star + "Disallow: /x\n"
	site := audittest.Run(t, audittest.Serving(nearby), config).Sites[0]
	assert.NotContains(t, site.Patch, "Zq81")
	assert.Equal(t, nearby+"Disallow: /a\n", audittest.Patched(t, nearby, site.Patch))

	site = audittest.Run(t, audittest.Serving(star+"Disallow: /k3y%2dZq81"), config).Sites[0]
	assert.Empty(t, site.Patch)
	assert.Contains(t, site.Results[0].Fix, "robotsaudit fix")
}

func TestOneConflictAmongManyKeyURLsLeavesTheRestOfThePatch(t *testing.T) {
	list := "/admin/login\n"
	for i := range 200 {
		list += fmt.Sprintf("/shop/%d\n", i)
	}
	withKeyURLs(t, list)
	const text = "User-agent: *\nDisallow: /admin\nDisallow: /shop/\n"
	site := auditText(t, text, "expect: [{blocked: /admin}, {allowed: {from: u.csv}}]")
	patched := robots.Parse(audittest.Patched(t, text, site.Patch))
	assert.True(t, patched.Allowed("Googlebot", "/shop/0"))
	assert.True(t, patched.Allowed("Googlebot", "/shop/199"))
	assert.False(t, patched.Allowed("Googlebot", "/admin/login"))
}
