package workbook

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit"
	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/review"
)

func sample(t *testing.T) *audit.Report {
	t.Helper()
	return at.Run(t, at.Web{
		"a.test/robots.txt": at.OK("=cmd|'/c calc'!A1 allow\x1b\n"), "b.test/*": at.Answer(503, ""), "c.test/robots.txt": at.OK("User-agent: *\nDisallow: /private\nDisallow: /x"),
	}, `
expect: [{blocked: [/private, /x]}]
sites: [{site: a.test, labels: {notes: "=1+1"}}, b.test, c.test]
waivers: {site: a.test, check: blocked, target: /x, reason: Agreed, until: 2099-01-02}`)
}

func render(t *testing.T, r *audit.Report) (*excelize.File, string) {
	t.Helper()
	var content bytes.Buffer
	require.NoError(t, Write(&content, r))
	path := filepath.Join(t.TempDir(), "report.xlsx")
	require.NoError(t, os.WriteFile(path, content.Bytes(), 0o600))
	file, err := excelize.OpenFile(path)
	require.NoError(t, err)
	return file, path
}

func rowsOf(t *testing.T, file *excelize.File, sheet string) [][]string {
	t.Helper()
	rows, err := file.GetRows(sheet)
	require.NoError(t, err)
	return rows
}

func TestSheets(t *testing.T) {
	file, _ := render(t, sample(t))
	assert.Equal(t, []string{"Summary", "Findings", "Sites", "Policy", "Crawlers", "Changes", "Waived", "Legend"}, file.GetSheetList())

	findings := rowsOf(t, file, "Findings")
	assert.Equal(t, strings.Split("Level,Site,Notes (label),Problem,Expected,Found,Example URL,Line,Line text,How to fix it,Trend,First seen,Check,ID,Review,Assignee,Notes", ","), findings[0])
	require.Len(t, findings, 4, "the outage is one row")
	assert.Equal(t, []string{"Error", "https://a.test", "=1+1"}, findings[1][:3])
	assert.Equal(t, `=cmd|'/c calc'!A1 allow\x1B`, findings[3][8])
	for _, cell := range []string{"C2", "I4"} {
		formula, err := file.GetCellFormula("Findings", cell)
		require.NoError(t, err)
		assert.Empty(t, formula)
	}
	_, target, err := file.GetCellHyperLink("Findings", "G2")
	require.NoError(t, err)
	assert.Equal(t, "https://a.test/private", target)

	assert.Equal(t, [][]string{
		{"Site", "blocked: /private", "blocked: /x"}, {"https://a.test", "Error", "Waived"}, {"https://b.test", "Unknown", "Unknown"}, {"https://c.test", "Pass", "Pass"},
	}, rowsOf(t, file, "Policy"))
	assert.Equal(t, []string{"https://c.test", "Partly"}, rowsOf(t, file, "Crawlers")[3][:2])
	until, err := file.GetCellValue("Waived", "D2", excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	assert.Equal(t, "72687", until, "a real date")
}

func TestExcelsLimitsAreVisible(t *testing.T) {
	defer func(rows, links int) { rowsPerSheet, linkedRows = rows, links }(rowsPerSheet, linkedRows)
	rowsPerSheet, linkedRows = 2, 1
	r := sample(t)
	r.Sites[0].Labels["notes"] = []string{strings.Repeat("😀", 20_000)}
	file, _ := render(t, r)
	assert.Len(t, rowsOf(t, file, "Findings 2"), 2)
	assert.True(t, strings.HasSuffix(rowsOf(t, file, "Findings")[1][2], "[cut: too long for a cell]"))
	formula, err := file.GetCellFormula("Findings", "B2")
	require.NoError(t, err)
	assert.Equal(t, `HYPERLINK("https://a.test/robots.txt","https://a.test")`, formula)
}

func merged(t *testing.T, path string) review.Notes {
	t.Helper()
	workbook, err := ReadNotes(path)
	require.NoError(t, err)
	notes := review.Notes{}
	notes.Merge(at.Now, workbook)
	return notes
}

func TestNotesSurviveRearranging(t *testing.T) {
	r := sample(t)
	id := r.Sites[0].Results[0].ID
	r.Notes = review.Notes{id: {Cells: review.Cells{"To fix", "Web team", "Old"}, Updated: 1}, "away": {Cells: review.Cells{2: "Kept"}, Updated: 1}}
	file, path := render(t, r)
	assert.Equal(t, r.Notes[id].Cells, merged(t, path)[id].Cells)

	// A title above, the rows in reverse, the columns too, and the sheet renamed.
	rows := rowsOf(t, file, "Findings")
	rows[1][15], rows[1][16] = "", "New"
	slices.Reverse(rows[1:])
	_, err := file.NewSheet("Mine")
	require.NoError(t, errors.Join(err, file.DeleteSheet("Findings"), file.SetCellValue("Mine", "A1", "Monday")))
	for i, row := range rows {
		row = append(row, make([]string, 17-len(row))...)
		slices.Reverse(row)
		require.NoError(t, file.SetSheetRow("Mine", cellName(1, i+3), &row))
	}
	require.NoError(t, file.Save())
	notes := merged(t, path)
	assert.Equal(t, review.Cells{"To fix", "", "New"}, notes[id].Cells)
	assert.Equal(t, "Kept", notes["away"].Cells[2])
}

func TestASaveInLibreOfficeIsNoEdit(t *testing.T) {
	soffice, err := exec.LookPath("soffice")
	if err != nil || testing.Short() {
		t.Skip("it needs soffice on PATH, and a full run")
	}
	r := sample(t)
	id := r.Sites[0].Results[0].ID
	r.Notes = review.Notes{id: {Cells: review.Cells{"To fix", "007", "=Two\nlines, 私 & <b> _x0041_"}, Updated: at.Now.UnixNano()}}
	_, path := render(t, r)
	out := t.TempDir()
	output, err := exec.CommandContext(t.Context(), soffice, "-env:UserInstallation=file://"+filepath.ToSlash(out), "--headless", "--convert-to", "xlsx", "--outdir", out, path).CombinedOutput()
	require.NoError(t, err, string(output))

	saved := filepath.Join(out, "report.xlsx")
	assert.Equal(t, r.Notes[id], merged(t, saved)[id])
	edited, err := Edited(saved)
	require.NoError(t, err)
	assert.True(t, edited)
}

func TestWorkbooksOfEveryFormatAreRead(t *testing.T) {
	fixtures, _ := filepath.Glob("../../testdata/stored/workbook-*.xlsx")
	require.NotEmpty(t, fixtures)
	for _, fixture := range fixtures {
		assert.Equal(t, review.Cells{"To fix", "Web team", "Second note"}, slices.Collect(maps.Values(merged(t, fixture)))[0].Cells)
	}
}
