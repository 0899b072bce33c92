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
