package check_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestVariantsAreComparedByEffect(t *testing.T) {
	for want, twin := range map[result.Status]http.HandlerFunc{
		result.Pass:    audittest.OK("# the same by effect\nUser-agent: *\nDisallow: /private*\n"),
		result.Fail:    audittest.Answer(404, ""),
		result.Unknown: audittest.Answer(500, ""),
	} {
		web := audittest.Serving(privateClosed)
		web["http://a.test/robots.txt"] = audittest.Redirect("https://a.test/robots.txt")
		web["www.a.test/*"] = twin
		r := audittest.Judge(t, web, "{variants: consistent}")
		assert.Equal(t, want, r.Status, r.Message)
	}
}

func TestAVariantNeedNotExist(t *testing.T) {
	r := audittest.Judge(t, audittest.Serving(privateClosed), "{variants: consistent}")
	assert.Equal(t, result.Pass, r.Status)
	assert.Contains(t, r.Message, "https://www.a.test does not exist")
}
