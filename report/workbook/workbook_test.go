package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// render writes the workbook to a file, and opens that.
func render(t *testing.T, r *result.Report, notes review.Notes) (file *excelize.File, path string) {
	t.Helper()
	var content bytes.Buffer
	require.NoError(t, Write(&content, view.New(r, notes)))
	path = filepath.Join(t.TempDir(), "report.xlsx")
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

func formulaIn(t *testing.T, file *excelize.File, cell string) string {
	t.Helper()
	formula, err := file.GetCellFormula(findingsSheet, cell)
	require.NoError(t, err)
	return formula
}

func TestFindingsSheet(t *testing.T) {
	file, _ := render(t, reporttest.Load(t, "formulas"), nil)
	rows := rowsOf(t, file, findingsSheet)
	require.Len(t, rows, 4, "the outage is one row")
	assert.Equal(t, []string{
		"Level", "Site", "Notes (label)", "Problem", "Expected", "Found", "Example URL", "Line", "Line text",
		"How to fix it", "Trend", "First seen", "Check", "ID", "Review", "Assignee", "Notes",
	}, rows[0])

	assert.Equal(t, []string{"Error", "https://a.test", "=1+1"}, rows[1][:3])
	assert.Empty(t, formulaIn(t, file, "C2"))
	assert.Equal(t, `=cmd|'/c calc'!A1 allow\x1B`, rows[3][8])
	assert.Empty(t, formulaIn(t, file, "I4"))

	_, target, err := file.GetCellHyperLink(findingsSheet, "G2")
	require.NoError(t, err)
	assert.Equal(t, "https://a.test/private", target)
}

func TestOtherSheets(t *testing.T) {
	file, _ := render(t, reporttest.Load(t, "formulas"), nil)
	assert.Equal(t, []string{"Summary", "Findings", "Sites", "Policy", "Crawlers", "Changes", "Waived", "Legend"},
		file.GetSheetList())
	assert.Equal(t, [][]string{
		{"Site", "blocked: /private", "blocked: /x"},
		{"https://a.test", "Error", "Waived"},
		{"https://b.test", "Unknown", "Unknown"},
		{"https://c.test", "Pass", "Pass"},
	}, rowsOf(t, file, "Policy"))
	assert.Equal(t, []string{"https://c.test", "Partly"}, rowsOf(t, file, "Crawlers")[3][:2])

	until, err := file.GetCellValue("Waived", "D2", excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	assert.Equal(t, "72687", until, "it is a date, not text")
}

func TestExcelsLimitsAreVisible(t *testing.T) {
	realRows, realLinks := rowsPerSheet, maxRowsWithLinks
	t.Cleanup(func() { rowsPerSheet, maxRowsWithLinks = realRows, realLinks })
	rowsPerSheet, maxRowsWithLinks = 2, 1

	r := reporttest.Load(t, "formulas")
	r.Sites[0].Labels["notes"] = strings.Repeat("😀", 20_000)
	file, _ := render(t, r, nil)
	assert.Len(t, rowsOf(t, file, "Findings 2"), 2)
	assert.True(t, strings.HasSuffix(rowsOf(t, file, findingsSheet)[1][2], "[cut: too long for a cell]"))
	assert.Equal(t, `HYPERLINK("https://a.test/robots.txt","https://a.test")`, formulaIn(t, file, "B2"))
}

func TestTheChartsDoNotOverlap(t *testing.T) {
	_, path := render(t, reporttest.Read(t, reporttest.Testdata("stored", "report-1.json")), nil)
	archive, err := zip.OpenReader(path)
	require.NoError(t, err)
	defer archive.Close()
	content, err := fs.ReadFile(archive, "xl/drawings/drawing1.xml")
	require.NoError(t, err)

	type chart struct {
		FirstRow int `xml:"from>row"`
		LastRow  int `xml:"to>row"`
	}
	var drawing struct {
		Charts []chart `xml:"twoCellAnchor"`
	}
	require.NoError(t, xml.Unmarshal(content, &drawing))
	require.Len(t, drawing.Charts, 2)
	slices.SortFunc(drawing.Charts, func(a, b chart) int { return a.FirstRow - b.FirstRow })
	assert.LessOrEqual(t, drawing.Charts[0].LastRow, drawing.Charts[1].FirstRow)
}

func TestALongPatchIsWhole(t *testing.T) {
	r := reporttest.Launch(0)
	patch := strings.Repeat(" Disallow: /_x0041_\n", 100) + "+Allow: /" + strings.Repeat("é", 40_000) + "\n-last"
	r.Sites[0].Patch = patch + "\n"
	file, _ := render(t, r, nil)

	var joined strings.Builder
	for _, row := range rowsOf(t, file, "Patches")[1:] {
		joined.WriteString(row[2])
	}
	assert.Equal(t, patch, joined.String())
}

func TestALinkIsAValidURL(t *testing.T) {
	for path, want := range map[string]string{
		`/%zz"<a b>%`:     "https://a.test/%25zz%22%3Ca%20b%3E%25",
		`/后台/%2f?q=[1]&\`: "https://a.test/%E5%90%8E%E5%8F%B0/%2f?q=%5B1%5D&%5C",
		"@other.test/":    "",
	} {
		r := reporttest.Launch(1)
		r.Sites[0].Results[3].Evidence[0].URL = path
		file, _ := render(t, r, nil)
		_, target, err := file.GetCellHyperLink(findingsSheet, "F3")
		require.NoError(t, err)
		assert.Equal(t, want, target)
	}
}
