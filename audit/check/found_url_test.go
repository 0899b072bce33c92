package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
)

func TestOnlyMadeUpURLsAreMarkedAsExamples(t *testing.T) {
	tests := []struct {
		rule, expectation, want string
		isExample               bool
	}{
		{"Disallow: /*._amp.html", `{allowed: "/*"}`, "cannot fetch a URL such as /x._amp.html:", true},
		{"Disallow: /*product-", `{allowed: "/*"}`, "cannot fetch a URL such as /xproduct-:", true},
		{"Disallow: /cart/", `{allowed: "/*"}`, "cannot fetch /cart/:", false},
		{"Disallow: /*.pdf", "{allowed: /a.pdf}", "cannot fetch /a.pdf:", false},
		{"Disallow:", "{blocked: /private}", "can fetch /private:", false},
		{"Disallow: /后台/", "{allowed: /后台/}", `cannot fetch /后台/: "Disallow: /后台/" (line 2)`, false},
	}
	for _, test := range tests {
		r := audittest.Judge(t, audittest.Serving("User-agent: *\n"+test.rule), test.expectation)
		assert.Contains(t, r.Message, test.want)
		assert.Equal(t, test.isExample, r.FirstEvidence().Example, test.rule)
	}
}
