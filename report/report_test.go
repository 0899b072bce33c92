package report_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/report"
)

func sample(t *testing.T) *audit.Report {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("list.csv", []byte("site,client,fee\nbad row,Acme,secret-fee\n"+"x.test,Other-Client,\n"), 0o600))
	hostile := "User-agent: *\nDisallow: /\x1b]0;x\x07\u202e\uFFFE [link](https://evil.test) <b>@team</b>\n"
	return at.Run(t, at.Web{"a.test/robots.txt": at.OK(hostile), "other.test/robots.txt": at.OK("# Other-Client's file"), "x.test/*": at.Answer(403, "")}, `
expect: {blocked: /private}
sites:
  - {site: a.test, connect_to: a.test, labels: {client: Acme, fee: secret-fee}}
  - {site: other.test, labels: {client: Other-Client}}
  - {site: both.test, labels: {client: [Acme, Other-Client]}}
  - {site: odd.test, labels: {client: ../..}}
  - from: list.csv
waivers: {site: a.test, check: blocked, reason: secret-reason}`)
}

// contents returns all the text in a report file.
func contents(t *testing.T, format *report.Format, r *audit.Report) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, format.Write(&out, r))
	if format != report.Workbook {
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

func TestEveryFormatMarksACandidateAndKeepsControlsOut(t *testing.T) {
	r := sample(t)
	for _, format := range report.Formats {
		text := contents(t, format, r)
		assert.Contains(t, text, audit.CandidateMark, format.Name)
		assert.Contains(t, text, "x1B", format.Name)
		assert.False(t, strings.ContainsAny(text, "\x1b\x07\u202e\uFFFE"), format.Name)
		switch format.Name {
		case "json":
			assert.True(t, json.Valid([]byte(text)))
		case "markdown":
			assert.Contains(t, text, `\[link\](https://evil.test) &lt;b&gt;@&#8203;team`)
		case "junit":
			var suites struct {
				Failures int `xml:"failures,attr"`
				Skipped  int `xml:"skipped,attr"`
			}
			require.NoError(t, xml.Unmarshal([]byte(text), &suites))
			assert.Equal(t, []int{1, 1}, []int{suites.Failures, suites.Skipped})
		}
	}
}

func TestAClientsReportsHoldNothingElse(t *testing.T) {
	r := sample(t)
	r.Notes, r.Runs = review.Notes{r.Sites[0].Results[1].ID: {Cells: review.Cells{2: "secret-note"}}}, []audit.Tally{{Fail: 98765}, {}}
	var paths []string
	for _, file := range report.Split(r, "out", "client") {
		if paths = append(paths, filepath.ToSlash(file.Path)); strings.Contains(file.Path, "Acme") {
			text := contents(t, file.Format, file.Report)
			assert.Contains(t, text, "a.test")
			assert.Contains(t, text, "One of your sites was not audited")
			assert.Empty(t, regexp.MustCompile(`Other-Client|other\.test|both\.test|secret-\w+|Assignee|98765|list\.csv`).FindAllString(text, -1), file.Path)
		}
	}
	assert.Equal(t, []string{
		"out/by-client/unnamed~0cfd1c96/report.xlsx", "out/by-client/unnamed~0cfd1c96/report.html", "out/by-client/Acme/report.xlsx", "out/by-client/Acme/report.html",
		"out/by-client/Other-Client/report.xlsx", "out/by-client/Other-Client/report.html",
	}, paths)
}

func TestAFailedWriteReplacesNothing(t *testing.T) {
	r := sample(t)
	require.NoError(t, os.Mkdir("out", 0o700))
	require.NoError(t, os.WriteFile("out/report.html", []byte("old"), 0o600))
	full := &report.Format{Extension: ".x", Write: func(io.Writer, *audit.Report) error { return &fs.PathError{Op: "write", Err: syscall.ENOSPC} }}
	_, err := report.Stage(t.Context(), report.Files(r, "out", report.Page, full))
	assert.ErrorContains(t, err, "report.x cannot be written: no space left on device")
	entries, err := os.ReadDir("out")
	require.NoError(t, err)
	assert.Len(t, entries, 1)
	content, err := os.ReadFile("out/report.html")
	require.NoError(t, err)
	assert.Equal(t, "old", string(content))
}
