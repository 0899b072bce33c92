package sheet_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
)

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// describeList returns one line for each row, or only the error.
func describeList(source sheet.Source) []string {
	rows, _, err := rowsAndHints(source)
	if err != nil {
		return []string{err.Error()}
	}
	var lines []string
	for _, row := range rows {
		lines = append(lines, describeRow(row))
	}
	return lines
}

// describeRow lists the hosts, labels and policies. It adds "row N!" if the row has a problem.
func describeRow(row sheet.Row) string {
	var parts []string
	for _, site := range row.Sites {
		parts = append(parts, site.Origin.Host)
	}
	for _, label := range row.Labels {
		parts = append(parts, label.Name+"="+label.Value)
	}
	parts = append(parts, row.Policies...)
	if row.IsPolicyUnknown {
		parts = append(parts, "policy?")
	}
	if row.Problem != nil {
		parts = append(parts, fmt.Sprintf("row %d!", row.Number))
	}
	return strings.Join(parts, " ")
}

func TestCommonFormsOfAListGiveTheSameRows(t *testing.T) {
	const clean = "site,client,policy\na.com,Acme,staging\nb.com,Bolt,\n"
	encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	utf16, err := encoder.String(strings.ReplaceAll(clean, ",", "\t"))
	require.NoError(t, err)

	for name, content := range map[string]string{
		"clean":   clean,
		"UTF-16":  utf16,
		"old Mac": strings.ReplaceAll(clean, "\n", "\r"),
		"titles":  "Sites\nAs of 2.1.2027, for agency.example\n\n" + clean,
		"Excel": "\uFEFFsep=;\r\n\"Website\";CLIENT;Policy\r\n;;\r\n" +
			"a.com;Acme;staging\r\nb.com;Bolt;\r\n;;\r\n",
		"spaces": " Client , Domain ,policy\n" +
			"Acme\u00A0, HTTPS://A.com/about?x=1 , staging\nBolt, \"b.com\",\n",
		"header again":   "site,client,policy\na.com,Acme,staging\nsite,client,policy\nb.com,Bolt,\n",
		"unknown header": "Auftritt,client,policy\na.com,Acme,staging\nb.com,Bolt,\n",
	} {
		lines := describeList(sheet.Source{Path: writeFile(t, "list.CSV", content)})
		assert.Equal(t, []string{"a.com client=Acme staging", "b.com client=Bolt"}, lines, name)
	}
}

func TestNoRowIsDroppedSilently(t *testing.T) {
	tests := map[string]struct {
		content string
		lines   []string
	}{
		"comment, title and several sites in a row": {
			content: "# mine\nOur sites\na.com\n例子.中国 b.com; c.com\n",
			lines:   []string{"a.com", "xn--fsqu00a.xn--fiqs8s b.com c.com"},
		},
		"typo, note and e-mail address": {
			content: "example,com\na.com\nTBD\nbob@a.com\n",
			lines:   []string{"row 1!", "a.com", "row 3!", "row 4!"},
		},
		"unclosed quote": {
			content: "site,client\nz.com,Zed\na.com,\"Acme\nb.com,Bolt\n",
			lines:   []string{"z.com client=Zed", "row 3!"},
		},
		"missing site and extra words": {
			content: "site,client\na.com,Acme\n,Bolt\nb.com or nothing,Cog\n",
			lines:   []string{"a.com client=Acme", "client=Bolt row 3!", "b.com client=Cog row 4!"},
		},
		"error value and comment": {
			content: "site\na.com\n#REF!\n#old.com\n",
			lines:   []string{"a.com", "row 3!"},
		},
		"names under a header for sites": {
			content: "Site,URL\nAcme shop,https://a.com\n",
			lines:   []string{"a.com site=Acme shop"},
		},
	}
	for name, test := range tests {
		lines := describeList(sheet.Source{Path: writeFile(t, "list.txt", test.content)})
		assert.Equal(t, test.lines, lines, name)
	}
}

func TestListsThatCannotBeRead(t *testing.T) {
	tests := []struct{ content, message string }{
		{
			content: "Acme,a.com,bob.smith\n",
			message: `several of its columns hold sites; head the right one "site", or choose one with "column"`,
		},
		{
			content: "site,client\na.com,\"Acme\nb.com,Bolt\n",
			message: `row 2: it has a stray quote ("); remove it, or save the list from a spreadsheet`,
		},
		{
			content: "Domain,URL\na.com,https://staging.a.com\n",
			message: `its columns "Domain" and "URL" both hold sites; choose one with "column"`,
		},
		{
			content: "site\ncaf\xE9.com\n",
			message: `it is not UTF-8 text; save it as "CSV UTF-8" or as .xlsx`,
		},
		{
			content: "site,client\n",
			message: `it lists no sites; put them in a column headed "site"`,
		},
	}
	for _, test := range tests {
		_, _, err := rowsAndHints(sheet.Source{Path: writeFile(t, "list.txt", test.content)})
		assert.EqualError(t, err, test.message)
	}
}

func TestProblemsHaveAKindAndAValue(t *testing.T) {
	longText := strings.Repeat("*", 200)
	tests := []struct {
		row   string
		kind  policy.RowFault
		value string
	}{
		{row: "b..com c.com,Bolt", kind: policy.NotASite, value: "b..com"},
		{row: "not yet #later,Bolt", kind: policy.NotASite, value: "not yet"},
		{row: longText + ",Bolt", kind: policy.NotASite, value: longText},
		{row: "bob:hunter2@b.com,Bolt", kind: policy.HasAtSign},
		{row: ",Bolt,Cog", kind: policy.NoSite, value: "Bolt Cog"},
		{row: "b.com,c.com,Bolt", kind: policy.ExtraCells},
		{row: `b.com,Bo"lt`, kind: policy.StrayQuote},
		{row: "b.com,\"Bolt\nc.com,Cog", kind: policy.UnclosedQuote, value: "4"},
	}
	for _, test := range tests {
		path := writeFile(t, "list.csv", "site,client\na.com,Acme\n"+test.row+"\n")
		rows, _, err := rowsAndHints(sheet.Source{Path: path})
		require.NoError(t, err)
		require.Len(t, rows, 2, test.row)
		assert.Nil(t, rows[0].Problem)
		require.NotNil(t, rows[1].Problem, test.row)
		assert.Equal(t, test.kind, rows[1].Problem.Kind, test.row)
		assert.Equal(t, test.value, rows[1].Problem.Value, test.row)
	}
}

func TestHintsNameWhatIsIgnored(t *testing.T) {
	for content, expected := range map[string]string{
		"Acme,TBD\nBolt,b.com\n":           "row 1 is not audited, as it was taken as a title or header",
		"a.com,staging\n":                  "there is no header",
		"Website,Website 2\na.com,b.com\n": `the sites in the column "Website 2" are not audited`,
		"Website,Website 2\n" + strings.Repeat("a.com,\n", 300) + "a.com,b.com\n": `"Website 2" are not audited`,
		"a.com,Acme\nClient,Website\nBolt,b.com\n":                                "row 1 is not audited",
		"Site,Robots policy\na.com,x\n":                                           "does not choose policies",
	} {
		_, hints, err := rowsAndHints(sheet.Source{Path: writeFile(t, "list.csv", content)})
		require.NoError(t, err)
		assert.Contains(t, strings.Join(hints, "\n"), expected)
	}
}

// portfolioWorkbook has a title, a merged cell and both kinds of link.
func portfolioWorkbook(t *testing.T) *excelize.File {
	t.Helper()
	book := excelize.NewFile()
	for firstCell, values := range map[string][]any{
		"A1": {"Portfolio"},
		"B3": {"Client", "Website", "Fee"},
		"B4": {"Acme", "a.com", 5},
		"C5": {"Their shop"},
		"B7": {"Bolt", "Blog"},
	} {
		require.NoError(t, book.SetSheetRow("Sheet1", firstCell, &values))
	}
	require.NoError(t, book.MergeCell("Sheet1", "B4", "B5"))
	require.NoError(t, book.SetCellHyperLink("Sheet1", "C5", "https://shop.a.com/start", "External"))
	require.NoError(t, book.SetCellFormula("Sheet1", "C7", `HYPERLINK("https://blog.b.com","Blog")`))
	return book
}

func saveWorkbook(t *testing.T, book *excelize.File) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "list.xlsx")
	require.NoError(t, book.SaveAs(path))
	return path
}

func TestWorkbookWithLinksAndMergedCells(t *testing.T) {
	path := saveWorkbook(t, portfolioWorkbook(t))
	lines := describeList(sheet.Source{Path: path, Labels: []string{"client"}})
	assert.Equal(t, []string{"a.com client=Acme", "shop.a.com client=Acme", "blog.b.com client=Bolt"}, lines)
}

func TestWorkbookWithTwoLists(t *testing.T) {
	book := portfolioWorkbook(t)
	_, err := book.NewSheet("Former")
	require.NoError(t, err)
	require.NoError(t, book.SetCellValue("Former", "A1", "old.com"))
	path := saveWorkbook(t, book)

	_, _, err = rowsAndHints(sheet.Source{Path: path})
	assert.EqualError(t, err, `its sheets "Sheet1" and "Former" both list sites; choose one with "sheet"`)
	assert.Equal(t, []string{"old.com"}, describeList(sheet.Source{Path: path, Sheet: "former"}))
}

func TestTextFileNamedAsAWorkbook(t *testing.T) {
	_, _, err := rowsAndHints(sheet.Source{Path: writeFile(t, "list.xlsx", "site\na.com")})
	assert.ErrorContains(t, err, "not an .xlsx workbook")
}

func TestKeyURLs(t *testing.T) {
	for name, content := range map[string]string{
		"list.txt":  "https://a.com/x,y\r\n\r\n/b\r\n",
		"Pages.csv": "Top pages,Clicks\n\"https://a.com/x,y\",12\n/b,3\n",
	} {
		urls, err := sheet.URLs(writeFile(t, name, content), origin.Origin{})
		require.NoError(t, err)
		assert.Equal(t, []string{"https://a.com/x,y", "/b"}, urls, name)
	}
	_, err := sheet.URLs(writeFile(t, "list.txt", "/a\nabout\n"), origin.Origin{})
	assert.ErrorContains(t, err, `row 2: "about" is not a URL`)
}

func TestAStreamOfURLsHasTheSameLimitAsAFile(t *testing.T) {
	full := strings.Repeat("\n", 1_048_575) + "/a\n"
	urls, err := sheet.URLLines(strings.NewReader(full))
	require.NoError(t, err)
	assert.Equal(t, []string{"/a"}, urls)

	_, err = sheet.URLLines(strings.NewReader(full + "/b\n"))
	assert.EqualError(t, err, "it has more than 1,048,576 rows; split it into several lists")
}

func FuzzSites(f *testing.F) {
	f.Add("Title\n\nsite;client\n\"a.com b.com\";x\n;y\n\"")
	f.Fuzz(func(t *testing.T, content string) {
		rows, _, _ := rowsAndHints(sheet.Source{Path: writeFile(t, "list.csv", content)})
		for _, row := range rows {
			require.True(t, len(row.Sites) > 0 || row.Problem != nil)
		}
	})
}

func rowsAndHints(source sheet.Source) ([]sheet.Row, []string, error) {
	list, err := sheet.Sites(source)
	return list.Rows, list.Hints, err
}
