package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func auditLocalFile(t *testing.T, text string, severities map[string]result.Severity) *result.Report {
	t.Helper()
	open, err := check.Expect("allowed", "/", policy.Options{})
	require.NoError(t, err)
	site := &policy.Site{LocalFile: &policy.LocalFile{Name: "robots", Text: text}, Expect: []*policy.Expectation{open}}
	report, err := audit.Run(
		t.Context(),
		&policy.Policy{Sites: []*policy.Site{site}, Severities: severities},
		audit.Options{},
	)
	require.NoError(t, err)
	return report
}

func TestLocalSourceCodeIsNotJudged(t *testing.T) {
	for name, text := range map[string]string{
		"Next.js":      "export default function robots() {\n  disallow: '/',\n}",
		"CommonJS":     "module.exports = {\n  policy: [{ userAgent: '*', disallow: '/' }],\n}",
		"JSON":         "{\n  \"rules\": [\n    {\"userAgent\": \"*\", \"disallow\": \"/\"}\n  ]\n}",
		"JSON, a line": `{"userAgent": "*", "disallow": "/"}`,
		"PHP":          "<?php\nheader('Content-Type: text/plain');\n?>\nUser-agent: *\nDisallow:",
		"Python":       "def robots(request):\n    return HttpResponse('User-agent: *')",
		"Jinja":        "User-agent: *\n{% if staging %}\nDisallow: /\n{% endif %}",
		"in a comment": "User-agent: *\n# {% if staging %}\nDisallow: /\n# {% endif %}",
		"Go template":  "User-agent: *\nDisallow: {{ if .Draft }}/{{ end }}",
		"ERB":          "User-agent: *\nDisallow: <%= path %>",
		"Blade":        "User-agent: *\n@production\nDisallow:\n@else\nDisallow: /\n@endproduction",
		"envsubst":     "User-agent: *\nDisallow: ${ROBOTS_DISALLOW}",
		"in a path":    "User-agent: *\nDisallow: /{{ .Section }}/",
	} {
		report := auditLocalFile(t, text, nil)
		assert.Equal(t, result.Unknown, report.Verdict(), name)
		findings, _ := report.Findings()
		require.Len(t, findings, 1, name)
		assert.Equal(t, "not-robots", findings[0].Check, name)
	}
}

func TestOddButRealFilesAreJudged(t *testing.T) {
	lines := []string{"Disallow: /{{url}}", "Disallow: /*{", "# import our 'rules' from {{here}}", "Disallow: /export"}
	for _, line := range lines {
		assert.Equal(t, result.Pass, auditLocalFile(t, "User-agent: *\n"+line, nil).Verdict(), line)
	}
}

func TestATemplateIsJudgedIfTheCheckIsOff(t *testing.T) {
	off := map[string]result.Severity{"not-robots": result.Off}
	assert.Equal(t, result.Fail, auditLocalFile(t, "User-agent: *\n{% if a %}\nDisallow: /", off).Verdict())
}
