package sitemap_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/sitemap"
)

func TestWhichSitesMayNameAnAddress(t *testing.T) {
	type mayName struct{ public, fileAlone, private bool }
	for want, hosts := range map[mayName][]string{
		{true, true, true}: {
			"https://mill.example", "https://cdn.mill.co.uk", "https://mill.github.io", "https://203.0.113.9",
			"https://bücher.de", "https://null.dev", "https://mill.example/caf%C3%ABN%20",
		},
		{false, true, true}: {"https://www.example.com"},
		{false, false, true}: {
			"http://localhost:3000", "http://LOCALHOST.", "http://app.localhost", "http://127.0.0.1", "http://0.0.0.0",
			"http://[::1]", "http://192.168.1.5", "http://web", "http://mill.local", "http://mill.test",
			"https://mill.ddev.site", "https://mill.comsitemap.xml", "https://www.your-domain.com",
		},
		{}: {
			"https://undefined", "undefined", "https://www.null", "{{ site.url }}", "https://${HOST}",
			"https://[domain]", "https://__HOST__", "https://mill.example/{lang}", "https://mill.example:99999",
		},
	} {
		for _, host := range hosts {
			may := func(site string) bool {
				return sitemap.WhyUnreachable(host+"/sitemap.xml", origin.Origin{Host: site}) == ""
			}
			assert.Equal(t, want, mayName{may("mill.example"), may(""), may("localhost")}, host)
			assert.Equal(t, want.public, sitemap.IsReachableForAll(host+"/sitemap.xml"), host)
		}
	}
}
