package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
)

func cellsOf(t *testing.T, workbook []byte) map[string][][]string {
	t.Helper()
	file, err := excelize.OpenReader(bytes.NewReader(workbook))
	require.NoError(t, err)
	cells := map[string][][]string{}
	for _, sheet := range file.GetSheetList() {
		cells[sheet], err = file.GetRows(sheet)
		require.NoError(t, err)
	}
	return cells
}

func TestEveryFormatCanBeRenderedAgainFromTheJSON(t *testing.T) {
	w := newWorkspace(t, nil)
	w.mustExit(0, "demo --format "+strings.Join(report.FormatNames(), ","))
	decoded := view.New(reporttest.Read(t, w.path("reports/report.json")), nil)

	for _, format := range report.Formats {
		if !format.IsFile() {
			continue
		}
		original := w.read("reports/report" + format.Extension)
		var again bytes.Buffer
		require.NoError(t, format.Write(&again, decoded))
		if format == report.Workbook {
			// The order of a workbook's parts differs from run to run.
			assert.Equal(t, cellsOf(t, []byte(original)), cellsOf(t, again.Bytes()))
			continue
		}
		assert.Equal(t, original, again.String(), format.Name)
	}
}
