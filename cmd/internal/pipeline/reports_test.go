package pipeline_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report"
)

var keepIn = flag.String("keep", "", "copy the reports of the week and the quarter into this `folder`, to look at")

// withReports makes the job write its files.
func (a *agency) withReports(job pipeline.Job) pipeline.Job {
	job.OutDir = filepath.Join(a.dir, "reports")
	job.Formats = []*report.Format{report.Workbook, report.Page, report.JSON}
	return job
}

func (a *agency) keep() {
	if *keepIn != "" {
		require.NoError(a.t, os.CopyFS(filepath.Join(*keepIn, a.t.Name()), os.DirFS(a.dir)))
	}
}

func (a *agency) write(name, text string) {
	require.NoError(a.t, os.WriteFile(filepath.Join(a.dir, name), []byte(text), 0o600))
}

func (a *agency) workbook() string { return filepath.Join(a.dir, "reports", "report.xlsx") }

// editRow changes a finding's row, on whichever sheet has it, and saves the workbook.
func (a *agency) editRow(path, id string, edit func(book *excelize.File, sheet string, cellUnder func(string) string)) {
	a.t.Helper()
	book, err := excelize.OpenFile(path)
	require.NoError(a.t, err)
	defer book.Close()
	for _, sheet := range []string{"Findings", "Waived"} {
		rows, err := book.GetRows(sheet)
		require.NoError(a.t, err)
		row := slices.IndexFunc(rows, func(cells []string) bool { return slices.Contains(cells, id) })
		if row < 0 {
			continue
		}
		edit(book, sheet, func(header string) string {
			cell, err := excelize.CoordinatesToCellName(slices.Index(rows[0], header)+1, row+1)
			require.NoError(a.t, err)
			return cell
		})
		require.NoError(a.t, book.Save())
		return
	}
	require.Fail(a.t, "the workbook has no row for "+id)
}

// typeNotes takes headers and values in turn.
func (a *agency) typeNotes(path, id string, headersAndValues ...any) {
	a.t.Helper()
	a.editRow(path, id, func(book *excelize.File, sheet string, cellUnder func(string) string) {
		for pair := range slices.Chunk(headersAndValues, 2) {
			require.NoError(a.t, book.SetCellValue(sheet, cellUnder(pair[0].(string)), pair[1]))
		}
	})
}
