package sheet_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/robotsaudit/robotsaudit/audit/sheet"
)

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// read describes each row in a line.
func read(source sheet.Source) (lines []string) {
	rows, _, err := sheet.Sites(source)
	if err != nil {
		return []string{err.Error()}
	}
	for _, row := range rows {
		var parts []string
		for _, site := range row.Sites {
			parts = append(parts, site.Origin.Host)
		}
		for _, label := range row.Labels {
			parts = append(parts, label[0]+"="+label[1])
		}
		if parts = append(parts, row.Policies...); row.Problem != "" {
			parts = append(parts, fmt.Sprint("row ", row.Number, "!"))
		}
		lines = append(lines, strings.Join(parts, " "))
	}
	return lines
}

func TestListsAsPeopleKeepThem(t *testing.T) {
	const clean = "site,client,policy\na.com,Acme,staging\nb.com,Bolt,\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	require.NoError(t, err)
	for name, content := range map[string]string{
		"clean":          clean,
		"Excel":          "\uFEFFsep=;\r\n\"Website\";CLIENT;Policy\r\n;;\r\na.com;Acme;staging\r\nb.com;Bolt;\r\n;;\r\n",
		"UTF-16":         utf16,
		"old Mac":        strings.ReplaceAll(clean, "\n", "\r"),
		"titles":         "Sites\nAs of 2.1.2027, for agency.example\n\n" + clean,
		"spaces":         " Client , Domain ,policy\nAcme\u00A0, HTTPS://A.com/about?x=1 , staging\nBolt, \"b.com\",\n",
		"header again":   "site,client,policy\na.com,Acme,staging\nsite,client,policy\nb.com,Bolt,\n",
		"unknown header": "Auftritt,client,policy\na.com,Acme,staging\nb.com,Bolt,\n",
	} {
		assert.Equal(t, []string{"a.com client=Acme staging", "b.com client=Bolt"}, read(sheet.Source{Path: write(t, "list.CSV", content)}), name)
	}
}

func TestNoRowDropsOutSilently(t *testing.T) {
	for content, want := range map[string][]string{
		"# mine\nOur sites\na.com\n例子.中国 b.com; c.com\n":         {"a.com", "xn--fsqu00a.xn--fiqs8s b.com c.com"},
		"example,com\na.com\nTBD\nbob@a.com\n":                   {"row 1!", "a.com", "row 3!", "row 4!"},
		"site,client\nz.com,Zed\na.com,\"Acme\nb.com,Bolt\n":     {"z.com client=Zed", "row 3!"},
		"site,client\na.com,Acme\n,Bolt\nb.com or nothing,Cog\n": {"a.com client=Acme", "client=Bolt row 3!", "b.com client=Cog row 4!"},
		"site\na.com\n#REF!\n#old.com\n":                         {"a.com", "row 3!"},
		"Acme,a.com,bob.smith\n":                                 {`several of its columns hold sites; head the right one "site", or choose one with "column"`},
		"site,client\na.com,\"Acme\nb.com,Bolt\n":                {`row 2: it has a stray quote ("); remove it, or save the list from a spreadsheet`},
		"Site,URL\nAcme shop,https://a.com\n":                    {"a.com site=Acme shop"},
		"Domain,URL\na.com,https://staging.a.com\n":              {`its columns "Domain" and "URL" both hold sites; choose one with "column"`},
		"site\ncaf\xE9.com\n":                                    {`it is not UTF-8 text; save it as "CSV UTF-8" or as .xlsx`},
		"site,client\n":                                          {`it lists no sites; put them in a column headed "site"`},
	} {
		assert.Equal(t, want, read(sheet.Source{Path: write(t, "list.txt", content)}), content)
	}
}

func TestWorkbooks(t *testing.T) {
	book := excelize.NewFile()
	for cell, row := range map[string][]any{"A1": {"Portfolio"}, "B3": {"Client", "Website", "Fee"}, "B4": {"Acme", "a.com", 5}, "C5": {"Their shop"}, "B7": {"Bolt", "Blog"}} {
		require.NoError(t, book.SetSheetRow("Sheet1", cell, &row))
	}
	require.NoError(t, errors.Join(
		book.MergeCell("Sheet1", "B4", "B5"),
		book.SetCellHyperLink("Sheet1", "C5", "https://shop.a.com/start", "External"),
		book.SetCellFormula("Sheet1", "C7", `HYPERLINK("https://blog.b.com","Blog")`),
	))
	path := filepath.Join(t.TempDir(), "list.xlsx")
	require.NoError(t, book.SaveAs(path))
	assert.Equal(t, []string{"a.com client=Acme", "shop.a.com client=Acme", "blog.b.com client=Bolt"}, read(sheet.Source{Path: path, Labels: []string{"client"}}))

	_, err := book.NewSheet("Former")
	require.NoError(t, errors.Join(err, book.SetCellValue("Former", "A1", "old.com"), book.SaveAs(path)))
	assert.Equal(t, []string{`its sheets "Sheet1" and "Former" both list sites; choose one with "sheet"`}, read(sheet.Source{Path: path}))
	assert.Equal(t, []string{"old.com"}, read(sheet.Source{Path: path, Sheet: "former"}))
	assert.Contains(t, read(sheet.Source{Path: write(t, "list.xlsx", "site\na.com")})[0], "not an .xlsx workbook")
}

func TestKeyURLs(t *testing.T) {
	for name, content := range map[string]string{
		"list.txt":  "https://a.com/x,y\r\n\r\n/b\r\n",
		"Pages.csv": "Top pages,Clicks\n\"https://a.com/x,y\",12\n/b,3\n",
	} {
		urls, err := sheet.URLs(write(t, name, content))
		require.NoError(t, err)
		assert.Equal(t, []string{"https://a.com/x,y", "/b"}, urls, name)
	}
	_, err := sheet.URLs(write(t, "list.txt", "/a\nabout\n"))
	assert.ErrorContains(t, err, `row 2: "about" is not a URL`)
}

func FuzzSites(f *testing.F) {
	f.Add("Title\n\nsite;client\n\"a.com b.com\";x\n;y\n\"")
	f.Fuzz(func(t *testing.T, content string) {
		rows, _, _ := sheet.Sites(sheet.Source{Path: write(t, "list.csv", content)})
		for _, row := range rows {
			require.True(t, len(row.Sites) > 0 || row.Problem != "")
		}
	})
}

func TestWhatIsPassedOverIsRemarkedOn(t *testing.T) {
	for content, want := range map[string]string{
		"Acme,TBD\nBolt,b.com\n":           `row 1, "Acme, TBD", was taken as a title or header`,
		"a.com,staging\n":                  "there is no header",
		"Website,Website 2\na.com,b.com\n": `those in "Website 2" are not`,
		"Site,Robots policy\na.com,x\n":    "does not choose policies",
	} {
		_, remarks, err := sheet.Sites(sheet.Source{Path: write(t, "list.csv", content)})
		require.NoError(t, err)
		assert.Contains(t, strings.Join(remarks, "\n"), want)
	}
}
