package check_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestA403EverywhereMayBeAimedAtUs(t *testing.T) {
	web := audittest.Web{"a.test/*": audittest.Answer(403, "")}
	assert.Equal(t, result.Unknown, audittest.Judge(t, web, "{protected: /}").Status)

	trusting := audittest.Run(t, web, "sites: a.test\nexpect: {protected: /, status: 403}")
	assert.Equal(t, []string{"protected pass"}, audittest.Outcomes(&trusting.Sites[0]))
}

func TestTheStagingPolicyHidesTheWholeSite(t *testing.T) {
	var (
		open     = audittest.OK(allOpen)
		closed   = audittest.OK("User-agent: *\nDisallow: /")
		plain    = audittest.OK(plainPage)
		noindex  = audittest.OK(noindexPage)
		password = audittest.Answer(401, "")
	)
	for _, c := range []struct {
		name                    string
		robotsTxt, home, others http.HandlerFunc
		want                    result.Status
	}{
		{"password everywhere", password, password, password, result.Pass},
		{"noindex everywhere", open, noindex, audittest.Answer(404, noindexPage), result.Pass},
		{"noindex at home only", open, noindex, plain, result.Fail},
		{"password at home only", open, password, http.NotFound, result.Unknown},
		{"nothing but 404", open, http.NotFound, http.NotFound, result.Unknown},
		{"Disallow and no noindex", closed, plain, plain, result.Fail},
	} {
		web := audittest.Web{"a.test/robots.txt": c.robotsTxt, "a.test/": c.home, "a.test/*": c.others}
		report := audittest.Run(t, web, "sites: {site: a.test, policy: staging}")
		assert.Equal(t, c.want, report.Sites[0].Status, c.name)
	}
}
