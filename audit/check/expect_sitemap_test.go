package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

func TestSitemapLines(t *testing.T) {
	testFileCases(t, []fileCase{
		{"Sitemap: https://a.test/s.xml", "{sitemap: present}", result.Pass, "Line 1 names the sitemap"},
		{"Sitemap: /s.xml", "{sitemap: present}", result.Fail, "not a full URL"},
		{"Sitemap: /s.xml", "{sitemap: absent}", result.Fail, "Line 1 names the sitemap"},
		{"Sitemap: https://A.test:443/s.xml", "{sitemap: /s.xml}", result.Pass, "Line 1 names the sitemap"},
		{"Sitemap: https://a.test/S.xml", "{sitemap: https://a.test/s.xml}", result.Fail, "does not name the sitemap"},
	})
}

func TestASitemapOnLocalhostIsPresentOnlyForAPrivateSite(t *testing.T) {
	file := audittest.OK("Sitemap: http://localhost:3000/sitemap.xml")
	web := audittest.Web{"a.test/robots.txt": file, "a.example/robots.txt": file, "b.example/robots.txt": file}
	report := audittest.Run(t, web, `
sites: [a.test, a.example, b.example]
expect: {sitemap: present}
fetch: {concurrency: 1}`)

	assert.Equal(t, result.Pass, report.Sites[0].Results[0].Status)
	for _, site := range report.Sites[1:] {
		r := site.Results[0]
		assert.Equal(t, result.Fail, r.Status)
		assert.Contains(t, r.Message, "is on localhost, which is not a public host")
		assert.Contains(t, r.Fix, site.Site+"/sitemap.xml")
	}
}

func TestOnePublicSitemapLineIsEnough(t *testing.T) {
	web := audittest.Web{
		"a.example/robots.txt": audittest.OK("Sitemap: https://undefined/s.xml\nSitemap: https://a.example/s.xml"),
	}
	r := audittest.Run(t, web, "sites: a.example\nexpect: {sitemap: present}").Sites[0].Results[0]
	assert.Equal(t, "Line 2 names the sitemap https://a.example/s.xml.", r.Message)
}

func TestSitesThatShareAFileGetTheirOwnAdvice(t *testing.T) {
	file := audittest.OK("User-agent: *\nDisallow:")
	web := audittest.Web{"a.test/robots.txt": file, "b.test/robots.txt": file}
	report := audittest.Run(t, web, "sites: [a.test, b.test]\nexpect: {sitemap: present}\nfetch: {concurrency: 1}")
	for _, site := range report.Sites {
		assert.Contains(t, site.Results[0].Fix, "Sitemap: "+site.Site+"/sitemap.xml")
	}
}

func TestPresentNeedsTheSiteOnlyForADoubtfulLine(t *testing.T) {
	present, err := check.Expect("sitemap", "present", policy.Options{})
	require.NoError(t, err)
	for text, isShared := range map[string]bool{
		"":                                 true,
		"Sitemap: https://a.example/s.xml": true,
		"Sitemap: http://localhost/s.xml":  false,
	} {
		assert.Equal(t, isShared, check.NeedsOn(robots.Parse(text), present).FileOnly(), text)
	}
}
