package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestOnlyTheSitesOwnAssetsCount(t *testing.T) {
	const home = plainPage +
		`<link rel=stylesheet href="build/a.css">` +
		`<script src="https://cdn.test/build/a.js"></script>`
	for disallow, want := range map[string]result.Status{
		"/admin":      result.Pass,
		"/build/a.js": result.Pass,
		"/build/":     result.Fail,
		"/*.js$":      result.Fail,
	} {
		web := audittest.Serving("User-agent: *\nDisallow: " + disallow)
		web["a.test/"] = audittest.OK(home)
		r := audittest.Judge(t, web, "{assets: crawlable}")
		assert.Equal(t, want, r.Status, "%s: %s", disallow, r.Message)
	}
}
