package sheet_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
)

// assertLists takes the content of CSV files, and the rows of each, separated by " / ".
func assertLists(t *testing.T, lists map[string]string) {
	t.Helper()
	for content, want := range lists {
		lines := describeList(sheet.Source{Path: writeFile(t, "list.csv", content)})
		assert.Equal(t, want, strings.Join(lines, " / "), content)
	}
}

func TestARowWithExtraCellsGetsNoLabels(t *testing.T) {
	assertLists(t, map[string]string{
		"site,client\na.com,Smith, Jones & Co\n":                 "a.com row 2!",
		"site;client\na.com;Smith; Jones\n":                      "a.com row 2!",
		"site,client,owner\na.com,Smith, Jones & Co,\n":          "a.com row 2!",
		"site,client,policy\na.com,Smith, Jones,staging\n":       "a.com policy? row 2!",
		"client,site\nAcme,a.com\nSmith, Jones & Co,b.com\n":     "a.com client=Acme / row 3!",
		"site,client\na.com,\"Smith, Jones\",\nb.com, Bolt, \n":  "a.com client=Smith, Jones / b.com client=Bolt",
		"site,client,,\na.com,Acme,,a note in an unnamed column": "a.com client=Acme",
	})
}

func TestAFurtherHeaderStartsANewList(t *testing.T) {
	const first = "Website,Client\na.com,Acme\n\n"
	const both = "a.com client=Acme / b.com client=Bolt staging"
	assertLists(t, map[string]string{
		first + "Website,Client,Policy\nb.com,Bolt,staging\n":                       both,
		first + "Policy,Client,Domain\nstaging,Bolt,b.com\n":                        both,
		first + "Website,Policy\nWebsite,Policy,Client\nb.com,staging,Bolt\n":       both,
		"Auftritt,Client\na.com,Acme\nAuftritt,Policy,Client\nb.com,staging,Bolt\n": both,

		first + ",Website\nb.com,Bolt\n": "a.com client=Acme / client=Website row 4! / b.com client=Bolt",
	})
}

func TestOnlyARowOfTotalsIsSkipped(t *testing.T) {
	const list = "client,site,fee\nAcme,a.com,\n"
	const acme = "a.com client=Acme"
	assertLists(t, map[string]string{
		list + "Total,,\"£1,200.50\"\n": acme,
		list + ",Grand total:,12\n":     acme,
		list + "TOTAL,1 site,EUR 5\n":   acme,
		list + "Acme Total,,5\n":        acme,
		list + "Total,total.com,\n":     acme + " / total.com client=Total",
		list + "Total,10.0.0.1,\n":      acme + " / 10.0.0.1 client=Total",
		list + "Total Fitness,,5\n":     acme + " / client=Total Fitness fee=5 row 3!",
		list + "Total,TBC,\n":           acme + " / client=Total row 3!",
		list + "Total,,b.com\n":         acme + " / client=Total fee=b.com row 3!",
	})
}

func TestNoMessageHasTheOtherCellsOfARow(t *testing.T) {
	const list = "site,client,password\na.com,Acme,\n"
	for _, content := range []string{
		list + ",Bolt,hunter2\n",
		list + "b.com;Bolt;hunter2\n",
		list + "b.com\tBolt\thunter2\n",
		list + "TBC;Bolt;hunter2\n",
		list + "TBC\tBolt\thunter2\n",
		list + "hunter2:x@b.com\n",
		"https://a.com/x,Acme,x\nTBC,Bolt,hunter2\n",
		"site,client,password,policy\na.com,Smith, Jones,hunter2,staging\n",
		"Acme,TBC,hunter2\nBolt,b.com,x\n",
	} {
		rows, messages, err := rowsAndHints(sheet.Source{Path: writeFile(t, "list.csv", content)})
		require.NoError(t, err)
		for _, row := range rows {
			assert.NotContains(t, row.Policies, "hunter2")
			if row.Problem != nil {
				messages = append(messages, row.Problem.Message)
			}
		}
		assert.NotEmpty(t, messages, content)
		assert.NotContains(t, strings.Join(messages, "\n"), "hunter2")
	}
}

// workbookOf writes a cell that starts with = as a formula with no saved result.
func workbookOf(t *testing.T, rows ...[]string) string {
	t.Helper()
	book := excelize.NewFile()
	for i, row := range rows {
		for j, text := range row {
			cell, err := excelize.CoordinatesToCellName(j+1, i+1)
			require.NoError(t, err)
			if formula, isFormula := strings.CutPrefix(text, "="); isFormula {
				require.NoError(t, book.SetCellFormula("Sheet1", cell, formula))
			} else {
				require.NoError(t, book.SetCellStr("Sheet1", cell, text))
			}
		}
	}
	return saveWorkbook(t, book)
}

func TestFormulasWithNoSavedResult(t *testing.T) {
	source := sheet.Source{Path: workbookOf(t,
		[]string{"Site", "Policy", "Client"},
		[]string{`=HYPERLINK("https://a.com","Shop")`},
		[]string{`=HYPERLINK("https://b.com")`, "", "=Z1"},
		[]string{`=HYPERLINK("https://c.com"&Z1)`},
		[]string{"d.com", `=IF(Z1="","staging","production")`},
		[]string{"", "=Z1", "=Z1"},
		[]string{"Total", "", "=COUNTA(C2:C6)"},
	)}
	assert.Equal(t, []string{"a.com", "b.com", "policy? row 4!", "d.com policy? row 5!"}, describeList(source))
	_, hints, err := rowsAndHints(source)
	require.NoError(t, err)
	require.Len(t, hints, 1)
	assert.Contains(t, hints[0], `no label from the column "Client"`)

	_, err = sheet.URLs(workbookOf(t, []string{"URL"}, []string{`="/"&Z1`}), origin.Origin{})
	assert.ErrorContains(t, err, "row 2: its URL is a formula with no saved result")
}

func TestKeyURLsWithFurtherColumns(t *testing.T) {
	tests := []struct{ name, content, want string }{
		{"u.csv", "/a.pdf,120\n/b,\n,\nTotal,120\n", "/a.pdf /b"},
		{"u.csv", "/a.pdf;1,5\n/b,c;2,5\n", "/a.pdf /b,c"},
		{"u.csv", "/a.pdf,Prices\n/b,About us\n", "/a.pdf /b"},
		{"u.txt", "/a.pdf\t120\n/b\n", "/a.pdf /b"},
		{"u.csv", "/w_1,h_2/a.jpg\n/b;id=1\n/my file.pdf\n", "/w_1,h_2/a.jpg /b;id=1 /my file.pdf"},
		{"u.csv", "url\n/map/1,2\n", "/map/1,2"},
		{"u.csv", "Page,Clicks\n/a,1\nClicks,URL\n2,/b\n", "/a /b"},
	}
	for _, test := range tests {
		urls, err := sheet.URLs(writeFile(t, test.name, test.content), origin.Origin{})
		require.NoError(t, err, test.content)
		assert.Equal(t, test.want, strings.Join(urls, " "))
	}
}

func TestKeyURLsWithAnUnclearEnd(t *testing.T) {
	tests := []struct{ name, content, message string }{
		{"u.csv", "/b\n/a.pdf,120\n", `row 2: it is not clear whether the URL "/a.pdf" ends at the ","`},
		{"u.txt", "/a.pdf,120\n/b,3\n", "row 1: it is not clear"},
		{"u.txt", "/a.pdf 120\n/b 3\n", "row 1: it is not clear"},
		{"u.csv", "/old,/new\n", "several of its columns hold URLs"},
		{"u.csv", "url,clicks\n/a,b,120\n", "row 2: it has more cells than the header"},
	}
	for _, test := range tests {
		_, err := sheet.URLs(writeFile(t, test.name, test.content), origin.Origin{})
		assert.ErrorContains(t, err, test.message, test.content)
	}
}
