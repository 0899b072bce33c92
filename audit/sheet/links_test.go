package sheet_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/sheet"
)

// rawWorkbook writes a workbook's XML directly, in forms that Excelize does not write. Its sheet
// has a header and then the rows. The relationship with the ID "N" leads to the Nth of the URLs, from 0.
func rawWorkbook(t *testing.T, rows, afterRows string, urls ...string) sheet.Source {
	t.Helper()
	const (
		types      = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		namespaces = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + types + `"`
	)
	relationships := func(kind string, targets ...string) string {
		var list strings.Builder
		for id, target := range targets {
			fmt.Fprintf(&list, `<Relationship Id="%d" Type="%s/%s" Target="%s"/>`, id, types, kind, target)
		}
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			list.String() + `</Relationships>`
	}
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for name, text := range map[string]string{
		"_rels/.rels":                relationships("officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels": relationships("worksheet", "/xl/worksheets/sites.xml"),
		"xl/workbook.xml": `<workbook ` + namespaces +
			`><sheets><sheet name="A &amp; B" sheetId="7" r:id="0"/></sheets></workbook>`,
		"xl/worksheets/_rels/sites.xml.rels": relationships("hyperlink", urls...),
		"xl/worksheets/sites.xml": `<worksheet ` + namespaces + `><sheetData>` +
			textRow("site", "client") + rows + `</sheetData>` + afterRows + `</worksheet>`,
	} {
		file, err := archive.Create(name)
		require.NoError(t, err)
		fmt.Fprint(file, text)
	}
	require.NoError(t, archive.Close())
	return sheet.Source{Path: writeFile(t, "list.xlsx", content.String())}
}

func textRow(cells ...string) string {
	const start, end = `<c t="inlineStr"><is><t>`, `</t></is></c>`
	return "<row>" + start + strings.Join(cells, end+start) + end + "</row>"
}

func TestALinkOfARangeYieldsToACellsOwn(t *testing.T) {
	source := rawWorkbook(t, textRow("One", "x")+textRow("Two", "y")+textRow("Three", "z"),
		`<hyperlinks><hyperlink ref="A2:A1048576" r:id="0"/><hyperlink ref="A3" r:id="1"/></hyperlinks>`,
		"https://a.com/", "https://b.com/")
	assert.Equal(t, []string{"a.com client=x", "b.com client=y", "a.com client=z"}, describeList(source))
}

func TestLinksInSharedFormulasAndMergedCells(t *testing.T) {
	rows := `<row><c t="str"><f t="shared" si="0" ref="A2:A3">HYPERLINK("https://a.com",B2)</f><v>One</v></c></row>` +
		`<row><c t="str"><f t="shared" si="0"/><v>Two</v></c></row>` +
		`<row r="9"><c r="A9" t="str"><f>HYPERLINK("https://b.com","Three")</f><v>Three</v></c></row>` +
		textRow("", "x")
	source := rawWorkbook(t, rows, `<mergeCells><mergeCell ref="A9:A10"/><mergeCell ref="bad"/></mergeCells>`)
	assert.Equal(t, []string{"a.com", "a.com", "b.com", "b.com client=x"}, describeList(source))
}

// If each row searched all the links or all the merged cells, this would take a minute.
func TestALongListOfLinkedNames(t *testing.T) {
	const count = 30_000
	var rows, merged, links strings.Builder
	urls := make([]string, count)
	for i := range count {
		number := i + 2
		urls[i] = fmt.Sprintf("https://s%d.com/", i)
		fmt.Fprintf(&links, `<hyperlink ref="A%d" r:id="%d"/>`, number, i)
		client := ""
		if i%2 == 0 {
			client = fmt.Sprint("c", i)
			fmt.Fprintf(&merged, `<mergeCell ref="B%d:B%d"/>`, number, number+1)
		}
		rows.WriteString(textRow("Their shop", client))
	}
	afterRows := "<mergeCells>" + merged.String() + "</mergeCells><hyperlinks>" + links.String() + "</hyperlinks>"

	lines := describeList(rawWorkbook(t, rows.String(), afterRows, urls...))
	require.Len(t, lines, count)
	assert.Equal(t, "s29999.com client=c29998", lines[count-1])
}
