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
	"github.com/robotsaudit/robotsaudit/audit/sheet"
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

// cellsOf returns the cells of a row under some headers. The header is row 0.
func cellsOf(t *testing.T, file *excelize.File, name string, row int, headers ...string) []string {
	t.Helper()
	rows := rowsOf(t, file, name)
	var cells []string
	for _, header := range headers {
		require.Contains(t, rows[0], header)
		cells = append(cells, sheet.CellAt(rows[row], slices.Index(rows[0], header)))
	}
	return cells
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
		"Level",
		"Site",
		"Problem",
		"Review",
		"Assignee",
		"Notes",
		"Until",
		"Notes (label)",
		"Trend",
		"Details",
		"How to fix it",
		"To do #",
		"Expected",
		"Found",
		"Example URL",
		"Line",
		"Line text",
		"First seen",
		"Check",
		"ID",
	}, rows[0])

	assert.Equal(
		t,
		[]string{"Error", "https://a.test", "=1+1"},
		cellsOf(t, file, findingsSheet, 1, "Level", "Site", "Notes (label)"),
	)
	assert.Empty(t, formulaIn(t, file, "H2"))

	assert.Equal(t, `=cmd|'/c calc'!A1 allow\x1B`, cellsOf(t, file, findingsSheet, 3, "Line text")[0])
	assert.Empty(t, formulaIn(t, file, "Q4"))

	firstScreen := 0.0
	for _, column := range "ABCDEF" {
		width, err := file.GetColWidth(findingsSheet, string(column))
		require.NoError(t, err)
		firstScreen += width
	}
	assert.Less(t, firstScreen, 150.0, "a laptop shows about 180 characters")

	_, target, err := file.GetCellHyperLink(findingsSheet, "O2")
	require.NoError(t, err)
	assert.Equal(t, "https://a.test/private", target)
}

func TestOtherSheets(t *testing.T) {
	file, _ := render(t, reporttest.Load(t, "formulas"), nil)
	assert.Equal(
		t,
		[]string{
			"Summary",
			"To do",
			"Findings",
			"Sites",
			"Changes",
			"Policy",
			"Crawlers",
			"AI",
			"Waived",
			"Legend",
			shownSheet,
		},
		file.GetSheetList(),
	)
	assert.Equal(t, [][]string{
		{"Site", "Notes (label)", "blocked: /private", "blocked: /x"},
		{"https://a.test", "=1+1", "Error", "Waived"},
		{"https://b.test", "", "Unknown", "Unknown"},
		{"https://c.test", "", "Pass", "Pass"},
	}, rowsOf(t, file, "Policy"))
	assert.Equal(t, []string{"https://c.test", "Open"}, cellsOf(t, file, "Crawlers", 3, "Site", "Googlebot"))

	until, err := file.GetCellValue("Waived", "I2", excelize.Options{RawCellValue: true})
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
	assert.Len(t, rowsOf(t, file, "Sites 2"), 2)
	assert.True(t, strings.HasSuffix(rowsOf(t, file, findingsSheet)[1][7], "[cut: too long for a cell]"))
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
	require.Len(t, drawing.Charts, 3)
	slices.SortFunc(drawing.Charts, func(a, b chart) int { return a.FirstRow - b.FirstRow })
	assert.LessOrEqual(t, drawing.Charts[0].LastRow, drawing.Charts[1].FirstRow)
	assert.LessOrEqual(t, drawing.Charts[1].LastRow, drawing.Charts[2].FirstRow)
}

func TestEverySheetIsFittedToThePrintedPage(t *testing.T) {
	file, _ := render(t, reporttest.Launch(0), nil)
	for _, sheet := range file.GetSheetList() {
		properties, err := file.GetSheetProps(sheet)
		require.NoError(t, err)
		assert.Equal(t, new(true), properties.FitToPage, sheet)
	}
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
		_, target, err := file.GetCellHyperLink(findingsSheet, "N3")
		require.NoError(t, err)
		assert.Equal(t, want, target)
	}
}
