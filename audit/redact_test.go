package audit_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func asJSON(t *testing.T, report *result.Report) string {
	t.Helper()
	encoded, err := json.Marshal(report)
	require.NoError(t, err)
	return string(encoded)
}

func TestCredentialsReachOnlyTheirOriginAndNoResult(t *testing.T) {
	t.Setenv("TOKEN", "s3cret token")
	var mu sync.Mutex
	received := map[string]string{}
	spy := func(next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			scheme := "https://"
			if r.TLS == nil {
				scheme = "http://"
			}
			mu.Lock()
			defer mu.Unlock()
			received[scheme+r.Host+r.URL.Path] = r.Header.Get("X-Token") + r.Header.Get("Referer")
			next(w, r)
		}
	}
	web := audittest.Web{
		"https://a.test/robots.txt": spy(audittest.Redirect("http://a.test/robots.txt?t=s3cret+token")),
		"http://a.test/robots.txt":  spy(audittest.Redirect("https://a.test:8443/robots.txt")),
		"a.test:8443/robots.txt":    spy(audittest.OK("you sent s3cret token\nSitemap: https://cdn.a.test/s.txt")),
		"cdn.a.test/s.txt":          spy(audittest.OK("https://a.test/")),
		"a.test/admin":              spy(audittest.Answer(401, "")),
	}
	report := audittest.Run(t, web, `
sites: {site: a.test, headers: {X-Token: "${TOKEN}"}}
expect: [{sitemap: valid}, {protected: /admin}]`)

	assert.Equal(t, map[string]string{
		"https://a.test/robots.txt":      "s3cret token",
		"http://a.test/robots.txt":       "",
		"https://a.test:8443/robots.txt": "",
		"https://cdn.a.test/s.txt":       "",
		"https://a.test/admin":           "",
	}, received)
	stored, err := report.Files.Text(report.Sites[0].Robots.SHA256)
	require.NoError(t, err)
	for _, text := range []string{asJSON(t, report), stored} {
		assert.NotContains(t, text, "s3cret")
		assert.Contains(t, text, "you sent [secret]")
	}
}

func TestAClippedOrPartialSecretIsHiddenToo(t *testing.T) {
	token := strings.Repeat("0123456789", 20)
	web := audittest.Serving("Sitemap: /" + token + "\nstray COOKIEVALUE")
	yaml := "sites: {site: a.test, headers: {X-Token: '" + token + "', Cookie: a=1; id=COOKIEVALUE}}"
	encoded := asJSON(t, audittest.Run(t, web, yaml))

	assert.NotRegexp(t, "0123456789|COOKIEVALUE", encoded)
	assert.Contains(t, encoded, "stray [secret]")
}

const withPlainSecrets = `
sites:
  site: a.test
  headers: {X-Env: staging, X-Robots: allow, X-Token: k3y-Zq81}
  basic_auth: {user: ann, password: preview}
expect: {blocked: /private}`

func TestAPlainWordInARuleIsNoEcho(t *testing.T) {
	const rules = "User-agent: *\nDisallow: /staging/\nDisallow: /private\nDisallow: /é/preview\n" +
		"Allow: /private/preview*\nAllow: /private/*/staging\nAllow: /*preview$\nDisallow: staging/\n" +
		"Disallow: /*?preview=\nUser-agent: Googlebot\nAllow: /private/a-staging\nDisalow: /preview.html\n"
	web := audittest.Serving(rules)
	with := audittest.Run(t, web, withPlainSecrets)
	without := audittest.Run(t, web, "sites: a.test\nexpect: {blocked: /private}")

	assert.Equal(t, without.Sites[0].Robots.SHA256, with.Sites[0].Robots.SHA256)
	assert.Equal(t, without.Sites[0].Results, with.Sites[0].Results)
	assert.Equal(t, without.Sites[0].Patch, with.Sites[0].Patch)
	assert.Contains(t, with.Sites[0].Patch, "preview")
}

func TestEchoesBesideAPublicWordAreHidden(t *testing.T) {
	web := audittest.Web{
		"a.test/robots.txt": audittest.Redirect("/preview/r.txt?pw=preview"),
		"a.test/preview/r.txt": audittest.OK("User-agent: *\nDisallow: /preview/ # you sent preview\n" +
			"Disallow: /*preview\nDisallow: /k3y-Zq81/\nSitemap: /map.xml?pw=preview\n<p>staging</p>\n"),
	}
	report := audittest.Run(t, web, withPlainSecrets)

	stored, err := report.Files.Text(report.Sites[0].Robots.SHA256)
	require.NoError(t, err)
	assert.Equal(t, "User-agent: *\nDisallow: /preview/ # you sent [secret]\n"+
		"Disallow: /*preview\nDisallow: /[secret]/\nSitemap: /map.xml?pw=[secret]\n<p>[secret]</p>\n", stored)
	assert.Equal(t, "https://a.test/[secret]/r.txt?pw=[secret]", report.Sites[0].Robots.URL)
	assert.NotRegexp(t, "pw=preview|sent preview|staging|k3y", asJSON(t, report))
}

func TestASecretIsHiddenHoweverItIsEscaped(t *testing.T) {
	for _, echo := range []string{
		"abc%2fd%c3%a9f%20%26g", "abc%2Fdéf+&g", "%61%62%63/d%C3%a9f &g", "abc%252fd%25c3%25a9f%2520%2526g",
		"abc/déf &amp;g",
	} {
		yaml := "sites: {site: a.test, basic_auth: {user: ann, password: abc/déf &g}}"
		report := audittest.Run(t, audittest.Serving("# 100%"+" "+echo+"."), yaml)
		stored, err := report.Files.Text(report.Sites[0].Robots.SHA256)
		require.NoError(t, err)
		assert.Equal(t, "# 100% [secret].", stored, echo)
	}
}
