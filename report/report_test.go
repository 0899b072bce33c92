package report_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// textOf returns all the text that write produces. A workbook is unzipped first.
func textOf(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, write(&out))
	if !bytes.HasPrefix(out.Bytes(), []byte("PK")) {
		return out.String()
	}
	archive, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	require.NoError(t, err)
	var text strings.Builder
	for _, part := range archive.File {
		content, err := fs.ReadFile(archive, part.Name)
		require.NoError(t, err)
		text.Write(content)
	}
	return text.String()
}

func render(t *testing.T, format *report.Format, r *result.Report) string {
	t.Helper()
	return textOf(t, func(w io.Writer) error { return format.Write(w, view.New(r, nil)) })
}

func TestEveryFormatMarksACandidateAndKeepsControlsOut(t *testing.T) {
	for _, format := range report.Formats {
		text := render(t, format, reporttest.Load(t, "clients"))
		assert.Contains(t, text, result.CandidateMark, format.Name)
		assert.Contains(t, text, "x1B", format.Name)
		assert.False(t, strings.ContainsAny(text, "\x1b\x07\u202e\uFFFE"), format.Name)
	}
}

func TestJSONDecodesToTheSameReport(t *testing.T) {
	original := reporttest.Load(t, "clients")
	var decoded result.Report
	require.NoError(t, json.Unmarshal([]byte(render(t, report.JSON, original)), &decoded))
	assert.Equal(t, *original, decoded)
}

func TestMarkdownKeepsASitesTextAsText(t *testing.T) {
	text := render(t, report.Markdown, reporttest.Load(t, "clients"))
	assert.Contains(t, text, `\[link\](https://evil.test) &lt;b&gt;@&#8203;team`)
}

func TestJUnitFailsOnlyWhatFailsTheRun(t *testing.T) {
	type counts struct {
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Skipped  int `xml:"skipped,attr"`
	}
	countsAt := func(failOn result.Severity) counts {
		r := reporttest.Load(t, "formulas")
		r.FailOn = failOn
		var got counts
		require.NoError(t, xml.Unmarshal([]byte(render(t, report.JUnit, r)), &got))
		return got
	}
	// One failure is the decision, and one skipped case is the checks that an outage stopped.
	assert.Equal(t, counts{Failures: 3, Errors: 2, Skipped: 2}, countsAt(result.Error))
	assert.Equal(t, counts{Failures: 4, Errors: 2, Skipped: 2}, countsAt(result.Warning))
}

func TestAReleasedReportRendersInEveryFormat(t *testing.T) {
	paths, err := filepath.Glob(reporttest.Testdata("stored", "report-*.json"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		for _, format := range report.Formats {
			text := render(t, format, reporttest.Read(t, path))
			assert.Contains(t, text, "Googlebot and Bingbot cannot fetch /products/", format.Name)
			if format != report.GitHub {
				assert.Contains(t, text, "Googlebot, Bingbot and other crawlers lost /products/", format.Name)
			}
		}
	}
}

func TestAClientsFilesHoldNothingElse(t *testing.T) {
	r := reporttest.Load(t, "clients")
	r.Runs = []result.Tally{{Fail: 98765}, {}}
	internal := regexp.MustCompile(`Other-Client|other\.test|both\.test|secret-\w+|Assignee|98765|list\.csv`)
	othersFile := base64.StdEncoding.EncodeToString(r.Files[r.Sites[1].Robots.SHA256])

	var paths []string
	for _, file := range report.ClientFiles(r, "out", "client") {
		paths = append(paths, filepath.ToSlash(file.Path))
		if !strings.Contains(file.Path, "Acme") {
			continue
		}
		text := textOf(t, file.Write)
		assert.Contains(t, text, "a.test")
		assert.Contains(t, text, "One of your sites was not audited")
		assert.Empty(t, internal.FindAllString(text, -1), file.Path)
		assert.NotContains(t, text, othersFile, file.Path)
	}
	assert.Equal(t, []string{
		"out/by-client/unnamed~0cfd1c96/report.xlsx",
		"out/by-client/unnamed~0cfd1c96/report.html",
		"out/by-client/Acme/report.xlsx",
		"out/by-client/Acme/report.html",
		"out/by-client/Other-Client/report.xlsx",
		"out/by-client/Other-Client/report.html",
	}, paths)
}
