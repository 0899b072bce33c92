package sheet_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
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

// describeExport lists the URLs and values that a.com gets from the file, or gives the error.
func describeExport(source sheet.Source) string {
	columns, err := sheet.URLColumns(source)
	if err != nil {
		return err.Error()
	}
	list := policy.URLList{Columns: columns}
	column := list.ColumnFor(origin.Origin{Scheme: "https", Host: "a.com"})
	if column.Err != nil {
		return column.Err.Error()
	}
	var parts []string
	for _, u := range column.URLs() {
		parts = append(parts, fmt.Sprint(strings.TrimPrefix(u.URL, "https://"), "=", u.Value))
	}
	return strings.TrimSpace(strings.Join(parts, " ") + " " + column.Unit)
}

func TestExports(t *testing.T) {
	ahrefs, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		"Page title\tPage URL\tUR\tReferring domains\tLinks to target\tTarget URL\n" +
			"X\thttps://a.com/x\t4.5\t3\t12\t\nY\thttps://a.com/y\t1\t1\t2\thttps://a.com/z\n")
	require.NoError(t, err)
	tests := []struct{ content, want string }{
		// Search Console
		{
			"Die häufigsten Seiten;Klicks;Impressionen;CTR;Position\nhttps://a.com/x;7.400;90.000;8,2 %;3,4\n",
			"a.com/x=7400 clicks",
		},
		{"上位のページ,クリック数,表示回数,CTR,掲載順位\nhttps://a.com/x,7,90,8%,3.4\n", "a.com/x=7 clicks"},
		{"Sivut,Napsautukset,Näytöt,Suhde,Sija\nhttps://a.com/x,7,90,8%,3.4\n", "a.com/x=7 clicks"},
		{"Top pages,Impressions,Clicks,CTR,Position\nhttps://a.com/x,90,7,8%,3.4\n", "a.com/x=7 clicks"},
		{"Top pages,Last 28 days Clicks,Previous 28 days Clicks\nhttps://a.com/x,7,9\n", "a.com/x=7 clicks"},
		{"Target page,Incoming links,Linking sites\nhttps://a.com/x,12,3\n", "a.com/x=12 links"},
		// Screaming Frog, with a column that only the redirects fill
		{
			"Address,Status Code,Inlinks,Redirect URL\n" +
				"https://old.com/x,301,4,https://a.com/z\nhttps://old.com/y,200,2,\n",
			"old.com/x=4 old.com/y=2 links",
		},
		{"Adresse,Statuscode,Canonical\nhttps://a.com/x,200,https://a.com/z\n", "a.com/x=0"},
		{"Type,Source,Destination\nHyperlink,https://a.com/,https://a.com/x\n", "a.com/x=1 links"},
		// Ahrefs
		{ahrefs, "a.com/x=12 a.com/y=2 links"},
		{"URL,Traffic,Traffic value\nhttps://a.com/x,30,4.5\n", "a.com/x=30 clicks"},
		{
			"Referring page URL,Backlinks,Target URL\nhttps://b.com/,999,https://old.com/x\n",
			"old.com/x=1 links",
		},
		// Semrush
		{"Source url,Response code,Backlinks,External links\nhttps://a.com/x,200,12,50\n", "a.com/x=12 links"},
		{"Page ascore,Source url,Target url\n3,android-app://b,https://a.com/x\n", "a.com/x=0"},
		{
			"URL,Ziel\nhttps://b.com/,https://a.com/x\nhttps://c.com/,https://www.a.com/y\n",
			"a.com/x=1 www.a.com/y=1 links",
		},
		{
			"Von,Nach\nhttps://b.com/,https://old.com/x\nhttps://c.com/,https://old.com/y\n",
			"old.com/x=1 old.com/y=1 links",
		},
		{
			"Von,Nach\nhttps://b.com/,https://old.com/x\n",
			`its columns "Von" and "Nach" both hold URLs; ` +
				`head the right one "url", or in a config choose one with "column"`,
		},
		// Figures that are not counts rank nothing.
		{"URL,Clicks\n/x,1.2K\n/y,5\n", "/x=0 /y=0"},
		{"URL,Clicks\n/x,n/a\n/y,5\n", "/x=0 /y=5 clicks"},
	}
	for _, test := range tests {
		assert.Equal(
			t,
			test.want,
			describeExport(sheet.Source{Path: writeFile(t, "u.csv", test.content)}),
			test.content,
		)
	}
}

func TestCountsAsLocalesWriteThem(t *testing.T) {
	for _, count := range []string{
		"123456", "123,456", "123.456", "123 456", "123\u00A0456", "123\u202F456", "123'456", "123’456", "1,23,456",
		"123456.0", "123.456,00", "123,456.00", "123456.000", "١٢٣٬٤٥٦",
	} {
		path := writeFile(t, "u.tsv", "URL\tClicks\n/x\t"+count+"\n")
		assert.Equal(t, "/x=123456 clicks", describeExport(sheet.Source{Path: path}), count)
	}
}

// searchConsole is an export in which a query and a filter are URLs too.
var searchConsole = []struct{ name, text string }{
	{"Suchanfragen", "Häufigste Suchanfragen,Klicks\nbrot,9\nhttps://a.com/q,1\nroggen,1\n"},
	{"Seiten", "Die häufigsten Seiten,Klicks\nhttps://a.com/x,7\n"},
	{"Länder", "Land,Klicks\nDeutschland,7\n"},
	{"Filter", "Filter,Wert\nSuchtyp,Web\nSeite,https://a.com/f\n"},
}

func writeZip(t *testing.T, members map[string]string) string {
	t.Helper()
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for name, text := range members {
		member, err := archive.Create(name)
		require.NoError(t, err)
		fmt.Fprint(member, text)
	}
	require.NoError(t, archive.Close())
	return writeFile(t, "export.zip", content.String())
}

func TestSearchConsoleDownloads(t *testing.T) {
	book := excelize.NewFile()
	members := map[string]string{"__MACOSX/._Seiten.csv": "\x00"}
	for _, table := range searchConsole {
		members[table.name+".csv"] = table.text
		_, err := book.NewSheet(table.name)
		require.NoError(t, err)
		for i, line := range strings.Split(table.text, "\n") {
			cells := strings.Split(line, ",")
			require.NoError(t, book.SetSheetRow(table.name, fmt.Sprint("A", i+1), &cells))
		}
	}
	for _, path := range []string{saveWorkbook(t, book), writeZip(t, members)} {
		assert.Equal(t, "a.com/x=7 clicks", describeExport(sheet.Source{Path: path}))
		assert.Equal(t, "a.com/f=0", describeExport(sheet.Source{Path: path, Sheet: "filter"}))
		assert.Contains(t, describeExport(sheet.Source{Path: path, Sheet: "Pages"}), "Seiten")
	}
}

func TestGzippedExport(t *testing.T) {
	var content bytes.Buffer
	writer := gzip.NewWriter(&content)
	fmt.Fprint(writer, "URL,Clicks\n/x,7\n")
	require.NoError(t, writer.Close())
	assert.Equal(t, "/x=7 clicks", describeExport(sheet.Source{Path: writeFile(t, "u.csv.gz", content.String())}))
}

func TestArchivesThatCannotBeRead(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "a.csv", UncompressedSize64: 1 << 40})
	require.NoError(t, err)
	require.NoError(t, archive.Close())

	for path, want := range map[string]string{
		writeFile(t, "a.zip", "URL\n/x\n"):                                     "it is damaged",
		writeFile(t, "b.zip", bomb.String()):                                   "more than the limit of 128 MiB",
		writeZip(t, map[string]string{"a.pdf": ""}):                            "it holds no .csv",
		writeZip(t, map[string]string{"a.csv": "URL\n/x", "b.csv": "URL\n/y"}): "both list URLs",
		writeZip(t, map[string]string{"a.csv": "URL\n/x", "b.csv": "\xff"}):    `in its file "b.csv": it is not UTF-8`,
	} {
		assert.Contains(t, describeExport(sheet.Source{Path: path}), want)
	}
}
